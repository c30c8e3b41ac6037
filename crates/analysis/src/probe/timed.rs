use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

/// Sums for each time that occurs. They never leave the site.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Timed {
    places: FxHashMap<Key, usize>,
    slots: Vec<Slot>,
}

/// A time, and whatever else keeps its rows apart.
type Key = (i64, i32);

/// The rows of one [`Key`].
#[derive(Serialize, Deserialize)]
pub(crate) struct Slot {
    pub(crate) rows: u64,
    pub(crate) sums: Box<[i128]>,
    /// The least and the greatest of some score of those rows.
    pub(crate) scores: (f64, f64),
}

impl Timed {
    #[inline]
    pub(crate) fn slot(&mut self, key: Key, sums: usize) -> &mut Slot {
        let place = *self.places.entry(key).or_insert_with(|| {
            let scores = (f64::INFINITY, f64::NEG_INFINITY);
            self.slots.push(Slot { rows: 0, sums: vec![0; sums].into(), scores });
            self.slots.len() - 1
        });
        &mut self.slots[place]
    }

    pub(super) fn merge(&mut self, other: Self) {
        for (key, place) in other.places {
            let theirs = &other.slots[place];
            let ours = self.slot(key, theirs.sums.len());
            ours.rows += theirs.rows;
            ours.sums.iter_mut().zip(&theirs.sums).for_each(|(a, b)| *a = a.wrapping_add(*b));
            ours.scores = (ours.scores.0.min(theirs.scores.0), ours.scores.1.max(theirs.scores.1));
        }
    }

    /// From the last time to the first, which is how sets of rows at risk grow.
    pub(crate) fn backwards(&self) -> Vec<(Key, &Slot)> {
        let mut slots: Vec<_> =
            self.places.iter().map(|(&key, &at)| (key, &self.slots[at])).collect();
        slots.sort_unstable_by_key(|(key, _)| std::cmp::Reverse(*key));
        slots
    }
}
