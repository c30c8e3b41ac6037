//! What keys and ciphertexts take in memory, where no residue is packed and no mask is a seed.

use quintet_ring::NARROW_BITS;
use quintet_traits::{KeyOptions, Memory, Result};

use super::KeyName;
use crate::params::Params;
use crate::rlwe::{Bound, Ciphertext};

/// The polynomials beside the switching keys: secrets, two public keys and the transforms' tables.
const FIXED_POLYNOMIALS: u64 = 16;
/// The polynomials that a product holds at once: its factors, its three parts and their switch.
const WORKING_POLYNOMIALS: u64 = 12;
/// The tables of slots and of the embedding.
const TABLE_BYTES_PER_COEFFICIENT: u64 = 128;
/// The freed rows that a thread keeps.
const SPARE_BYTES: u64 = 12 << 20;
/// A row's handle, alignment and allocation.
const ROW_OVERHEAD: u64 = 160;

fn polynomial(params: &Params, rows: usize) -> u64 {
    let word = |prime: &u64| if prime >> NARROW_BITS == 0 { 4 } else { 8 };
    params.primes()[..rows].iter().map(|it| params.degree() as u64 * word(it) + ROW_OVERHEAD).sum()
}

pub(crate) fn of_keys(params: &Params, options: &KeyOptions) -> Result<Memory> {
    let shapes: Vec<_> =
        KeyName::all_for(params, options)?.into_iter().map(|it| it.shape(params)).collect();
    let switching: u64 =
        shapes.iter().map(|&(digits, rows)| 2 * digits as u64 * polynomial(params, rows)).sum();
    let (degree, whole) = (params.degree() as u64, polynomial(params, params.primes().len()));
    // A switch holds each digit as integers, and under one prime.
    let digits = shapes.iter().map(|&(digits, _)| digits as u64 * degree * 16).max();
    Ok(Memory::new(
        switching + FIXED_POLYNOMIALS * whole + TABLE_BYTES_PER_COEFFICIENT * degree,
        0,
        WORKING_POLYNOMIALS * whole + digits.unwrap_or(0) + SPARE_BYTES,
    ))
}

pub(crate) fn of_ciphertext(params: &Params, bound: &Bound) -> u64 {
    let rows = bound.level.min(params.levels());
    size_of::<Ciphertext>() as u64 + bound.parts as u64 * polynomial(params, rows)
}
