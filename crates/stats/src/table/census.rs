//! Which forms each column's cells took, and what follows for the decimal mark.

use super::Form;
use crate::CellProblem;

/// Where a form was first seen.
#[derive(Clone, Debug, PartialEq, Eq)]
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
    /// Says whether these are the first of their form, so that their spot is still to be noted.
    pub(super) fn add(&mut self, form: usize, count: u32) -> bool {
        self.counts[form] += u64::from(count);
        count > 0 && self.first[form].is_none()
    }

    pub(super) fn note_first(&mut self, form: usize, spot: Spot) {
        self.first[form] = Some(spot);
    }

    pub(crate) fn count(&self, forms: &[Form]) -> u64 {
        forms.iter().map(|&form| self.counts[form as usize]).sum()
    }

    /// How many numbers there are and the first word, if the column may be meant as numbers: it
    /// has some, or the word has a digit, as `5%` does.
    pub(super) fn near_miss(&self) -> Option<(u64, Spot)> {
        let (numbers, word) = (self.count(&Form::NUMBERS), self.first(Form::Word)?);
        (numbers > 0 || word.text.contains(|c: char| c.is_ascii_digit()))
            .then(|| (numbers, word.clone()))
    }

    pub(crate) fn first(&self, form: Form) -> Option<&Spot> {
        self.first[form as usize].as_ref()
    }
}

/// Cells such as `1,234` were read as decimals. That stands only if other cells show the same
/// decimal mark and none shows the other: those of its column or, where they show none, those of
/// the whole table. Gives the column and line of the first cell that breaks this.
///
/// `point_is_usual` lets `1.234` stand with no such proof.
pub(super) fn doubtful_mark(
    columns: &[(usize, &Census)],
    point_is_usual: bool,
) -> Option<(usize, u64, CellProblem)> {
    let marks = [Form::Point, Form::Comma];
    let in_table = marks.map(|mark| columns.iter().any(|(_, it)| it.first(mark).is_some()));
    let doubt = |census: &Census| {
        let [has_point, has_comma] = match marks.map(|mark| census.first(mark)) {
            [Some(point), Some(comma)] => {
                let [points, commas] = marks.map(|mark| census.count(&[mark]));
                let comma_is_odd = (commas, point.line) <= (points, comma.line);
                let (odd, usual) = if comma_is_odd { (comma, point) } else { (point, comma) };
                let (text, other_line) = (odd.text.clone(), usual.line);
                return Some((odd.line, CellProblem::MixedMarks { text, other_line }));
            }
            [None, None] => in_table,
            own => own.map(|spot| spot.is_some()),
        };
        let doubtful = [
            census.first(Form::MaybeComma).filter(|_| has_point || !has_comma),
            census.first(Form::MaybePoint).filter(|_| has_comma || !(has_point || point_is_usual)),
        ];
        let spot = doubtful.into_iter().flatten().min_by_key(|spot| spot.line)?;
        Some((spot.line, CellProblem::Ambiguous { text: spot.text.clone() }))
    };
    let doubts = columns.iter().filter_map(|&(at, census)| Some((at, doubt(census)?)));
    doubts.map(|(at, (line, problem))| (at, line, problem)).min_by_key(|&(at, line, _)| (line, at))
}
