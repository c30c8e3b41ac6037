//! The prime field and its quadratic extension, in Montgomery form on limbs of 52 bits.
//!
//! Every residue has limbs below 2^52 and a value of at most 2p. The radix is at least 64p, so a sum
//! of up to 16 products reduces to that range with no final subtraction.

use std::arch::x86_64::*;
use std::array::from_fn;

use ark_ff::Field as ArkField;

use super::LANES;
use super::limbs::{Fp, LIMB_BITS, LIMB_MASK, blend, carry, minus, pack, plus, word_at};
use crate::arith::element::Words;

/// Eight elements of the prime field if `D` is 1, or of its extension by a root of -1 if it is 2.
pub(super) type Ext<const N: usize, const D: usize> = [Fp<N>; D];

#[derive(Clone, Copy)]
pub(super) struct Field<const N: usize> {
    prime: Fp<N>,
    twice_prime: Fp<N>,
    minus_inverse: __m512i,
    one: Fp<N>,
    /// The factors that lead from arkworks' radix to ours, and back.
    enter: Fp<N>,
    leave: Fp<N>,
}

impl<const N: usize> Field<N> {
    #[target_feature(enable = "avx512ifma")]
    pub(super) fn new<F: Words>() -> Self {
        assert!(F::MODULUS_BIT_SIZE as usize + 6 <= LIMB_BITS * N, "too few limbs for the prime");
        let modulus = F::MODULUS;
        let words = modulus.as_ref();
        let power =
            |bits: usize| pack([F::from(2u8).pow([bits as u64]).into_bigint().as_ref(); LANES]);
        // Each Newton step doubles the number of right bits.
        let step = |x: u64, _| x.wrapping_mul(2u64.wrapping_sub(x.wrapping_mul(words[0])));
        let (prime, ours, theirs) = (pack([words; LANES]), LIMB_BITS * N, 64 * words.len());
        Self {
            prime,
            twice_prime: carry(plus(prime, &prime)),
            minus_inverse: _mm512_set1_epi64((0..6).fold(1, step).wrapping_neg() as i64),
            one: power(ours),
            enter: power(2 * ours - theirs),
            leave: power(theirs),
        }
    }

    /// `D` is the degree of `F` over the prime field.
    #[target_feature(enable = "avx512ifma")]
    pub(super) fn load<F, const D: usize>(&self, values: [&F; LANES]) -> [Fp<N>; D]
    where
        F: ArkField<BasePrimeField: Words>,
    {
        let mut residues = [[<F::BasePrimeField as ark_ff::AdditiveGroup>::ZERO; LANES]; D];
        for (lane, value) in values.into_iter().enumerate() {
            let parts = value.to_base_prime_field_elements().enumerate();
            parts.for_each(|(index, part)| residues[index][lane] = part);
        }
        let mut loaded = self.zero();
        for (loaded, lanes) in loaded.iter_mut().zip(&residues) {
            *loaded = self.dot(&[(&pack(lanes.each_ref().map(Words::words)), &self.enter)]);
        }
        loaded
    }

    /// The first `count` lanes.
    #[target_feature(enable = "avx512ifma")]
    pub(super) fn store<F>(&self, parts: &[Fp<N>], count: usize) -> Vec<F>
    where
        F: ArkField<BasePrimeField: Words>,
    {
        let unpack = |part| -> [[u64; LANES]; N] {
            // SAFETY: eight words and a vector have one size, and any bits are valid for both.
            unsafe { std::mem::transmute_copy(&self.dot(&[(part, &self.leave)])) }
        };
        let parts: Vec<_> = parts.iter().map(unpack).collect();
        let element = |lane: usize| {
            let residues = parts.iter().map(|limbs| {
                let limbs = limbs.map(|limb| limb[lane]);
                Words::from_words(|index| word_at(&limbs, 64 * index))
            });
            F::from_base_prime_field_elems(residues).expect("one residue for each degree")
        };
        (0..count).map(element).collect()
    }

    /// A sum of up to 16 products, under one reduction.
    #[inline(never)]
    #[target_feature(enable = "avx512ifma")]
    pub(super) fn dot(&self, terms: &[(&Fp<N>, &Fp<N>)]) -> Fp<N> {
        let zero = _mm512_setzero_si512();
        // Low and high halves have columns of their own, which shortens the chains of dependence.
        let (mut lows, mut highs) = ([[zero; N]; 2], [[zero; N]; 2]);
        let (low, high) = (lows.as_flattened_mut(), highs.as_flattened_mut());
        for (a, b) in terms {
            for i in 0..N {
                for j in 0..N {
                    low[i + j] = _mm512_madd52lo_epu64(low[i + j], a[i], b[j]);
                    high[i + j + 1] = _mm512_madd52hi_epu64(high[i + j + 1], a[i], b[j]);
                }
            }
        }
        for i in 0..N {
            low[i] = _mm512_add_epi64(low[i], high[i]);
            let factor = _mm512_madd52lo_epu64(zero, low[i], self.minus_inverse);
            // The column is about to become a multiple of 2^52, so its carry is known already.
            let rounded = _mm512_add_epi64(low[i], _mm512_set1_epi64(LIMB_MASK as i64));
            low[i + 1] = _mm512_add_epi64(low[i + 1], _mm512_srli_epi64::<52>(rounded));
            high[i + 1] = _mm512_madd52hi_epu64(high[i + 1], factor, self.prime[0]);
            for j in 1..N {
                low[i + j] = _mm512_madd52lo_epu64(low[i + j], factor, self.prime[j]);
                high[i + j + 1] = _mm512_madd52hi_epu64(high[i + j + 1], factor, self.prime[j]);
            }
        }
        carry(plus(lows[1], &highs[1]))
    }

