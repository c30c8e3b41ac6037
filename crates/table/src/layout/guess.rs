//! Picks the header from a table's first rows, under each way to split them.

use std::cmp::Reverse;

use super::sample::Sample;
use crate::{Error, Result, Row};

/// A header: which sample, and which of its rows.
pub(super) type Choice<'a> = (&'a Sample, usize);

/// The rivals, of which the earlier wins a tie, and the reading with one cell to a row.
#[derive(Clone, Copy)]
pub(super) struct Readings<'a> {
    pub(super) split: &'a [Sample],
    pub(super) whole: &'a Sample,
}

impl<'a> Readings<'a> {
    pub(super) fn only(sample: &'a Sample) -> Self {
        Self { split: std::slice::from_ref(sample), whole: sample }
    }

    /// The header is on `header_line`, where the samples start, or else has the `known` names.
    pub(super) fn choose(self, header_line: Option<u64>, known: &[&str]) -> Result<Choice<'a>> {
        let Some(by_first_row) = self.best_for_first_row() else {
            return Err(match header_line {
                Some(line @ 2..) => Error::HeaderPastEnd { line },
                _ => Error::NoRows,
            });
        };
        if header_line.is_some() {
            return Ok((by_first_row, 0));
        }
        let below_title =
            |(sample, row): Choice<'a>| sample.check_title(row).map(|()| (sample, row));
        let guess = self.guess().map(|it| it.0.check_guess(it.1).and_then(|()| below_title(it)));
        let has_known =
            |(sample, row): Choice| sample.header(row, false).is_ok_and(|it| it.has_all(known));
        if !known.is_empty() && !matches!(guess, Some(Ok(choice)) if has_known(choice)) {
            let headers = self.split.iter().chain([self.whole]).filter_map(|sample| {
                (0..sample.rows().count()).map(|row| (sample, row)).find(|&it| has_known(it))
            });
            if let Some(widest) = headers.min_by_key(|&(it, row)| Reverse(it.row(row).width())) {
                return below_title(widest);
            }
        }
        guess.unwrap_or_else(|| {
            let first = by_first_row.row(0);
            let data = match first.width() {
                1 => self.split.iter().chain([self.whole]).find_map(Sample::leading_data),
                _ => by_first_row.leading_data().filter(|&line| line == first.line()),
            };
            data.map_or(Ok((by_first_row, 0)), |line| Err(Error::NoHeader { line }))
        })
    }

    fn guess(self) -> Option<Choice<'a>> {
        let tables = self.split.iter().filter(|sample| sample.width > 1);
        let headers = tables.filter_map(|sample| Some((sample, sample.header_row()?)));
        let best = headers.min_by_key(|&(it, row)| (!it.fits_next(row), it.row(row).line()));
        best.or_else(|| {
            let row = self.whole.header_row()?;
            let line = self.whole.row(row).line();
            let is_split = |other: Row| other.line() == line && other.width() > 1;
            (!self.split.iter().flat_map(Sample::rows).any(is_split)).then_some((self.whole, row))
        })
    }

    /// The reading that suits the first row, for when that is the header.
    fn best_for_first_row(self) -> Option<&'a Sample> {
        let first_width = |sample: &Sample| sample.rows().next().map_or(0, Row::width);
        let splitting = self.split.iter().filter(|sample| first_width(sample) > 1);
        let best = splitting.min_by_key(|sample| match sample.fits_next(0) {
            true => Reverse(usize::MAX),
            false => Reverse(first_width(sample)),
        });
        best.or(Some(self.whole).filter(|sample| !sample.batch.is_empty()))
    }
}
