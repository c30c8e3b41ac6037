//! Dropping primes and relinearizing.

use std::borrow::Cow;

use quintet_traits::{Error, KeyUse, Result};

use super::{Evaluator, Operand};
use crate::keys::KeyName;
use crate::noise::{Noise, Spread};
use crate::ring::{Poly, Rescale, modular};
use crate::rlwe::Bound;

impl<V: Operand> Evaluator<V> {
    /// Drops one prime. The noise shrinks with the modulus, and later work is cheaper.
    ///
    /// Products do this by themselves wherever it pays.
    pub fn mod_switch(&self, a: &V) -> Result<V> {
        let operation = "modulus switching";
        match self.accept(a)?.level {
            1 => Err(Error::Unsupported { operation, reason: "only one prime is left" }),
            level => self.lower(a, level - 1, 1, operation).map(Cow::into_owned),
        }
    }

    /// Brings a ciphertext of any length back to two parts, at the same level.
    pub fn relinearize(&self, a: &V) -> Result<V> {
        self.settle(a, self.accept(a)?.level, "relinearization").map(Cow::into_owned)
    }

    pub(super) fn shrunk(&self, a: &V) -> Result<V> {
        let settled = self.relinearized_bound(self.accept(a)?);
        let fits = |&level: &usize| self.settled_bound(&settled, a.bound(), level).fits();
        let level = (1..settled.level).find(fits).unwrap_or(settled.level);
        self.settle(a, level, "shrinking").map(Cow::into_owned)
    }

    /// The same values at `level`, with the phase and its factor first multiplied by the unit `scale`.
    pub(crate) fn lower<'a>(
        &self,
        a: &'a V,
        level: usize,
        scale: i64,
        operation: &'static str,
    ) -> Result<Cow<'a, V>> {
        let (params, from, t) = (self.params(), a.bound(), a.bound().t);
        if (level, scale) == (from.level, 1) {
            return Ok(Cow::Borrowed(a));
        }
        let factor = modular::mul(from.factor, modular::reduce(scale, t), t);
        let scaled = Bound { factor, ..from.with_noise(from.noise.scaled(scale.unsigned_abs())) };
        let lowered = self.finish(operation, scaled.divided(params, level, false), || {
            let division =
                Rescale { special: 0..0, ..params.gadget().rescale(params, t, from.level, level) };
            a.polys().iter().map(|part| division.apply(None, Some((part, scale)))).collect()
        });
        lowered.map(Cow::Owned)
    }

    /// The noise of one whole key switch for a map, which stays at the level of `from`.
    pub(super) fn switch_noise(&self, from: &Bound) -> Noise {
        self.whole_switch_noise(from, self.params().limits.switching_error)
    }

    fn whole_switch_noise(&self, from: &Bound, error: Spread) -> Noise {
        let (params, gadget) = (self.params(), self.params().gadget());
        let noise = gadget.noise(params, error, from.t, from.level);
        if gadget.special.is_empty() { noise } else { noise.plus(params.rounding_noise(from.t, 2)) }
    }

    /// The bound in two parts, short of the last division's rounding.
    pub(crate) fn relinearized_bound(&self, from: &Bound) -> Bound {
        if from.parts == 2 {
            return from.clone();
        }
        let (params, error) = (self.params(), self.params().limits.relinearizing_error);
        let mut noise = from.noise.plus(params.gadget().noise(params, error, from.t, from.level));
        let mut power = params.limits.secret;
        for _ in 3..from.parts {
            noise = noise.plus(self.whole_switch_noise(from, error).times(power.noise()));
            power = power.times(params.limits.secret);
        }
        Bound { parts: 2, ..from.with_noise(noise) }
    }

    /// What [`settle`](Self::settle) gives, from the [relinearized](Self::relinearized_bound) bound.
    pub(crate) fn settled_bound(&self, relinearized: &Bound, from: &Bound, level: usize) -> Bound {
        let rounds = from.parts > 2 && !self.params().gadget().special.is_empty();
        relinearized.divided(self.params(), level, rounds)
    }

    /// The same values in two parts at `level`. One division serves both the switch and the drop.
    pub(crate) fn settle<'a>(
        &self,
        a: &'a V,
        level: usize,
        operation: &'static str,
    ) -> Result<Cow<'a, V>> {
        let from = a.bound();
        if from.parts == 2 {
            return self.lower(a, level, 1, operation);
        }
        self.require([KeyName::Square], KeyUse::Multiply)?;
        let bound = self.settled_bound(&self.relinearized_bound(from), from, level);
        self.finish(operation, bound, || self.fold_parts(a.polys(), from.t, level)).map(Cow::Owned)
    }

    /// [`settle`](Self::settle) at the lowest level that costs next to nothing.
    pub(crate) fn settle_freely<'a>(
        &self,
        a: &'a V,
        operation: &'static str,
    ) -> Result<Cow<'a, V>> {
        self.settle(
            a,
            self.relinearized_bound(a.bound()).lowest_free_level(self.params()),
            operation,
        )
    }

    /// `c_k s^k` is `(c_k s^2) s^(k - 2)`, so the one key folds each top part into the two below it.
    fn fold_parts(&self, parts: &[Poly], t: u64, target: usize) -> Vec<Poly> {
        let (params, gadget, level) = (self.params(), self.params().gadget(), parts[0].len());
        let mut parts: Vec<_> = parts.iter().map(Cow::Borrowed).collect();
        while parts.len() > 2 {
            let top = parts.remove(parts.len() - 1);
            let raised = gadget.raise(params, t, &top, &[self.key(KeyName::Square)]).remove(0);
            let division =
                gadget.rescale(params, t, level, if parts.len() == 2 { target } else { level });
            let below = parts.len() - 2;
            for (part, raised) in parts[below..].iter_mut().zip(raised) {
                *part = Cow::Owned(division.apply(Some(&raised), Some((part, 1))));
            }
        }
        parts.into_iter().map(Cow::into_owned).collect()
    }
}
