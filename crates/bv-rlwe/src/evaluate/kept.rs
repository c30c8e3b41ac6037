//! What recrypt works out once.

use std::collections::HashMap;
use std::hash::Hash;
use std::sync::{Arc, Mutex, PoisonError};

use crate::params::stage::{Direction, Stage};
use crate::rlwe::Diagonal;

/// The diagonals that an evaluator and its clones have used.
pub(super) type KeptDiagonals = Arc<Memo<(Stage, Direction), Arc<[Diagonal]>>>;

pub(super) struct Memo<K, T>(Mutex<HashMap<K, T>>);

impl<K, T> Default for Memo<K, T> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<K: Eq + Hash, T: Clone> Memo<K, T> {
    /// `make` runs without the lock. A rayon thread that waits inside it may take up a task that
    /// comes here again.
    pub(super) fn get(&self, key: K, make: impl FnOnce() -> T) -> T {
        let known = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let found = known().get(&key).cloned();
        found.unwrap_or_else(|| {
            let made = make();
            known().entry(key).or_insert(made).clone()
        })
    }
}
