use super::{Bound, Probe, RowSet, Rows, Sums};
use crate::Design;

/// Counts a set's rows in each combination of places along some axes. The last varies fastest.
#[derive(Clone)]
pub(crate) struct Census {
    pub(crate) set: RowSet,
    pub(crate) axes: Vec<Axis>,
    pub(crate) filters: Vec<Filter>,
}

/// A way to sort rows by one variable, which they must all have.
#[derive(Clone)]
pub(crate) struct Axis {
    pub(crate) variable: usize,
    pub(crate) len: usize,
    /// Steps of this width are counted from this origin.
    pub(crate) origin: i64,
    pub(crate) width: i64,
    /// The place of each step, if that is not its own number. One with none is not counted.
    pub(crate) places: Option<Vec<Option<usize>>>,
}

/// Keeps the rows where a variable has some value, or has not.
#[derive(Clone, Copy)]
pub(crate) enum Filter {
    Is(usize, i64),
    IsNot(usize, i64),
}

impl Axis {
    /// For a variable with levels, or one that is 0 or 1.
    pub(crate) fn levels(design: &Design, variable: usize) -> Self {
        let len = design.range(variable).1 as usize + 1;
        Self { variable, len, origin: 0, width: 1, places: None }
    }

    #[inline]
    fn place(&self, value: i64) -> Option<usize> {
        let offset = value - self.origin;
        let step = if self.width == 1 { offset } else { offset / self.width } as usize;
        self.places.as_ref().map_or(Some(step), |places| places[step])
    }
}

impl Census {
    /// Counts the rows with each combination of levels of `variables`.
    pub(crate) fn new(
        design: &Design,
        set: &RowSet,
        variables: impl IntoIterator<Item = usize>,
    ) -> Self {
        let axes = variables.into_iter().map(|at| Axis::levels(design, at)).collect();
        Self { set: set.clone(), axes, filters: Vec::new() }
    }

    pub(crate) fn only(mut self, filter: Filter) -> Self {
        self.filters.push(filter);
        self
    }

    pub(crate) fn along(mut self, axis: Axis) -> Self {
        self.axes.push(axis);
        self
    }

    fn len(&self) -> usize {
        self.axes.iter().map(|axis| axis.len).product()
    }
}

impl Probe for Census {
    fn bounds(&self) -> Vec<Bound> {
        vec![Bound::counts(self.len())]
    }

    fn start(&self) -> Sums {
        Sums::new(self.len(), 0, 0)
    }

    fn add(&self, sums: &mut Sums, rows: &Rows) {
        let filters = Vec::from_iter(self.filters.iter().map(|&filter| match filter {
            Filter::Is(variable, value) => (rows.column(variable), value, true),
            Filter::IsNot(variable, value) => (rows.column(variable), value, false),
        }));
        let axes: Vec<_> =
            self.axes.iter().map(|axis| (axis, rows.column(axis.variable))).collect();
        for &row in rows.select(&self.set).iter() {
            let cell = axes.iter().try_fold(0, |cell, (axis, values)| {
                Some(cell * axis.len + axis.place(values[row])?)
            });
            if let Some(cell) = cell {
                let is_kept =
                    filters.iter().all(|&(values, value, is)| (values[row] == value) == is);
                sums.counts[cell] += u64::from(is_kept);
            }
        }
    }
}
