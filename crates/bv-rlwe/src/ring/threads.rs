//! Work on rows that do not depend on each other.

use rayon::prelude::*;

/// Where the rows of one operation are worked out. Either way gives the same bytes.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Threads {
    Caller,
    /// The caller's rayon pool.
    Pool,
}

impl Threads {
    /// `task(0)`, `task(1)` and so on.
    pub(crate) fn map<T: Send>(self, count: usize, task: impl Fn(usize) -> T + Sync) -> Vec<T> {
        match self {
            Self::Caller => (0..count).map(task).collect(),
            Self::Pool => (0..count).into_par_iter().map(&task).collect(),
        }
    }
}

/// Turns a list for each prime into a list of polynomials.
pub(crate) fn transposed<T>(lists: Vec<Vec<T>>) -> Vec<Vec<T>> {
    let count = lists.first().map_or(0, Vec::len);
    let mut columns: Vec<_> = (0..count).map(|_| Vec::with_capacity(lists.len())).collect();
    for list in lists {
        columns.iter_mut().zip(list).for_each(|(column, item)| column.push(item));
    }
    columns
}
