use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

/// Stops a long step from another thread. Its clones share one state.
///
/// The step fails after the batch of rows or totals that it is working on. What it wrote until then
/// lacks its end, and is refused by every reader.
#[derive(Clone, Debug, Default)]
pub struct Cancellation(Arc<AtomicBool>);

impl Cancellation {
    /// One that has not been used.
    pub fn new() -> Self {
        Self::default()
    }

    /// Asks every step that has this to stop.
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Whether it has been used.
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}
