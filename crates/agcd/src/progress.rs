use std::sync::{Mutex, PoisonError};

/// Counts the steps of long work, from any thread, and reports them in order.
pub struct Progress<'a> {
    done: Mutex<u64>,
    total: u64,
    report: &'a (dyn Fn(u64, u64) + Sync),
}

impl<'a> Progress<'a> {
    /// `report` gets the steps done and their `total`, which may be an estimate.
    pub fn new(total: u64, report: &'a (dyn Fn(u64, u64) + Sync)) -> Self {
        Self { done: Mutex::new(0), total: total.max(1), report }
    }

    /// Counts the step that gave `result`. The last one is reported only when all is done.
    pub fn after<T>(&self, result: T) -> T {
        let mut done = self.done.lock().unwrap_or_else(PoisonError::into_inner);
        *done = (*done + 1).min(self.total - 1);
        (self.report)(*done, self.total);
        result
    }

    pub(crate) fn finish(self) {
        (self.report)(self.total, self.total);
    }
}
