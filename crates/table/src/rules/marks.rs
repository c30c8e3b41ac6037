//! Whether the points and commas in numbers were read rightly.
//!
//! A cell such as `1,234` may be a thousand or have decimals. Only its own column can settle that,
//! since another may hold lists or codes.

use super::Census;
use crate::cell::Form;
use crate::{Batch, DecimalMark, Error, Header, Problem, Result, Separator};

const POINTS: [Form; 2] = [Form::Point, Form::CommaGroups];
const COMMAS: [Form; 2] = [Form::Comma, Form::PointGroups];

/// The columns in which the first batch shows a mark to set off thousands, and the decimal mark.
pub(crate) fn settle_thousands(first: &Batch, columns: usize) -> Vec<(usize, DecimalMark)> {
    let mut seen = vec![[false; Form::ALL.len()]; columns];
    for row in first.rows() {
        seen.iter_mut().zip(row.entries).for_each(|(seen, entry)| seen[entry.form as usize] = true);
    }
    let settle = |(column, seen): (usize, [bool; Form::ALL.len()])| match [POINTS, COMMAS]
        .map(|forms| forms.map(|form| seen[form as usize]))
    {
        [[_, true], [false, false]] => Some((column, DecimalMark::Point)),
        [[false, false], [_, true]] => Some((column, DecimalMark::Comma)),
        _ => None,
    };
    seen.into_iter().enumerate().filter_map(settle).collect()
}

/// Refuses the first number in `columns` that only other cells could vouch for.
pub(crate) fn check_marks_alone(columns: &[usize], all: &[Census], header: &Header) -> Result<()> {
    let doubtful = [Form::MaybePoint, Form::MaybeComma, Form::Comma, Form::PointGroups];
    let doubts = columns.iter().filter_map(|&at| Some((all[at].first(&doubtful)?, at)));
    doubts.min_by_key(|&(spot, at)| (spot.line, at)).map_or(Ok(()), |(spot, at)| {
        Err(Error::Cell(header.place(spot.line, at), Problem::Ambiguous(spot.text.clone())))
    })
}

/// Refuses the first doubtful number in `columns`, of a table with no declared mark.
pub(crate) fn check_marks(
    columns: &[(usize, &Census)],
    all: &[Census],
    header: &Header,
    separator: Option<Separator>,
) -> Result<()> {
    let with_points = columns.iter().find(|(_, it)| it.first(&POINTS).is_some());
    // Where points set off thousands, semicolons separate the cells.
    let point_is_usual = match separator {
        _ if all.iter().any(|it| it.first(&COMMAS).is_some()) => false,
        Some(Separator::Comma) => true,
        Some(Separator::Semicolon) => false,
        _ => with_points.is_some(),
    };
    let doubt = |census: &Census| {
        let ambiguous =
            |form| census.first(&[form]).map(|it| (it.line, Problem::Ambiguous(it.text.clone())));
        match [POINTS, COMMAS].map(|forms| census.first(&forms)) {
            [Some(point), Some(comma)] => {
                let comma_is_odd =
                    (census.count(&COMMAS), point.line) <= (census.count(&POINTS), comma.line);
                let (odd, usual) = if comma_is_odd { (comma, point) } else { (point, comma) };
                Some((odd.line, Problem::MixedMarks(odd.text.clone(), usual.line)))
            }
            [Some(_), None] => ambiguous(Form::MaybeComma),
            [None, Some(comma)] => match with_points {
                // Beside stored numbers, text with a comma was not meant as one.
                _ if separator
                    .map_or(census.count(&[Form::Unmarked]) > 0, |it| it == Separator::Comma) =>
                {
                    Some((comma.line, Problem::NumberOrList(comma.text.clone())))
                }
                Some(&(other, _)) => {
                    let other = header.place(comma.line, other).name;
                    Some((comma.line, Problem::ColumnsDisagree(comma.text.clone(), other)))
                }
                None => ambiguous(Form::MaybePoint),
            },
            [None, None] => {
                // A program that prints three decimals prints them in every cell, and needs them.
                let is_fixed = point_is_usual
                    && census.uses_third_decimal
                    && census.count(&[Form::Unmarked]) == 0;
                let doubts = [
                    ambiguous(Form::MaybeComma),
                    ambiguous(Form::MaybePoint).filter(|_| !is_fixed),
                ];
                doubts.into_iter().flatten().min_by_key(|it| it.0)
            }
        }
    };
    let doubts = columns.iter().filter_map(|&(column, census)| Some((doubt(census)?, column)));
    match doubts.min_by_key(|&((line, _), column)| (line, column)) {
        Some(((line, problem), column)) => Err(Error::Cell(header.place(line, column), problem)),
        None => Ok(()),
    }
}
