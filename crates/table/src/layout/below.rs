//! What the rows just below a header show about it.

use std::collections::HashSet;

use crate::cell::Form;
use crate::{Error, Header, Number, Result, Row, Separator};

/// R names each row in a first cell that the header lacks. A separator at the end of each row, or
/// an unquoted decimal comma, also makes one cell too many.
pub(super) fn has_row_names(header: Row, data: &[Row], separator: Separator) -> Result<bool> {
    let names: HashSet<_> = data.iter().map(|row| row.cell(0).spelling()).collect();
    let all = |holds: &dyn Fn(Row) -> bool| data.iter().all(|&row| holds(row));
    let are_names = names.len() == data.len() && all(&|row| row.form(0) != Form::Empty);
    if data.is_empty() || !are_names || !all(&|row| row.width() == header.width() + 1) {
        return Ok(false);
    }
    let is_numeric = |row: Row| row.entries[1..].iter().all(|it| !it.form.is_word());
    let quotes_no_number =
        |row: Row| row.entries[1..].iter().all(|it| !(it.is_quoted && it.form.is_number()));
    let is_quoted_as_by_r = header.entries.iter().all(|it| it.is_quoted)
        && all(&|row| row.entries[0].is_quoted && quotes_no_number(row));
    let are_numbered = all(&|row| row.entries[0].number().is_some_and(|it| it.exponent >= 0));
    let counts_up =
        data.iter().zip(1..).all(|(row, at)| row.entries[0].number() == Some(Number::new(at, 0)));
    let fills_last = !all(&|row| row.entries.len() < row.width());
    let is_plain = separator != Separator::Comma && all(&is_numeric);
    match (fills_last, is_quoted_as_by_r) {
        (true, true) => Ok(true),
        (false, true) if are_numbered => Ok(true),
        (true, false) if is_plain && (counts_up || all(&|row| row.form(0).is_word())) => Ok(true),
        // Nothing tells these from rows that end in a separator, so they are taken for such.
        (false, false) if !counts_up || data.len() < 2 => Ok(false),
        _ => Err(Error::RowNames { line: data[0].line() }),
    }
}

/// Refuses a first row of data that may be more of the header, though it holds numbers.
pub(super) fn check_header_ends(header: &Header, data: &[Row], numeric: &[usize]) -> Result<()> {
    let [first, later @ ..] = data else { return Ok(()) };
    let figures = |row: &Row| {
        Vec::from_iter(
            numeric.iter().filter_map(|&at| Some(row.cell(at).entry.number()?.approximate())),
        )
    };
    let (own, is_year) =
        (figures(first), |it: &f64| (1900.0..=2100.0).contains(it) && it.fract() == 0.0);
    let are_years = !own.is_empty()
        && own.iter().all(is_year)
        && later.len() > 1
        && !later.iter().flat_map(figures).any(|it| (1500.0..=2600.0).contains(&it));
    // Below a header of several rows, pandas puts the name of the index on a row of its own.
    let names_index = |row: &Row| row.entries.len() == 1 && row.form(0).is_word();
    let has_levels = header.names()[0].is_empty()
        && first.form(0).is_word()
        && later.iter().take(2).any(names_index)
        && later.iter().filter(|row| names_index(row)).count() == 1
        && !later.last().is_some_and(names_index);
    if are_years || has_levels { Err(Error::HeaderGoesOn { line: first.line() }) } else { Ok(()) }
}
