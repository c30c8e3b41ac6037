//! Eight lanes on AVX-512 IFMA, whose multiplier takes 52 bits.

use std::arch::x86_64::*;

use quintet_traits::internal::Kernels;

use super::lanes::{ComplexTerm, Lanes, Modulus, Term, each, instructions};
use super::limbs::{carry, negative, plus};

/// With numbers of `N` limbs.
#[derive(Clone, Copy)]
pub(super) struct Ifma<const N: usize>(());

impl<const N: usize> Ifma<N> {
    pub(super) fn detect(cap: Kernels) -> Option<Self> {
        let is_able =
            is_x86_feature_detected!("avx512dq") && is_x86_feature_detected!("avx512ifma");
        (cap >= Kernels::Avx512 && is_able).then_some(Self(()))
    }

    /// `low` plus the lower half of a product, and `high` plus the upper half.
    #[inline(always)]
    fn add_product(self, low: &mut __m512i, high: &mut __m512i, a: __m512i, b: __m512i) {
        // SAFETY: `self` shows that the processor has the instructions.
        unsafe {
            *low = _mm512_madd52lo_epu64(*low, a, b);
            *high = _mm512_madd52hi_epu64(*high, a, b);
        }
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
        // Low and high halves have columns of their own, which shortens the chains of dependence.
        let (mut lows, mut highs) = ([self.zero(); 2], [self.zero(); 2]);
        let (low, high) = (lows.as_flattened_mut(), highs.as_flattened_mut());
        for (a, b) in terms {
            for i in 0..N {
                for j in 0..N {
                    self.add_product(&mut low[i + j], &mut high[i + j + 1], a[i], b[j]);
                }
            }
        }
        for i in 0..N {
            let (column, mut factor) = (self.add(low[i], high[i]), self.splat(0));
            self.add_product(&mut factor, &mut self.splat(0), column, modulus.minus_inverse);
            // The column is about to become a multiple of 2^52, so its carry is known already.
            let rounded = self.add(column, self.splat(Self::LIMB_MASK));
            low[i + 1] = self.add(low[i + 1], self.shift_right(rounded, self.splat(52)));
            for j in 0..N {
                self.add_product(&mut low[i + j], &mut high[i + j + 1], factor, modulus.prime[j]);
            }
        }
        carry(self, plus(self, lows[1], &highs[1]))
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
