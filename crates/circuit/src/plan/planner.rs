//! What the caller asks of a plan.

/// Finds parameters for a circuit, through the schemes' shared traits alone. It makes no keys.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Planner {
    pub(super) security: u32,
    pub(super) instances: usize,
    pub(super) memory: u64,
    pub(super) rerandomize: bool,
}

impl Default for Planner {
    fn default() -> Self {
        Self { security: 128, instances: 1, memory: u64::MAX, rerandomize: false }
    }
}

impl Planner {
    /// Plans for one instance, at 128 bits of security.
    pub fn new() -> Self {
        Self::default()
    }

    /// The least rating. Ask for less than 128 bits only to experiment.
    pub fn security(self, bits: u32) -> Self {
        Self { security: bits, ..self }
    }

    /// How many instances run at once, one in each slot.
    pub fn instances(self, instances: usize) -> Self {
        Self { instances, ..self }
    }

    /// Gives up early where planning, or the encrypted inputs alone, would take more bytes than this.
    /// [`Plan::memory`](crate::Plan::memory) tells what a whole run takes. Between recrypt and a larger
    /// set, one whose keys and ciphertexts fit this comes first.
    pub fn memory(self, bytes: u64) -> Self {
        Self { memory: bytes, ..self }
    }

    /// Leaves room to [re-randomise](crate::Plan::rerandomize) the outputs, which a run then does not shrink.
    pub fn rerandomize(self) -> Self {
        Self { rerandomize: true, ..self }
    }
}
