//! What a holder keeps.

use std::fmt;
use std::sync::OnceLock;

use quintet_traits::internal::ensure;
use quintet_traits::{Error, Id, Result};
use zeroize::Zeroizing;

use super::Ceremony;
use super::messages::{Commitment, Pieces};
use crate::keys::PublicKey;
use crate::params::BvRlwe;
use crate::ring::sample::{Sampler, Seed};
use crate::ring::{Balanced, Poly};
use crate::rlwe::secret::Secret;

/// One holder's pieces of a committee's secret. It is wiped on drop.
pub struct KeyShare {
    pub(super) scheme: BvRlwe,
    pub(super) id: Id,
    pub(super) holder: usize,
    pub(super) seeds: Zeroizing<Vec<Seed>>,
    rows: OnceLock<Vec<Zeroizing<Poly>>>,
}

/// The ternary polynomial that a piece stands for. Stored shares depend on every detail of it.
pub(super) fn expand_piece(seed: &Seed, degree: usize) -> Zeroizing<Balanced> {
    Sampler::from_seed(seed).ternary(degree)
}

impl Ceremony {
    /// The share of `holder` in the key that this run gave, from what each dealer dealt to it.
    /// The pieces must be those behind the `commitments` that the key was joined under.
    pub fn key_share(
        &self,
        holder: usize,
        key: &PublicKey,
        commitments: &[Commitment],
        dealt: &[Pieces],
    ) -> Result<KeyShare> {
        Error::check_parameters(self.params().id, key.scheme.params.id)?;
        ensure(key.seed == self.mask_seed(None), "the public key is from another run")?;
        let dealt = self.by_dealer("the dealers' pieces", dealt, |it| it.origin.parts())?;
        ensure(dealt.iter().all(|it| it.holder == holder), "the pieces are another holder's")?;
        let commitments = self.by_dealer("the commitments", commitments, |it| it.origin.parts())?;
        let is_kept =
            dealt.iter().zip(commitments).all(|(it, promise)| it.committed == promise.digest);
        ensure(is_kept, "a dealer's pieces are not those that it committed to")?;
        let mut seeds = Zeroizing::new(Vec::with_capacity(self.committee.piece_count()));
        dealt.iter().for_each(|it| seeds.extend_from_slice(&it.seeds));
        Ok(KeyShare::new(self.scheme.clone(), key.id, holder, seeds))
    }
}

impl KeyShare {
    pub(super) fn new(scheme: BvRlwe, id: Id, holder: usize, seeds: Zeroizing<Vec<Seed>>) -> Self {
        Self { scheme, id, holder, seeds, rows: OnceLock::new() }
    }

    /// The parameters, which name [the committee](BvRlwe::committee).
    pub fn scheme(&self) -> &BvRlwe {
        &self.scheme
    }

    /// The identity of the committee's keys.
    pub fn key_id(&self) -> Id {
        self.id
    }

    /// Whose it is.
    pub fn holder(&self) -> usize {
        self.holder
    }

    /// Each piece's seed, and its polynomial under the ciphertext primes.
    pub(super) fn pieces(&self) -> impl Iterator<Item = (&Seed, &Zeroizing<Poly>)> {
        let params = &self.scheme.params;
        let rows =
            |seed| Secret::new(params, expand_piece(seed, params.degree()), params.levels()).rows;
        self.seeds.iter().zip(self.rows.get_or_init(|| self.seeds.iter().map(rows).collect()))
    }
}

impl fmt::Debug for KeyShare {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "KeyShare({}, holder {}, {})", self.id, self.holder, self.scheme)
    }
}
