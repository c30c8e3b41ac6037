//! The kernels that gain from 512-bit vectors. Each works as its twin in `avx2` does.

use std::arch::x86_64::*;

use super::transform::{Butterflies, Vectors, lane_by_lane};
use super::{Modulus, Sum, Twiddles};

const LANES: usize = 16;
/// Vectors in flight, enough to hide the multiplier's latency.
const UNROLL: usize = 4;
const BLOCK: usize = UNROLL * LANES;

/// Lane i takes lane `start + i / 2 * by_pair + i % 2 * within_pair` of two vectors in a row.
const fn order(start: u32, by_pair: u32, within_pair: u32) -> __m512i {
    let (mut lanes, mut at) = ([0; LANES], 0);
    while at < LANES {
        lanes[at] = start + at as u32 / 2 * by_pair + at as u32 % 2 * within_pair;
        at += 1;
    }
    bytemuck::must_cast(lanes)
}

const HIGH_HALVES: __m512i = order(1, 2, 16);
const ZIP: [__m512i; 2] = [order(0, 1, 16), order(8, 1, 16)];
const UNZIP: [__m512i; 2] = [order(0, 4, 2), order(1, 4, 2)];

/// Proof that the processor has AVX-512.
#[derive(Clone, Copy)]
pub(super) struct Avx512(());

impl Avx512 {
    /// `None` also where rows of this length are not whole blocks.
    pub(super) fn detect(length: usize) -> Option<Self> {
        (length.is_multiple_of(BLOCK) && is_x86_feature_detected!("avx512f")).then_some(Self(()))
    }

    pub(super) fn multiply_add(self, out: &mut [u32], sum: Sum<'_>, modulus: Modulus) {
        assert!(out.len().is_multiple_of(BLOCK));
        // SAFETY: `self` proves the feature, and `is_long` checks the lengths.
        unsafe {
            if sum.is_long(out.len()) {
                multiply_add::<true>(out, sum, modulus);
            } else {
                multiply_add::<false>(out, sum, modulus);
            }
        }
    }

    pub(super) fn forward(self, row: &mut [u32], twiddles: &Twiddles<u32>) {
        // SAFETY: `self` proves the feature.
        unsafe { transform::<true>(self, row, twiddles) }
    }

    pub(super) fn backward(self, row: &mut [u32], twiddles: &Twiddles<u32>) {
        // SAFETY: `self` proves the feature.
        unsafe { transform::<false>(self, row, twiddles) }
    }

    pub(super) fn count_tails(self, out: &mut [u32], draws: &[u64], tails: &[i64]) {
        assert!(out.len().is_multiple_of(BLOCK));
        // SAFETY: `self` proves the feature.
        unsafe { count_tails(out, draws, tails) }
    }
}

/// The even and the odd words of a vector, each in the low half of a 64-bit lane.
///
/// # Safety
/// `row` must hold a whole vector from `start` on.
#[inline]
#[target_feature(enable = "avx512f")]
unsafe fn halves(row: &[u32], start: usize) -> [__m512i; 2] {
    // SAFETY: the caller keeps the load inside `row`.
    let even = unsafe { _mm512_loadu_si512(row.as_ptr().add(start).cast()) };
    [even, _mm512_castps_si512(_mm512_movehdup_ps(_mm512_castsi512_ps(even)))]
}

/// # Safety
/// Every row must be as long as `out`.
#[target_feature(enable = "avx512f")]
unsafe fn multiply_add<const LONG: bool>(out: &mut [u32], sum: Sum<'_>, modulus: Modulus) {
    let splat = |word: u32| _mm512_set1_epi32(word as i32);
    let (prime, twice) = (splat(modulus.prime), splat(2 * modulus.prime));
    let minus_inverse = splat(modulus.minus_inverse);
    let fold = |value, modulus| _mm512_min_epu32(value, _mm512_sub_epi32(value, modulus));
    let accumulate = |totals: &mut [__m512i; 2], a: [__m512i; 2], b: [__m512i; 2]| {
        totals[0] = _mm512_add_epi64(totals[0], _mm512_mul_epu32(a[0], b[0]));
        totals[1] = _mm512_add_epi64(totals[1], _mm512_mul_epu32(a[1], b[1]));
    };
    let reduce = |total| {
        _mm512_add_epi64(total, _mm512_mul_epu32(_mm512_mul_epu32(total, minus_inverse), prime))
    };
    for (block, out) in out.as_chunks_mut::<BLOCK>().0.iter_mut().enumerate() {
        let places = std::array::from_fn::<_, UNROLL, _>(|index| block * BLOCK + index * LANES);
        let mut totals = [[_mm512_set1_epi64(sum.constant.into()); 2]; UNROLL];
        // SAFETY: each load is one vector of this block, which every row has.
        unsafe {
            if sum.keep != 0 {
                for (index, totals) in totals.iter_mut().enumerate() {
                    accumulate(totals, halves(out, index * LANES), [splat(sum.keep); 2]);
                }
            }
            for &(row, weight) in sum.scaled {
                for (totals, at) in totals.iter_mut().zip(places) {
                    accumulate(totals, halves(row, at), [splat(weight); 2]);
                }
            }
            for &(a, b) in sum.products {
                for (totals, at) in totals.iter_mut().zip(places) {
                    _mm_prefetch::<_MM_HINT_T0>(b.as_ptr().wrapping_add(at + 2 * BLOCK).cast());
                    accumulate(totals, halves(a, at), halves(b, at));
                }
            }
        }
        for (out, [even, odd]) in out.as_chunks_mut::<LANES>().0.iter_mut().zip(totals) {
            let words = _mm512_permutex2var_epi32(reduce(even), HIGH_HALVES, reduce(odd));
            *out = bytemuck::cast(fold(if LONG { fold(words, twice) } else { words }, prime));
        }
    }
}

