//! Quintet's benchmarks: each scheme's operations under criterion, and comparisons with peers.

pub mod operations;
pub mod versus;

use chacha20::ChaCha20Rng;
use rand::SeedableRng;

/// A generator with a fixed seed, so that every run measures the same data.
pub fn seeded_rng() -> ChaCha20Rng {
    ChaCha20Rng::seed_from_u64(5)
}
