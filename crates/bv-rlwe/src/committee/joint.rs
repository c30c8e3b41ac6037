//! Adding up the dealers' shares into keys.

use std::fmt;

use quintet_traits::internal::ensure;
use quintet_traits::{Error, Result};

use super::Ceremony;
use super::digest::{Digest, Hash, id_of};
use super::messages::{Commitment, FirstShare, SecondShare, Terms};
use crate::evaluate::Evaluator;
use crate::keys::{EvaluationKeys, KeyName, PublicKey};
use crate::params::Params;
use crate::ring::Poly;
use crate::rlwe::SwitchingKey;
use crate::rlwe::sample::expand_mask;

/// The sums of all the first shares. It holds no secret.
pub struct Joint {
    ceremony: Ceremony,
    pub(super) digest: Digest,
    pub(super) sums: Vec<Poly>,
}

/// The hash of all the dealers' commitments, in order.
pub(super) fn first_round(committed: &[Digest]) -> Digest {
    Hash::new("first round").bytes(committed.as_flattened()).finish()
}

fn add_up(params: &Params, shares: &[&Terms]) -> Vec<Poly> {
    let sum = |(place, poly): (usize, &Poly)| {
        let rows = |index| shares.iter().map(move |it| (&it.polys[place][index], 1));
        let row = |index: usize| params.fields()[index].combine(&Vec::from_iter(rows(index)));
        (0..poly.len()).map(row).collect()
    };
    shares[0].polys.iter().enumerate().map(sum).collect()
}

impl Ceremony {
    /// Checks each dealer's first share against its commitment, and adds them up.
    pub fn join(&self, commitments: &[Commitment], shares: &[FirstShare]) -> Result<Joint> {
        let commitments = self.by_dealer("the commitments", commitments, |it| it.origin.parts())?;
        let shares = self.by_dealer("the first shares", shares, |it| it.0.origin.parts())?;
        let shares: Vec<_> = shares.iter().map(|it| &it.0).collect();
        let committed: Vec<_> = commitments.iter().map(|it| it.digest).collect();
        let is_kept = shares.iter().map(|it| &it.digest).eq(&committed);
        ensure(is_kept, "a dealer's share is not the one that it committed to")?;
        let digest = first_round(&committed);
        Ok(Joint { ceremony: self.clone(), digest, sums: add_up(self.params(), &shares) })
    }
}

impl FirstShare {
    /// Whether this is the share that `commitment` promised.
    pub fn keeps(&self, commitment: &Commitment) -> bool {
        self.0.digest == commitment.digest
    }
}

impl Joint {
    /// `h0` and `h1` of each digit of the key for products, which sorts before the other keys.
    pub(super) fn product_terms(&self) -> impl Iterator<Item = (&Poly, &Poly)> {
        let digits = self.ceremony.second_shape().len();
        self.sums[1..=digits].iter().zip(&self.sums[1 + digits..])
    }

    /// The evaluator, which holds [the public key](Evaluator::public_key). Its identity is a hash
    /// of the whole exchange. Without a third round there are no `shares`.
    pub fn finish(self, shares: &[SecondShare]) -> Result<Evaluator> {
        let (ceremony, what) = (&self.ceremony, "the second shares");
        let shares = match (ceremony.has_third_round(), shares.len()) {
            (true, _) => ceremony.by_dealer(what, shares, |it| it.terms.origin.parts())?,
            (false, 0) => Vec::new(),
            (false, found) => return Err(Error::WrongLength { what, found, least: 0, most: 0 }),
        };
        let is_answer = shares.iter().all(|it| it.answers == self.digest);
        ensure(is_answer, "a dealer saw other first shares than these")?;
        let shares: Vec<_> = shares.iter().map(|it| &it.terms).collect();
        let mut exchange = Hash::new("key identity");
        exchange.bytes(&self.digest);
        for share in &shares {
            exchange.bytes(&share.digest);
        }

        let (params, mut sums) = (ceremony.params(), self.sums.into_iter());
        let (id, seed) = (id_of(&exchange.finish()), ceremony.mask_seed(None));
        let body = sums.next().expect("a first share starts with the public key");
        let parts = [body, expand_mask(&params.fields()[..params.levels()], &seed, 0)];
        let public = PublicKey { scheme: ceremony.scheme.clone(), id, seed, parts };
        let key = |&name: &KeyName| {
            let (digits, _) = name.shape(params);
            let first = sums.by_ref().take(digits).collect();
            let key = match name {
                KeyName::Square => {
                    let digits = add_up(params, &shares).into_iter().zip(sums.by_ref());
                    SwitchingKey { seed: None, digits: digits.map(Into::into).collect() }
                }
                _ => SwitchingKey::expand(params.fields(), ceremony.mask_seed(Some(name)), first),
            };
            (name, key.into())
        };
        let switching = ceremony.names.iter().map(key).collect();
        Ok(Evaluator::with_keys(EvaluationKeys { public, switching }))
    }
}

impl fmt::Debug for Joint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Joint({:?})", self.ceremony)
    }
}
