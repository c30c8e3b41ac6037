//! What Quintet's schemes over the integers share: `dghv`, `batch-dghv` and `leveled-integer`.
//!
//! In each, a ciphertext is an integer of gamma bits that lies near a multiple of a secret of eta
//! bits, at a distance of about rho bits. Recovering the secret is the approximate-GCD problem.
//!
//! A scheme supplies its arithmetic and its noise model as a [`Construction`], and gets its keys,
//! bounds, evaluator and stored forms from [`Scheme`]. The types that those crates re-export are
//! stable. The rest of this crate serves them alone, and may change with any release.
//!
//! ```
//! // The noise of the first paper's largest set can be searched in about 2^47 steps.
//! assert_eq!(quintet_agcd::attacks::noise_search(39, 19_000_000, 1).bits().round(), 47.0);
//! ```

pub mod arith;
pub mod attacks;
mod cache;
mod compressed;
mod fractions;
mod noise;
mod progress;
mod scheme;
mod secret_primes;
mod slot_keys;
mod squash;

pub use cache::{Budget, Cache};
pub use compressed::{Compressed, Lengths};
pub use fractions::{FractionShape, Fractions};
pub use noise::{Magnitude, NoiseBound};
pub use progress::Progress;
pub use rug::Integer;
pub use scheme::*;
pub use secret_primes::SecretPrimes;
pub use slot_keys::{SlotEvaluation, SlotLayout, SlotSecret};
pub use squash::{BOXES, RecryptKey, RecryptMethod, Selection, Squashing};

use quintet_traits::{Error, Result};

/// Refuses stored data unless a condition holds.
pub fn ensure(holds: bool, damage: &'static str) -> Result<()> {
    if holds { Ok(()) } else { Err(Error::Damaged(damage)) }
}

/// The least number from `start` to about 2^40 that `suffices`, where every larger one does too.
pub fn least(start: u64, mut suffices: impl FnMut(u64) -> bool) -> Option<u64> {
    let reach = (0..=40).find(|&bits| suffices(start + (1 << bits) - 1))?;
    let (mut low, mut high) = (start + (1 << reach >> 1), start + (1 << reach) - 1);
    while low < high {
        let middle = low.midpoint(high);
        (low, high) = if suffices(middle) { (low, middle) } else { (middle + 1, high) };
    }
    Some(high)
}

#[cfg(test)]
#[test]
fn the_least_is_found() {
    for target in [0, 5, 6, 7, 8, 9, 1000, 1 << 39] {
        assert_eq!(least(5, |it| it >= target), Some(target.max(5)));
    }
    assert_eq!(least(5, |_| false), None);
}
