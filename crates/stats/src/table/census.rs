//! Which forms each column's cells took, and what follows for the decimal mark.

use super::number::Form;
use crate::CellProblem;

/// Where a form was first seen.
#[derive(Clone)]
pub(crate) struct Spot {
    pub(crate) line: u64,
    pub(crate) text: String,
}

/// The forms of one column's cells.
#[derive(Clone, Default)]
pub(crate) struct Census {
    counts: [u64; Form::COUNT],
    first: [Option<Spot>; Form::COUNT],
}

impl Census {
    pub(super) fn add(&mut self, form: usize, count: u32, first: impl FnOnce() -> Spot) {
        if count > 0 {
            self.counts[form] += u64::from(count);
            self.first[form].get_or_insert_with(first);
        }
    }

    pub(crate) fn count(&self, forms: &[Form]) -> u64 {
        forms.iter().map(|&form| self.counts[form as usize]).sum()
    }

    pub(crate) fn first(&self, form: Form) -> Option<&Spot> {
        self.first[form as usize].as_ref()
    }
}

/// Cells such as `1,234` were read as decimals. That stands only if other cells show the same
/// decimal mark and none shows the other. Gives the column and line of a cell that breaks this.
///
/// `point_is_usual` lets `1.234` stand with no such proof.
pub(super) fn doubtful_mark(
    columns: &[(usize, &Census)],
    point_is_usual: bool,
) -> Option<(usize, u64, CellProblem)> {
    let first = |form| {
        let spots = columns.iter().filter_map(|&(at, census)| Some((at, census.first(form)?)));
        spots.min_by_key(|&(at, spot)| (spot.line, at))
    };
    let (point, comma) = (first(Form::Point), first(Form::Comma));
    if let (Some(point), Some(comma)) = (point, comma) {
        let count = |form| columns.iter().map(|(_, census)| census.count(&[form])).sum::<u64>();
        let comma_is_odd = (count(Form::Comma), point.1.line) <= (count(Form::Point), comma.1.line);
        let ((at, odd), (_, usual)) = if comma_is_odd { (comma, point) } else { (point, comma) };
        let problem = CellProblem::MixedMarks { text: odd.text.clone(), other_line: usual.line };
        return Some((at, odd.line, problem));
    }
    let reads_points = comma.is_none() && (point.is_some() || point_is_usual);
    let doubtful = [
        first(Form::MaybeComma).filter(|_| comma.is_none()),
        first(Form::MaybePoint).filter(|_| !reads_points),
    ];
    let (at, spot) = doubtful.into_iter().flatten().min_by_key(|&(at, spot)| (spot.line, at))?;
    Some((at, spot.line, CellProblem::Ambiguous { text: spot.text.clone() }))
}
