/// An estimate, meant to err upwards, of the bytes that a scheme's keys take while they are in use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Memory {
    /// The three keys, with the tables that they build.
    pub keys: u64,
    /// What newly made keys keep besides, only for speed. Their `with_memory` can lower it.
    pub cache: u64,
    /// The working space of each thread that makes keys or computes.
    pub per_thread: u64,
}

impl Memory {
    /// Gathers the three figures.
    pub fn new(keys: u64, cache: u64, per_thread: u64) -> Self {
        Self { keys, cache, per_thread }
    }
}
