//! Arithmetic in `Z_q[x]/(x^n + 1)`, with q a product of primes. It knows nothing of keys.

mod automorphism;
mod balanced;
pub(crate) mod embedding;
mod field;
mod kernels;
pub(crate) mod modular;
mod ntt;
pub(crate) mod pack;
mod rescale;
mod row;
pub(crate) mod sample;
#[cfg(test)]
mod tests;

pub(crate) use automorphism::{Automorphism, position_of};
pub(crate) use balanced::Balanced;
pub(crate) use field::Field;
pub(crate) use ntt::{LEAST_DEGREE, is_prime};
pub(crate) use rescale::Rescale;
pub(crate) use row::Row;

/// A polynomial: one transformed row for each prime of its modulus.
pub(crate) type Poly = Vec<Row>;

/// Primes and digits below `2^NARROW_BITS` take the vector kernels.
pub(crate) const NARROW_BITS: u32 = 30;

/// Every modulus of one word is below `2^WIDE_BITS`, so a residue splits into two narrow digits.
pub(crate) const WIDE_BITS: u32 = 2 * NARROW_BITS;
