use bv_rlwe::rand_core::{CryptoRng, SeedableRng};
use chacha20::ChaCha20Rng;
use zeroize::Zeroizing;

/// Numbered generators that stem from the caller's, so that no output depends on which thread
/// did which task.
pub(crate) struct Streams(Zeroizing<[u8; 32]>);

impl Streams {
    pub(crate) fn new<R: CryptoRng + ?Sized>(rng: &mut R) -> Self {
        let mut seed = Zeroizing::new([0; 32]);
        rng.fill_bytes(&mut *seed);
        Self(seed)
    }

    /// Each `number` must be asked for once only.
    pub(crate) fn get(&self, number: u64) -> ChaCha20Rng {
        let mut rng = ChaCha20Rng::from_seed(*self.0);
        rng.set_stream(number);
        rng
    }
}
