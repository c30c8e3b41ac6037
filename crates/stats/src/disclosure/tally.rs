//! How many of a column's cells a region has, and how many differ from their commonest value.

/// Once `min_rows` cells differ from the commonest value, no further cell can undo that, and the
/// tally is dropped. So it never lists more than `min_rows + 1` values.
#[derive(Clone, Default)]
pub(super) struct Tally {
    /// Each value and how many cells have it, by value.
    values: Vec<(i128, u64)>,
    cells: u64,
    commonest: u64,
}

/// What there are too few of.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Few {
    Cells(u64),
    /// Cells that differ from the commonest value. Whoever guesses that value can take it off
    /// every total, which leaves just these.
    Exceptions(u64),
    /// Rows in which two columns break a tie that holds in all the others.
    Apart(u64),
}

impl Tally {
    /// Adds `count` cells of `value`, and gives how many now differ from the commonest value.
    pub(super) fn add(&mut self, value: i128, count: u64) -> u64 {
        let at =
            self.values.binary_search_by_key(&value, |&(value, _)| value).unwrap_or_else(|at| {
                self.values.insert(at, (value, 0));
                at
            });
        self.values[at].1 += count;
        self.cells += count;
        self.commonest = self.commonest.max(self.values[at].1);
        self.cells - self.commonest
    }

    /// For the sum or difference of two columns. Among many pairs a few values repeat by chance, so
    /// the tie must hold in most rows.
    pub(super) fn too_few_apart(&self, least: u64) -> Option<Few> {
        let apart = self.cells - self.commonest;
        ((1..least).contains(&apart) && self.commonest >= least).then_some(Few::Apart(apart))
    }

    pub(super) fn too_few(&self, least: u64) -> Option<Few> {
        let exceptions = self.cells - self.commonest;
        if (1..least).contains(&self.cells) {
            Some(Few::Cells(self.cells))
        } else {
            // Where no value repeats, none is the commonest.
            (self.commonest > 1 && (1..least).contains(&exceptions))
                .then_some(Few::Exceptions(exceptions))
        }
    }
}
