//! Which outputs are carried under which plaintext modulus, and how each total is computed.
//!
//! A *lane* is one plaintext modulus with its own parameters and keys. An output takes the first
//! lanes, as many as its range needs, and the Chinese remainder theorem joins their residues.

use std::collections::BTreeSet;

use bv_rlwe::prelude::*;
use bv_rlwe::{Evaluator, Operand};
use num_bigint::BigInt;

use crate::terms::{Factor, Term};
use crate::{Job, Schema, score_terms};

/// Something that the analyst decrypts.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Output {
    Total(Term),
    Score,
    /// The line that goes with a score.
    Line,
}

impl Output {
    /// How many plaintext moduli its noise spans. A score's weights are as wide as its values.
    pub(super) fn degree(self) -> u32 {
        match self {
            Self::Total(term) => term.degree(),
            Self::Score => 2,
            Self::Line => 1,
        }
    }

    fn inputs(self, schema: &Schema) -> Vec<Factor> {
        match self {
            Self::Total(term) => term.factors().map(Factor::source).collect(),
            Self::Score => score_terms::features(schema).collect(),
            Self::Line => vec![Factor::Line],
        }
    }
}

/// An output, and how many values it can take.
pub(super) type Need = (Output, BigInt);

/// The totals of one group under `job`.
pub(super) fn totals(schema: &Schema, job: Job) -> Vec<Need> {
    let need = |term: Term| (Output::Total(term), term.range(schema, schema.max_rows()).count());
    Term::all(schema, job).into_iter().map(need).collect()
}

/// The outputs of all the schema's jobs.
pub(super) fn needs(schema: &Schema) -> Vec<Need> {
    let mut needs = totals(schema, schema.widest_job());
    if schema.serves(Job::Score) {
        needs.push((Output::Score, score_terms::range(schema).count()));
        needs.push((Output::Line, Factor::Line.range(schema).count()));
    }
    needs
}

/// The outputs that the lanes so far, under `moduli`, cannot finish. The first lane takes them all.
pub(super) fn unfinished<'a>(
    needs: &'a [Need],
    moduli: &[u64],
) -> impl Iterator<Item = &'a Need> + use<'a> {
    let covered = if moduli.is_empty() { BigInt::ZERO } else { moduli.iter().product() };
    needs.iter().filter(move |(_, count)| *count > covered)
}

/// A factor or a term of one group, under one lane's modulus.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Place<T> {
    pub(crate) group: usize,
    pub(crate) lane: usize,
    pub(crate) what: T,
}

impl<T> Place<T> {
    pub(crate) fn with<U>(&self, what: U) -> Place<U> {
        Place { group: self.group, lane: self.lane, what }
    }
}

impl Place<Term> {
    /// Sums that agree in this are neighbours when sorted, and also when in blocks.
    pub(crate) fn band(&self) -> Place<Factor> {
        self.with(self.what.0.block())
    }
}

/// Everything that is encrypted and computed for some outputs. Each list is sorted.
#[derive(Debug)]
pub(crate) struct Work {
    /// The ciphertexts of one chunk of rows.
    pub(crate) inputs: Vec<Place<Factor>>,
    /// The factors of the terms of degree three, which the server [derives](derive) from a chunk.
    pub(crate) derived: Vec<Place<Factor>>,
    /// The running sums.
    pub(crate) sums: Vec<Place<Term>>,
    pub(crate) score_lanes: usize,
    pub(crate) line_lanes: usize,
}

impl Work {
    /// The work for the first `groups` groups.
    pub(super) fn new(schema: &Schema, needs: &[Need], moduli: &[u64], groups: usize) -> Self {
        let lane = |lane| {
            unfinished(needs, &moduli[..lane]).map(move |&(what, _)| Place { group: 0, lane, what })
        };
        let outputs: Vec<_> = (0..moduli.len()).flat_map(lane).collect();
        let (mut inputs, mut derived, mut sums) = (BTreeSet::new(), BTreeSet::new(), Vec::new());
        for output in &outputs {
            inputs.extend(output.what.inputs(schema).into_iter().map(|it| output.with(it)));
            if let Output::Total(term) = output.what {
                derived
                    .extend(term.factors().filter(|_| term.degree() > 2).map(|it| output.with(it)));
                sums.push(output.with(term));
            }
        }
        let lanes = |wanted| outputs.iter().filter(|output| output.what == wanted).count();
        let mut inputs = in_each_group(&Vec::from_iter(inputs), groups);
        inputs.retain(|input| input.group == 0 || !input.what.is_shared());
        Self {
            inputs,
            derived: in_each_group(&Vec::from_iter(derived), groups),
            sums: in_each_group(&sums, groups),
            score_lanes: lanes(Output::Score),
            line_lanes: lanes(Output::Line),
        }
    }

    /// The most factors in a total of `lane`, if it has any.
    pub(super) fn total_degree(&self, lane: usize) -> Option<u32> {
        self.sums.iter().filter(|sum| sum.lane == lane).map(|sum| sum.what.degree()).max()
    }

    /// The same if the lane has products. Without them it has no room for key switches, and its
    /// totals are smaller than one chunk.
    pub(super) fn packable_degree(&self, lane: usize) -> Option<u32> {
        self.total_degree(lane).filter(|&degree| degree > 1)
    }

    pub(super) fn sums_in(&self, lane: usize) -> usize {
        self.sums.iter().filter(|sum| sum.lane == lane).count()
    }

    /// Each sum on its own.
    pub(crate) fn singles(&self) -> Vec<Vec<Place<Term>>> {
        self.sums.iter().map(|&sum| vec![sum]).collect()
    }

    /// The sums by lane, and then in an order in which a long run of them has few factors.
    pub(crate) fn in_blocks(&self) -> Vec<Place<Term>> {
        let mut sums = self.sums.clone();
        sums.sort_by_key(|it| (it.lane, it.group, it.what.0.block(), it.what.1.map(Factor::block)));
        sums
    }
}

fn in_each_group<T: Copy>(first: &[Place<T>], groups: usize) -> Vec<Place<T>> {
    (0..groups).flat_map(|group| first.iter().map(move |&it| Place { group, ..it })).collect()
}

/// Where `place` is in one of a [`Work`]'s lists.
pub(crate) fn position(sorted: &[Place<Factor>], place: Place<Factor>) -> usize {
    let place = if place.what.is_shared() { Place { group: 0, ..place } } else { place };
    sorted.partition_point(|&earlier| earlier < place)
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
