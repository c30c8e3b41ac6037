use std::collections::{BTreeMap, HashMap};

use crate::probe::{Bound, CHUNK, Probe, RowSet, Rows, Sums};

/// Sets of rows, with the pairs of them that are compared. As a probe it counts the rows in each
/// set, and then the rows in just one set of each pair.
#[derive(Clone, Default)]
pub(super) struct Sets {
    sets: Vec<RowSet>,
    places: HashMap<RowSet, usize>,
    /// Whether each pair was found to differ by a small cell.
    pairs: BTreeMap<(usize, usize), bool>,
    small: Vec<bool>,
}

impl Sets {
    pub(super) fn insert(&mut self, set: &RowSet) -> usize {
        *self.places.entry(set.clone()).or_insert_with(|| {
            self.sets.push(set.clone());
            self.small.push(false);
            self.sets.len() - 1
        })
    }

    pub(super) fn compare(&mut self, a: &RowSet, b: &RowSet) {
        let (a, b) = (self.insert(a), self.insert(b));
        if a != b {
            self.pairs.insert((a.min(b), a.max(b)), false);
        }
    }

    pub(super) fn accept(&mut self, small: &[bool]) {
        let slots = self.small.iter_mut().chain(self.pairs.values_mut());
        slots.zip(small).for_each(|(slot, small)| *slot = *small);
    }

    pub(super) fn is_small(&self, set: &RowSet) -> bool {
        self.places.get(set).is_some_and(|&at| self.small[at])
    }

    /// Whether they were compared, and differ by a small cell.
    pub(super) fn are_near(&self, a: &RowSet, b: &RowSet) -> bool {
        let places = self.places.get(a).zip(self.places.get(b));
        places.is_some_and(|(&a, &b)| self.pairs.get(&(a.min(b), a.max(b))) == Some(&true))
    }
}

impl Probe for Sets {
    fn bounds(&self) -> Vec<Bound> {
        vec![Bound::counts(self.sets.len() + self.pairs.len())]
    }

    fn start(&self) -> Sums {
        Sums::new(self.sets.len() + self.pairs.len(), 0, 0)
    }

    fn add(&self, sums: &mut Sums, rows: &Rows) {
        let (sizes, differences) = sums.counts.split_at_mut(self.sets.len());
        let mut masks = vec![[0u64; CHUNK / 64]; self.sets.len()];
        for ((set, size), mask) in self.sets.iter().zip(sizes).zip(&mut masks) {
            let places = rows.select(set);
            *size += places.len() as u64;
            places.iter().for_each(|row| mask[row / 64] |= 1 << (row % 64));
        }
        for (&(a, b), difference) in self.pairs.keys().zip(differences) {
            let words = masks[a].iter().zip(&masks[b]);
            *difference += words.map(|(a, b)| u64::from((a ^ b).count_ones())).sum::<u64>();
        }
    }
}

/// Counts the rows that were dropped because they were not complete.
pub(super) struct Dropped;

impl Probe for Dropped {
    fn bounds(&self) -> Vec<Bound> {
        vec![Bound::counts(1)]
    }

    fn start(&self) -> Sums {
        Sums::new(1, 0, 0)
    }

    fn add(&self, sums: &mut Sums, rows: &Rows) {
        sums.counts[0] = sums.counts[0].saturating_add(rows.dropped);
    }
}
