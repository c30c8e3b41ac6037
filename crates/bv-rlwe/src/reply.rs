//! Short replies: results moved to a smaller ring before they are sent (section 6).
//!
//! The ring of degree n/k lies inside ours as the polynomials in `x^k`. Under a secret from there,
//! a ciphertext's terms in `x^k` decrypt on their own, to the sums of slots that lie n/2k apart.

use std::fmt;

use quintet_traits::{Bounded, Error, KeyUse, Result};
use zeroize::Zeroizing;

use crate::content::Encoding;
use crate::keys::KeyName;
use crate::params::settings::ReplyRing;
use crate::ring::sample::GAUSSIAN_LIMIT;
use crate::ring::{Balanced, modular};
use crate::switching::Gadget;
use crate::{Bound, BvRlwe, Ciphertext, Evaluator, Operand, Plaintext, Rehearsal, SecretKey, wire};

const OPERATION: &str = "a short reply";
pub(crate) const NO_RING: &str = "no smaller ring is secure for these parameters; use `shrink`";

/// Small digits keep the switch's noise below its rounding, with only one special prime.
const DIGIT_BASE: u64 = 1 << 10;

/// A result in a smaller ring and the fewest primes. It can be stored and decrypted, and no more.
#[derive(Clone)]
pub struct Reply(pub(crate) Ciphertext);

/// The next prime of the chain serves as the special one, so the key's modulus stays small enough
/// for the smaller ring.
pub(crate) fn gadget(ring: ReplyRing) -> Gadget {
    Gadget { special: ring.level..ring.level + 1, group: 1, base: Some(DIGIT_BASE) }
}

/// A secret of the smaller ring as a polynomial in `x^stride`.
pub(crate) fn spread(dense: &Balanced, stride: usize, degree: usize) -> Zeroizing<Balanced> {
    let coefficient =
        |at: usize| if at.is_multiple_of(stride) { dense.get(at / stride) } else { 0 };
    Zeroizing::new(Balanced::from_fn(degree, GAUSSIAN_LIMIT as u64, coefficient))
}

impl BvRlwe {
    /// How many values a [short reply](Evaluator::short_reply) holds, if this set has them.
    pub fn reply_slots(&self) -> Option<usize> {
        self.params.settings.reply.map(|ring| self.slot_count().min(ring.degree / 2))
    }
}

impl<V: Operand> Evaluator<V> {
    fn move_to_reply_ring(&self, value: &V) -> Result<V> {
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
        let noise = from.noise.plus(gadget.noise(params, level)).plus(params.rounding_noise(2));
        let factor = modular::div(from.factor, summed as u64, params.t());
        self.finish(OPERATION, Bound { factor, ..from.with_noise(noise) }, || {
            let [body, mask] =
                gadget.raise(params, &value.polys()[1], &[self.key(KeyName::Reply)]).remove(0);
            let division = gadget.rescale(params, level, level);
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

impl Rehearsal {
    /// Rehearses [`short_reply`](Evaluator::short_reply), and gives the bytes that its result takes.
    pub fn reply_size(&self, value: &Bound) -> Result<u64> {
        Ok(wire::reply_size(self.params(), &self.move_to_reply_ring(value)?))
    }
}

impl Evaluator {
    /// Moves a result of up to [`reply_slots`](BvRlwe::reply_slots) values to the smallest form
    /// that keeps the rating. To hide how it was computed, re-randomise it first.
    pub fn short_reply(&self, value: &Ciphertext) -> Result<Reply> {
        self.move_to_reply_ring(value).map(Reply)
    }
}

impl SecretKey {
    /// Decrypts a [short reply](Evaluator::short_reply).
    pub fn decrypt_reply(&self, reply: &Reply) -> Result<Plaintext> {
        reply.0.check_origin(&self.scheme.params, self.id)?;
        let missing = Error::Unsupported { operation: OPERATION, reason: NO_RING };
        self.reply.as_ref().ok_or(missing)?.decrypt(&reply.0)
    }
}

impl fmt::Debug for Reply {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Reply");
        fields
            .field("key", &self.0.key)
            .field("values", &self.value_count())
            .finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use chacha20::ChaCha8Rng;
    use quintet_traits::KeyOptions;
    use quintet_traits::prelude::*;
    use rand_core::SeedableRng;

    use super::*;

    #[test]
    fn a_reply_stays_within_its_bound() {
        let (scheme, rng) = (BvRlwe::named("n8192").unwrap(), &mut ChaCha8Rng::seed_from_u64(1));
        let options = KeyOptions::none().with(KeyUse::ShortReply);
        let (secret, public, evaluator) = scheme.generate_keys_with(&options, rng).unwrap();
        let x = public.encrypt(&scheme.encode(&[3, 4]).unwrap(), rng).unwrap();
        let reply = evaluator.short_reply(&x).unwrap();
        assert!(secret.reply.as_ref().unwrap().measure(&reply.0) <= reply.noise_bits());
    }
}
