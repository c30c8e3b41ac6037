use std::fmt;

use bv_rlwe::rand_core::{CryptoRng, SeedableRng};
use chacha20::ChaCha20Rng;
use zeroize::Zeroizing;

/// Numbered generators that stem from the caller's, so that no output depends on which thread
/// did which task.
#[doc(hidden)]
pub struct Streams(Zeroizing<[u8; 32]>);

impl Streams {
    /// Draws the one seed.
    pub fn new<R: CryptoRng + ?Sized>(rng: &mut R) -> Self {
        let mut seed = Zeroizing::new([0; 32]);
        rng.fill_bytes(&mut *seed);
        Self(seed)
    }

    /// One `number` always gives the same stream, so it must serve one purpose only.
    pub fn get(&self, number: u64) -> ChaCha20Rng {
        let mut rng = ChaCha20Rng::from_seed(*self.0);
        rng.set_stream(number);
        rng
    }
}

impl fmt::Debug for Streams {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Streams(..)")
    }
}
