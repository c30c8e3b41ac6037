//! What batch-dghv offers beyond the shared traits.

mod circuits;
mod files;
mod sets;
mod signs;

use chacha20::ChaCha8Rng;
use rand::SeedableRng;

fn seeded() -> ChaCha8Rng {
    ChaCha8Rng::seed_from_u64(12)
}
