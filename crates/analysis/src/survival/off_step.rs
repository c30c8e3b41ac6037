use crate::bins::Grid;
use crate::probe::{Bound, Probe, RowSet, Rows, Sums};

/// Whether a site has a time that is not the start of its step. Counts by step then do not give
/// Kaplan and Meier's curve.
pub(super) struct OffStep {
    pub(super) set: RowSet,
    pub(super) grid: Grid,
}

impl Probe for OffStep {
    fn bounds(&self) -> Vec<Bound> {
        vec![Bound::counts(1)]
    }

    fn start(&self) -> Sums {
        Sums::new(0, 0, 1)
    }

    fn add(&self, sums: &mut Sums, rows: &Rows) {
        let (times, Grid { min, width, .. }) = (rows.column(self.grid.variable), self.grid);
        sums.seen[0] |= rows.select(&self.set).iter().any(|&row| (times[row] - min) % width != 0);
    }
}
