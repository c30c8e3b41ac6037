//! Moving a result to the ring of short replies.

use std::borrow::Cow;

use quintet_traits::{Error, KeyUse, Result};

use super::{Evaluator, Operand};
use crate::keys::KeyName;
use crate::ring::modular;
use crate::rlwe::content::Encoding;
use crate::rlwe::reply::{Gathering, NO_RING, gadget};
use crate::rlwe::{Bound, Ciphertext, Reply};

const OPERATION: &str = "a short reply";

impl<V: Operand> Evaluator<V> {
    /// `value` with all that the terms in `x^k` must hold. This comes before primes are dropped,
    /// which then absorb its noise.
    fn gathered<'a>(&self, value: &'a V) -> Result<Cow<'a, V>> {
        let (params, from) = (self.params(), value.bound());
        let Some(gathering) = Gathering::of(params, &from.content) else {
            return self.padded(value, params.degree());
        };
        let bound = from.with_noise(from.noise.scaled(gathering.runs as u64));
        let gathered = self.finish(OPERATION, bound, || {
            let multiplier = gathering.multiplier(params.degree());
            let fields = params.fields()[..from.level].iter();
            let rows: Vec<_> = fields.map(|field| field.lift(&[(&multiplier, 1)])).collect();
            self.times_rows(value.polys(), |index| &rows[index])
        });
        gathered.map(Cow::Owned)
    }

    pub(crate) fn move_to_reply_ring(&self, value: &V) -> Result<V> {
        let (params, from) = (self.params(), self.accept(value)?);
        let no_ring = Error::Unsupported { operation: OPERATION, reason: NO_RING };
        let ring = params.settings.reply.ok_or(no_ring)?;
        let (stride, gadget) = (params.degree() / ring.degree, gadget(ring));
        let summed = if from.content.encoding == Encoding::Slots { stride } else { 1 };
        Error::check_length(OPERATION, from.content.count, ring.capacity(&from.content.encoding))?;
        self.require([KeyName::Reply], KeyUse::ShortReply)?;
        let level = ring.level.min(from.level);
        let value = self.gathered(value)?;
        let value = self.settle(&value, level, OPERATION)?;
        let from = value.bound();
        let t = from.t;
        let noise = from
            .noise
            .plus(gadget.noise(params, params.limits.switching_error, t, level))
            .plus(params.rounding_noise(t, 2));
        let factor = modular::div(from.factor, summed as u64, t);
        self.finish(OPERATION, Bound { factor, ..from.with_noise(noise) }, || {
            let switched = gadget.switch(params, t, value.polys(), self.key(KeyName::Reply));
            let thin = |part: Vec<_>| {
                part.iter()
                    .zip(params.fields())
                    .map(|(row, field)| field.keep_powers_of(stride, row))
                    .collect()
            };
            switched.map(thin).into()
        })
    }
}

impl Evaluator {
    /// Moves a result to the smallest form that keeps the rating. To hide how it was computed,
    /// re-randomise it first.
    ///
    /// It takes up to [`reply_slots`](crate::BvRlwe::reply_slots) values in slots, or up to
    /// [`reply_coefficients`](crate::BvRlwe::reply_coefficients) coefficients or digits.
    pub fn short_reply(&self, value: &Ciphertext) -> Result<Reply> {
        self.move_to_reply_ring(value).map(Reply)
    }
}

#[cfg(test)]
mod tests {
    use chacha20::ChaCha8Rng;
    use quintet_traits::KeyOptions;
    use quintet_traits::prelude::*;
    use rand_core::SeedableRng;

    use super::*;
    use crate::BvRlwe;

    #[test]
    fn a_reply_stays_within_its_bound() {
        let (scheme, rng) = (BvRlwe::named("n8192").unwrap(), &mut ChaCha8Rng::seed_from_u64(1));
        let options = KeyOptions::none().with(KeyUse::ShortReply);
        let (secret, public, evaluator) = scheme.generate_keys_with(&options, rng).unwrap();
        for plaintext in [scheme.encode(&[3, 4]), scheme.encode_coefficients(&[32_768; 999])] {
            let x = public.encrypt(&plaintext.unwrap(), rng).unwrap();
            let reply = evaluator.short_reply(&x).unwrap();
            let phase = secret.reply.as_ref().unwrap().phase(&reply.0, reply.0.bound.level);
            assert!(phase.magnitude_bits() <= reply.noise_bits());
        }
    }
}
