//! Puts numbered outputs back in order, and holds each no longer than it must.

use std::collections::BTreeMap;

use crate::Result;

pub(super) struct InOrder<T, F> {
    waiting: BTreeMap<usize, T>,
    /// How many have been passed on.
    passed: usize,
    batch: usize,
    take: F,
}

impl<T, F: FnMut(Vec<T>) -> Result<()>> InOrder<T, F> {
    /// `take` gets `batch` outputs at a time, and at last the rest.
    pub(super) fn new(batch: usize, take: F) -> Self {
        Self { waiting: BTreeMap::new(), passed: 0, batch, take }
    }

    pub(super) fn add(&mut self, outputs: Vec<(usize, T)>) -> Result<()> {
        self.waiting.extend(outputs);
        while self.waiting.range(..self.passed + self.batch).count() == self.batch {
            self.passed += self.batch;
            let later = self.waiting.split_off(&self.passed);
            (self.take)(std::mem::replace(&mut self.waiting, later).into_values().collect())?;
        }
        Ok(())
    }

    pub(super) fn finish(mut self) -> Result<()> {
        if self.waiting.is_empty() {
            return Ok(());
        }
        (self.take)(self.waiting.into_values().collect())
    }
}
