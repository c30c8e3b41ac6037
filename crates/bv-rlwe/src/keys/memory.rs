//! What keys and ciphertexts take in memory, where no residue is packed and no mask is a seed.

use quintet_ring::NARROW_BITS;
use quintet_traits::{KeyOptions, Memory, Result};

use super::KeyName;
use crate::params::Params;
use crate::params::stage::Stage;
use crate::rlwe::{Bound, Ciphertext};

/// The polynomials beside the switching keys: secrets, two public keys and the transforms' tables.
const FIXED_POLYNOMIALS: u64 = 16;
/// The polynomials that a product holds at once: its factors, its three parts and their switch.
const WORKING_POLYNOMIALS: u64 = 12;
/// The tables of slots and of the embedding.
const TABLE_BYTES_PER_COEFFICIENT: u64 = 128;
/// The freed rows that a thread keeps.
const SPARE_BYTES: u64 = 12 << 20;
/// The primes on which recrypt takes slots to coefficients.
const WAY_DOWN_ROWS: usize = 7;
/// The ciphertexts that recrypt holds while it removes the low digit.
const LOW_DIGIT_FACTORS: u64 = 24;
/// A row's handle, alignment and allocation.
const ROW_OVERHEAD: u64 = 160;

fn polynomial(params: &Params, rows: usize) -> u64 {
    let word = |prime: &u64| if prime >> NARROW_BITS == 0 { 4 } else { 8 };
    params.primes()[..rows].iter().map(|it| params.degree() as u64 * word(it) + ROW_OVERHEAD).sum()
}

pub(crate) fn of_keys(params: &Params, options: &KeyOptions) -> Result<Memory> {
    let names = KeyName::all_for(params, options)?;
    let recrypt = if names.contains(&KeyName::ToSparse) { of_recrypt(params) } else { 0 };
    let shapes: Vec<_> = names.into_iter().map(|it| it.shape(params)).collect();
    let switching: u64 =
        shapes.iter().map(|&(digits, rows)| 2 * digits as u64 * polynomial(params, rows)).sum();
    let (degree, whole) = (params.degree() as u64, polynomial(params, params.primes().len()));
    // A switch holds each digit as integers, and under one prime.
    let digits = shapes.iter().map(|&(digits, _)| digits as u64 * degree * 16).max();
    Ok(Memory::new(
        switching + recrypt + FIXED_POLYNOMIALS * whole + TABLE_BYTES_PER_COEFFICIENT * degree,
        0,
        WORKING_POLYNOMIALS * whole + digits.unwrap_or(0) + SPARE_BYTES,
    ))
}

/// The diagonals that recrypt keeps, and the baby steps and sums of one stage.
fn of_recrypt(params: &Params) -> u64 {
    let (stages, whole) = (params.stages(), polynomial(params, params.primes().len()));
    let diagonals: usize = stages.iter().map(|stage| stage.steps().len()).sum();
    let held = |it: &Stage| 4 * it.babies() as u64 + it.giants().count() as u64;
    let working = stages.iter().map(held).fold(LOW_DIGIT_FACTORS, u64::max);
    let way_down = polynomial(params, params.levels().min(WAY_DOWN_ROWS));
    diagonals as u64 * (whole + way_down) + 2 * working * whole
}

pub(crate) fn of_ciphertext(params: &Params, bound: &Bound) -> u64 {
    let rows = bound.level.min(params.levels());
    size_of::<Ciphertext>() as u64 + bound.parts as u64 * polynomial(params, rows)
}
