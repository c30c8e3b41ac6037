use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use crate::MISSING;

/// The most rows that a probe is given at once, so that its columns stay in the cache.
pub(crate) const CHUNK: usize = 2048;

/// The rows that meet a condition and have some variables.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct RowSet {
    pub(crate) condition: Option<usize>,
    /// Sorted, so that equal sets are seen to be.
    pub(crate) present: Vec<usize>,
}

impl RowSet {
    pub(crate) fn new(condition: Option<usize>, present: impl IntoIterator<Item = usize>) -> Self {
        let mut present: Vec<_> = present.into_iter().collect();
        present.sort_unstable();
        present.dedup();
        Self { condition, present }
    }

    /// Whether it holds `other` in every table.
    pub(crate) fn holds(&self, other: &Self) -> bool {
        (self.condition.is_none() || self.condition == other.condition)
            && self.present.iter().all(|it| other.present.contains(it))
    }
}

/// Up to [`CHUNK`] rows, whose values are within their scales.
pub(crate) struct Rows<'a> {
    columns: Vec<&'a [i64]>,
    pub(crate) dropped: u64,
    selected: RefCell<HashMap<RowSet, Rc<[usize]>>>,
}

impl<'a> Rows<'a> {
    pub(crate) fn new(columns: Vec<&'a [i64]>, dropped: u64) -> Self {
        Self { columns, dropped, selected: RefCell::default() }
    }

    pub(crate) fn column(&self, variable: usize) -> &'a [i64] {
        self.columns[variable]
    }

    /// The places of the set's rows.
    pub(crate) fn select(&self, set: &RowSet) -> Rc<[usize]> {
        if let Some(places) = self.selected.borrow().get(set) {
            return places.clone();
        }
        let mut places: Vec<_> = (0..self.columns.first().map_or(0, |it| it.len())).collect();
        if let Some(condition) = set.condition.map(|at| self.column(at)) {
            places.retain(|&row| condition[row] == 1);
        }
        for column in
            set.present.iter().map(|&at| self.column(at)).filter(|it| it.contains(&MISSING))
        {
            places.retain(|&row| column[row] != MISSING);
        }
        self.selected.borrow_mut().entry(set.clone()).or_insert(places.into()).clone()
    }
}
