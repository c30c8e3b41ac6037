//! Arithmetic on single residues, for moduli below 2^60.

/// The residue of `value`, in `0..modulus`.
#[inline]
pub fn reduce(value: i64, modulus: u64) -> u64 {
    let near = (value as u64).wrapping_add(modulus & (value >> 63) as u64);
    if near < modulus { near } else { value.rem_euclid(modulus as i64) as u64 }
}

/// The integer of least magnitude that has this residue.
#[inline]
pub fn centre(residue: u64, modulus: u64) -> i64 {
    residue as i64 - if residue > modulus / 2 { modulus as i64 } else { 0 }
}

/// `-value`.
pub fn neg(value: u64, modulus: u64) -> u64 {
    (modulus - value % modulus) % modulus
}

/// `a * b`.
#[inline]
pub fn mul(a: u64, b: u64, modulus: u64) -> u64 {
    match a.checked_mul(b) {
        Some(product) => product % modulus,
        None => (u128::from(a) * u128::from(b) % u128::from(modulus)) as u64,
    }
}

/// The product of the factors.
pub fn product(factors: impl IntoIterator<Item = u64>, modulus: u64) -> u64 {
    factors.into_iter().fold(1, |product, factor| mul(product, factor, modulus))
}

/// `base^exponent`.
pub fn pow(base: u64, exponent: u64, modulus: u64) -> u64 {
    (0..u64::BITS - exponent.leading_zeros()).rev().fold(1, |power, bit| {
        let square = mul(power, power, modulus);
        if exponent >> bit & 1 == 1 { mul(square, base, modulus) } else { square }
    })
}

/// The steps `(r, k)` of Euclid's algorithm, each with `r = k * value` modulo `modulus`.
///
/// `r` falls while `|k|` rises, so these are the ways to write `value` as a ratio of small numbers.
pub fn ratios(value: u64, modulus: u64) -> impl Iterator<Item = (i64, i64)> {
    let (mut last, mut next) = ((modulus as i64, 0), ((value % modulus) as i64, 1));
    std::iter::from_fn(move || {
        let quotient = last.0.checked_div(next.0)?;
        (last, next) = (next, (last.0 - quotient * next.0, last.1 - quotient * next.1));
        Some(last)
    })
}

/// Whether `value` has an inverse.
pub fn is_unit(value: u64, modulus: u64) -> bool {
    ratios(value, modulus).last().is_some_and(|(divisor, _)| divisor == 1)
}

/// The inverse of a [unit](is_unit).
pub fn inverse(value: u64, modulus: u64) -> u64 {
    debug_assert!(is_unit(value, modulus));
    ratios(value, modulus).last().map_or(0, |(_, inverse)| reduce(inverse, modulus))
}

/// `value / unit`.
pub fn div(value: u64, unit: u64, modulus: u64) -> u64 {
    mul(value, inverse(unit, modulus), modulus)
}
