//! Moving a result to the ring of short replies.

use quintet_traits::{Error, KeyUse, Result};

use super::{Evaluator, Operand};
use crate::keys::KeyName;
use crate::ring::modular;
use crate::rlwe::content::Encoding;
use crate::rlwe::reply::{NO_RING, gadget};
use crate::rlwe::{Bound, Ciphertext, Reply};

const OPERATION: &str = "a short reply";

impl<V: Operand> Evaluator<V> {
    pub(crate) fn move_to_reply_ring(&self, value: &V) -> Result<V> {
        let (params, from) = (self.params(), self.accept(value)?);
        let refusal = |reason| Error::Unsupported { operation: OPERATION, reason };
        let ring = params.settings.reply.ok_or(refusal(NO_RING))?;
        let (stride, gadget) = (params.degree() / ring.degree, gadget(ring));
        let summed = match from.content.encoding {
            Encoding::Slots => stride,
            _ if from.content.count == 1 => 1,
            _ => return Err(refusal("it needs slots, or one value; use `shrink`")),
        };
        Error::check_length(OPERATION, from.content.count, ring.degree / 2)?;
        self.require([KeyName::Reply], KeyUse::ShortReply)?;
        let level = ring.level.min(from.level);
        let value = self.padded(value, params.degree())?;
        let value = self.settle(&value, level, OPERATION)?;
        let from = value.bound();
        let t = from.t;
        let noise =
            from.noise.plus(gadget.noise(params, t, level)).plus(params.rounding_noise(t, 2));
        let factor = modular::div(from.factor, summed as u64, t);
        self.finish(OPERATION, Bound { factor, ..from.with_noise(noise) }, || {
            let [body, mask] =
                gadget.raise(params, t, &value.polys()[1], &[self.key(KeyName::Reply)]).remove(0);
            let division = gadget.rescale(params, t, level, level);
            let switched = [
                division.apply(Some(&body), Some((&value.polys()[0], 1))),
                division.apply(Some(&mask), None),
            ];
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
    /// Moves a result of up to [`reply_slots`](crate::BvRlwe::reply_slots) values to the smallest form
    /// that keeps the rating. To hide how it was computed, re-randomise it first.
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
        let x = public.encrypt(&scheme.encode(&[3, 4]).unwrap(), rng).unwrap();
        let reply = evaluator.short_reply(&x).unwrap();
        let phase = secret.reply.as_ref().unwrap().phase(&reply.0, reply.0.bound.level);
        assert!(phase.magnitude_bits() <= reply.noise_bits());
    }
}
