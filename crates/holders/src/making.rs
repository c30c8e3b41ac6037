//! Which keys are to be made.

use bv_rlwe::committee::{Ceremony, Committee, KeyShare};
use bv_rlwe::rand_core::CryptoRng;
use bv_rlwe::{BvRlwe, Evaluator, KeyOptions, PublicKey};
use quintet_folder::{FIRST_ROUND, Member};

use crate::error::Result;
use crate::payload::LENGTH_BYTES;

/// The folder's rounds, in order. Only dealers send the last two, and the last only for products.
pub const ROUNDS: [&str; 3] = [FIRST_ROUND, "keys-2", "keys-3"];

/// The lanes of one committee, each with the keys that it is to have.
#[derive(Clone, Debug)]
pub struct KeyMaking {
    lanes: Vec<(BvRlwe, KeyOptions)>,
    committee: Committee,
    bytes_sent: [u64; 3],
}

/// What a holder ends with: one of each for every lane.
#[derive(Debug)]
pub struct Keys {
    /// Its secret.
    pub shares: Vec<KeyShare>,
    /// The same for all holders.
    pub public: Vec<PublicKey>,
    /// The same for all holders.
    pub evaluators: Vec<Evaluator>,
}

impl KeyMaking {
    /// Takes at least one lane. All must be planned for the same committee.
    pub fn new(lanes: impl IntoIterator<Item = (BvRlwe, KeyOptions)>) -> bv_rlwe::Result<Self> {
        let lanes = Vec::from_iter(lanes);
        let committee = lanes.first().and_then(|(scheme, _)| scheme.committee());
        let committee =
            committee.filter(|&it| lanes.iter().all(|lane| lane.0.committee() == Some(it)));
        let rule = "shared keys need one or more parameter sets, all planned for one committee";
        let committee = committee.ok_or_else(|| bv_rlwe::Error::InvalidParameters(rule.into()))?;

        let holders = committee.holders() as u64;
        let mut bytes_sent = [0, holders * (LENGTH_BYTES + Member::sealing_overhead(1)), 0];
        for (scheme, options) in &lanes {
            let own = Ceremony::new(scheme, options, &[0; 32])?.bytes_sent();
            let objects = [1, 1 + holders, u64::from(own[2] > 0)];
            (0..3)
                .for_each(|round| bytes_sent[round] += own[round] + objects[round] * LENGTH_BYTES);
        }
        Ok(Self { lanes, committee, bytes_sent })
    }

    /// Who shares the keys. A holder's number is its position in the folder's terms.
    pub fn committee(&self) -> Committee {
        self.committee
    }

    /// The most payload that a dealer sends in each of the [`ROUNDS`], without the caller's own.
    pub fn bytes_sent(&self) -> [u64; 3] {
        self.bytes_sent
    }

    /// Plays every holder with no folder, and gives their keys in order. This process sees every
    /// piece, so it is for trials.
    pub fn in_one_process<R: CryptoRng + ?Sized>(&self, rng: &mut R) -> Result<Vec<Keys>> {
        let empty = |_| Keys { shares: Vec::new(), public: Vec::new(), evaluators: Vec::new() };
        let mut all: Vec<_> = (0..self.committee.holders()).map(empty).collect();
        for (scheme, options) in &self.lanes {
            let (shares, public, evaluator) = scheme.generate_shared_keys_with(options, rng)?;
            for (keys, share) in all.iter_mut().zip(shares) {
                keys.shares.push(share);
                keys.public.push(public.clone());
                keys.evaluators.push(evaluator.clone());
            }
        }
        Ok(all)
    }

    /// Each lane has its own nonce, so that even equal lanes share no mask.
    pub(crate) fn ceremonies(&self, terms: &[u8; 32]) -> Result<Vec<Ceremony>> {
        let ceremony = |((scheme, options), lane): (&(BvRlwe, KeyOptions), u64)| {
            let material = [&terms[..], &lane.to_le_bytes()].concat();
            let nonce = blake3::derive_key("quintet holders 1 nonce", &material);
            Ok(Ceremony::new(scheme, options, &nonce)?)
        };
        self.lanes.iter().zip(0..).map(ceremony).collect()
    }
}