    /// Brings a value from -2p to 2p, with loose limbs, into range.
    #[inline]
    #[target_feature(enable = "avx512ifma")]
    fn settle(&self, value: Fp<N>) -> Fp<N> {
        let (mut settled, raised) = ([carry(value)], [carry(plus(value, &self.twice_prime))]);
        let is_negative = _mm512_cmplt_epi64_mask(settled[0][N - 1], _mm512_setzero_si512());
        blend(&mut settled, is_negative, &raised);
        settled[0]
    }

    #[inline]
    #[target_feature(enable = "avx512ifma")]
    pub(super) fn zero<const D: usize>(&self) -> Ext<N, D> {
        [[_mm512_setzero_si512(); N]; D]
    }

    #[inline]
    #[target_feature(enable = "avx512ifma")]
    pub(super) fn one<const D: usize>(&self) -> Ext<N, D> {
        let mut one = self.zero();
        one[0] = self.one;
        one
    }

    #[inline]
    #[target_feature(enable = "avx512ifma")]
    pub(super) fn add<const D: usize>(&self, a: &Ext<N, D>, b: &Ext<N, D>) -> Ext<N, D> {
        let mut sum = *a;
        for index in 0..D {
            sum[index] = self.settle(minus(plus(a[index], &b[index]), &self.twice_prime));
        }
        sum
    }

    #[inline]
    #[target_feature(enable = "avx512ifma")]
    pub(super) fn sub<const D: usize>(&self, a: &Ext<N, D>, b: &Ext<N, D>) -> Ext<N, D> {
        let mut difference = *a;
        for index in 0..D {
            difference[index] = self.settle(minus(a[index], &b[index]));
        }
        difference
    }

    #[inline]
    #[target_feature(enable = "avx512ifma")]
    pub(super) fn twice<const D: usize>(&self, a: &Ext<N, D>) -> Ext<N, D> {
        self.add(a, a)
    }

    #[inline]
    #[target_feature(enable = "avx512ifma")]
    pub(super) fn thrice<const D: usize>(&self, a: &Ext<N, D>) -> Ext<N, D> {
        self.add(&self.twice(a), a)
    }

    #[inline]
    #[target_feature(enable = "avx512ifma")]
    pub(super) fn neg<const D: usize>(&self, a: &Ext<N, D>) -> Ext<N, D> {
        let mut negative = *a;
        for part in &mut negative {
            *part = carry(minus(self.twice_prime, part));
        }
        negative
    }

    #[inline]
    #[target_feature(enable = "avx512ifma")]
    pub(super) fn conjugate(&self, a: &Ext<N, 2>) -> Ext<N, 2> {
        [a[0], self.neg(&[a[1]])[0]]
    }

    #[inline]
    #[target_feature(enable = "avx512ifma")]
    pub(super) fn mul<const D: usize>(&self, a: &Ext<N, D>, b: &Ext<N, D>) -> Ext<N, D> {
        self.sum([(a, b)])
    }

    /// A sum of up to eight products.
    #[inline]
    #[target_feature(enable = "avx512ifma")]
    pub(super) fn sum<const D: usize, const K: usize>(
        &self,
        terms: [(&Ext<N, D>, &Ext<N, D>); K],
    ) -> Ext<N, D> {
        let mut sum = self.zero();
        if D == 1 {
            sum[0] = self.dot(&terms.map(|(a, b)| (&a[0], &b[0])));
            return sum;
        }
        let mut negated = self.zero::<K>();
        for (negated, (_, b)) in negated.iter_mut().zip(terms) {
            *negated = carry(minus(self.twice_prime, &b[D - 1]));
        }
        let real: [_; K] = from_fn(|index| {
            let (a, b) = terms[index];
            [(&a[0], &b[0]), (&a[D - 1], &negated[index])]
        });
        sum[0] = self.dot(real.as_flattened());
        let imaginary = terms.map(|(a, b)| [(&a[0], &b[D - 1]), (&a[D - 1], &b[0])]);
        sum[D - 1] = self.dot(imaginary.as_flattened());
        sum
    }
}
