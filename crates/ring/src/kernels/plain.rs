//! The kernels for any processor, and the reference for their vector twins.

use super::{LANES, Modulus, Shuffle, Sum};

/// Words summed side by side, so that the compiler can use whatever vectors there are.
const BLOCK: usize = 32;

fn fold(value: u32, modulus: u32) -> u32 {
    value.min(value.wrapping_sub(modulus))
}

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
            fold(fold((multiple >> 32) as u32, 2 * prime), prime)
        });
    }
}

#[inline(always)]
pub(super) fn add(out: &mut [u32], a: Option<&[u32]>, b: &[u32], subtract: bool, modulus: Modulus) {
    let prime = modulus.prime;
    let sum = |a: u32, b: u32| fold(a + if subtract { prime - b } else { b }, prime);
    match a {
        Some(a) => out.iter_mut().zip(a.iter().zip(b)).for_each(|(out, (&a, &b))| *out = sum(a, b)),
        None => out.iter_mut().zip(b).for_each(|(out, &b)| *out = sum(*out, b)),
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
