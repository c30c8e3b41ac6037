//! The primes that have a transform.

use crate::modular;

/// Whether `value` is prime, with certainty.
pub fn is_prime(value: u64) -> bool {
    // No composite of this size passes Miller and Rabin's test to all of these bases.
    let bases: &[u64] =
        if value >> 32 == 0 { &[2, 7, 61] } else { &[2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37] };
    let small = [2, 3, 5, 7, 11, 13, 61].into_iter().find(|&it| value.is_multiple_of(it));
    if small.is_some() || value == 1 {
        return small == Some(value);
    }
    let twos = (value - 1).trailing_zeros();
    bases.iter().all(|&base| {
        let first = modular::pow(base, (value - 1) >> twos, value);
        let squares = std::iter::successors(Some(first), |&it| Some(modular::mul(it, it, value)));
        first == 1 || squares.take(twos as usize).any(|it| it == value - 1)
    })
}

/// The primes below `limit` that have a transform of this degree, from the largest down.
pub fn primes_below(degree: usize, limit: u64) -> impl Iterator<Item = u64> + use<> {
    let step = (degree as u64).saturating_mul(2);
    let most = limit.saturating_sub(2).checked_div(step).unwrap_or(0);
    (1..=most).rev().map(move |multiple| multiple * step + 1).filter(|&it| is_prime(it))
}

/// A root of `x^degree + 1` modulo one of those primes.
pub fn root_of_unity(degree: usize, prime: u64) -> u64 {
    let mut roots = (2..prime).map(|it| modular::pow(it, (prime - 1) / (2 * degree as u64), prime));
    let root = roots.find(|&root| modular::pow(root, degree as u64, prime) == prime - 1);
    root.expect("parameters are checked before their tables are built")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn primes_are_told_from_strong_pseudoprimes() {
        for value in 0..20_000u64 {
            let has_a_factor = (2..=value.isqrt()).any(|it| value.is_multiple_of(it));
            assert_eq!(is_prime(value), value > 1 && !has_a_factor, "{value}");
        }
        let liars = [25_326_001, 3_215_031_751, 4_759_123_141, 3_825_123_056_546_413_051];
        assert!(!liars.into_iter().any(is_prime));
        assert!([(1 << 31) - 1, (1 << 61) - 1, u64::MAX - 58].into_iter().all(is_prime));
    }
}
