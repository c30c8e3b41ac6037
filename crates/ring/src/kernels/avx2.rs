//! The kernels on 256-bit vectors.

use std::arch::x86_64::*;

use super::transform::{Butterflies, Vectors, lane_by_lane};
use super::{LANES, Modulus, Shuffle, Sum, Twiddles, plain};

/// Vectors in flight, enough to hide the multiplier's latency.
const UNROLL: usize = 4;

const PREFETCH_WORDS: usize = 128;

/// Proof that the processor has AVX2.
#[derive(Clone, Copy)]
pub(super) struct Avx2(());

impl Avx2 {
    pub(super) fn detect() -> Option<Self> {
        is_x86_feature_detected!("avx2").then_some(Self(()))
    }

    pub(super) fn multiply_add(self, out: &mut [u32], sum: Sum<'_>, modulus: Modulus) {
        assert!(out.len().is_multiple_of(UNROLL * LANES));
        // SAFETY: `self` proves the feature, and `is_long` checks the lengths.
        unsafe {
            if sum.is_long(out.len()) {
                multiply_add::<true>(out, sum, modulus);
            } else {
                multiply_add::<false>(out, sum, modulus);
            }
        }
    }

    pub(super) fn add(self, out: &mut [u32], a: Option<&[u32]>, b: &[u32], sub: bool, m: Modulus) {
        // SAFETY: `self` proves the feature.
        unsafe { add(out, a, b, sub, m) }
    }

    pub(super) fn permute(self, out: &mut [u32], row: &[u32], shuffle: &Shuffle) {
        // SAFETY: `self` proves the feature.
        unsafe { permute(out, row, shuffle) }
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
        // SAFETY: `self` proves the feature.
        unsafe { count_tails(out, draws, tails) }
    }
}

/// The even and the odd words of a vector, each in the low half of a 64-bit lane.
///
/// # Safety
/// `row` must hold a whole vector from `start` on.
#[inline]
#[target_feature(enable = "avx2")]
unsafe fn halves(row: &[u32], start: usize) -> [__m256i; 2] {
    // SAFETY: the caller keeps the load inside `row`.
    let even = unsafe { _mm256_loadu_si256(row.as_ptr().add(start).cast()) };
    [even, _mm256_castps_si256(_mm256_movehdup_ps(_mm256_castsi256_ps(even)))]
}

/// `LONG` sums may reduce to four times the prime, and others to twice.
///
/// # Safety
/// Every row must be as long as `out`.
#[target_feature(enable = "avx2")]
unsafe fn multiply_add<const LONG: bool>(out: &mut [u32], sum: Sum<'_>, modulus: Modulus) {
    let splat = |word: u32| _mm256_set1_epi32(word as i32);
    let (prime, twice) = (splat(modulus.prime), splat(2 * modulus.prime));
    let minus_inverse = splat(modulus.minus_inverse);
    let fold = |value, modulus| _mm256_min_epu32(value, _mm256_sub_epi32(value, modulus));
    let accumulate = |totals: &mut [__m256i; 2], a: [__m256i; 2], b: [__m256i; 2]| {
        totals[0] = _mm256_add_epi64(totals[0], _mm256_mul_epu32(a[0], b[0]));
        totals[1] = _mm256_add_epi64(totals[1], _mm256_mul_epu32(a[1], b[1]));
    };
    let reduce = |total| {
        _mm256_add_epi64(total, _mm256_mul_epu32(_mm256_mul_epu32(total, minus_inverse), prime))
    };
    for (block, out) in out.as_chunks_mut::<{ UNROLL * LANES }>().0.iter_mut().enumerate() {
        let start = block * UNROLL * LANES;
        let mut totals = [[_mm256_set1_epi64x(sum.constant.into()); 2]; UNROLL];
        // SAFETY: each load is one vector of this block, which every row has.
        unsafe {
            if sum.keep != 0 {
                for (index, totals) in totals.iter_mut().enumerate() {
                    accumulate(totals, halves(out, index * LANES), [splat(sum.keep); 2]);
                }
            }
            for &(row, weight) in sum.scaled {
                for (index, totals) in totals.iter_mut().enumerate() {
                    accumulate(totals, halves(row, start + index * LANES), [splat(weight); 2]);
                }
            }
            for &(a, b) in sum.products {
                // Keys come from memory, in more streams than the processor follows by itself.
                for ahead in [PREFETCH_WORDS, PREFETCH_WORDS + 2 * LANES] {
                    _mm_prefetch::<_MM_HINT_T0>(b.as_ptr().wrapping_add(start + ahead).cast());
                }
                for (index, totals) in totals.iter_mut().enumerate() {
                    let at = start + index * LANES;
                    accumulate(totals, halves(a, at), halves(b, at));
                }
            }
        }
        for (out, [even, odd]) in out.as_chunks_mut::<LANES>().0.iter_mut().zip(totals) {
            let even = _mm256_srli_epi64::<32>(reduce(even));
            let words = _mm256_blend_epi32::<0b1010_1010>(even, reduce(odd));
            *out = bytemuck::cast(fold(if LONG { fold(words, twice) } else { words }, prime));
        }
    }
}

