//! Numbers in limbs of 52 bits, one number in each lane.

use std::arch::x86_64::*;

use super::LANES;

pub(super) const LIMB_BITS: usize = 52;
pub(super) const LIMB_MASK: u64 = (1 << LIMB_BITS) - 1;

/// Eight residues, limb by limb.
pub(super) type Fp<const N: usize> = [__m512i; N];

/// The 64 bits of a number from the bit `start` on.
pub(super) fn word_at(limbs: &[u64], start: usize) -> u64 {
    let limb = |index| u128::from(limbs.get(start / LIMB_BITS + index).copied().unwrap_or(0));
    ((limb(0) | limb(1) << LIMB_BITS | limb(2) << (2 * LIMB_BITS)) >> (start % LIMB_BITS)) as u64
}

#[inline]
#[target_feature(enable = "avx512ifma")]
pub(super) fn pack<const N: usize>(numbers: [&[u64]; LANES]) -> Fp<N> {
    let mut words = [_mm512_setzero_si512(); N];
    for (index, word) in words.iter_mut().enumerate().take(numbers[0].len()) {
        let at = |lane: usize| numbers[lane][index] as i64;
        *word = _mm512_setr_epi64(at(0), at(1), at(2), at(3), at(4), at(5), at(6), at(7));
    }
    let mut limbs = words;
    for (index, limb) in limbs.iter_mut().enumerate() {
        let (word, skip) = (LIMB_BITS * index / 64, (LIMB_BITS * index % 64) as i64);
        let low = _mm512_srlv_epi64(words[word], _mm512_set1_epi64(skip));
        let high = _mm512_sllv_epi64(words[word + 1], _mm512_set1_epi64(64 - skip));
        *limb = _mm512_and_si512(_mm512_or_si512(low, high), _mm512_set1_epi64(LIMB_MASK as i64));
    }
    limbs
}

/// Moves each limb's excess, of either sign, into the next.
#[inline]
#[target_feature(enable = "avx512ifma")]
pub(super) fn carry<const N: usize>(mut limbs: Fp<N>) -> Fp<N> {
    for index in 1..N {
        limbs[index] = _mm512_add_epi64(limbs[index], _mm512_srai_epi64::<52>(limbs[index - 1]));
        limbs[index - 1] = _mm512_and_si512(limbs[index - 1], _mm512_set1_epi64(LIMB_MASK as i64));
    }
    limbs
}

#[inline]
#[target_feature(enable = "avx512ifma")]
pub(super) fn plus<const N: usize>(mut a: Fp<N>, b: &Fp<N>) -> Fp<N> {
    for index in 0..N {
        a[index] = _mm512_add_epi64(a[index], b[index]);
    }
    a
}

#[inline]
#[target_feature(enable = "avx512ifma")]
pub(super) fn minus<const N: usize>(mut a: Fp<N>, b: &Fp<N>) -> Fp<N> {
    for index in 0..N {
        a[index] = _mm512_sub_epi64(a[index], b[index]);
    }
    a
}

/// Overwrites the lanes of `target` that `mask` names.
#[inline]
#[target_feature(enable = "avx512ifma")]
pub(super) fn blend<const N: usize>(target: &mut [Fp<N>], mask: u8, source: &[Fp<N>]) {
    for (target, source) in target.as_flattened_mut().iter_mut().zip(source.as_flattened()) {
        *target = _mm512_mask_mov_epi64(*target, mask, *source);
    }
}

/// Gives each lane i the value of lane i xor `distance`.
#[inline]
#[target_feature(enable = "avx512ifma")]
pub(super) fn exchange<const N: usize>(values: &mut [Fp<N>], distance: usize) {
    let lanes = _mm512_setr_epi64(0, 1, 2, 3, 4, 5, 6, 7);
    let sources = _mm512_xor_si512(lanes, _mm512_set1_epi64(distance as i64));
    for limb in values.as_flattened_mut() {
        *limb = _mm512_permutexvar_epi64(sources, *limb);
    }
}

/// A bit for each lane.
#[inline]
pub(super) fn mask(is_set: impl Fn(usize) -> bool) -> u8 {
    (0..LANES).map(|lane| u8::from(is_set(lane)) << lane).sum()
}
