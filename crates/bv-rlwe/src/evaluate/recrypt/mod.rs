//! Recrypt: the values go to coefficients at the bottom of the chain, rise to its top with a small
//! low digit, return to slots, and lose that digit. `docs/recrypt.md` has the method.

mod butterflies;
mod lift;
mod low_digit;
mod maps;
#[cfg(test)]
mod tests;

use std::iter::successors;

use quintet_traits::{Error, Evaluate, KeyUse, Recrypt, Rehearse, Result};

use super::{Evaluator, Operand, Rehearsal};
use crate::keys::KeyName;
use crate::params::settings::BOTTOM_LEVEL;
use crate::params::stage::Direction;
use crate::params::{BvRlwe, Params};
use crate::ring::modular;
use crate::rlwe::content::{Content, Encoding};
use crate::rlwe::{Bound, Ciphertext, Compact};
use maps::RECRYPT;

/// Measured on the named sets, whose products of fresh ciphertexts are the dearest there are.
const PRICE_IN_PRODUCTS: f64 = 40.0;

/// What the steps compute on. Recrypt keeps a message polynomial whole, whatever its encoding.
fn all_slots(params: &Params) -> Content {
    Content::new(Encoding::Slots, params.degree(), None)
}

fn advised(error: Error, advice: &'static str) -> Error {
    match error {
        Error::NoiseExceeded { needed_bits, limit_bits, .. } => {
            Error::NoiseExceeded { operation: RECRYPT, needed_bits, limit_bits, advice }
        }
        other => other,
    }
}

impl<V: Operand> Evaluator<V> {
    fn require_recrypt(&self) -> Result<()> {
        self.require(KeyName::recrypting(self.params())?, KeyUse::Recrypt)
    }

    /// The slots of `x` as coefficients under the sparse secret, worked out from level `entry` down.
    fn down_from(&self, x: &V, entry: usize) -> Result<V> {
        let x = self.settle(x, entry, RECRYPT)?.into_owned();
        let mut x = self.relabel(x, |content| *content = all_slots(self.params()));
        for stage in self.params().stages() {
            x = self.through(&x, stage, Direction::ToCoefficients)?;
        }
        if x.bound().level < BOTTOM_LEVEL {
            // On one prime fewer, the noise is worth that much more.
            let gap = self.params().bits_at(BOTTOM_LEVEL) - self.params().bits_at(x.bound().level);
            let noise = x.bound().noise.shifted(gap).scaled(x.bound().t);
            let (needed_bits, limit_bits) =
                (noise.coefficient, self.params().limit_at(BOTTOM_LEVEL));
            return Err(Error::NoiseExceeded {
                operation: RECRYPT,
                needed_bits,
                limit_bits,
                advice: "",
            });
        }
        self.under_sparse_secret(&*self.lower(&x, BOTTOM_LEVEL, 1, RECRYPT)?)
    }

    /// The fewest primes on which the way down succeeds.
    fn entry_level(&self, bound: &Bound) -> Result<usize> {
        let rehearsal = Rehearsal::new(self.scheme());
        let attempt = |level| rehearsal.down_from(bound, level).map(|_| level);
        let advice = "recrypt takes some budget itself, so call it one product sooner";
        ((BOTTOM_LEVEL..bound.level).map(attempt).find(Result::is_ok))
            .unwrap_or_else(|| attempt(bound.level))
            .map_err(|error| advised(error, advice))
    }

    /// The coefficients of `bottom` in slots, under a bound that depends on the parameters alone.
    fn up_from(&self, bottom: &V, content: &Content) -> Result<V> {
        let mut stages = self.params().stages().into_iter().rev();
        let result = (self.lifted(bottom))
            .and_then(|x| stages.try_fold(x, |x, it| self.through(&x, it, Direction::ToSlots)))
            .and_then(|x| self.without_low_digit(x))
            .map_err(|error| advised(error, "these parameters need more primes for it"))?;
        Ok(self.restored(result, bottom.bound(), content))
    }

    /// The steps computed the bottom's phase over its modulus. The factor takes in the difference.
    fn restored(&self, mut result: V, bottom: &Bound, content: &Content) -> V {
        let (primes, t) = (&self.params().primes()[..BOTTOM_LEVEL], self.params().t());
        let factor = modular::mul(result.bound().factor, bottom.factor, t);
        let factor = modular::div(factor, modular::product(primes.iter().copied(), t), t);
        result.edit(Bound { factor, content: content.clone(), ..*result.bound() }, |_| ());
        result
    }

    fn expanded(&self, compact: &V) -> Result<V> {
        let content = &self.accept(compact)?.content;
        self.require_recrypt()?;
        let bottom = self.relabel(compact.clone(), |it| *it = all_slots(self.params()));
        self.up_from(&self.under_sparse_secret(&bottom)?, content)
    }
}

impl Evaluator {
    /// Turns a [compact](crate::SecretKey::encrypt_compact) upload into a ciphertext with the noise
    /// of a recrypted one. It takes the keys for recrypt, and nearly its time.
    pub fn expand(&self, compact: &Compact) -> Result<Ciphertext> {
        self.expanded(&compact.0)
    }
}

/// It takes a set that [was made for it](BvRlwe::depth_between_recrypts), and [`KeyUse::Recrypt`].
/// It hides nothing of how a value was computed.
impl<V: Operand> Recrypt<V> for Evaluator<V> {
    fn recrypt(&self, value: &V) -> Result<V> {
        let from = self.accept(value)?;
        self.require_recrypt()?;
        self.up_from(&self.down_from(value, self.entry_level(from)?)?, &from.content)
    }

    fn can_recrypt(&self, value: &V) -> bool {
        let (rehearsal, bound) = (Rehearsal::new(self.scheme()), value.bound());
        let mut entries = (BOTTOM_LEVEL..=bound.level).rev();
        self.accept(value).is_ok()
            && self.as_recrypt().is_some()
            && entries.any(|entry| rehearsal.down_from(bound, entry).is_ok())
    }

    fn price_in_products(&self) -> Option<f64> {
        Some(PRICE_IN_PRODUCTS)
    }
}

impl BvRlwe {
    /// How many times in a row a recrypted value can be squared, and then be recrypted again. `None`
    /// if this set cannot recrypt.
    pub fn depth_between_recrypts(&self) -> Option<u32> {
        let rehearsal = Rehearsal::new(self);
        let recrypted = rehearsal.recrypt(&rehearsal.wrapping(rehearsal.input())).ok()?;
        let squares = successors(Some(recrypted), |it| rehearsal.mul(it, it).ok());
        (squares.take_while(|it| rehearsal.can_recrypt(it)).count() as u32).checked_sub(1)
    }
}
