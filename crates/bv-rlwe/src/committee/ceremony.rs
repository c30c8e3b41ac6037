//! What all holders agree on before they make keys.

use std::collections::BTreeSet;
use std::fmt;

use quintet_traits::{Error, Id, KeyOptions, Result};

use super::digest::{Digest, Hash, id_of};
use crate::keys::KeyName;
use crate::params::committee::Committee;
use crate::params::{BvRlwe, Params};
use crate::ring::sample::Seed;

/// One run of making a committee's keys. It holds no secret.
///
/// The first [`threshold`](Committee::threshold) holders are [dealers](Self::dealer). Every holder
/// does the steps in the last column.
///
/// | round | each dealer sends | everyone then |
/// |---|---|---|
/// | 1 | its [`Commitment`](super::Commitment) | |
/// | 2 | its [`FirstShare`](super::FirstShare), and each holder's [`Pieces`](super::Pieces), **sealed** | [joins](Self::join) the shares |
/// | 3 | its [`SecondShare`](super::SecondShare), if [there is one](Self::has_third_round) | [finishes](super::Joint::finish), and [takes its pieces](Self::key_share) |
///
/// Messages must come from whom they claim to, and all holders must see the same ones: have them
/// compare the commitments before the second round.
#[derive(Clone)]
pub struct Ceremony {
    pub(super) scheme: BvRlwe,
    pub(super) committee: Committee,
    pub(super) names: BTreeSet<KeyName>,
    pub(super) context: Digest,
}

impl Ceremony {
    /// Begins the keys that `options` names. The nonce must be new for each run, also after one
    /// that was given up.
    pub fn new(scheme: &BvRlwe, options: &KeyOptions, nonce: &[u8; 32]) -> Result<Self> {
        let params = &scheme.params;
        let committee = params.committee("sharing a key")?;
        let names = KeyName::all_for(params, options)?;
        params.check_fresh()?;
        let mut context = Hash::new("ceremony");
        context.bytes(&params.id.to_bytes()).bytes(nonce);
        for &name in &names {
            context.number(label(Some(name)));
        }
        Ok(Self { scheme: scheme.clone(), committee, names, context: context.finish() })
    }

    /// The parameters.
    pub fn scheme(&self) -> &BvRlwe {
        &self.scheme
    }

    /// Who takes part.
    pub fn committee(&self) -> Committee {
        self.committee
    }

    /// Whether there is a key for products, which alone takes a third round.
    pub fn has_third_round(&self) -> bool {
        self.names.contains(&KeyName::Square)
    }

    pub(super) fn params(&self) -> &Params {
        &self.scheme.params
    }

    /// What the run's messages carry in place of a key's identity.
    pub(super) fn id(&self) -> Id {
        id_of(&self.context)
    }

    /// The seed of a switching key's masks, or with `None` of the public key's.
    pub(super) fn mask_seed(&self, name: Option<KeyName>) -> Seed {
        Hash::new("mask").bytes(&self.context).number(label(name)).finish()
    }

    /// The rows of each polynomial of a first share: the public key's, then each key's digits. The
    /// key for products has them twice.
    pub(super) fn first_shape(&self) -> Vec<usize> {
        let of_key = |&name: &KeyName| {
            let (digits, rows) = name.shape(self.params());
            vec![rows; if name == KeyName::Square { 2 * digits } else { digits }]
        };
        [self.params().levels()].into_iter().chain(self.names.iter().flat_map(of_key)).collect()
    }

    pub(super) fn second_shape(&self) -> Vec<usize> {
        let (digits, rows) = KeyName::Square.shape(self.params());
        vec![rows; if self.has_third_round() { digits } else { 0 }]
    }

    /// Puts one message from each dealer in order. `origin` gives a message's run and sender.
    pub(super) fn by_dealer<'a, M>(
        &self,
        what: &'static str,
        messages: &'a [M],
        origin: impl Fn(&M) -> (Id, usize),
    ) -> Result<Vec<&'a M>> {
        let dealers = self.committee.threshold();
        if messages.len() != dealers {
            let (found, least, most) = (messages.len(), dealers, dealers);
            return Err(Error::WrongLength { what, found, least, most });
        }
        messages.iter().try_for_each(|it| Error::check_key(self.id(), origin(it).0))?;
        let from = |dealer| messages.iter().find(|it| origin(it).1 == dealer);
        let reason = "two messages are from one dealer";
        (0..dealers)
            .map(from)
            .collect::<Option<_>>()
            .ok_or(Error::Unsupported { operation: "making a shared key", reason })
    }
}

/// A number for each key. A map's power is odd, and at least 3.
fn label(name: Option<KeyName>) -> usize {
    match name {
        None => 0,
        Some(KeyName::Square) => 1,
        Some(KeyName::Reply | KeyName::ToSparse | KeyName::FromSparse) => 2,
        Some(KeyName::Automorphism(power)) => power as usize,
    }
}

impl fmt::Debug for Ceremony {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Ceremony({}, {})", self.id(), self.scheme)
    }
}
