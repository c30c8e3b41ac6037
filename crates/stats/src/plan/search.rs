//! Chooses the plaintext moduli. An estimate ranks the choices; a rehearsal has the last word.

use bv_rlwe::prelude::*;
use bv_rlwe::{Bound, Builder, BvRlwe, Rehearsal};
use quintet_lanes::{Lanes, MODULUS_BITS, next_modulus};
use rayon::prelude::*;

use super::work::{self, Need, Work};
use crate::terms::Factor;
use crate::{Committee, Error, Result, Schema, score_terms};

pub(super) const RING_DEGREES: [usize; 3] = [4096, 8192, 16_384];
pub(super) const SECURITY_BITS: u32 = 128;
const PRIME_BITS: u32 = 30;

/// One parameter set for each lane, with the keys and the room to pack `pack_size` totals.
pub(super) fn choose(
    schema: &Schema,
    needs: &[Need],
    committee: Option<Committee>,
    pack_size: usize,
) -> Result<Vec<BvRlwe>> {
    let mut candidates = Vec::new();
    for slots in RING_DEGREES {
        let limit = bv_rlwe::modulus_limit(slots, SECURITY_BITS);
        let ring = Ring { schema, needs, slots, committee };
        let budgets = (3..=limit.div_ceil(PRIME_BITS)).map(|primes| limit.min(primes * PRIME_BITS));
        let mut choices: Vec<_> = budgets.filter_map(|budget| ring.moduli(budget)).collect();
        choices.dedup();
        candidates.extend(choices.into_iter().map(|moduli| (ring.cost(&moduli), ring, moduli)));
    }
    candidates.sort_by(|a, b| a.0.total_cmp(&b.0));
    let lanes = candidates.iter().find_map(|(_, ring, moduli)| ring.build(moduli, pack_size));
    lanes.ok_or_else(|| Error::schema("no parameters fit; narrow its ranges or `max_rows`".into()))
}

/// The bound on a sum of products of `degree` inputs, over as many chunks as `schema` allows.
pub(super) fn rehearse(
    schema: &Schema,
    rehearsal: &Rehearsal,
    degree: u32,
) -> bv_rlwe::Result<Bound> {
    let input = rehearsal.input();
    let derive = |factor| work::derive(rehearsal, factor, &input);
    let (first, second) = match degree {
        1 => (input.clone(), None),
        2 => (input.clone(), Some(input.clone())),
        _ => (derive(Factor::Square(0))?, Some(derive(Factor::Mask(0))?)),
    };
    let mut sum = None;
    work::accumulate(rehearsal, &mut sum, [(&first, second.as_ref())].into_iter())?;
    let mut sum = sum.unwrap_or(input);
    // One part in a thousand covers the rounding of the bounds in a long run of additions.
    let chunks = max_chunks(schema, rehearsal.scheme().slots());
    let mut copies = chunks + chunks.div_ceil(1000);
    while copies > 1 {
        // A larger constant would be reduced modulo t, and would understate the noise.
        let factor = copies.min(1 << (MODULUS_BITS.start() - 4));
        sum = rehearsal.mul_constant(&sum, factor as i64)?;
        copies = copies.div_ceil(factor);
    }
    Ok(sum)
}

/// The bytes of `sums` as one total, if there is room for its flood: the server's, or the holders'.
pub(super) fn total_size(
    rehearsal: &Rehearsal,
    sums: &[Bound],
    revealed: u64,
) -> bv_rlwe::Result<u64> {
    if rehearsal.scheme().committee().is_none() {
        return rehearsal.packed_total_size(sums, revealed);
    }
    rehearsal.share_size(&rehearsal.bare_packed_total(sums, revealed)?, revealed)?;
    rehearsal.bare_packed_total_size(sums, revealed)
}

/// Packs of `size` sums, each of one degree up to `most` or of that and `most`. Any other pack is
/// no noisier than one of these, and starts at no lower a level.
fn rehearse_packs(
    schema: &Schema,
    rehearsal: &Rehearsal,
    (size, most): (usize, u32),
    revealed: u64,
) -> bv_rlwe::Result<()> {
    let widest = rehearse(schema, rehearsal, most)?;
    total_size(rehearsal, &vec![widest.clone(); size], revealed)?;
    for degree in 1..most {
        let mut sums = vec![rehearse(schema, rehearsal, degree)?; size];
        total_size(rehearsal, &sums, revealed)?;
        sums[0] = widest.clone();
        total_size(rehearsal, &sums, revealed)?;
    }
    Ok(())
}

