//! Parameter sets whose plaintext moduli together tell wide integers apart.

use bv_rlwe::prelude::*;
use bv_rlwe::rand_core::CryptoRng;
use bv_rlwe::{
    BigInt, BvRlwe, Error, Evaluator, Interval, KeyOptions, PlaintextSpace, PublicKey, Result,
    SecretKey, Security,
};
use num_integer::Integer;
use rayon::prelude::*;

use crate::moduli::MODULUS_BITS;
use crate::streams::Streams;

/// One key of each kind for each lane.
pub type LaneKeys = (Vec<SecretKey>, Vec<PublicKey>, Vec<Evaluator>);

/// Parameter sets with the same slots, and plaintext moduli that share no factor.
///
/// A value need only take the first lanes, as many as its range needs. [`Wide`](crate::Wide) takes
/// them all and keeps track of ranges; this type is for a program that does that itself.
#[derive(Clone, Debug)]
pub struct Lanes {
    sets: Vec<BvRlwe>,
    /// Each lane's modulus, and the inverse there of the product of the earlier ones.
    steps: Vec<(BigInt, BigInt)>,
    capacity: BigInt,
}

impl Lanes {
    /// The most lanes.
    pub const MOST: usize = 24;
    /// The most bits that they hold together.
    pub(crate) const MOST_BITS: u64 = Self::MOST as u64 * *MODULUS_BITS.end() as u64;

    /// Takes sets that compute on residues, with a slot for each coefficient.
    pub fn new(sets: Vec<BvRlwe>) -> Result<Self> {
        Error::check_length("the list of lanes", sets.len(), Self::MOST)?;
        let (mut steps, mut capacity) = (Vec::new(), BigInt::from(1));
        for set in &sets {
            let modulus = BigInt::from(set.plaintext_modulus());
            let fits = set.space() == PlaintextSpace::modular(modulus.clone())
                && [set.ring_degree(), sets[0].ring_degree()] == [set.slots(); 2];
            let Some(inverse) = capacity.modinv(&modulus).filter(|_| fits) else {
                let rule =
                    "lanes need one ring degree, and moduli that give slots and share no factor";
                return Err(Error::InvalidParameters(rule.into()));
            };
            capacity *= &modulus;
            steps.push((modulus, inverse));
        }
        Ok(Self { sets, steps, capacity })
    }

    /// Each lane's parameters.
    pub fn sets(&self) -> &[BvRlwe] {
        &self.sets
    }

    /// How many values one ciphertext holds.
    pub fn slots(&self) -> usize {
        self.sets[0].slots()
    }

    /// How many integers all the lanes tell apart.
    pub fn capacity(&self) -> &BigInt {
        &self.capacity
    }

    /// The rating of the weakest lane.
    pub fn security(&self) -> Security {
        let weaker = |a: Security, b: Security| if b.bits() < a.bits() { b } else { a };
        self.sets.iter().map(BvRlwe::security).fold(self.sets[0].security(), weaker)
    }

    /// What stands for `value` in `lane`: a residue of either sign.
    pub fn residue(&self, value: &BigInt, lane: usize) -> i64 {
        let reduced =
            || i64::try_from(value % &self.steps[lane].0).expect("a modulus has at most 60 bits");
        i64::try_from(value).unwrap_or_else(|_| reduced())
    }

    /// The value in `range` that has these residues in the first lanes, by Garner's method. It is
    /// `None` if there is no such value, or if those lanes are too few for the range.
    pub fn join(
        &self,
        residues: impl IntoIterator<Item = i64>,
        range: &Interval,
    ) -> Option<BigInt> {
        let (mut known, mut product) = (BigInt::ZERO, BigInt::from(1));
        for (residue, (modulus, inverse)) in residues.into_iter().zip(&self.steps) {
            known += ((residue - &known) * inverse).mod_floor(modulus) * &product;
            product *= modulus;
        }
        Some(range.lift(&known, &product))
            .filter(|value| range.contains(value) && range.count() <= product)
    }

    /// Makes each lane's keys, in parallel: those of `options`, or else those that it was planned for.
    pub fn generate_keys<R: CryptoRng + ?Sized>(
        &self,
        options: Option<&KeyOptions>,
        rng: &mut R,
    ) -> Result<LaneKeys> {
        let streams = Streams::new(rng);
        let generate = |(lane, set): (usize, &BvRlwe)| {
            set.generate_keys_with(
                options.unwrap_or(&set.key_options()),
                &mut streams.get(lane as u64),
            )
        };
        let keys = self.sets.par_iter().enumerate().map(generate).collect::<Result<Vec<_>>>()?;
        Ok(keys.into_iter().collect())
    }
}
