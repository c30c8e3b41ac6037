//! Finds the separator of text, together with its header.

use super::guess::Readings;
use super::sample::{Sample, is_spaced};
use crate::cell::Form;
use crate::settings::Settings;
use crate::{DecimalMark, Error, Result, Row, Separator};

/// Where two fit equally well the earlier wins, since commas also turn up in numbers and names.
const SEPARATORS: [Separator; 4] =
    [Separator::Tab, Separator::Semicolon, Separator::Bar, Separator::Comma];

/// The sample that reads best, and its header's row. `take` splits the first rows.
pub(super) fn choose(
    take: impl Fn(Separator) -> Result<Sample>,
    settings: &Settings,
    known: &[&str],
) -> Result<(Sample, usize)> {
    let whole = take(Separator::None)?;
    let mut split = SEPARATORS.into_iter().map(&take).collect::<Result<Vec<_>>>()?;
    let (sample, row) =
        Readings { split: &split, whole: &whole }.choose(settings.header_line, known)?;
    let (chosen, header) = (sample.separator, sample.row(row));
    let own_row = |sample: &Sample| sample.rows().position(|it| it.line() == header.line());
    let below = |sample: &'_ Sample, holds: &dyn Fn(Row) -> bool| {
        sample.rows().filter(|it| it.line() > header.line()).filter(|&it| holds(it)).count()
    };
    let (rows, numbers) = (below(&whole, &|_| true), below(&whole, &|it| it.form(0).is_number()));
    let doubt = || {
        let first = whole.rows().find(|it| it.line() > header.line());
        Err(Error::DoubtfulSeparator { line: first.unwrap_or(header).line() })
    };

    // `Weight, kg` over `1,5` may be one column.
    let may_be_one = chosen == Some(Separator::Comma) && header.width() == 2 && is_spaced(header);
    if let Some(row) = own_row(&whole).filter(|_| may_be_one && numbers > 0)
        && below(&whole, &|it| it.form(0).is_word()) == 0
    {
        match settings.decimal_mark {
            None => return doubt(),
            Some(DecimalMark::Comma) => return Ok((whole, row)),
            Some(DecimalMark::Point) => {}
        }
    }
    if let Some(at) = SEPARATORS.iter().position(|&it| Some(it) == chosen) {
        return Ok((split.swap_remove(at), row));
    }

    // Spaces separate cells only where nothing else does, and a line is no number as it stands.
    let spaced = take(Separator::Spaces)?;
    if let Some(spaced_row) = own_row(&spaced)
        && let width @ 2.. = spaced.row(spaced_row).width()
        && below(&spaced, &|it| it.width() > 1) > 0
        && 2 * below(&whole, &|it| it.form(0) == Form::Dressed) <= rows
    {
        let fits = below(&spaced, &|it| it.width() == width || it.width() == width + 1) == rows;
        if fits && numbers < rows && !spaced.numeric.is_empty() {
            return Ok((spaced, spaced_row));
        } else if below(&whole, &|it| {
            it.form(0).is_number() && it.cell(0).spelling().contains(&b' ')
        }) > 0
        {
            return doubt();
        }
    }
    Ok((whole, row))
}
