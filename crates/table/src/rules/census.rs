//! Which forms each column's cells took.

use crate::cell::Form;
use crate::{Batch, Problem};

/// A cell that stands for others like it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Spot {
    /// The line on which its row starts.
    pub line: u64,
    /// The start of its spelling.
    pub text: String,
}

/// What a column mostly holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Kind {
    /// Every cell is missing.
    Empty,
    /// There are at least as many numbers as other cells, or would be without signs and units.
    Numbers,
    /// Nothing but true and false.
    Booleans,
    /// Mostly dates.
    Dates,
    /// Anything else.
    Text,
}

/// The cells of one column in one batch.
#[derive(Clone, Copy, Default)]
pub(crate) struct Tally {
    pub(super) counts: [u32; Form::ALL.len()],
    /// Whether a cell such as `1.234` ends in another digit than zero.
    pub(super) uses_third_decimal: bool,
}

/// What one column has held so far.
#[derive(Clone, Debug, Default)]
pub struct Census {
    counts: [u64; Form::ALL.len()],
    first: [Option<Spot>; Form::ALL.len()],
    pub(super) uses_third_decimal: bool,
}

const WORDS: [Form; 4] = [Form::Word, Form::Dressed, Form::Date, Form::Boolean];

impl Census {
    pub(crate) fn add(&mut self, tally: &Tally, batch: &Batch, column: usize) {
        self.uses_third_decimal |= tally.uses_third_decimal;
        for form in Form::ALL.into_iter().filter(|&form| tally.counts[form as usize] > 0) {
            self.counts[form as usize] += u64::from(tally.counts[form as usize]);
            if self.first[form as usize].is_none() {
                let row = batch.rows().find(|row| row.form(column) == form);
                self.first[form as usize] =
                    row.map(|row| Spot { line: row.line(), text: row.cell(column).excerpt() });
            }
        }
    }

    pub(super) fn count(&self, forms: &[Form]) -> u64 {
        forms.iter().map(|&form| self.counts[form as usize]).sum()
    }

    pub(super) fn first(&self, forms: &[Form]) -> Option<&Spot> {
        forms.iter().filter_map(|&form| self.first[form as usize].as_ref()).min_by_key(|it| it.line)
    }

    /// How many cells are numbers.
    pub fn numbers(&self) -> u64 {
        self.counts[..Form::Empty as usize].iter().sum()
    }

    /// How many cells hold anything but a code for missing.
    pub fn present(&self) -> u64 {
        self.numbers() + self.count(&WORDS)
    }

    /// The first cell that is neither a number nor missing.
    pub fn first_word(&self) -> Option<&Spot> {
        self.first(&WORDS)
    }

    /// What the column mostly holds.
    pub fn kind(&self) -> Kind {
        let (numbers, present) = (self.numbers(), self.present());
        if present == 0 {
            Kind::Empty
        } else if 2 * numbers >= present || 2 * (numbers + self.count(&[Form::Dressed])) > present {
            Kind::Numbers
        } else if self.count(&[Form::Boolean]) == present {
            Kind::Booleans
        } else if 2 * self.count(&[Form::Date]) > present {
            Kind::Dates
        } else {
            Kind::Text
        }
    }

    /// The line of the first cell that keeps the column from being all numbers or all booleans.
    pub(crate) fn stray(&self) -> Option<(u64, Problem)> {
        if 2 * self.count(&[Form::Dressed]) > self.present() {
            let spot = self.first(&[Form::Dressed])?;
            return Some((spot.line, Problem::Dressed(spot.text.clone())));
        }
        let words = if self.numbers() == 0 { &WORDS[..3] } else { &WORDS };
        self.first(words).map(|spot| (spot.line, Problem::NotANumber(spot.text.clone())))
    }
}