#[target_feature(enable = "avx2")]
fn add(out: &mut [u32], a: Option<&[u32]>, b: &[u32], subtract: bool, modulus: Modulus) {
    plain::add(out, a, b, subtract, modulus);
}

#[target_feature(enable = "avx2")]
fn permute(out: &mut [u32], row: &[u32], shuffle: &Shuffle) {
    let vectors = row.as_chunks::<LANES>().0;
    for (out, &first) in out.as_chunks_mut::<LANES>().0.iter_mut().zip(&shuffle.firsts) {
        let vector = bytemuck::cast(vectors[first as usize / LANES]);
        let lanes = bytemuck::cast(shuffle.lanes[first as usize % LANES]);
        *out = bytemuck::cast(_mm256_permutevar8x32_epi32(vector, lanes));
    }
}

#[target_feature(enable = "avx2")]
fn count_tails(out: &mut [u32], draws: &[u64], tails: &[i64]) {
    const STEP: usize = UNROLL * LANES / 2;
    assert!(out.len().is_multiple_of(STEP));
    let (zero, centre) = (_mm256_setzero_si256(), _mm256_set1_epi64x(tails.len() as i64));
    for (out, &draws) in out.as_chunks_mut::<STEP>().0.iter_mut().zip(draws.as_chunks::<STEP>().0) {
        let draws: [__m256i; UNROLL] = bytemuck::cast(draws);
        let (mut levels, mut counts) = (draws, [zero; UNROLL]);
        for level in &mut levels {
            *level = _mm256_and_si256(*level, _mm256_set1_epi64x(i64::MAX));
        }
        for &tail in tails {
            for (count, &level) in counts.iter_mut().zip(&levels) {
                *count =
                    _mm256_sub_epi64(*count, _mm256_cmpgt_epi64(_mm256_set1_epi64x(tail), level));
            }
        }
        for (count, &draw) in counts.iter_mut().zip(&draws) {
            let sign = _mm256_cmpgt_epi64(zero, draw);
            *count =
                _mm256_add_epi64(_mm256_sub_epi64(_mm256_xor_si256(*count, sign), sign), centre);
        }
        let counts: [u64; STEP] = bytemuck::cast(counts);
        out.iter_mut().zip(counts).for_each(|(out, count)| *out = count as u32);
    }
}

#[target_feature(enable = "avx2")]
fn transform<const FORWARD: bool>(vectors: Avx2, row: &mut [u32], twiddles: &Twiddles<u32>) {
    Butterflies::<_, FORWARD>::new(vectors, twiddles).run(row);
}

impl Vectors for Avx2 {
    type Vector = __m256i;
    const LANES: usize = LANES;

    lane_by_lane!(plus: _mm256_add_epi32, minus: _mm256_sub_epi32, least: _mm256_min_epu32, low_product: _mm256_mullo_epi32);

    #[inline(always)]
    fn repeat(self, words: &[u32], count: usize) -> __m256i {
        let start = words[..count].as_ptr();
        // SAFETY: `self` proves the feature, and each arm reads `count` words.
        unsafe {
            match count {
                1 => _mm256_set1_epi32(*start as i32),
                2 => _mm256_set1_epi64x(start.cast::<i64>().read_unaligned()),
                4 => _mm256_broadcastsi128_si256(_mm_loadu_si128(start.cast())),
                LANES => _mm256_loadu_si256(start.cast()),
                _ => unreachable!("a count is a power of two within one vector"),
            }
        }
    }

    #[inline(always)]
    fn high_product(self, a: __m256i, even: __m256i, odd: __m256i) -> __m256i {
        // SAFETY: `self` proves the feature.
        unsafe {
            let odd = _mm256_mul_epu32(_mm256_shuffle_epi32::<0b11_11_01_01>(a), odd);
            _mm256_blend_epi32::<0b1010_1010>(
                _mm256_srli_epi64::<32>(_mm256_mul_epu32(a, even)),
                odd,
            )
        }
    }

    #[inline(always)]
    fn zip(self, [a, b]: [__m256i; 2]) -> [__m256i; 2] {
        // SAFETY: `self` proves the feature.
        unsafe {
            let (low, high) = (_mm256_unpacklo_epi32(a, b), _mm256_unpackhi_epi32(a, b));
            [
                _mm256_permute2x128_si256::<0x20>(low, high),
                _mm256_permute2x128_si256::<0x31>(low, high),
            ]
        }
    }

    #[inline(always)]
    fn unzip(self, [a, b]: [__m256i; 2]) -> [__m256i; 2] {
        // SAFETY: `self` proves the feature.
        unsafe {
            let low = _mm256_castsi256_ps(_mm256_permute2x128_si256::<0x20>(a, b));
            let high = _mm256_castsi256_ps(_mm256_permute2x128_si256::<0x31>(a, b));
            [
                _mm256_castps_si256(_mm256_shuffle_ps::<0b10_00_10_00>(low, high)),
                _mm256_castps_si256(_mm256_shuffle_ps::<0b11_01_11_01>(low, high)),
            ]
        }
    }
}
