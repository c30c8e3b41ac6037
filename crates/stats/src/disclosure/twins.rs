//! Two columns that tell the same of nearly every row.
//!
//! Covariance is linear, so the analyst also has it with their difference and their sum. If one of
//! those has the same value in all but a few rows, it shows these rows as a rare value would.

use super::tally::Tally;
use super::window::Window;
use crate::{Job, Schema};

#[derive(Clone)]
pub(super) struct Twins {
    pub(super) columns: [usize; 2],
    /// What the second column is multiplied by before they are added.
    sign: i128,
    pub(super) tally: Tally,
}

impl Twins {
    pub(super) fn all(schema: &Schema) -> impl Iterator<Item = Self> {
        let count = if schema.serves(Job::Covariance) { schema.columns().len() } else { 0 };
        let pairs = (0..count).flat_map(|b| (0..b).map(move |a| [a, b]));
        pairs
            .flat_map(|columns| [-1, 1].map(|sign| Self { columns, sign, tally: Tally::default() }))
    }

    /// Counts the rows that `group` has in `window`, and says whether to go on watching.
    pub(super) fn add(&mut self, window: &Window, group: usize, least: u64) -> bool {
        let [a, b] = self.columns.map(|column| window.cells(column, group).values());
        let mut joint = a.zip(b).filter_map(|(a, b)| Some(a?.wrapping_add(self.sign * b?)));
        !joint.any(|value| self.tally.add(value, 1) >= least)
    }
}
