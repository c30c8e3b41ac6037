//! Every holder in one process.

use quintet_traits::{KeyOptions, Result};
use rand_core::CryptoRng;

use super::{Ceremony, Dealer, KeyShare};
use crate::evaluate::Evaluator;
use crate::keys::PublicKey;
use crate::params::BvRlwe;
use crate::ring::sample::Sampler;

impl BvRlwe {
    /// Plays every holder of a [`Ceremony`] for the planned keys, and gives their shares in order.
    ///
    /// This process sees every piece, so it is for tests and trials.
    pub fn generate_shared_keys<R: CryptoRng + ?Sized>(
        &self,
        rng: &mut R,
    ) -> Result<(Vec<KeyShare>, PublicKey, Evaluator)> {
        self.generate_shared_keys_with(&self.planned_keys, rng)
    }

    /// The same, with the keys that `options` names.
    pub fn generate_shared_keys_with<R: CryptoRng + ?Sized>(
        &self,
        options: &KeyOptions,
        rng: &mut R,
    ) -> Result<(Vec<KeyShare>, PublicKey, Evaluator)> {
        let ceremony = Ceremony::new(self, options, &Sampler::new(rng).seed())?;
        let dealers = (0..ceremony.committee.threshold()).map(|it| ceremony.dealer(it, rng));
        let dealers = dealers.collect::<Result<Vec<_>>>()?;
        let commitments: Vec<_> = dealers.iter().map(Dealer::commitment).collect();
        let first = dealers.iter().map(|it| it.first_share(&commitments).cloned());
        let joint = ceremony.join(&commitments, &first.collect::<Result<Vec<_>>>()?)?;
        let second = dealers.iter().filter_map(|it| it.second_share(&joint).transpose());
        let second = second.collect::<Result<Vec<_>>>()?;
        let evaluator = joint.finish(&second)?;
        let public = evaluator.public_key().clone();
        let share = |holder| {
            let dealt = dealers.iter().map(|it| it.pieces_for(holder));
            ceremony.key_share(holder, &public, &commitments, &dealt.collect::<Result<Vec<_>>>()?)
        };
        let shares = (0..ceremony.committee.holders()).map(share).collect::<Result<_>>()?;
        Ok((shares, public, evaluator))
    }
}
