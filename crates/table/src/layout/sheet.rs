//! Finds the sheet of a workbook that holds the table.

use super::guess::Readings;
use super::sample::Sample;
use crate::formats::{Decoder, Workbook};
use crate::quoting::{excerpt, list_some};
use crate::settings::Settings;
use crate::{Error, Result, names};

/// The sheet's first rows, which of them is the header, and the rest.
pub(super) fn choose(
    book: &Workbook,
    settings: &Settings,
    known: &[&str],
) -> Result<(Sample, usize, Decoder)> {
    let open = |name: &str| -> Result<_> {
        let mut decoder = book.decode(name, settings.decimal_mark)?;
        let mut batch = decoder.next()?.unwrap_or_default();
        batch.spans.retain(|span| {
            span.line >= settings.header_line.unwrap_or(1)
                && !settings.skipped_lines.contains(&span.line)
        });
        Ok((Sample::new(batch, None), decoder))
    };
    let header =
        |sample: &Sample| Ok(Readings::only(sample).choose(settings.header_line, known)?.1);
    let name = match &settings.sheet {
        Some(name) => named(book, name)?,
        None => {
            // Notes have no numbers under a header. Of tables, those with the known names come first.
            let rank = |name: &str| -> Result<u8> {
                let (sample, _) = open(name)?;
                let found: Result<_> = header(&sample).and_then(|row| sample.header(row, false));
                let has_known = !known.is_empty() && found.is_ok_and(|it| it.has_all(known));
                let has_numbers = sample.rows().skip(1).any(|row| sample.is_data(row));
                Ok(4 * u8::from(has_known)
                    + 2 * u8::from(has_numbers)
                    + u8::from(!sample.batch.is_empty()))
            };
            best(book, rank)?
        }
    };
    let (sample, decoder) = open(name)?;
    let row = header(&sample)?;
    Ok((sample, row, decoder))
}

fn named<'a>(book: &'a Workbook, name: &str) -> Result<&'a str> {
    let all = book.sheets.iter().map(|(name, _)| name.as_str());
    let at = names::find(all.clone(), name).or_else(|| name.parse::<usize>().ok()?.checked_sub(1));
    at.and_then(|at| all.clone().nth(at)).ok_or_else(|| Error::MissingSheet {
        name: excerpt(name.as_bytes()),
        found: format!("the sheets are {}", quoted(all)),
    })
}

fn best(book: &Workbook, rank: impl Fn(&str) -> Result<u8>) -> Result<&str> {
    let shown: Vec<_> = book.sheets.iter().filter(|it| it.1).map(|it| it.0.as_str()).collect();
    if let [only] = shown[..] {
        return Ok(only);
    }
    let ranks = shown.iter().map(|name| rank(name)).collect::<Result<Vec<_>>>()?;
    let top = ranks.iter().copied().max().unwrap_or(0);
    let rivals: Vec<_> =
        shown.into_iter().zip(ranks).filter(|it| it.1 == top).map(|it| it.0).collect();
    match rivals[..] {
        [_, _, ..] if top > 1 => Err(Error::SeveralSheets { sheets: quoted(rivals.into_iter()) }),
        [first, ..] => Ok(first),
        [] => Err(Error::NoRows),
    }
}

fn quoted<'a>(names: impl ExactSizeIterator<Item = &'a str>) -> String {
    list_some(names.map(|name| format!("{:?}", excerpt(name.as_bytes()))))
}
