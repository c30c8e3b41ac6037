//! Each operation of [`Evaluate`] as data, with its meaning in the clear.

use chacha20::ChaCha8Rng;
use quintet_traits::prelude::*;
use quintet_traits::{BigInt, KeyUse, Result};
use rand::seq::SliceRandom;

use crate::suite::Party;

#[derive(Clone)]
pub enum Operation {
    Add,
    Sub,
    Mul,
    AddPlain(Vec<BigInt>),
    SubPlain(Vec<BigInt>),
    MulPlain(Vec<BigInt>),
    AddConstant(i64),
    MulConstant(i64),
    Neg,
    /// Of this many pairs.
    SumOfProducts(usize),
    Recrypt,
    /// Recrypts two values, and keeps the one at this index.
    RecryptAll(usize),
    Rotate(i64),
    Permute(Vec<usize>),
    Rerandomize,
}

impl Operation {
    /// One of each, for a first operand of `length` values.
    pub(crate) fn all<S: HomomorphicScheme>(
        party: &Party<S>,
        length: usize,
        rng: &mut ChaCha8Rng,
    ) -> Vec<Self> {
        let mut all = vec![Self::Add, Self::Sub, Self::Mul, Self::Neg, Self::SumOfProducts(2)];
        let plain = [Self::AddPlain, Self::SubPlain, Self::MulPlain];
        all.extend(plain.map(|operation| operation(party.sample(length, rng))));
        all.extend([Self::AddConstant(3), Self::MulConstant(3), Self::Rerandomize]);
        all.extend([Self::Recrypt, Self::RecryptAll(0), Self::RecryptAll(1), Self::Rotate(1)]);
        all.push(Self::shuffle(length, rng));
        all
    }

    /// The moves for which `party` has a key of their own.
    pub(crate) fn keyed_moves<S: HomomorphicScheme>(party: &Party<S>, length: usize) -> Vec<Self> {
        let keyed = party.options.uses().filter_map(|key_use| match key_use {
            KeyUse::Rotate(steps) => Some(Self::Rotate(*steps)),
            KeyUse::Permute(sources) if sources.len() == length => {
                Some(Self::Permute(sources.clone()))
            }
            _ => None,
        });
        keyed.collect()
    }

    pub fn shuffle(length: usize, rng: &mut ChaCha8Rng) -> Self {
        let mut sources: Vec<usize> = (0..length).collect();
        sources.shuffle(rng);
        Self::Permute(sources)
    }

    pub fn arity(&self) -> usize {
        match self {
            Self::Add | Self::Sub | Self::Mul | Self::RecryptAll(_) => 2,
            Self::SumOfProducts(pairs) => 2 * pairs,
            _ => 1,
        }
    }

    /// A name for messages, without the thousands of values that a plaintext may hold.
    pub(crate) fn name(&self) -> String {
        match self {
            Self::Add => "add".into(),
            Self::Sub => "sub".into(),
            Self::Mul => "mul".into(),
            Self::AddPlain(values) => format!("add_plain of {} values", values.len()),
            Self::SubPlain(values) => format!("sub_plain of {} values", values.len()),
            Self::MulPlain(values) => format!("mul_plain of {} values", values.len()),
            Self::AddConstant(constant) => format!("add_constant({constant})"),
            Self::MulConstant(constant) => format!("mul_constant({constant})"),
            Self::Neg => "neg".into(),
            Self::SumOfProducts(pairs) => format!("sum_of_products of {pairs} pairs"),
            Self::Recrypt => "recrypt".into(),
            Self::RecryptAll(_) => "recrypt_all".into(),
            Self::Rotate(steps) => format!("rotate({steps})"),
            Self::Permute(sources) => format!("permute of {} slots", sources.len()),
            Self::Rerandomize => "rerandomize".into(),
        }
    }

