//! The sets of rows over which the analyst can total a column.

use super::window::Window;
use crate::{Job, Schema};

/// Some of a group's rows, by which of the given columns' cells they have.
///
/// Covariance totals each column over the rows that have another column too. Subtracting two such
/// totals cancels the rows that they share, and leaves those that are in just one.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Region {
    All,
    /// `All` less `With`.
    Without(usize),
    With(usize),
    /// One column's `With` less the other's.
    OneOf(usize, usize),
    /// One column's `With` less the other's `Without`.
    BothOrNeither(usize, usize),
}

impl Region {
    pub(super) fn all(schema: &Schema) -> impl Iterator<Item = Self> {
        let has_mask =
            |&at: &usize| schema.serves(Job::Covariance) && schema.columns()[at].allows_missing();
        let masked = (0..schema.columns().len()).filter(has_mask).collect::<Vec<_>>();
        let mut regions = vec![Self::All];
        for (index, &b) in masked.iter().enumerate() {
            regions.extend([Self::Without(b), Self::With(b)]);
            for &a in &masked[..index] {
                regions.extend([Self::OneOf(a, b), Self::BothOrNeither(a, b)]);
            }
        }
        regions.into_iter()
    }

    /// The columns whose missing cells mark the region out.
    pub(super) fn columns(self) -> impl Iterator<Item = usize> {
        let columns = match self {
            Self::All => [None, None],
            Self::With(a) | Self::Without(a) => [Some(a), None],
            Self::OneOf(a, b) | Self::BothOrNeither(a, b) => [Some(a), Some(b)],
        };
        columns.into_iter().flatten()
    }

    /// Whether the region tells more of `column` than the simpler ones do.
    pub(super) fn concerns(self, column: usize) -> bool {
        self.columns().all(|own| own != column)
    }

    /// One bit for each of the rows that `group` has in `window`.
    pub(super) fn rows(self, window: &Window, group: usize) -> Vec<u64> {
        let count = window.rows(group);
        let mut words = vec![u64::MAX; count / 64];
        words.extend((!count.is_multiple_of(64)).then(|| (1 << (count % 64)) - 1));
        if matches!(self, Self::With(_) | Self::OneOf(..)) {
            words.fill(0);
        }
        for column in self.columns() {
            let present = window.cells(column, group).present();
            words.iter_mut().zip(present).for_each(|(word, present)| *word ^= present);
        }
        words
    }
}
