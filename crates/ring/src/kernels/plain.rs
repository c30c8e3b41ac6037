//! The kernels for any processor, and the reference for their vector twins.

use super::{LANES, Modulus, Shuffle, Sum, Twiddles, Word};

/// Words summed side by side, so that the compiler can use whatever vectors there are.
const BLOCK: usize = 32;

pub(super) fn multiply_add(out: &mut [u32], sum: Sum<'_>, modulus: Modulus) {
    let Modulus { prime, minus_inverse } = modulus;
    let wide = |a: u32, b: u32| u64::from(a) * u64::from(b);
    for (out, start) in out.as_chunks_mut::<BLOCK>().0.iter_mut().zip((0..).step_by(BLOCK)) {
        let mut totals = out.map(|word| wide(word, sum.keep) + u64::from(sum.constant));
        for (row, weight) in sum.scaled {
            for (total, &word) in totals.iter_mut().zip(&row[start..start + BLOCK]) {
                *total += wide(word, *weight);
            }
        }
        for (a, b) in sum.products {
            let words = a[start..start + BLOCK].iter().zip(&b[start..start + BLOCK]);
            totals.iter_mut().zip(words).for_each(|(total, (&a, &b))| *total += wide(a, b));
        }
        *out = totals.map(|total| {
            let multiple = total + wide((total as u32).wrapping_mul(minus_inverse), prime);
            ((multiple >> 32) as u32).fold(2 * prime).fold(prime)
        });
    }
}

#[inline(always)]
pub(super) fn add(out: &mut [u32], a: Option<&[u32]>, b: &[u32], subtract: bool, modulus: Modulus) {
    let prime = modulus.prime;
    let sum = |a: u32, b: u32| (a + if subtract { prime - b } else { b }).fold(prime);
    match a {
        Some(a) => out.iter_mut().zip(a.iter().zip(b)).for_each(|(out, (&a, &b))| *out = sum(a, b)),
        None => out.iter_mut().zip(b).for_each(|(out, &b)| *out = sum(*out, b)),
    }
}

pub(crate) fn forward<W: Word>(row: &mut [W], twiddles: &Twiddles<W>) {
    let (prime, twice) = (twiddles.prime, twiddles.prime + twiddles.prime);
    for depth in 0..row.len().ilog2() {
        layer(row, twiddles, depth, |x, y, [factor, quotient]| {
            let (x, y) = (x.fold(twice), y.times(factor, quotient, prime));
            (x + y, x + twice - y)
        });
    }
    row.iter_mut().for_each(|word| *word = word.fold(twice).fold(prime));
}

pub(crate) fn backward<W: Word>(row: &mut [W], twiddles: &Twiddles<W>) {
    let (prime, twice) = (twiddles.prime, twiddles.prime + twiddles.prime);
    for depth in (0..row.len().ilog2()).rev() {
        layer(row, twiddles, depth, |x, y, [factor, quotient]| {
            ((x + y).fold(twice), (x + twice - y).times(factor, quotient, prime))
        });
    }
    row.iter_mut().for_each(|word| *word = word.fold(prime));
}

#[inline]
fn layer<W: Word>(
    row: &mut [W],
    twiddles: &Twiddles<W>,
    depth: u32,
    butterfly: impl Fn(W, W, [W; 2]) -> (W, W),
) {
    let nodes = twiddles.factors[1 << depth..].iter().zip(&twiddles.quotients[1 << depth..]);
    for (block, (&factor, &quotient)) in row.chunks_exact_mut(row.len() >> depth).zip(nodes) {
        let (low, high) = block.split_at_mut(block.len() / 2);
        low.iter_mut()
            .zip(high)
            .for_each(|(x, y)| (*x, *y) = butterfly(*x, *y, [factor, quotient]));
    }
}

pub(crate) fn permute<T: Copy>(out: &mut [T], row: &[T], shuffle: &Shuffle) {
    let vectors = row.as_chunks::<LANES>().0;
    for (out, &first) in out.as_chunks_mut::<LANES>().0.iter_mut().zip(&shuffle.firsts) {
        let vector = &vectors[first as usize / LANES];
        *out = shuffle.lanes[first as usize % LANES].map(|lane| vector[lane as usize]);
    }
}

pub(super) fn count_tails(out: &mut [u32], draws: &[u64], tails: &[i64]) {
    for (out, &draw) in out.iter_mut().zip(draws) {
        let (sign, level) = (draw as i64 >> 63, draw as i64 & i64::MAX);
        let count: i64 = tails.iter().map(|&tail| i64::from(tail > level)).sum();
        *out = ((count ^ sign) - sign + tails.len() as i64) as u32;
    }
}
