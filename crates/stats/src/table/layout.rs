//! Finds the separator and the header from the table's first rows.

use std::cmp::Reverse;

use super::blocks::next_line;
use super::header::Header;
use super::sample::{Row, Sample};
use crate::{Error, Result};

/// Where two fit equally well the earlier wins, since commas also turn up in numbers and names.
const SEPARATORS: [u8; 4] = [b'\t', b';', b'|', b','];
/// The separator of a table with one column: a byte that text does not hold.
const NO_SEPARATOR: u8 = 0x1f;

pub(super) struct Layout {
    pub(super) separator: u8,
    pub(super) header: Header,
    /// The offset and the line at which the data starts.
    pub(super) body: (usize, u64),
}

/// `text` is the start of the table, or all of it if `at_end`. `wanted` names columns that are
/// known to be there.
pub(super) fn detect(
    text: &[u8],
    at_end: bool,
    header_line: Option<u64>,
    wanted: &[&str],
) -> Result<Layout> {
    let line = header_line.unwrap_or(1).max(1);
    let start = (1..line).try_fold(0, |at, _| next_line(text, at, text.len()));
    let sample =
        |separator| Sample::take(text, at_end, (start.unwrap_or(text.len()), line), separator);
    let (samples, whole_lines) = (SEPARATORS.map(sample), sample(NO_SEPARATOR));
    let Some(by_first_row) = best_for_first_row(&samples, &whole_lines) else {
        return Err(match (header_line, at_end) {
            (Some(2..), _) => Error::HeaderPastEnd { line },
            (_, true) => Error::NoRows,
            (_, false) => Error::RowTooLong { line },
        });
    };
    if header_line.is_some() {
        return by_first_row.layout(0);
    }
    let guess = guess(&samples, &whole_lines).map(|(sample, row)| {
        sample.check_guess(row)?;
        sample.layout_below_title(row)
    });
    let has_wanted = |layout: &Layout| layout.header.find_all(wanted).is_ok();
    if !wanted.is_empty() && !matches!(&guess, Some(Ok(layout)) if has_wanted(layout)) {
        let headers = samples.iter().chain([&whole_lines]).flat_map(|sample| {
            let names_them = |&row: &usize| sample.layout(row).is_ok_and(|it| has_wanted(&it));
            (0..sample.rows.len()).find(names_them).map(|row| (sample, row))
        });
        let widest = headers.min_by_key(|&(sample, row)| Reverse(sample.rows[row].cells.len()));
        if let Some((sample, row)) = widest {
            return sample.layout_below_title(row);
        }
    }
    guess.unwrap_or_else(|| {
        let below_title = || samples.iter().find_map(Sample::leading_data);
        let data = match by_first_row.separator {
            NO_SEPARATOR => below_title().or_else(|| whole_lines.leading_data()),
            _ => by_first_row.leading_data().filter(|&line| line == by_first_row.rows[0].line),
        };
        data.map_or_else(|| by_first_row.layout(0), |line| Err(Error::NoHeader { line }))
    })
}

fn guess<'a>(samples: &'a [Sample], whole_lines: &'a Sample) -> Option<(&'a Sample, usize)> {
    let tables = samples.iter().filter(|sample| sample.width > 1);
    let headers = tables.filter_map(|sample| Some((sample, sample.header_row()?)));
    let best = headers.min_by_key(|&(sample, row)| (!sample.fits_next(row), sample.rows[row].line));
    best.or_else(|| {
        let row = whole_lines.header_row()?;
        let line = whole_lines.rows[row].line;
        let is_split = |other: &Row| other.line == line && other.cells.len() > 1;
        (!samples.iter().flat_map(|sample| &sample.rows).any(is_split))
            .then_some((whole_lines, row))
    })
}

/// The separator that suits the first row, for when that is the header.
fn best_for_first_row<'a>(samples: &'a [Sample], whole_lines: &'a Sample) -> Option<&'a Sample> {
    let first_width = |sample: &Sample| sample.rows.first().map_or(0, |row| row.cells.len());
    let splitting = samples.iter().filter(|sample| first_width(sample) > 1);
    let best = splitting.min_by_key(|sample| match sample.fits_next(0) {
        true => Reverse(usize::MAX),
        false => Reverse(first_width(sample)),
    });
    best.or(Some(whole_lines).filter(|sample| !sample.rows.is_empty()))
}
