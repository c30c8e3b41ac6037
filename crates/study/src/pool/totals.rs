//! Totals of any width, in the coefficients of as many lanes as each needs.

use std::ops::RangeInclusive;

use bv_rlwe::committee::Committee;
use bv_rlwe::{BigInt, BvRlwe, Interval, Plaintext, Result};
use quintet_analysis::Outlook;
use quintet_lanes::{Lanes, MODULUS_BITS, next_modulus};

use super::sum;

/// The least ring that holds the widest plaintext modulus under the holders' floods.
const DEGREE: usize = 8192;

#[derive(Debug)]
pub(super) struct Totals {
    lanes: Lanes,
    /// How many integers the lanes before each one tell apart.
    before: Vec<BigInt>,
    /// The most coefficients that the study releases under one lane's key.
    pub(super) revealed: u64,
}

impl Totals {
    pub(super) fn plan(outlook: &Outlook, committee: Committee) -> Result<Self> {
        let revealed = outlook.rounds.iter().map(|round| round.totals as u64).sum();
        let (count, mut moduli) = (BigInt::from(1) << outlook.widest().max(1), Vec::new());
        let mut before = Vec::new();
        while count > moduli.iter().product() {
            before.push(moduli.iter().product());
            let next = next_modulus(DEGREE, &moduli, &count, *MODULUS_BITS.end());
            let too_wide =
                || bv_rlwe::Error::NothingFits("a total is too wide; narrow the ranges".into());
            moduli.push(next.filter(|_| moduli.len() < Lanes::MOST).ok_or_else(too_wide)?);
        }
        let set = |&modulus| {
            let builder = BvRlwe::builder().modulus(modulus).slots(DEGREE).committee(committee);
            builder.build_for(|rehearsal| {
                let full = rehearsal.scheme().encode_coefficients(&[0; DEGREE])?;
                let upload = bv_rlwe::Rehearse::input_like(rehearsal, &full)?;
                rehearsal.for_release(&sum(rehearsal, &[&upload])?, revealed).map(drop)
            })
        };
        let lanes = Lanes::new(moduli.iter().map(set).collect::<Result<_>>()?)?;
        Ok(Self { lanes, before, revealed })
    }

    pub(super) fn sets(&self) -> &[BvRlwe] {
        self.lanes.sets()
    }

    /// The lane of each ciphertext, and the totals in it. A total is in the first lanes, as many as
    /// its range needs. Digits would be fewer, but their sums say more than the total does.
    pub(super) fn pack(
        &self,
        ranges: &[RangeInclusive<BigInt>],
    ) -> Result<Vec<(usize, Vec<usize>)>> {
        let counts: Vec<BigInt> = ranges.iter().map(|it| it.end() - it.start() + 1).collect();
        if counts.iter().any(|count| count > self.lanes.capacity()) {
            let reason = "a total is wider than the keys were planned for";
            return Err(bv_rlwe::Error::Unsupported { operation: "pooling", reason });
        }
        let of_lane = |(lane, before): (usize, &BigInt)| {
            let members = Vec::from_iter((0..counts.len()).filter(|&at| counts[at] > *before));
            Vec::from_iter(members.chunks(DEGREE).map(|chunk| (lane, chunk.to_vec())))
        };
        Ok(self.before.iter().enumerate().flat_map(of_lane).collect())
    }

    /// The most ciphertexts of each lane for this many totals, with this many bits in all.
    pub(super) fn most_packed(&self, totals: usize, bits: u64, widest: u64) -> Vec<usize> {
        let of_lane = |before: &BigInt| match before.bits() {
            1 => totals,
            passed if passed > widest => 0,
            passed => totals.min((bits / passed) as usize),
        };
        self.before.iter().map(|before| of_lane(before).div_ceil(DEGREE)).collect()
    }

    pub(super) fn encode(
        &self,
        lane: usize,
        members: &[usize],
        totals: &[BigInt],
    ) -> Result<Plaintext> {
        let residues = members.iter().map(|&at| self.lanes.residue(&totals[at], lane));
        self.sets()[lane].encode_coefficients(&Vec::from_iter(residues))
    }

    /// The total in `range` with these residues in the first lanes.
    pub(super) fn join(
        &self,
        residues: Vec<i64>,
        range: &RangeInclusive<BigInt>,
    ) -> Option<BigInt> {
        self.lanes.join(residues, &Interval::from(range.clone()))
    }
}
