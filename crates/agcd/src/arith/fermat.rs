//! Fermat's test to base 2 on four numbers at once, one to each lane of an AVX2 vector.
//!
//! Finding q0's primes is nearly all of key generation. With base 2, a step of the power is one
//! Montgomery squaring and a shift.

use std::arch::x86_64::*;

use rug::Integer;
use zeroize::Zeroizing;

use super::Secret;

const LANES: usize = 4;
const DIGIT_BITS: u32 = 28;
const DIGIT_MASK: u64 = (1 << DIGIT_BITS) - 1;

/// A column sums up to three times this many products of two digits, which must fit in 64 bits.
const MOST_DIGITS: usize = 84;

/// Columns summed side by side.
const BLOCK: usize = 4;

/// A number for each lane, the least significant digit first, with a block of zeros on top.
type Digits = Zeroizing<[__m256i; MOST_DIGITS + BLOCK]>;

/// Whether each of up to four odd numbers passes. `None` if this kernel cannot take them.
pub(super) fn test(candidates: &[Secret]) -> Option<Vec<bool>> {
    let bits = candidates.iter().map(|it| it.significant_bits()).max()?;
    // Three spare bits keep every doubled square below twice the modulus.
    let length = ((bits + 3).div_ceil(DIGIT_BITS) as usize).next_multiple_of(BLOCK);
    let has_vectors =
        quintet_traits::internal::Kernels::Avx2.is_allowed() && is_x86_feature_detected!("avx2");
    if length > MOST_DIGITS || candidates.len() > LANES || !has_vectors {
        return None;
    }
    let moduli: [&Integer; LANES] =
        std::array::from_fn(|lane| &*candidates[lane % candidates.len()]);
    let radix = Integer::from(1) << (length as u32 * DIGIT_BITS);
    let ones = moduli.map(|modulus| Secret::new(&radix % modulus));
    // SAFETY: the feature was just detected.
    let powers = unsafe { power(moduli, ones.each_ref().map(|one| &**one), bits, length) };
    let passes = |lane: usize| {
        let digits =
            powers[..length].iter().map(|&digit| bytemuck::cast::<_, [u64; LANES]>(digit)[lane]);
        let power =
            Secret::new(digits.rfold(Integer::with_capacity(bits as usize + 128), |high, low| {
                (high << DIGIT_BITS) + low
            }));
        power.is_congruent(&ones[lane], moduli[lane])
    };
    Some((0..candidates.len()).map(passes).collect())
}

fn spread(values: [&Integer; LANES]) -> Digits {
    let digit = |value: &Integer, index: usize| {
        let start = index * DIGIT_BITS as usize;
        let limb = |index| u128::from(value.as_limbs().get(index).copied().unwrap_or(0u64));
        ((limb(start / 64) | limb(start / 64 + 1) << 64) >> (start % 64)) as u64 & DIGIT_MASK
    };
    Zeroizing::new(std::array::from_fn(|index| {
        bytemuck::cast(values.map(|value| digit(value, index)))
    }))
}

/// `2^(n - 1)` in Montgomery form, below 2n.
#[target_feature(enable = "avx2")]
fn power(moduli: [&Integer; LANES], ones: [&Integer; LANES], bits: u32, length: usize) -> Digits {
    let newton =
        |n: u64| (0..4).fold(n, |x, _| x.wrapping_mul(2u64.wrapping_sub(x.wrapping_mul(n))));
    let minus_inverse = bytemuck::cast(moduli.map(|n| newton(n.to_u64_wrapping()).wrapping_neg()));
    let (modulus, mut power) = (spread(moduli), spread(ones));
    let (mut next, mut quotient) = (power.clone(), power.clone());
    let (mut from, mut to) = (&mut *power, &mut *next);
    for bit in (0..bits).rev() {
        let limb = |n: &Integer| n.as_limbs().get(bit as usize / 64).copied().unwrap_or(0u64);
        let double = bytemuck::cast(moduli.map(|n| limb(n) >> (bit % 64) & u64::from(bit > 0)));
        square(&mut to[..length], from, &*modulus, &mut quotient[..length], minus_inverse, double);
        std::mem::swap(&mut from, &mut to);
    }
    if bits.is_multiple_of(2) { power } else { next }
}

#[inline]
#[target_feature(enable = "avx2")]
fn add_product(sum: &mut __m256i, a: __m256i, b: __m256i) {
    *sum = _mm256_add_epi64(*sum, _mm256_mul_epu32(a, b));
}

/// Adds each digit of `rising` times a window of `falling`, which moves down as they go up.
#[inline]
#[target_feature(enable = "avx2")]
fn add_columns(sums: &mut [__m256i; BLOCK], rising: &[__m256i], falling: &[__m256i]) {
    for (&digit, window) in rising.iter().zip(falling.windows(BLOCK).rev()) {
        sums.iter_mut().zip(window).for_each(|(sum, &other)| add_product(sum, digit, other));
    }
}

/// Sets `out` to `x^2 * 2^double`, divided by the radix modulo `modulus`, column by column.
#[inline]
#[target_feature(enable = "avx2")]
fn square(
    out: &mut [__m256i],
    x: &[__m256i; MOST_DIGITS + BLOCK],
    modulus: &[__m256i],
    quotient: &mut [__m256i],
    minus_inverse: __m256i,
    double: __m256i,
) {
    let (length, mask) = (out.len(), _mm256_set1_epi64x(DIGIT_MASK as i64));
    let mut carry = _mm256_setzero_si256();
    for column in (0..2 * length).step_by(BLOCK) {
        let (first, middle) = ((column + 1).saturating_sub(length), column / 2);
        let mut sums = [_mm256_setzero_si256(); BLOCK];
        // Each product of two different digits once, then doubled; then the squares.
        add_columns(&mut sums, &x[first..middle], &x[..column - first + BLOCK]);
        let near = &x[middle..middle + BLOCK];
        (1..BLOCK).for_each(|at| add_product(&mut sums[at], near[0], near[at]));
        add_product(&mut sums[3], near[1], near[2]);
        sums.iter_mut().for_each(|sum| *sum = _mm256_add_epi64(*sum, *sum));
        add_product(&mut sums[0], near[0], near[0]);
        add_product(&mut sums[2], near[1], near[1]);
        sums.iter_mut().for_each(|sum| *sum = _mm256_sllv_epi64(*sum, double));

        add_columns(
            &mut sums,
            &quotient[first..column.min(length)],
            &modulus[..column - first + BLOCK],
        );
        for at in 0..BLOCK {
            sums[at] = _mm256_add_epi64(sums[at], carry);
            if column < length {
                let digit = _mm256_and_si256(_mm256_mul_epu32(sums[at], minus_inverse), mask);
                quotient[column + at] = digit;
                (at..BLOCK)
                    .for_each(|later| add_product(&mut sums[later], digit, modulus[later - at]));
            } else {
                out[column + at - length] = _mm256_and_si256(sums[at], mask);
            }
            carry = _mm256_srli_epi64::<{ DIGIT_BITS as i32 }>(sums[at]);
        }
    }
}
