//! A run of rows, sorted into groups, with bit masks of their cells.

use std::cell::OnceCell;
use std::iter::successors;
use std::ops::Range;

use crate::Schema;
use crate::table::{Batch, MISSING};

/// A column is unpacked only when it is asked for, so one that has passed costs nothing.
pub(super) struct Window<'a> {
    batch: &'a Batch,
    span: Range<usize>,
    group_sizes: Vec<usize>,
    /// For each column, each group's cells.
    columns: Vec<OnceCell<Vec<Cells>>>,
}

/// One group's cells in one column.
pub(super) struct Cells {
    values: Vec<i128>,
    present: Vec<u64>,
    /// The value that most cells have if there is one, or else any, and which cells have it.
    usual: OnceCell<(i128, Vec<u64>)>,
}

impl<'a> Window<'a> {
    pub(super) fn new(schema: &Schema, batch: &'a Batch, span: Range<usize>) -> Self {
        let mut group_sizes = vec![0; schema.group_count()];
        match &mut group_sizes[..] {
            [only] => *only = span.len(),
            sizes => {
                batch.groups(span.clone()).flatten().for_each(|&it| sizes[usize::from(it)] += 1)
            }
        }
        let columns = schema.columns().iter().map(|_| OnceCell::new()).collect();
        Self { batch, span, group_sizes, columns }
    }

    pub(super) fn rows(&self, group: usize) -> usize {
        self.group_sizes[group]
    }

    pub(super) fn cells(&self, column: usize, group: usize) -> &Cells {
        &self.columns[column].get_or_init(|| self.unpack(column))[group]
    }

    fn unpack(&self, column: usize) -> Vec<Cells> {
        let mut sorted: Vec<_> =
            self.group_sizes.iter().map(|&it| Vec::with_capacity(it)).collect();
        let parts = self.batch.column(column, self.span.clone());
        if let [only] = &mut sorted[..] {
            parts.for_each(|cells| only.extend_from_slice(cells));
        } else {
            let cells = parts.flatten().zip(self.batch.groups(self.span.clone()).flatten());
            cells.for_each(|(&cell, &group)| sorted[usize::from(group)].push(cell));
        }
        let cells = |values: Vec<i128>| Cells {
            present: mask(&values, |cell| cell != MISSING),
            usual: OnceCell::new(),
            values,
        };
        sorted.into_iter().map(cells).collect()
    }
}

impl Cells {
    pub(super) fn values(&self) -> impl Iterator<Item = Option<i128>> {
        self.values.iter().map(|&value| (value != MISSING).then_some(value))
    }

    pub(super) fn present(&self) -> &[u64] {
        &self.present
    }

    /// The values in `rows`, each with a number of cells that have it. Those of the usual value
    /// come at once, since a column that never varies is looked at to the end of the table.
    pub(super) fn within(&self, rows: &[u64]) -> impl Iterator<Item = (i128, u64)> {
        let (usual, is_usual) = self.usual.get_or_init(|| {
            let usual = majority(&self.values);
            (usual, mask(&self.values, |cell| cell == usual && cell != MISSING))
        });
        let count = rows.iter().zip(is_usual).map(|(a, b)| u64::from((a & b).count_ones())).sum();
        let others = (0..rows.len()).flat_map(move |at| {
            let word = rows[at] & self.present[at] & !is_usual[at];
            let rests = successors(Some(word), |&rest| Some(rest & rest.wrapping_sub(1)));
            let bits = rests.take_while(|&rest| rest != 0).map(u64::trailing_zeros);
            bits.map(move |bit| (self.values[64 * at + bit as usize], 1))
        });
        (count > 0).then_some((*usual, count)).into_iter().chain(others)
    }
}

fn mask(cells: &[i128], test: impl Fn(i128) -> bool) -> Vec<u64> {
    let word = |cells: &[i128]| cells.iter().rfold(0, |word, &it| word << 1 | u64::from(test(it)));
    cells.chunks(64).map(word).collect()
}

/// Boyer and Moore's vote, among the cells that are present.
fn majority(cells: &[i128]) -> i128 {
    let vote = |(leader, lead): (i128, usize), &cell: &i128| match lead {
        0 => (cell, 1),
        _ if cell == leader => (leader, lead + 1),
        _ => (leader, lead - 1),
    };
    cells.iter().filter(|&&cell| cell != MISSING).fold((MISSING, 0), vote).0
}
