//! The norms of a small polynomial, for screening keys.

use std::f64::consts::PI;
use std::sync::OnceLock;

use zeroize::Zeroizing;

use super::{Balanced, exponent_at};

/// The sum of the squared coefficients.
pub(crate) fn euclidean_squared(polynomial: &Balanced, degree: usize) -> f64 {
    polynomial.small_values().take(degree).map(|value| value.pow(2)).sum::<i64>() as f64
}

/// The complex roots of `x^n + 1`, in the order that splitting it in halves needs them.
///
/// The transform is written out here so that it works in memory that is wiped, and rounds alike on
/// every machine.
pub(crate) struct Embedding {
    twiddles: &'static [[f64; 2]],
}

impl Embedding {
    pub(crate) fn new(degree: usize) -> Self {
        const DEGREES: usize = usize::BITS as usize;
        static TABLES: [OnceLock<Vec<[f64; 2]>>; DEGREES] = [const { OnceLock::new() }; DEGREES];
        // Node k of the splitting tree holds x^m - w; entry k is a square root of its w.
        let twiddle = |node: usize| {
            let (sin, cos) =
                libm::sincos(PI * (exponent_at(node, degree) / 2) as f64 / degree as f64);
            [cos, sin]
        };
        let table = &TABLES[degree.ilog2() as usize];
        Self { twiddles: table.get_or_init(|| (0..degree).map(twiddle).collect()) }
    }

    /// The greatest squared magnitude that the polynomial takes at a root.
    pub(crate) fn canonical_squared(&self, polynomial: &Balanced) -> f64 {
        // Conjugate roots give equal magnitudes, so the half with x^(n/2) = i is enough.
        let half = self.twiddles.len() / 2;
        let mut values = Zeroizing::new(Vec::with_capacity(2 * half));
        values.extend(polynomial.small_values().take(2 * half).map(|value| value as f64));
        let (real, imaginary) = values.split_at_mut(half);
        for depth in 0..half.ilog2() {
            let twiddles = &self.twiddles[2 << depth..];
            // Short blocks are much faster at a length that the compiler knows.
            match half >> depth {
                2 => split(real, imaginary, twiddles, 2),
                4 => split(real, imaginary, twiddles, 4),
                8 => split(real, imaginary, twiddles, 8),
                length => split(real, imaginary, twiddles, length),
            }
        }
        let squares = real.iter().zip(&*imaginary).map(|(re, im)| re * re + im * im);
        squares.fold(0.0, |most, it| if it > most { it } else { most })
    }
}

/// Splits each block of `length` in halves.
#[inline(always)]
fn split(real: &mut [f64], imaginary: &mut [f64], twiddles: &[[f64; 2]], length: usize) {
    let blocks = real.chunks_exact_mut(length).zip(imaginary.chunks_exact_mut(length));
    for ((real, imaginary), [cos, sin]) in blocks.zip(twiddles) {
        let (low_re, high_re) = real.split_at_mut(length / 2);
        let (low_im, high_im) = imaginary.split_at_mut(length / 2);
        let (low, high) = (low_re.iter_mut().zip(low_im), high_re.iter_mut().zip(high_im));
        for ((a, b), (c, d)) in low.zip(high) {
            let (re, im) = (*c * cos - *d * sin, *c * sin + *d * cos);
            (*a, *b, *c, *d) = (*a + re, *b + im, *a - re, *b - im);
        }
    }
}
