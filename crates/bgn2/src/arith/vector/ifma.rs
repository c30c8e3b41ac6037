//! Eight lanes on AVX-512 IFMA, whose multiplier takes 52 bits.

use std::arch::x86_64::*;

use quintet_traits::internal::Kernels;

use super::lanes::{ComplexTerm, Lanes, Modulus, Term, each, instructions};
use super::limbs::{carry, negative};

/// With numbers of `N` limbs.
#[derive(Clone, Copy)]
pub(super) struct Ifma<const N: usize>(());

impl<const N: usize> Ifma<N> {
    pub(super) fn detect(cap: Kernels) -> Option<Self> {
        let is_able =
            is_x86_feature_detected!("avx512dq") && is_x86_feature_detected!("avx512ifma");
        (cap >= Kernels::Avx512 && is_able).then_some(Self(()))
    }

    /// `sum` plus the lower half of a product.
    #[inline(always)]
    fn add_low(self, sum: __m512i, a: __m512i, b: __m512i) -> __m512i {
        // SAFETY: `self` shows that the processor has the instructions.
        unsafe { _mm512_madd52lo_epu64(sum, a, b) }
    }

    /// `sum` plus the upper half of a product.
    #[inline(always)]
    fn add_high(self, sum: __m512i, a: __m512i, b: __m512i) -> __m512i {
        // SAFETY: as above.
        unsafe { _mm512_madd52hi_epu64(sum, a, b) }
    }
}

impl<const N: usize> Lanes for Ifma<N> {
    type Word = __m512i;
    type Fp = [__m512i; N];

    const LIMBS: usize = N;
    const LIMB_BITS: usize = 52;

    instructions!(
        "avx512dq,avx512ifma",
        add = _mm512_add_epi64,
        sub = _mm512_sub_epi64,
        and = _mm512_and_si512,
        shift_left = _mm512_sllv_epi64,
        shift_right = _mm512_srlv_epi64,
        times = _mm512_mullo_epi64
    );

    #[inline(always)]
    fn word(self, lane: impl Fn(usize) -> u64) -> __m512i {
        let at = |index| lane(index) as i64;
        // SAFETY: `self` shows that the processor has the instructions.
        unsafe { _mm512_setr_epi64(at(0), at(1), at(2), at(3), at(4), at(5), at(6), at(7)) }
    }

    #[inline(always)]
    fn select(self, mask: u8, a: __m512i, b: __m512i) -> __m512i {
        // SAFETY: as above.
        unsafe { _mm512_mask_mov_epi64(a, mask, b) }
    }

    #[inline(always)]
    fn shuffle(self, a: __m512i, b: __m512i, source: impl Fn(usize) -> usize) -> __m512i {
        // SAFETY: as above.
        unsafe { _mm512_permutex2var_epi64(a, self.word(|lane| source(lane) as u64), b) }
    }

    #[inline(always)]
    fn dot(self, terms: &[Term<Self>], modulus: &Modulus<Self>) -> Self::Fp {
        let (prime, zero, mut low) = (&modulus.prime, self.splat(0), self.zero());
        for row in 0..N {
            // Upper halves have columns of their own, which shortens the chains of dependence.
            let mut high = self.zero();
            for (a, b) in terms {
                for j in 0..N {
                    low[j] = self.add_low(low[j], a[row], b[j]);
                    high[j] = self.add_high(high[j], a[row], b[j]);
                }
            }
            let factor = self.add_low(zero, low[0], modulus.minus_inverse);
            // The column is about to become a multiple of 2^52, so its carry is known already.
            let rounded = self.add(low[0], self.splat(Self::LIMB_MASK));
            high[0] = self.add(high[0], self.shift_right(rounded, self.splat(52)));
            for j in 1..N {
                let upper = self.add_high(high[j - 1], factor, prime[j - 1]);
                low[j - 1] = self.add(self.add_low(low[j], factor, prime[j]), upper);
            }
            low[N - 1] = self.add_high(high[N - 1], factor, prime[N - 1]);
        }
        carry(self, low)
    }

    #[inline(always)]
    fn complex_dot<const K: usize>(
        self,
        terms: &[ComplexTerm<Self>; K],
        modulus: &Modulus<Self>,
    ) -> [Self::Fp; 2] {
        let negated = each!(K, |k| negative(self, &terms[k].0[1], modulus));
        let real = each!(K, |k| [(&terms[k].0[0], &terms[k].1[0]), (&negated[k], &terms[k].1[1])]);
        let imaginary = terms.map(|(a, b)| [(&a[0], &b[1]), (&a[1], &b[0])]);
        [self.dot(real.as_flattened(), modulus), self.dot(imaginary.as_flattened(), modulus)]
    }
}
