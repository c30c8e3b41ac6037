//! The server's part in scoring.
//!
//! A row that lacks an input must not show its partial score. So the server adds to each score a
//! random multiple of how many inputs are missing, and sends another such multiple as a flag.

use std::io::{Read, Write};

use bv_rlwe::prelude::*;
use bv_rlwe::rand_core::{CryptoRng, Rng};
use bv_rlwe::{Ciphertext, Evaluator, Id, Plaintext};
use chacha20::ChaCha20Rng;
use num_bigint::BigInt;
use num_integer::Integer;
use quintet_lanes::Streams;
use rayon::prelude::*;

use super::Model;
use crate::files::{Body, Contents, Head, Piece};
use crate::format::kinds::UPLOAD;
use crate::plan::work::{self, Place};
use crate::terms::Factor;
use crate::{EvaluationKey, Options, Progress, Result, score_terms};

impl EvaluationKey {
    /// Scores each row of one upload under `model`, and writes the scores for the analyst. They
    /// are re-randomised, so they show no more of the weights than their values do. Gives the
    /// number of rows.
    pub fn score<R: CryptoRng + ?Sized>(
        &self,
        upload: impl Read,
        model: &Model,
        out: impl Write,
        options: &Options,
        rng: &mut R,
    ) -> Result<u64> {
        let (plan, key) = (self.plan(), self.id());
        let (scorer, streams) = (Scorer::new(self, model)?, Streams::new(rng));
        let (head, reader) = Head::read(upload, &[UPLOAD], "an upload", (plan, key))?;
        let contents = Contents::Scores { upload: head.id, is_logistic: model.is_logistic() };
        let mut writer =
            Head { plan: plan.clone(), key, id: Id::random(rng), contents }.write(out)?;
        let mut body = Body::new(head, reader, Some(self.lane_ids()));
        let (lanes, mut done, mut chunks) = (plan.reply_lanes(), 0, 0);
        while let Some(piece) = body.next()? {
            let Piece::Chunk { rows, ciphertexts } = piece else {
                unreachable!("an upload has chunks")
            };
            let part = |(index, &lane): (usize, &usize)| {
                let mut rng = streams.get((chunks * lanes.len() + index) as u64);
                let part = scorer.part(index, lane, rows as usize, &ciphertexts, &mut rng)?;
                Ok(self.lane(lane).shrink(&part)?.to_bytes())
            };
            let parts = lanes.par_iter().enumerate().with_max_len(1).map(part);
            writer.scored(rows, &parts.collect::<Result<Vec<_>>>()?)?;
            (done, chunks) = (done + rows, chunks + 1);
            options.report(Progress::Rows(done))?;
        }
        writer.finish().map(|()| done)
    }
}

struct Scorer<'a> {
    key: &'a EvaluationKey,
    constant: BigInt,
    /// For each lane, each column's weight in every slot.
    weights: Vec<Vec<Plaintext>>,
    /// Each mask, and whether the model uses its column.
    masks: Vec<(Factor, bool)>,
}

impl<'a> Scorer<'a> {
    fn new(key: &'a EvaluationKey, model: &Model) -> Result<Self> {
        let (plan, schema) = (key.plan(), key.plan().schema());
        let scaled = model.scaled(schema)?;
        let lane = |lane| {
            let scheme = plan.lane(lane);
            let encode = |weight: &Option<BigInt>| {
                let weight = weight.as_ref().map_or(0, |it| plan.lanes().residue(it, lane));
                scheme.encode(&vec![weight; scheme.slots()])
            };
            scaled.weights.iter().map(encode).collect()
        };
        let weights =
            (0..plan.full_work().score_lanes).map(lane).collect::<bv_rlwe::Result<_>>()?;
        let is_used = |mask| matches!(mask, Factor::Mask(at) if scaled.weights[at].is_some());
        let masks = score_terms::masks(schema).map(|mask| (mask, is_used(mask))).collect();
        Ok(Self { key, constant: scaled.constant, weights, masks })
    }