/// Each upload may end in a chunk that is not full.
fn max_chunks(schema: &Schema, slots: usize) -> u64 {
    (schema.max_rows() / slots as u64 + schema.max_uploads()).min(schema.max_rows())
}

#[derive(Clone, Copy)]
struct Ring<'a> {
    schema: &'a Schema,
    needs: &'a [Need],
    slots: usize,
    committee: Option<Committee>,
}

impl Ring<'_> {
    /// About how many bits of ciphertext modulus a lane takes beyond `degree` plaintext moduli:
    /// the noise of its products, their number, and the flooding of each total.
    fn overhead(&self, degree: u32) -> f64 {
        let log = |count: u64| (count as f64).log2();
        let (noise, growth) = [(5.5, 0.5), (5.0, 2.0), (5.5, 3.5)][degree as usize - 1];
        let flooding = 42.5 + log((self.needs.len() * self.schema.group_count()) as u64);
        // Each factor's noise grows with the holders, and so does the sum of their floods.
        let sharing = self.committee.map_or(0.0, |it| log(it.holders() as u64));
        noise
            + f64::from(degree + 1) * sharing
            + growth * log(self.slots as u64)
            + log(max_chunks(self.schema, self.slots))
            + flooding
    }

    /// Lanes as wide as `budget` bits of ciphertext modulus allow, and a last one that just suffices.
    fn moduli(&self, budget: u32) -> Option<Vec<u64>> {
        let mut moduli = Vec::new();
        while moduli.len() <= Lanes::MOST {
            let left = || work::unfinished(self.needs, &moduli);
            let Some(most) = left().map(|(_, count)| count).max() else { return Some(moduli) };
            let degree = left().map(|(output, _)| output.degree()).max()?;
            let room = (f64::from(budget) - self.overhead(degree)) / f64::from(degree);
            moduli.push(next_modulus(self.slots, &moduli, most, room as u32)?);
        }
        None
    }

    /// The time that one full run takes, in transforms of one coefficient.
    fn cost(&self, moduli: &[u64]) -> f64 {
        let work = Work::new(self.schema, self.needs, moduli, 1);
        let primes = |(lane, &modulus): (usize, &u64)| {
            let outputs = work::unfinished(self.needs, &moduli[..lane]);
            let degree = outputs.fold(1, |most, (output, _)| output.degree().max(most));
            let bits = f64::from(degree) * (modulus as f64).log2() + self.overhead(degree);
            (bits / f64::from(PRIME_BITS)).ceil()
        };
        let primes: Vec<_> = moduli.iter().enumerate().map(primes).collect();
        let key_switch = |lane: usize| primes[lane] * (primes[lane] / 2.0 + 2.0);
        let encrypt: f64 = work.inputs.iter().map(|it| 4.0 * primes[it.lane] + 6.0).sum();
        let derive: f64 = work.derived.iter().map(|it| key_switch(it.lane)).sum();
        let multiply: f64 = work.sums.iter().map(|it| 0.4 * primes[it.lane]).sum();
        let finish: f64 =
            work.sums.iter().map(|it| key_switch(it.lane) + 8.0 * primes[it.lane]).sum();
        let chunks = self.schema.max_rows().div_ceil(self.slots as u64) as f64;
        self.slots as f64 * (chunks * (encrypt + derive + multiply) + finish)
    }

    fn build(&self, moduli: &[u64], pack_size: usize) -> Option<Vec<BvRlwe>> {
        let work = Work::new(self.schema, self.needs, moduli, 1);
        let revealed = (work.sums.len() * self.schema.group_count()) as u64;
        let lane = |(lane, &modulus): (usize, &u64)| {
            let degree = work.total_degree(lane);
            let size = pack_size.min(work.sums_in(lane) * self.schema.group_count());
            let packs = work.packable_degree(lane).filter(|_| size > 1).map(|most| (size, most));
            let job = |rehearsal: &Rehearsal| {
                if let Some(degree) = degree {
                    total_size(rehearsal, &[rehearse(self.schema, rehearsal, degree)?], revealed)?;
                }
                if let Some(packs) = packs {
                    rehearse_packs(self.schema, rehearsal, packs, revealed)?;
                }
                if lane < work.score_lanes {
                    score_terms::rehearse(self.schema, rehearsal)?;
                }
                Ok(())
            };
            let builder = BvRlwe::builder().modulus(modulus).slots(self.slots);
            let scheme =
                self.committee.into_iter().fold(builder, Builder::committee).build_for(job);
            scheme.ok().filter(|scheme| scheme.slots() == self.slots)
        };
        moduli.par_iter().enumerate().map(lane).collect()
    }
}
