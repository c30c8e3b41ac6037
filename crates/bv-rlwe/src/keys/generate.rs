//! Key generation, in steps.
//!
//! Each step takes its masks and its limits from the caller. The public key and the keys for maps
//! are linear in the secret, so those of several secrets under one mask add up to those of their sum.

use std::collections::BTreeSet;
use std::sync::Arc;

use quintet_traits::{Error, Id, KeyOptions, Result};
use zeroize::Zeroizing;

use super::{EvaluationKeys, KeyName, PublicKey, SecretKey};
use crate::noise::Squares;
use crate::params::BvRlwe;
use crate::ring::sample::{Sampler, Seed};
use crate::ring::{Automorphism, Poly, modular};
use crate::rlwe::sample::{body_row, expand_mask};
use crate::rlwe::secret::{Screen, Secret};
use crate::rlwe::{SwitchingKey, sparse};

/// Every step, for one holder: with masks of its own, and the parameters' limits.
pub(crate) fn all(
    scheme: &BvRlwe,
    options: &KeyOptions,
    id: Id,
    mut sampler: Sampler,
) -> Result<(SecretKey, EvaluationKeys)> {
    let params = &scheme.params;
    if params.settings.committee.is_some() {
        let reason = "a committee's keys come from a `Ceremony`, or from `generate_shared_keys`";
        return Err(Error::Unsupported { operation: "making one secret key", reason });
    }
    let names = KeyName::all_for(params, options)?;
    params.check_fresh()?;
    let screen = Screen::new(params.degree());
    let secret = SecretKey::draw(scheme, id, &screen, params.limits.secret, &mut sampler);
    let keys = secret.evaluation_keys(names, &screen, &mut sampler);
    Ok((secret, keys))
}

impl SecretKey {
    /// Draws the secret and that of short replies, each within `limits`.
    pub(crate) fn draw(
        scheme: &BvRlwe,
        id: Id,
        screen: &Screen,
        limits: Squares,
        sampler: &mut Sampler,
    ) -> Self {
        let params = &scheme.params;
        let mut secret =
            |stride, primes| Secret::draw(params, stride, primes, screen, limits, sampler);
        let main = secret(1, params.primes().len());
        let reply =
            params.settings.reply.map(|ring| secret(params.degree() / ring.degree, ring.level + 1));
        Self { scheme: scheme.clone(), id, main, reply }
    }

    /// A public key with the mask of `seed`, and an error within `limits`.
    pub(crate) fn make_public_key(
        &self,
        seed: Seed,
        screen: &Screen,
        limits: Squares,
        sampler: &mut Sampler,
    ) -> PublicKey {
        let params = &self.scheme.params;
        let error = screen.draw(limits, || sampler.gaussian(params.degree()));
        let mask = expand_mask(&params.fields()[..params.levels()], &seed, 0);
        let minus_secret = self.main.negated(params);
        let rows = mask.iter().zip(minus_secret.iter()).zip(params.fields());
        let body = rows
            .map(|((mask, minus), field)| body_row(field, mask, minus, (&error, params.t()), None));
        PublicKey { scheme: self.scheme.clone(), id: self.id, seed, parts: [body.collect(), mask] }
    }

    /// The named key, with the masks of `seed`.
    pub(crate) fn make_switching_key(
        &self,
        name: KeyName,
        seed: Seed,
        sampler: &mut Sampler,
    ) -> SwitchingKey {
        let (params, main) = (&self.scheme.params, &self.main);
        let (degree, minus_main) = (params.degree(), main.negated(params));
        let derived: Zeroizing<Poly> = match name {
            KeyName::Square => {
                let rows = main.rows.iter().zip(params.fields());
                Zeroizing::new(rows.map(|(row, field)| field.dot(&[(row, row)])).collect())
            }
            // Switching comes first and the automorphism last, which lets rotations share digits.
            KeyName::Automorphism(g) => {
                let undo = modular::inverse(g.into(), 2 * degree as u64) as usize;
                let undo = Automorphism::new(degree, undo);
                Zeroizing::new(minus_main.iter().map(|row| undo.apply(row)).collect())
            }
            KeyName::Reply => self.reply.as_ref().map(|it| it.negated(params)).unwrap_or_default(),
            KeyName::ToSparse | KeyName::FromSparse => unreachable!("they are made as a pair"),
        };
        let (from, minus_to) =
            if name == KeyName::Square { (&derived, &minus_main) } else { (&main.rows, &derived) };
        name.gadget(params).make_key(params, params.t(), from, minus_to, seed, sampler)
    }

    /// The keys to and from a new sparse secret, which is wiped when they are made.
    fn make_sparse_keys(
        &self,
        screen: &Screen,
        sampler: &mut Sampler,
    ) -> [(KeyName, Arc<SwitchingKey>); 2] {
        let (params, t) = (&self.scheme.params, self.scheme.params.t());
        let (main, sparse) = (&self.main, &sparse::draw(params, screen, sampler));
        let ways =
            [(KeyName::ToSparse, t, main, sparse), (KeyName::FromSparse, t * t, sparse, main)];
        ways.map(|(name, t, from, to)| {
            let (gadget, seed) = (name.gadget(params), sampler.seed());
            (
                name,
                gadget.make_key(params, t, &from.rows, &to.negated(params), seed, sampler).into(),
            )
        })
    }

    /// A public key and the named keys, each under masks that are drawn here.
    pub(crate) fn evaluation_keys(
        &self,
        mut names: BTreeSet<KeyName>,
        screen: &Screen,
        sampler: &mut Sampler,
    ) -> EvaluationKeys {
        let limits = self.scheme.params.limits.public_error;
        let public = self.make_public_key(sampler.seed(), screen, limits, sampler);
        let recrypts = names.remove(&KeyName::ToSparse) && names.remove(&KeyName::FromSparse);
        let sparse = recrypts.then(|| self.make_sparse_keys(screen, sampler)).into_iter().flatten();
        let make = |name| (name, self.make_switching_key(name, sampler.seed(), sampler).into());
        EvaluationKeys { public, switching: names.into_iter().map(make).chain(sparse).collect() }
    }
}
