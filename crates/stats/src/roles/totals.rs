//! From running sums to the totals of a result.

use bv_rlwe::prelude::*;
use bv_rlwe::rand_core::CryptoRng;
use bv_rlwe::{Ciphertext, Evaluator, Total};
use quintet_lanes::Streams;

use super::sums::Sums;
use crate::Result;
use crate::plan::packs::Pack;
use crate::plan::work::Place;
use crate::terms::{Factor, Term};

impl Sums<'_> {
    /// Turns each pack of sums into a re-randomised total. `prepare` runs on them in parallel, and
    /// `take` gets its outputs in order.
    pub(super) fn finish<T: Send, R: CryptoRng + ?Sized>(
        self,
        rng: &mut R,
        prepare: impl Fn(&Pack, Total) -> Result<T> + Sync,
        take: impl FnMut(Vec<T>) -> Result<()>,
    ) -> Result<()> {
        let (key, streams) = (self.key, Streams::new(rng));
        let total = |index: usize, pack: &Pack, sums: Vec<Ciphertext>| {
            let (evaluator, mut rng) = (key.lane(pack[0].lane), streams.get(index as u64));
            let own =
                pack.iter().zip(sums).map(|(sum, running)| own_slots(evaluator, sum, running));
            let own = own.collect::<Result<Vec<_>>>()?;
            prepare(pack, evaluator.packed_total(&own, key.plan().revealed(), &mut rng)?)
        };
        self.complete(total, take)
    }

    /// The same under a shared key, whose holders add the floods.
    ///
    /// Each sum first takes the plan's bound. A total's bytes, and the width of its floods, then
    /// depend neither on the order of the additions nor on the noise that an upload claims.
    pub(super) fn finish_bare<T: Send>(
        self,
        prepare: impl Fn(&Pack, Total) -> Result<T> + Sync,
        take: impl FnMut(Vec<T>) -> Result<()>,
    ) -> Result<()> {
        let key = self.key;
        let total = |_, pack: &Pack, sums: Vec<Ciphertext>| {
            let (evaluator, plan) = (key.lane(pack[0].lane), key.plan());
            let own = |(sum, running): (&Place<Term>, Ciphertext)| {
                let factors = if sum.what.0 == Factor::Member { 1 } else { sum.what.degree() };
                let running = evaluator.loosen(&running, &plan.widest_sum(sum.lane, factors)?)?;
                own_slots(evaluator, sum, running)
            };
            let own = pack.iter().zip(sums).map(own).collect::<Result<Vec<_>>>()?;
            prepare(pack, evaluator.bare_packed_total(&own, plan.revealed())?)
        };
        self.complete(total, take)
    }
}

/// The groups' counts share one ciphertext, from which each group takes its slot.
fn own_slots(evaluator: &Evaluator, sum: &Place<Term>, running: Ciphertext) -> Result<Ciphertext> {
    if sum.what.0 != Factor::Member {
        return Ok(running);
    }
    let own: Vec<_> = (0..running.value_count()).map(|at| i64::from(at == sum.group)).collect();
    Ok(evaluator.mul_plain(&running, &evaluator.scheme().encode(&own)?)?)
}
