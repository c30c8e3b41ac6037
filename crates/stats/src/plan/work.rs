//! Which terms are carried under which plaintext modulus, and how each is computed.
//!
//! A *lane* is one plaintext modulus with its own parameters and keys. A term takes the first
//! lanes, as many as its range needs, and the Chinese remainder theorem joins their residues.

use std::collections::BTreeSet;

use bv_rlwe::prelude::*;
use bv_rlwe::{Evaluator, Operand};
use num_bigint::BigInt;

use crate::terms::{Factor, Term};
use crate::{Job, Schema};

/// A term, and how many values it can take.
pub(super) type Need = (Term, BigInt);

pub(super) fn needs(schema: &Schema, job: Job) -> Vec<Need> {
    let need = |term: Term| (term, term.range(schema, schema.max_rows()).count());
    Term::all(schema, job).into_iter().map(need).collect()
}

/// The terms that the lanes so far, under `moduli`, cannot finish. The first lane takes them all.
pub(super) fn unfinished<'a>(
    needs: &'a [Need],
    moduli: &[u64],
) -> impl Iterator<Item = &'a Need> + use<'a> {
    let covered = if moduli.is_empty() { BigInt::ZERO } else { moduli.iter().product() };
    needs.iter().filter(move |(_, count)| *count > covered)
}

/// Everything that is encrypted and computed for one job. Each list is sorted, by lane first.
#[derive(Debug)]
pub(crate) struct Work {
    /// The ciphertexts of one chunk of rows.
    pub(crate) inputs: Vec<(usize, Factor)>,
    /// The factors of the terms of degree three, which the server [derives](derive) from a chunk.
    pub(crate) derived: Vec<(usize, Factor)>,
    /// The running sums.
    pub(crate) sums: Vec<(usize, Term)>,
}

impl Work {
    pub(super) fn new(needs: &[Need], moduli: &[u64]) -> Self {
        let lane = |lane| unfinished(needs, &moduli[..lane]).map(move |&(term, _)| (lane, term));
        let sums: Vec<_> = (0..moduli.len()).flat_map(lane).collect();
        let factors = |least_degree| {
            let sums = sums.iter().filter(move |(_, term)| term.degree() >= least_degree);
            sums.flat_map(|&(lane, term)| term.factors().map(move |factor| (lane, factor)))
        };
        let inputs: BTreeSet<_> = factors(1).map(|(lane, it)| (lane, it.source())).collect();
        let derived: BTreeSet<_> = factors(3).collect();
        Self { inputs: Vec::from_iter(inputs), derived: Vec::from_iter(derived), sums }
    }

    /// The most factors in a product of `lane`.
    pub(super) fn degree(&self, lane: usize) -> u32 {
        let sums = self.sums.iter().filter(|sum| sum.0 == lane);
        sums.map(|(_, term)| term.degree()).max().unwrap_or(0)
    }
}

/// A square, or a mask brought down to the level of the squares. Left to the product, that would
/// be done again for every pair of columns.
pub(crate) fn derive<V: Operand>(
    evaluator: &Evaluator<V>,
    factor: Factor,
    source: &V,
) -> bv_rlwe::Result<V> {
    if matches!(factor, Factor::Square(_)) {
        return evaluator.mul(source, source);
    }
    let rehearsal = evaluator.scheme().rehearsal();
    let input = rehearsal.input();
    let mut levels = rehearsal.mul(&input, &input)?.level()..input.level();
    levels.try_fold(source.clone(), |mask, _| evaluator.mod_switch(&mask))
}

/// Adds each chunk's share of a term to `sum`. Products are not relinearized: the total does that
/// once, at the end.
pub(crate) fn accumulate<'a, V: Operand + 'a>(
    evaluator: &Evaluator<V>,
    sum: &mut Option<V>,
    chunks: impl Iterator<Item = (&'a V, Option<&'a V>)>,
) -> bv_rlwe::Result<()> {
    let mut pairs = Vec::new();
    for chunk in chunks {
        match (chunk, &mut *sum) {
            ((first, Some(second)), _) => pairs.push((first, second)),
            ((only, None), Some(sum)) => evaluator.add_assign(sum, only)?,
            ((only, None), None) => *sum = Some(only.clone()),
        }
    }
    match sum {
        _ if pairs.is_empty() => {}
        Some(sum) => evaluator.tensor_accumulate(sum, &pairs)?,
        None => *sum = Some(evaluator.tensor_sum(&pairs)?),
    }
    Ok(())
}
