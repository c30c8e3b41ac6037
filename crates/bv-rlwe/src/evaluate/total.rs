//! Totals without rotations: the sum of a plaintext's slots is n times its constant coefficient.

use std::borrow::Cow;

use quintet_traits::{Error, Result};
use rand_core::CryptoRng;
use zeroize::Zeroizing;

use super::{Evaluator, Operand, Rehearsal};
use crate::ring::sample::Sampler;
use crate::ring::{LEAST_DEGREE, modular};
use crate::rlwe::content::{Content, Encoding};
use crate::rlwe::total::leading_coefficients;
use crate::rlwe::{Bound, Ciphertext, Total};

pub(super) const OPERATION: &str = "a total";

/// When a total gets its flood.
#[derive(Clone, Copy)]
pub(super) enum Flooded {
    /// From the evaluator.
    Now,
    /// From a later step, or from a committee's holders.
    Later,
}

impl Rehearsal {
    /// The bound of a [bare total](Evaluator::bare_total), which a committee's holders expect.
    pub fn bare_total(&self, value: &Bound, revealed: u64) -> Result<Bound> {
        Ok(self.summed(value, revealed, Flooded::Later)?.0)
    }

    /// The bound of a [total](Evaluator::total).
    pub fn total(&self, value: &Bound, revealed: u64) -> Result<Bound> {
        let (bare, _) = self.summed(value, revealed, Flooded::Now)?;
        Ok(self.flooded_total_bound(&bare, revealed)?.0)
    }
}

impl<V: Operand> Evaluator<V> {
    /// The bound of the bare total, and `value` in two parts at its level: the lowest that has
    /// room for the floods, if any has.
    fn summed<'a>(
        &self,
        value: &'a V,
        revealed: u64,
        flooded: Flooded,
    ) -> Result<(Bound, Cow<'a, V>)> {
        self.accept(value)?;
        let value = self.padded(value, self.params().degree())?;
        let from = value.bound();
        let sum = self.summed_bound(from)?;
        let at = |level| self.settled_bound(&sum, from, level);
        let has_room = |bound: &Bound| self.has_room_for_floods(bound, revealed, flooded);
        let bound = (1..from.level).map(at).find(has_room).unwrap_or_else(|| at(from.level));
        self.check_bare(&bound, revealed, flooded)?;
        let settled = match value {
            Cow::Borrowed(value) => self.settle(value, bound.level, OPERATION)?,
            Cow::Owned(value) => {
                Cow::Owned(self.settle(&value, bound.level, OPERATION)?.into_owned())
            }
        };
        Ok((bound, settled))
    }

    /// The [relinearized bound](Self::relinearized_bound), read as that of the constant coefficient.
    pub(super) fn summed_bound(&self, from: &Bound) -> Result<Bound> {
        let slots = match from.content.encoding {
            Encoding::Slots => self.params().degree(),
            Encoding::Coefficients if from.content.count == 1 => 1,
            _ => {
                let reason = "it needs slots, or one value";
                return Err(Error::Unsupported { operation: OPERATION, reason });
            }
        };
        let range = from.content.range.as_ref().map(|range| range.times(from.content.count));
        Ok(Bound {
            content: Content::new(Encoding::Coefficients, 1, range),
            factor: modular::div(from.factor, slots as u64, from.t),
            ..self.relinearized_bound(from)
        })
    }

    /// A packed total reveals all that it holds, whatever the caller counts.
    fn with_flood(&self, bare: &Bound, revealed: u64) -> (Bound, u32) {
        self.flooded_bound(bare, revealed.max(bare.content.count as u64))
    }

    /// The bound of what is decrypted. A committee's total needs no flood but the holders'.
    fn bound_when_read(&self, bare: &Bound, revealed: u64, flooded: Flooded) -> Bound {
        match (flooded, self.params().settings.committee) {
            (Flooded::Later, Some(_)) => bare.clone(),
            _ => self.with_flood(bare, revealed).0,
        }
    }

    pub(super) fn has_room_for_floods(
        &self,
        bare: &Bound,
        revealed: u64,
        flooded: Flooded,
    ) -> bool {
        self.can_be_read(&self.bound_when_read(bare, revealed, flooded), revealed)
    }

    pub(super) fn check_bare(&self, bare: &Bound, revealed: u64, flooded: Flooded) -> Result<()> {
        bare.check(OPERATION)?;
        if self.params().settings.committee.is_some() {
            self.bound_when_read(bare, revealed, flooded).holders_flood(self.params(), revealed)?;
        }
        Ok(())
    }

    /// The bound of a total once it is flooded, and the bits of that flood.
    pub(crate) fn flooded_total_bound(&self, bare: &Bound, revealed: u64) -> Result<(Bound, u32)> {
        bare.check_modulus(self.params().t(), OPERATION)?;
        let (bound, bits) = self.with_flood(bare, revealed);
        bound.check(OPERATION).map(|()| (bound, bits))
    }
}