#[target_feature(enable = "avx512f")]
fn count_tails(out: &mut [u32], draws: &[u64], tails: &[i64]) {
    const STEP: usize = LANES / 2;
    let (zero, one) = (_mm512_setzero_si512(), _mm512_set1_epi64(1));
    let centre = _mm512_set1_epi64(tails.len() as i64);
    for (out, &draws) in out.as_chunks_mut::<BLOCK>().0.iter_mut().zip(draws.as_chunks::<BLOCK>().0)
    {
        let draws: [__m512i; BLOCK / STEP] = bytemuck::cast(draws);
        let (mut levels, mut counts) = (draws, [zero; BLOCK / STEP]);
        for level in &mut levels {
            *level = _mm512_and_si512(*level, _mm512_set1_epi64(i64::MAX));
        }
        for &tail in tails {
            for (count, &level) in counts.iter_mut().zip(&levels) {
                let is_above = _mm512_cmpgt_epi64_mask(_mm512_set1_epi64(tail), level);
                *count = _mm512_mask_add_epi64(*count, is_above, *count, one);
            }
        }
        for ((out, count), draw) in out.as_chunks_mut::<STEP>().0.iter_mut().zip(counts).zip(draws)
        {
            let is_negative = _mm512_cmpgt_epi64_mask(zero, draw);
            let signed = _mm512_mask_sub_epi64(count, is_negative, zero, count);
            *out = bytemuck::cast(_mm512_cvtepi64_epi32(_mm512_add_epi64(signed, centre)));
        }
    }
}

#[target_feature(enable = "avx512f")]
fn transform<const FORWARD: bool>(vectors: Avx512, row: &mut [u32], twiddles: &Twiddles<u32>) {
    Butterflies::<_, FORWARD>::new(vectors, twiddles).run(row);
}

impl Vectors for Avx512 {
    type Vector = __m512i;
    const LANES: usize = LANES;

    lane_by_lane!(plus: _mm512_add_epi32, minus: _mm512_sub_epi32, least: _mm512_min_epu32, low_product: _mm512_mullo_epi32);

    #[inline(always)]
    fn repeat(self, words: &[u32], count: usize) -> __m512i {
        let start = words[..count].as_ptr();
        // SAFETY: `self` proves the feature, and each arm reads `count` words.
        unsafe {
            match count {
                1 => _mm512_set1_epi32(*start as i32),
                2 => _mm512_set1_epi64(start.cast::<i64>().read_unaligned()),
                4 => _mm512_broadcast_i32x4(_mm_loadu_si128(start.cast())),
                8 => _mm512_broadcast_i64x4(_mm256_loadu_si256(start.cast())),
                LANES => _mm512_loadu_si512(start.cast()),
                _ => unreachable!("a count is a power of two within one vector"),
            }
        }
    }

    #[inline(always)]
    fn high_product(self, a: __m512i, even: __m512i, odd: __m512i) -> __m512i {
        // SAFETY: `self` proves the feature.
        unsafe {
            let odd = _mm512_mul_epu32(_mm512_srli_epi64::<32>(a), odd);
            _mm512_permutex2var_epi32(_mm512_mul_epu32(a, even), HIGH_HALVES, odd)
        }
    }

    #[inline(always)]
    fn zip(self, [a, b]: [__m512i; 2]) -> [__m512i; 2] {
        // SAFETY: `self` proves the feature.
        unsafe {
            [_mm512_permutex2var_epi32(a, ZIP[0], b), _mm512_permutex2var_epi32(a, ZIP[1], b)]
        }
    }

    #[inline(always)]
    fn unzip(self, [a, b]: [__m512i; 2]) -> [__m512i; 2] {
        // SAFETY: `self` proves the feature.
        unsafe {
            [_mm512_permutex2var_epi32(a, UNZIP[0], b), _mm512_permutex2var_epi32(a, UNZIP[1], b)]
        }
    }
}
