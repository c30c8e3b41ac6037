//! Cells of a sheet that are merged over several rows.

use std::collections::{BTreeMap, HashMap};

use calamine::Dimensions;

use crate::Batch;
use crate::cell::Entry;

/// A label that is merged down a column stands for each of its rows. A number does not, since it
/// would count more than once.
pub(super) struct Merged {
    /// The last line of each range, by its first line and column.
    ends: HashMap<(u64, usize), u64>,
    /// For each column, the label that is in force and its last line.
    labels: BTreeMap<usize, (Vec<u8>, u64)>,
}

impl Merged {
    pub(super) fn new(ranges: Vec<Dimensions>) -> Self {
        let tall = ranges.into_iter().filter(|range| range.end.0 > range.start.0);
        let line = |(row, _): (u32, u32)| u64::from(row) + 1;
        let ends = tall.map(|it| ((line(it.start), it.start.1 as usize), line(it.end))).collect();
        Self { ends, labels: BTreeMap::new() }
    }

    pub(super) fn note(&mut self, line: u64, column: usize, entry: Entry, batch: &Batch) {
        if entry.form.is_word()
            && let Some(&end) = self.ends.get(&(line, column))
        {
            self.labels
                .insert(column, (batch.text[entry.start as usize..entry.end as usize].into(), end));
        }
    }

    /// Fills the row on `line`, which is the last `width` entries of `batch`. Gives the bytes added.
    pub(super) fn fill(&mut self, line: u64, width: usize, batch: &mut Batch) -> u64 {
        self.labels.retain(|_, (_, end)| line <= *end);
        let (start, before) = (batch.entries.len() - width, batch.entries.len() + batch.text.len());
        for (&column, (label, _)) in &self.labels {
            batch.entries.resize(batch.entries.len().max(start + column + 1), Entry::EMPTY);
            batch.entries[start + column] = batch.store(label, None);
        }
        (batch.entries.len() + batch.text.len() - before) as u64
    }
}
