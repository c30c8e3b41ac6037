//! Arithmetic in `Z_p[x]/(x^n + 1)` for word-size primes p, and exact changes between such primes.
//!
//! ```
//! use quintet_ring::{Balanced, Field};
//!
//! let field = Field::new(32, 193);
//! let x_minus_1 = Balanced::from_fn(32, 1, |at| [-1, 1].get(at).copied().unwrap_or(0));
//! let row = field.lift(&[(&x_minus_1, 1)]);
//! let square = Balanced::from_rows([(&field, field.dot(&[(&row, &row)]), 1)]);
//! assert_eq!([0, 1, 2].map(|at| square.get(at)), [1, -2, 1]);
//! ```
//!
//! # Stability
//!
//! Nothing here is stable, since no scheme re-exports any of it. The whole crate is internal to
//! Quintet's schemes, and may change with any release. Depend on one of those instead.

mod automorphism;
mod balanced;
mod field;
mod kernels;
pub mod modular;
mod ntt;
mod primes;
mod row;
#[cfg(test)]
mod tests;

pub use automorphism::{Automorphism, exponent_at, position_of};
pub use balanced::Balanced;
pub use field::{Field, UNIT};
pub use kernels::count_tails;
pub use ntt::LEAST_DEGREE;
pub use primes::{is_prime, primes_below, root_of_unity};
pub use row::Row;

/// A polynomial: one transformed row for each prime of its modulus.
pub type Poly = Vec<Row>;

/// Primes and digits below `2^NARROW_BITS` take the vector kernels.
pub const NARROW_BITS: u32 = 30;

/// Every modulus of one word is below `2^WIDE_BITS`, so a residue splits into two narrow digits.
pub const WIDE_BITS: u32 = 2 * NARROW_BITS;
