//! Random polynomials.

use std::f64::consts::PI;
use std::sync::LazyLock;

use chacha20::{ChaCha12Rng, ChaCha20Rng};
use rand_core::{CryptoRng, Rng, SeedableRng};
use zeroize::{Zeroize, Zeroizing};

use super::{Balanced, Field, NARROW_BITS, Row, count_tails};

/// The public bytes that a uniform polynomial is expanded from.
pub(crate) type Seed = [u8; 32];

/// The errors have density proportional to `exp(-pi x^2 / GAUSSIAN_WIDTH^2)`.
pub(crate) const GAUSSIAN_WIDTH: f64 = 8.0;
pub(crate) const GAUSSIAN_VARIANCE: f64 = GAUSSIAN_WIDTH * GAUSSIAN_WIDTH / (2.0 * PI);
/// Larger errors together have a probability below 2^-63, and are never drawn.
pub(crate) const GAUSSIAN_LIMIT: usize = 29;
pub(crate) const TERNARY_VARIANCE: f64 = 2.0 / 3.0;

/// `2^63 * Pr(|error| > k)` for each k.
static TAILS: LazyLock<[i64; GAUSSIAN_LIMIT]> = LazyLock::new(|| {
    let density = |x: usize| libm::exp(-((x * x) as f64) / (2.0 * GAUSSIAN_VARIANCE));
    let beyond = |k: usize| 2.0 * (k + 1..=GAUSSIAN_LIMIT).rev().map(density).sum::<f64>();
    std::array::from_fn(|k| (beyond(k) / (1.0 + beyond(0)) * i64::MAX as f64) as i64)
});

/// Draws secrets from a fast stream that is keyed by the caller's generator and wiped on drop.
pub(crate) struct Sampler(ChaCha12Rng);

impl Sampler {
    pub(crate) fn new<R: CryptoRng + ?Sized>(rng: &mut R) -> Self {
        let mut key = Zeroizing::new([0; 32]);
        rng.fill_bytes(&mut *key);
        Self::from_seed(&key)
    }

    pub(crate) fn from_seed(seed: &Seed) -> Self {
        Self(ChaCha12Rng::from_seed(*seed))
    }

    pub(crate) fn seed(&mut self) -> Seed {
        let mut seed = [0; 32];
        self.0.fill_bytes(&mut seed);
        seed
    }

    /// Uniform in `0..limit`, to within 2^-68.
    pub(crate) fn below(&mut self, limit: u64) -> u64 {
        let draw = u128::from(self.0.next_u64()) << 64 | u128::from(self.0.next_u64());
        (draw % u128::from(limit)) as u64
    }

    /// Coefficients uniform in -1, 0 and 1.
    pub(crate) fn ternary(&mut self, degree: usize) -> Zeroizing<Balanced> {
        let mut row = Row::scratch(degree);
        // Eight base-3 digits of a 64-bit fraction are uniform to within 2^-51.
        for digits in row.narrow_mut().chunks_mut(8) {
            let mut fraction = self.0.next_u64();
            for digit in digits {
                let tripled = 3 * u128::from(fraction);
                (*digit, fraction) = ((tripled >> 64) as u32, tripled as u64);
            }
        }
        Zeroizing::new(Balanced::default().with_digit(row, 1, 3))
    }

    /// Coefficients from the error distribution, by a scan of its whole table.
    pub(crate) fn gaussian(&mut self, degree: usize) -> Zeroizing<Balanced> {
        let mut row = Row::scratch(degree);
        let mut draws = [0u64; 256];
        for words in row.narrow_mut().chunks_mut(draws.len()) {
            self.0.fill_bytes(bytemuck::cast_slice_mut(&mut draws[..words.len()]));
            draws.iter_mut().for_each(|draw| *draw = u64::from_le(*draw));
            count_tails(words, &draws, &*TAILS);
        }
        draws.zeroize();
        let limit = GAUSSIAN_LIMIT as u32;
        Zeroizing::new(Balanced::default().with_digit(row, limit, (2 * limit + 1).into()))
    }

    /// Integers uniform in `-2^bits..2^bits`.
    pub(crate) fn flood(&mut self, length: usize, bits: u32) -> Zeroizing<Balanced> {
        flood_of(length, bits, |_, words| words.fill_with(|| self.0.next_u32()))
    }

    /// A [flood](Self::flood) in which each integer depends on `seed` and its index, not on `length`:
    /// its digit number d is from stream d. Holders of one piece must all derive the same.
    pub(crate) fn flood_by_index(seed: &Seed, length: usize, bits: u32) -> Zeroizing<Balanced> {
        flood_of(length, bits, |place, words| {
            let mut stream = ChaCha12Rng::from_seed(*seed);
            stream.set_stream(place.into());
            stream.fill_bytes(bytemuck::cast_slice_mut(words));
            words.iter_mut().for_each(|word| *word = u32::from_le(*word));
        })
    }
}

/// Each digit is the top bits of the words that `fill` draws for its place.
fn flood_of(
    length: usize,
    bits: u32,
    mut fill: impl FnMut(u32, &mut [u32]),
) -> Zeroizing<Balanced> {
    let mut digit = |place: u32, bits: u32| {
        let mut row = Row::scratch(length);
        fill(place, row.narrow_mut());
        row.narrow_mut().iter_mut().for_each(|word| *word >>= u32::BITS - bits);
        row
    };
    let (places, top) = (bits / NARROW_BITS, bits % NARROW_BITS);
    let low = (0..places).fold(Balanced::default(), |low, place| {
        low.with_digit(digit(place, NARROW_BITS), 0, 1 << NARROW_BITS)
    });
    Zeroizing::new(low.with_digit(digit(places, top + 1), 1 << top, 2 << top))
}

/// A uniform row. Stored objects depend on every detail here: ChaCha20 keyed by `seed`, on the
/// stream `2^32 * polynomial + row`, gives little-endian words of four bytes, or eight for a wide
/// prime. Each is cut to the prime's length and kept if below it. They are in stored order.
pub(crate) fn uniform(field: &Field, seed: &Seed, polynomial: usize, row: usize) -> Row {
    let mut stream = ChaCha20Rng::from_seed(*seed);
    stream.set_stream((polynomial as u64) << 32 | row as u64);
    let (prime, mask) = (field.prime(), u64::MAX >> field.prime().leading_zeros());
    if !field.is_narrow() {
        let mut draws =
            std::iter::repeat_with(|| stream.next_u64() & mask).filter(|&it| it < prime);
        return field.to_working_order(&field.row_from(|_| draws.next().unwrap_or(0)));
    }
    const BLOCK: usize = 32;
    let mut stored = field.scratch();
    let words = stored.narrow_mut();
    let (mut filled, mut bytes) = (0, [0; 1024]);
    while filled < words.len() {
        stream.fill_bytes(&mut bytes);
        for block in bytes.as_chunks::<{ 4 * BLOCK }>().0 {
            let draws: [u32; BLOCK] = bytemuck::cast(*block);
            let draws = draws.map(|draw| u32::from_le(draw) & mask as u32);
            // Few draws are refused where the prime is near a power of two.
            let all_pass = draws.iter().fold(true, |all, &draw| all & (draw < prime as u32));
            if let Some(place) = words.get_mut(filled..filled + BLOCK).filter(|_| all_pass) {
                place.copy_from_slice(&draws);
                filled += BLOCK;
                continue;
            }
            for draw in draws {
                let Some(word) = words.get_mut(filled) else { break };
                *word = draw;
                filled += usize::from(draw < prime as u32);
            }
        }
    }
    field.to_working_order(&stored)
}
