use crate::probe::{Bound, Probe, RowSet, Rows, Sums};

/// Each group's count of a number, then each group's sum, then each group's sum of squares.
pub(super) struct Powers {
    pub(super) set: RowSet,
    pub(super) by: Option<usize>,
    pub(super) groups: usize,
    pub(super) variable: usize,
    pub(super) range: (i64, i64),
}

impl Probe for Powers {
    fn bounds(&self) -> Vec<Bound> {
        let bounds =
            [Bound::counts(1), Bound::product(self.range, (1, 1)), Bound::square(self.range)];
        bounds.map(|bound| bound.times(self.groups)).into()
    }

    fn start(&self) -> Sums {
        Sums::new(self.groups, 2 * self.groups, 0)
    }

    fn add(&self, sums: &mut Sums, rows: &Rows) {
        let (values, by) = (rows.column(self.variable), self.by.map(|by| rows.column(by)));
        for &row in rows.select(&self.set).iter() {
            let (group, value) = (by.map_or(0, |by| by[row] as usize), values[row]);
            sums.counts[group] += 1;
            sums.wide[group].add_product(value, 1);
            sums.wide[self.groups + group].add_product(value, value);
        }
    }
}
