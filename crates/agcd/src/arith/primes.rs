//! Random primes, and moduli without small factors.

use std::sync::LazyLock;

use rayon::prelude::*;
use rug::Integer;
use rug::integer::IsPrime;
use zeroize::Zeroizing;

use super::{Secret, Source};
use crate::Progress;

/// The length of the primes that make up q0, as in the papers.
pub const FACTOR_BITS: u64 = 1000;

/// Sieving further costs more than the tests that it saves.
const SIEVE_LIMIT: usize = 1 << 17;

/// Odd candidates in one sieve.
const WINDOW: usize = 1 << 12;

/// With so few rounds GMP runs only the Baillie-PSW test, which draws nothing.
const BAILLIE_PSW: u32 = 24;

static ODD_PRIMES: LazyLock<Vec<u32>> = LazyLock::new(|| {
    (3..SIEVE_LIMIT as u32).step_by(2).filter(|&it| quintet_ring::is_prime(it.into())).collect()
});

/// The index of the first candidate n with `2^(n - 1) = 1` modulo n.
pub(super) fn first_fermat_plainly(candidates: &[Secret]) -> Option<usize> {
    let passes =
        |n: &Secret| Integer::from(2).pow_mod(&Secret::new(&**n - 1u32), n).is_ok_and(|it| it == 1);
    candidates.iter().position(passes)
}

fn first_fermat(candidates: &[Secret]) -> Option<usize> {
    #[cfg(target_arch = "x86_64")]
    if let Some(passed) = super::fermat::test(candidates) {
        return passed.iter().position(|&passes| passes);
    }
    first_fermat_plainly(candidates)
}

/// A number from `least` to 1.5 times that, and a little more, that passes Fermat's test.
///
/// Among random numbers of a thousand bits, a composite one does so far less often than 2^-128.
fn fermat_prime(least: &Integer, source: &mut Source) -> Secret {
    loop {
        let mut start = source.bits(u64::from(least.significant_bits()) - 2);
        *start += least;
        start.set_bit(0, true);
        let mut struck = Zeroizing::new([false; WINDOW]);
        for &prime in ODD_PRIMES.iter() {
            // The least k with start + 2k divisible by the prime.
            let gap = (prime - start.mod_u(prime)) % prime;
            let first = (gap + gap % 2 * prime) as usize / 2;
            struck.iter_mut().skip(first).step_by(prime as usize).for_each(|it| *it = true);
        }
        let mut survivors =
            (0..WINDOW).filter(|&k| !struck[k]).map(|k| Secret::new(&*start + 2 * k));
        loop {
            let mut candidates: Vec<_> = survivors.by_ref().take(4).collect();
            if candidates.is_empty() {
                break;
            }
            if let Some(index) = first_fermat(&candidates) {
                return candidates.swap_remove(index);
            }
        }
    }
}

/// A prime of exactly `bits`, which must be 32 or more.
pub fn random_prime(bits: u64, source: &mut Source) -> Secret {
    // Either half of the range, so that the top bits are not fixed.
    let least = Integer::from(2 + source.below(2)) << (bits as u32 - 2);
    let is_fit = |it: &Secret| {
        u64::from(it.significant_bits()) == bits && it.is_probably_prime(BAILLIE_PSW) != IsPrime::No
    };
    std::iter::repeat_with(|| fermat_prime(&least, source))
        .find(is_fit)
        .expect("the search is endless")
}

/// The product of the factors, by halves.
pub(crate) fn product(factors: &[Secret]) -> Secret {
    match factors {
        [] => Secret::new(1),
        [only] => only.clone(),
        _ => {
            let (low, high) = factors.split_at(factors.len() / 2);
            let (low, high) = rayon::join(|| product(low), || product(high));
            Secret::new(&*low * &*high)
        }
    }
}

/// `secret` times primes of about [`FACTOR_BITS`], with exactly `bits` in all. At least 64 of those
/// must be left for them. `progress` gets a step for each.
pub fn rough_multiple(
    secret: &Integer,
    bits: u64,
    source: &mut Source,
    progress: &Progress<'_>,
) -> Integer {
    let mut multiple = Secret::new(secret);
    let least = Integer::from(1) << (FACTOR_BITS as u32 - 1);
    loop {
        let count =
            ((bits - u64::from(multiple.significant_bits())) / FACTOR_BITS).saturating_sub(1);
        if count == 0 {
            break;
        }
        let streams = source.streams();
        let factor = |index| progress.after(fermat_prime(&least, &mut streams.get(index)));
        let factors: Vec<_> = (0..count as usize).into_par_iter().map(factor).collect();
        multiple = Secret::new(&*multiple * &*product(&factors));
    }
    let least = Secret::new((Integer::from(1) << (bits as u32 - 1)) / &*multiple + 1u32);
    let is_prime = |it: &Secret| it.is_probably_prime(BAILLIE_PSW) != IsPrime::No;
    let last = std::iter::repeat_with(|| fermat_prime(&least, source)).find(is_prime);
    (&*multiple * &*last.expect("the search is endless")).into()
}
