//! Keeping expanded key elements, as far as a memory budget goes.

use std::borrow::Cow;
use std::sync::OnceLock;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

/// The bytes that a key may still spend on expanded elements.
pub struct Budget(AtomicU64);

impl Budget {
    /// A budget of `bytes`.
    pub fn new(bytes: u64) -> Self {
        Self(bytes.into())
    }

    fn spend(&self, bytes: u64) -> bool {
        self.0.fetch_update(Relaxed, Relaxed, |left| left.checked_sub(bytes)).is_ok()
    }
}

/// One gibibyte.
impl Default for Budget {
    fn default() -> Self {
        Self::new(1 << 30)
    }
}

/// Values that are kept from their first use while the budget lasts, and made again otherwise.
pub struct Cache<T>(Vec<OnceLock<T>>);

impl<T: Clone> Cache<T> {
    /// Room for `count` values.
    pub fn new(count: usize) -> Self {
        Self((0..count).map(|_| OnceLock::new()).collect())
    }

    /// The value at `index`, which takes `bytes` to keep.
    pub fn get(
        &self,
        index: usize,
        budget: &Budget,
        bytes: u64,
        make: impl FnOnce() -> T,
    ) -> Cow<'_, T> {
        if let Some(kept) = self.0[index].get() {
            return Cow::Borrowed(kept);
        }
        // Made outside the cell, so that no thread of the pool waits on another.
        let value = make();
        if budget.spend(bytes) {
            Cow::Borrowed(self.0[index].get_or_init(|| value))
        } else {
            Cow::Owned(value)
        }
    }

    /// The value at `index`, if it is kept or the budget lets it be.
    pub(crate) fn keep(
        &self,
        index: usize,
        budget: &Budget,
        bytes: u64,
        make: impl FnOnce() -> T,
    ) -> Option<&T> {
        self.0[index].get().or_else(|| {
            let value = budget.spend(bytes).then(make)?;
            Some(self.0[index].get_or_init(|| value))
        })
    }
}
