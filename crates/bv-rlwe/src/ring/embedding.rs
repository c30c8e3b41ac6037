//! The norms of a small polynomial, for screening keys.

use std::f64::consts::PI;

use zeroize::Zeroizing;

use super::{Balanced, exponent_at};

/// The sum of the squared coefficients.
pub(crate) fn euclidean_squared(polynomial: &Balanced, degree: usize) -> f64 {
    (0..degree).map(|index| polynomial.get(index).pow(2)).sum::<i64>() as f64
}

/// The complex roots of `x^n + 1`, in the order that splitting it in halves needs them.
///
/// The transform is written out here so that it works in memory that is wiped, and rounds alike on
/// every machine.
pub(crate) struct Embedding {
    twiddles: Vec<[f64; 2]>,
}

impl Embedding {
    pub(crate) fn new(degree: usize) -> Self {
        // Node k of the splitting tree holds x^m - w; entry k is a square root of its w.
        let twiddle = |node: usize| {
            let (sin, cos) =
                libm::sincos(PI * (exponent_at(node, degree) / 2) as f64 / degree as f64);
            [cos, sin]
        };
        Self { twiddles: (0..degree).map(twiddle).collect() }
    }

    /// The greatest squared magnitude that the polynomial takes at a root.
    pub(crate) fn canonical_squared(&self, polynomial: &Balanced) -> f64 {
        // Conjugate roots give equal magnitudes, so the half with x^(n/2) = i is enough.
        let half = self.twiddles.len() / 2;
        let part = |start| (start..start + half).map(|at| polynomial.get(at) as f64).collect();
        let [mut real, mut imaginary]: [Zeroizing<Vec<f64>>; 2] =
            [0, half].map(|start| Zeroizing::new(part(start)));
        for depth in 0..half.ilog2() {
            let length = half >> depth;
            let blocks = real.chunks_exact_mut(length).zip(imaginary.chunks_exact_mut(length));
            for ((real, imaginary), [cos, sin]) in blocks.zip(&self.twiddles[2 << depth..]) {
                let (low_re, high_re) = real.split_at_mut(length / 2);
                let (low_im, high_im) = imaginary.split_at_mut(length / 2);
                let (low, high) = (low_re.iter_mut().zip(low_im), high_re.iter_mut().zip(high_im));
                for ((a, b), (c, d)) in low.zip(high) {
                    let (re, im) = (*c * cos - *d * sin, *c * sin + *d * cos);
                    (*a, *b, *c, *d) = (*a + re, *b + im, *a - re, *b - im);
                }
            }
        }
        real.iter().zip(imaginary.iter()).map(|(re, im)| re * re + im * im).fold(0.0, f64::max)
    }
}
