//! Arithmetic in `Z_q[x]/(x^n + 1)`, with q a product of primes. It knows nothing of keys.

pub(crate) mod embedding;
pub(crate) mod pack;
mod rescale;
pub(crate) mod sample;
#[cfg(test)]
mod sample_tests;
#[cfg(test)]
mod tests;
pub(crate) mod threads;

pub(crate) use quintet_ring::*;
pub(crate) use rescale::Rescale;