    /// The ciphertext at `index` of one chunk's [reply](crate::Plan::reply_lanes).
    fn part(
        &self,
        index: usize,
        lane: usize,
        rows: usize,
        chunk: &[Ciphertext],
        rng: &mut ChaCha20Rng,
    ) -> Result<Ciphertext> {
        let (plan, evaluator) = (self.key.plan(), self.key.lane(lane));
        let input = |group, what| {
            &chunk[work::position(&plan.full_work().inputs, Place { group, lane, what })]
        };
        // A row is zero in every group but its own.
        let feature = |what| {
            let mut sum = input(0, what).clone();
            for group in 1..plan.schema().group_count() {
                evaluator.add_assign(&mut sum, input(group, what))?;
            }
            Ok(sum)
        };
        let modulus = plan.lane(lane).plaintext_modulus();
        let sum = if index < self.weights.len() {
            let blinds = self.blinds(rows, modulus, rng, |_| true);
            let (weights, constant) =
                (&self.weights[lane], plan.lanes().residue(&self.constant, lane));
            self.weigh(evaluator, feature, weights, constant, &blinds)?
        } else if index == self.weights.len() && !self.masks.is_empty() {
            // A unit times the number of missing inputs is a uniform unit, whatever that number.
            let blinds = self.blinds(rows, modulus, rng, |blind| blind.gcd(&modulus) == 1);
            self.weigh(evaluator, feature, &[], 0, &blinds)?
        } else {
            return Ok(input(0, Factor::Line).clone());
        };
        Ok(evaluator.rerandomize(&sum, rng)?)
    }

    /// For each row, a uniform one of the residues that are `allowed`.
    fn blinds(
        &self,
        rows: usize,
        modulus: u64,
        rng: &mut ChaCha20Rng,
        allowed: impl Fn(u64) -> bool,
    ) -> Vec<i64> {
        if self.masks.is_empty() {
            return vec![0; rows];
        }
        let draws = std::iter::repeat_with(|| rng.next_u64() >> modulus.leading_zeros());
        draws.filter(|&it| it < modulus && allowed(it)).take(rows).map(|it| it as i64).collect()
    }

    /// `constant` plus the weighted values, less each row's blind for each input that it lacks.
    /// The slots past the rows stay zero, where the constant would give the intercept away.
    fn weigh(
        &self,
        evaluator: &Evaluator,
        feature: impl Fn(Factor) -> Result<Ciphertext>,
        weights: &[Plaintext],
        constant: i64,
        blinds: &[i64],
    ) -> Result<Ciphertext> {
        let scheme = evaluator.scheme();
        let used = self.masks.iter().filter(|(_, is_used)| *is_used).count() as i128;
        let offset = |&blind: &i64| {
            let offset = i128::from(constant) - used * i128::from(blind);
            (offset % i128::from(scheme.plaintext_modulus())) as i64
        };
        let offsets = scheme.encode(&blinds.iter().map(offset).collect::<Vec<_>>())?;
        let by_use = [scheme.encode(&vec![0; blinds.len()])?, scheme.encode(blinds)?];
        let values = weights.iter().enumerate().map(|(at, it)| (Factor::Value(at), it));
        let masks = self.masks.iter().map(|&(mask, is_used)| (mask, &by_use[usize::from(is_used)]));
        let mut terms = values.chain(masks).map(|(what, weight)| -> Result<_> {
            let feature = evaluator.pad(&feature(what)?, weight.values().len())?;
            Ok(evaluator.mul_plain(&feature, weight)?)
        });
        let mut sum = terms.next().expect("a score has a column, and a flag has a mask")?;
        for term in terms {
            evaluator.add_assign(&mut sum, &term?)?;
        }
        Ok(evaluator.add_plain(&sum, &offsets)?)
    }
}
