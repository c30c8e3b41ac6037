//! Chains of unequal primes, for a depth that equal ones just miss.
//!
//! A product needs a few bits more than the widest prime has. Equal primes are then dropped one,
//! one and two at a time, and the two overshoot. A narrower pair in their place wastes less.

use super::custom::Primes;
use crate::params::settings::bits_of;
use crate::ring::NARROW_BITS;

/// Shallower chains gain less than a prime.
pub(super) const LEAST_DEPTH: u32 = 6;

/// Every chain worth trying within `limit` bits. None has special primes: they would cost a level.
pub(super) fn chains(degree: usize, t: u64, limit: f64) -> impl Iterator<Item = Vec<u64>> {
    let widths = (42..2 * NARROW_BITS).map(|halves| f64::from(halves) / 2.0);
    let patterns = widths.flat_map(|narrow| [1, 2].map(|wide| (wide, narrow)));
    patterns.filter_map(move |(wide, narrow)| {
        let least = 2.0 * (narrow - 2.0) + (wide * NARROW_BITS as usize) as f64;
        let periods = (1..=(limit / least) as usize + 1).rev();
        periods.filter_map(|periods| chain(degree, t, limit, [periods, wide], narrow)).next()
    })
}

/// From the top: a pair below `2^narrow` and then `wide` of the widest primes, `periods` times over.
/// What is left of the limit goes to the bottom, in equal primes.
fn chain(
    degree: usize,
    t: u64,
    limit: f64,
    [periods, wide]: [usize; 2],
    narrow: f64,
) -> Option<Vec<u64>> {
    let (mut primes, widest) = (Vec::new(), f64::from(NARROW_BITS));
    Primes::Sized { count: 2 * periods, bits: narrow }.append_to(&mut primes, degree, t).ok()?;
    Primes::Sized { count: wide * (periods - 1), bits: widest }
        .append_to(&mut primes, degree, t)
        .ok()?;
    let left = Some(limit - bits_of(&primes)).filter(|&left| left >= narrow)?;
    let count = (left / widest).ceil();
    let bottom = Primes::Sized { count: count as usize, bits: left / count };
    bottom.append_to(&mut primes, degree, t).ok()?;

    let (pairs, rest) = primes.split_at(2 * periods);
    let (between, bottom) = rest.split_at(wide * (periods - 1));
    let mut chain = bottom.to_vec();
    for period in 0..periods {
        // The widest with the narrowest, so that all pairs are about as wide.
        chain.extend([pairs[period], pairs[2 * periods - 1 - period]]);
        chain.extend(between.iter().skip(wide * period).take(wide));
    }
    Some(chain)
}
