//! The factors of a transform, prepared for Shoup's product.

use std::ops::{Add, Sub};

use aligned_vec::{AVec, CACHELINE_ALIGN};

/// A word with two bits to spare above its prime.
pub(crate) trait Word: Copy + Default + Add<Output = Self> + Sub<Output = Self> {
    fn new(residue: u64) -> Self;
    /// `factor / prime` as a fraction of one word.
    fn quotient(factor: u64, prime: u64) -> Self;
    /// The product with `factor`, below twice the prime.
    fn times(self, factor: Self, quotient: Self, prime: Self) -> Self;
    /// Less `modulus`, unless it is below that.
    fn fold(self, modulus: Self) -> Self;
}

macro_rules! word {
    ($word:ty, $double:ty) => {
        impl Word for $word {
            fn new(residue: u64) -> Self {
                residue as Self
            }

            fn quotient(factor: u64, prime: u64) -> Self {
                ((<$double>::from(factor) << Self::BITS) / <$double>::from(prime)) as Self
            }

            #[inline]
            fn times(self, factor: Self, quotient: Self, prime: Self) -> Self {
                let estimate =
                    ((<$double>::from(self) * <$double>::from(quotient)) >> Self::BITS) as Self;
                self.wrapping_mul(factor).wrapping_sub(estimate.wrapping_mul(prime))
            }

            #[inline]
            fn fold(self, modulus: Self) -> Self {
                self.min(self.wrapping_sub(modulus))
            }
        }
    };
}

word!(u32, u64);
word!(u64, u128);

/// One factor for each node of the tree that halves a row. The whole row is node 1, and node k
/// splits into 2k and 2k + 1.
pub(crate) struct Twiddles<W> {
    pub(super) prime: W,
    pub(super) factors: AVec<W>,
    /// With a spare one at the end, since vectors also read them from one place on.
    pub(super) quotients: AVec<W>,
}

impl<W: Word> Twiddles<W> {
    pub(crate) fn new(prime: u64, factors: impl Iterator<Item = u64> + Clone) -> Self {
        let quotients = factors.clone().chain([0]).map(|factor| W::quotient(factor, prime));
        Self {
            prime: W::new(prime),
            quotients: AVec::from_iter(CACHELINE_ALIGN, quotients),
            factors: AVec::from_iter(CACHELINE_ALIGN, factors.map(W::new)),
        }
    }
}
