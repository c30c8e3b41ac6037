//! The test for small cells, which opens nothing but its verdicts.
//!
//! With m for `min_cell`, each site encrypts min(rows, m) and a uniform residue. With c and r the
//! sums over sites, `r (c - 1) ... (c - m + 1)` is zero if c is from 1 to m - 1, and otherwise
//! uniform. A site can subtract its own rows, so there is also one c for each site, without them.

use std::ops::Range;

use bv_rlwe::committee::Committee;
use bv_rlwe::prelude::*;
use bv_rlwe::rand_core::CryptoRng;
use bv_rlwe::{BvRlwe, Evaluator, Operand, Plaintext, Result};
use quintet_analysis::Outlook;
use rand::RngExt;

use super::sum;

const MODULUS: u64 = 65537;
/// Each c takes this many slots, so that chance makes them all zero with probability 2^-64.
const COPIES: usize = 4;
/// No ring is smaller that holds one product under the holders' floods.
const LEAST_SLOTS: usize = 4096;

#[derive(Debug)]
pub(super) struct Cells {
    pub(super) set: BvRlwe,
    min_cell: u32,
    /// The most coefficients that the study releases under this key.
    pub(super) revealed: u64,
}

fn width(sites: usize) -> usize {
    (sites + 1) * COPIES
}

impl Cells {
    /// There is no test if `min_cell` is 1.
    pub(super) fn plan(
        outlook: &Outlook,
        min_cell: u32,
        committee: Committee,
    ) -> Result<Option<Self>> {
        if min_cell == 1 {
            return Ok(None);
        }
        let revealed = |set: &BvRlwe| -> u64 {
            let slots = outlook.rounds.iter().map(|round| round.cells * width(committee.holders()));
            slots.map(|slots| slots.next_multiple_of(set.slots()) as u64).sum()
        };
        let builder = BvRlwe::builder().modulus(MODULUS).slots(LEAST_SLOTS).committee(committee);
        let set = builder.build_for(|rehearsal| {
            let [counts, masks] = [(); 2].map(|()| sum(rehearsal, &[&rehearsal.input()]));
            let verdicts = test(rehearsal, &counts?, &masks?, min_cell)?;
            rehearsal.for_release(&verdicts, revealed(rehearsal.scheme())).map(drop)
        })?;
        Ok(Some(Self { revealed: revealed(&set), set, min_cell }))
    }

    /// The slots of each ciphertext, counted over all of them. The last has some to spare.
    pub(super) fn pack(&self, cells: usize, sites: usize) -> impl Iterator<Item = Range<usize>> {
        let slots = self.set.slots();
        (0..cells * width(sites)).step_by(slots).map(move |start| start..start + slots)
    }

    /// The counts and the masks that site number `site` of `sites` puts in these slots.
    pub(super) fn encode(
        &self,
        slots: Range<usize>,
        (site, sites): (usize, usize),
        counts: &[u64],
        rng: &mut impl CryptoRng,
    ) -> Result<[Plaintext; 2]> {
        let count = |slot: usize| {
            let is_left_out = slot % width(sites) / COPIES == site;
            let rows = counts.get(slot / width(sites)).filter(|_| !is_left_out);
            rows.map_or(0, |&rows| rows.min(self.min_cell.into()) as i64)
        };
        let masks = Vec::from_iter(slots.clone().map(|_| rng.random_range(0..MODULUS as i64)));
        Ok([self.set.encode(&Vec::from_iter(slots.map(count)))?, self.set.encode(&masks)?])
    }

    pub(super) fn test<V: Operand>(
        &self,
        evaluator: &Evaluator<V>,
        counts: &V,
        masks: &V,
    ) -> Result<V> {
        test(evaluator, counts, masks, self.min_cell)
    }

    /// Whether each cell is small, from all the opened slots.
    pub(super) fn verdicts(slots: &[i64], cells: usize, sites: usize) -> Vec<bool> {
        let is_small = |cell: &[i64]| cell.chunks(COPIES).any(|copies| copies == [0; COPIES]);
        slots.chunks(width(sites)).take(cells).map(is_small).collect()
    }
}

/// `(c - i) (c - m + i)` is `c (c - m)` plus a constant, so one product serves every such pair.
fn test<V: Operand>(evaluator: &Evaluator<V>, counts: &V, masks: &V, min_cell: u32) -> Result<V> {
    let m = i64::from(min_cell);
    let times_less =
        |factor, constant: i64| evaluator.mul(factor, &evaluator.add_constant(counts, -constant)?);
    let mut factors = vec![if m % 2 == 0 { times_less(masks, m / 2)? } else { masks.clone() }];
    if m > 2 {
        let common = times_less(counts, m)?;
        for i in 1..=(m - 1) / 2 {
            factors.push(evaluator.add_constant(&common, i * (m - i))?);
        }
    }
    while factors.len() > 1 {
        let product = |pair: &[V]| match pair {
            [a, b] => evaluator.mul(a, b),
            _ => Ok(pair[0].clone()),
        };
        factors = factors.chunks(2).map(product).collect::<Result<_>>()?;
    }
    Ok(factors.remove(0))
}