    /// Runs on an evaluator or a rehearsal. `None` means that it does not offer the ability.
    pub fn run<S: HomomorphicScheme, E: Evaluate<Plaintext = S::Plaintext>>(
        &self,
        scheme: &S,
        evaluator: &E,
        operands: &[&E::Value],
        rng: &mut ChaCha8Rng,
    ) -> Option<Result<E::Value>> {
        let encode = |values| scheme.encode_big(values).expect("valid inputs encode");
        let a = operands[0];
        Some(match self {
            Self::Add => evaluator.add(a, operands[1]),
            Self::Sub => evaluator.sub(a, operands[1]),
            Self::Mul => evaluator.mul(a, operands[1]),
            Self::AddPlain(values) => evaluator.add_plain(a, &encode(values)),
            Self::SubPlain(values) => evaluator.sub_plain(a, &encode(values)),
            Self::MulPlain(values) => evaluator.mul_plain(a, &encode(values)),
            Self::AddConstant(constant) => evaluator.add_constant(a, *constant),
            Self::MulConstant(constant) => evaluator.mul_constant(a, *constant),
            Self::Neg => evaluator.neg(a),
            Self::SumOfProducts(_) => {
                let pairs: Vec<_> = operands.chunks(2).map(|pair| (pair[0], pair[1])).collect();
                evaluator.sum_of_products(&pairs)
            }
            Self::Recrypt => evaluator.as_recrypt()?.recrypt(a),
            Self::RecryptAll(kept) => evaluator.as_recrypt()?.recrypt_all(operands).map(|all| {
                assert_eq!(
                    all.len(),
                    operands.len(),
                    "recrypt_all gives one result for each value"
                );
                all[*kept].clone()
            }),
            Self::Rotate(steps) => evaluator.as_move_slots()?.rotate(a, *steps),
            Self::Permute(sources) => evaluator.as_move_slots()?.permute(a, sources),
            Self::Rerandomize => evaluator.as_rerandomize()?.rerandomize(a, rng),
        })
    }

    /// The result over the integers.
    pub fn in_the_clear(&self, operands: &[&[BigInt]], row_length: usize) -> Vec<BigInt> {
        let a = operands[0];
        match self {
            Self::Add => padded(a, operands[1], |x, y| x + y),
            Self::Sub => padded(a, operands[1], |x, y| x - y),
            Self::Mul => padded(a, operands[1], |x, y| x * y),
            Self::AddPlain(b) => padded(a, b, |x, y| x + y),
            Self::SubPlain(b) => padded(a, b, |x, y| x - y),
            Self::MulPlain(b) => padded(a, b, |x, y| x * y),
            Self::AddConstant(constant) => a.iter().map(|x| x + constant).collect(),
            Self::MulConstant(constant) => a.iter().map(|x| x * constant).collect(),
            Self::Neg => a.iter().map(|x| -x).collect(),
            Self::SumOfProducts(_) => operands.chunks(2).fold(Vec::new(), |sum, pair| {
                padded(&sum, &padded(pair[0], pair[1], |x, y| x * y), |x, y| x + y)
            }),
            Self::Recrypt | Self::Rerandomize => a.to_vec(),
            Self::RecryptAll(kept) => operands[*kept].to_vec(),
            Self::Rotate(steps) => {
                let mut rows = a.to_vec();
                rows.resize(a.len().next_multiple_of(row_length), BigInt::ZERO);
                let steps = steps.rem_euclid(row_length as i64) as usize;
                rows.chunks_mut(row_length).for_each(|row| row.rotate_left(steps));
                rows
            }
            Self::Permute(sources) => sources.iter().map(|&source| a[source].clone()).collect(),
        }
    }
}

fn padded(a: &[BigInt], b: &[BigInt], combine: fn(&BigInt, &BigInt) -> BigInt) -> Vec<BigInt> {
    let zero = BigInt::ZERO;
    let slot = |index| combine(a.get(index).unwrap_or(&zero), b.get(index).unwrap_or(&zero));
    (0..a.len().max(b.len())).map(slot).collect()
}