impl Evaluator {
    /// The sum of all the values, re-randomised for the key holder. It needs no rotation keys, and
    /// relinearizes if it must.
    ///
    /// `revealed` is the number of totals that the key holder will get in all. The flood takes 40
    /// bits of budget, and one more for each doubling of that number.
    pub fn total<R: CryptoRng + ?Sized>(
        &self,
        value: &Ciphertext,
        revealed: u64,
        rng: &mut R,
    ) -> Result<Total> {
        self.flood_total(&self.sum_for(value, revealed, Flooded::Now)?, revealed, rng)
    }

    /// The first step of [`total`](Self::total): the sum, with no flood. **It hides nothing**: its
    /// noise and its mask can tell the key holder of the values and of how they were computed.
    ///
    /// The same ciphertext always gives the same bytes, so others can repeat the sum to check it.
    /// It keeps the primes that a flood for `revealed` totals needs, or all if they are too few.
    /// A [committee](crate::committee) adds floods as it decrypts, so its public sums need no more,
    /// and are refused if those would not fit.
    pub fn bare_total(&self, value: &Ciphertext, revealed: u64) -> Result<Total> {
        self.sum_for(value, revealed, Flooded::Later)
    }

    pub(super) fn sum_for(
        &self,
        value: &Ciphertext,
        revealed: u64,
        flooded: Flooded,
    ) -> Result<Total> {
        let (bound, value) = self.summed(value, revealed, flooded)?;
        Ok(Total::of(&value, bound, Vec::new()))
    }

    /// The second step of [`total`](Self::total): hides all of a [bare](Self::bare_total) one but
    /// its value and its bound.
    pub fn flood_total<R: CryptoRng + ?Sized>(
        &self,
        total: &Total,
        revealed: u64,
        rng: &mut R,
    ) -> Result<Total> {
        self.flood_with(total, revealed, Sampler::new(rng))
    }

    /// Adds an encryption of zero, with the flood for its first error.
    fn flood_with(&self, total: &Total, revealed: u64, mut sampler: Sampler) -> Result<Total> {
        let (params, public) = (self.params(), &self.held().public);
        total.check_origin(params, public.id)?;
        let (bound, bits) = self.flooded_total_bound(&total.bound, revealed)?;
        let blind = params.settings.secret.sample(params.degree(), &mut sampler);
        let (error, count) = (sampler.gaussian(params.degree()), bound.content.count);
        let flood = sampler.flood(count.next_multiple_of(LEAST_DEGREE), bits);
        let mut body = Vec::with_capacity(total.body.len());
        let rows = params.fields()[..bound.level].iter().enumerate().map(|(index, field)| {
            let (prime, blind) = (field.prime(), Zeroizing::new(field.lift(&[(&blind, 1)])));
            let zero = Zeroizing::new(field.dot(&[(&public.parts[0][index], &blind)]));
            let zero = leading_coefficients(field, &zero, count);
            body.extend(total.body_under(index).iter().enumerate().map(|(at, own)| {
                (own + zero[at] + modular::mul(flood.residue(at, prime), bound.t, prime)) % prime
            }));
            let mut mask = field.lift(&[(&error, bound.t)]);
            let (own, key) = (&total.mask[index], &public.parts[1][index]);
            field.update(&mut mask, 1, &[(own, 1)], &[(key, &blind)]);
            mask
        });
        let (mask, weights) = (rows.collect(), total.weights.clone());
        Ok(Total { params: params.clone(), key: total.key, bound, body, weights, mask })
    }
}

#[cfg(test)]
mod tests {
    use chacha20::ChaCha8Rng;
    use quintet_traits::prelude::*;
    use rand_core::SeedableRng;

    use crate::BvRlwe;

    #[test]
    fn the_flood_fills_its_bound() {
        let (scheme, rng) = (BvRlwe::named("n8192").unwrap(), &mut ChaCha8Rng::seed_from_u64(1));
        let (secret, public, evaluator) = scheme.generate_keys(rng).unwrap();
        let x = public.encrypt(&scheme.encode(&[3, 4]).unwrap(), rng).unwrap();
        let zero = evaluator.sub(&x, &x).unwrap();
        let totals: Vec<_> = (0..16).map(|_| evaluator.total(&zero, 1024, rng).unwrap()).collect();
        let phases = totals.iter().map(|it| secret.main.total_phase(it).magnitude_bits());
        assert!((0.0..1.0).contains(&(totals[0].noise_bits() - phases.fold(0.0, f64::max))));
        assert!(totals[0].noise_bits() >= public.scheme().rehearsal().input().noise_bits() + 50.0);
        assert!(totals.iter().all(|total| secret.decrypt_total(total).unwrap() == 0));
    }
}
