//! Random integers. None come from GMP's generators.

use chacha20::{ChaCha12Rng, ChaCha20Rng};
use rand_core::{CryptoRng, Rng, SeedableRng};
use rug::Integer;
use rug::integer::Order;
use zeroize::Zeroizing;

use super::Secret;

/// The public bytes that long integers are expanded from.
pub type Seed = [u8; 32];

/// Secret randomness, keyed by the caller's generator and wiped on drop.
pub struct Source(ChaCha20Rng);

/// A [`Source`] for each index, so that parallel work draws the same on any number of threads.
pub struct Streams(Zeroizing<Seed>);

impl Source {
    /// Takes a key from `rng`.
    pub fn new<R: CryptoRng + ?Sized>(rng: &mut R) -> Self {
        let mut key = Zeroizing::new([0; 32]);
        rng.fill_bytes(&mut *key);
        Self(ChaCha20Rng::from_seed(*key))
    }

    /// A seed that may be published.
    pub fn seed(&mut self) -> Seed {
        let mut seed = [0; 32];
        self.0.fill_bytes(&mut seed);
        seed
    }

    /// Independent sources.
    pub fn streams(&mut self) -> Streams {
        Streams(Zeroizing::new(self.seed()))
    }

    /// Uniform in `0..limit`, to within `limit / 2^64`.
    pub fn below(&mut self, limit: usize) -> usize {
        ((u128::from(self.0.next_u64()) * limit as u128) >> 64) as usize
    }

    /// Uniform in `0..2^bits`.
    pub fn bits(&mut self, bits: u64) -> Secret {
        Secret::new(Integer::from_digits(&Zeroizing::new(limbs(&mut self.0, bits)), Order::Lsf))
    }

    /// Uniform in `-2^bits..2^bits`.
    pub fn signed(&mut self, bits: u64) -> Secret {
        let mut value = self.bits(bits + 1);
        value.keep_signed_bits_mut(bits as u32 + 1);
        value
    }
}

impl Streams {
    /// The source for `index`.
    pub fn get(&self, index: usize) -> Source {
        let mut stream = ChaCha20Rng::from_seed(*self.0);
        stream.set_stream(index as u64);
        Source(stream)
    }
}

fn limbs(stream: &mut impl Rng, bits: u64) -> Vec<u64> {
    let mut limbs = vec![0u64; bits.div_ceil(64) as usize];
    stream.fill_bytes(bytemuck::cast_slice_mut(&mut limbs));
    limbs.iter_mut().for_each(|limb| *limb = u64::from_le(*limb));
    if let Some(top) = limbs.last_mut() {
        *top &= u64::MAX >> (bits.wrapping_neg() % 64);
    }
    limbs
}

/// The limbs of a seed's integer number `index`. Stored keys depend on this definition: the first
/// `bits` bits, little-endian, of ChaCha12 keyed by `seed` on the 64-bit stream `index`.
pub fn expand_seed(seed: &Seed, index: usize, bits: u64) -> Vec<u64> {
    let mut stream = ChaCha12Rng::from_seed(*seed);
    stream.set_stream(index as u64);
    limbs(&mut stream, bits)
}
