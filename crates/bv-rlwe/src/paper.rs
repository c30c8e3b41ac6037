//! The paper's own analysis, for comparison. Nothing else in the crate relies on it.
//!
//! Its security estimate is obsolete, and rates sets far above what today's attacks allow.

use libm::log2;

use crate::ring::sample::GAUSSIAN_WIDTH;

/// The bits of modulus that Theorem 3 asks for, for `products` products and then `additions` sums.
pub fn correctness_bits(
    ring_degree: usize,
    plaintext_modulus: u64,
    products: u32,
    additions: u64,
) -> f64 {
    let (n, products) = (ring_degree as f64, f64::from(products));
    let fresh = log2(2.0 * plaintext_modulus as f64 * GAUSSIAN_WIDTH * GAUSSIAN_WIDTH * n.sqrt());
    2.0 + (products + 1.0) * fresh
        + products * log2(2.0 * n) / 2.0
        + log2(additions.max(1) as f64) / 2.0
}

/// One row of Table 1.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct TableRow {
    /// The bit length of q.
    pub modulus_bits: u32,
    /// The root Hermite factor that Lindner and Peikert's distinguishing attack needs.
    pub root_hermite: f64,
    /// The base-2 logarithm of that attack's running time.
    pub attack_bits: f64,
}

impl TableRow {
    /// The row for a polynomial of `degree` in the encrypted inputs.
    ///
    /// The printed moduli do not follow Theorem 3. With products, they follow it only once
    /// `(2n)^(M/2)` is read as `n^M`. Without, they allow for 1000 additions and one bit more.
    pub fn new(ring_degree: usize, plaintext_modulus: u64, degree: u32) -> Self {
        let products = degree.saturating_sub(1);
        let bits = match products {
            0 => (correctness_bits(ring_degree, plaintext_modulus, 0, 1000) + 1.0).ceil(),
            _ => {
                let excess = f64::from(products) * log2(ring_degree as f64 / 2.0) / 2.0;
                // The nudge keeps a whole number from rounding down through its last bit.
                (correctness_bits(ring_degree, plaintext_modulus, products, 1) + excess + 1e-9)
                    .floor()
            }
        };
        Self::with_modulus(ring_degree, bits as u32)
    }

    /// The row for a modulus of `modulus_bits`, by equation 5, at an advantage of 2^-32.
    pub fn with_modulus(ring_degree: usize, modulus_bits: u32) -> Self {
        const ADVANTAGE_FACTOR: f64 = 2.657;
        let bits = f64::from(modulus_bits);
        let length_bits = bits + log2(ADVANTAGE_FACTOR / GAUSSIAN_WIDTH);
        let log_delta = length_bits * length_bits / (4.0 * ring_degree as f64 * bits);
        Self {
            modulus_bits,
            root_hermite: libm::exp2(log_delta),
            attack_bits: 1.8 / log_delta - 110.0,
        }
    }
}
