//! Totals without rotations: the sum of a plaintext's slots is n times its constant coefficient.

use std::fmt;
use std::sync::Arc;

use quintet_traits::{Bounded, Error, Id, Result};
use rand_core::CryptoRng;
use zeroize::Zeroizing;

use crate::content::{Content, Encoding};
use crate::params::Params;
use crate::ring::sample::Sampler;
use crate::ring::{Balanced, LEAST_DEGREE, Poly, modular};
use crate::{Bound, Ciphertext, Evaluator, Operand, Rehearsal, SecretKey, wire};

const OPERATION: &str = "a total";

/// The encrypted sum of a ciphertext's values. It reveals nothing else, even to the key holder.
#[derive(Clone)]
pub struct Total {
    pub(crate) params: Arc<Params>,
    pub(crate) key: Id,
    pub(crate) bound: Bound,
    /// The first part's constant coefficient, modulo each prime. The others are left out.
    pub(crate) constant: Vec<u64>,
    /// The second part.
    pub(crate) mask: Poly,
}

impl<V: Operand> Evaluator<V> {
    /// The bound of the total of cleanly padded values, at the lowest level that can be flooded,
    /// and the bits of that flood.
    fn total_bound(&self, from: &Bound, revealed: u64) -> Result<(Bound, u32)> {
        let (params, t, count) = (self.params(), self.params().t(), from.content.count);
        let slots = match from.content.encoding {
            Encoding::Slots => params.degree(),
            Encoding::Coefficients if count == 1 => 1,
            _ => {
                return Err(Error::Unsupported {
                    operation: OPERATION,
                    reason: "it needs slots, or one value",
                });
            }
        };
        let range = from.content.range.as_ref().map(|range| range.times(count));
        let relinearized = Bound {
            content: Content::new(Encoding::Coefficients, 1, range),
            factor: modular::div(from.factor, slots as u64, t),
            ..self.relinearized_bound(from)
        };
        let at =
            |level| self.flooded_bound(&self.settled_bound(&relinearized, from, level), revealed);
        let flooded =
            (1..from.level).map(at).find(|(it, _)| it.fits()).unwrap_or_else(|| at(from.level));
        flooded.0.check(params, OPERATION)?;
        Ok(flooded)
    }
}

impl Rehearsal {
    /// Rehearses [`total`](Evaluator::total), and gives the bytes that its result takes when stored.
    pub fn total_size(&self, value: &Bound, revealed: u64) -> Result<u64> {
        let value = self.padded(self.accept(value)?, self.params().degree())?;
        let (bound, _) = self.total_bound(&value, revealed)?;
        self.settle(&value, bound.level, OPERATION)?;
        Ok(wire::total_size(self.params(), &bound))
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
        self.total_with(value, revealed, Sampler::new(rng))
    }

    fn total_with(&self, value: &Ciphertext, revealed: u64, mut sampler: Sampler) -> Result<Total> {
        let params = self.params();
        self.accept(value)?;
        let value = self.padded(value, params.degree())?;
        let (bound, bits) = self.total_bound(&value.bound, revealed)?;
        let value = self.settle(&value, bound.level, OPERATION)?;

        // An encryption of zero, with the flood for its first error.
        let public = &self.held().public.parts;
        let blind = params.settings.secret.sample(params.degree(), &mut sampler);
        let (error, flood) = (sampler.gaussian(params.degree()), sampler.flood(LEAST_DEGREE, bits));
        let rows = params.fields()[..bound.level].iter().enumerate().map(|(index, field)| {
            let (prime, blind) = (field.prime(), Zeroizing::new(field.lift(&[(&blind, 1)])));
            let [mut body, mut mask] = [field.scratch(), field.lift(&[(&error, params.t())])];
            for (half, row) in [&mut body, &mut mask].into_iter().enumerate() {
                let (own, key) = (&value.parts[half][index], &public[half][index]);
                field.update(row, half as u64, &[(own, 1)], &[(key, &blind)]);
            }
            let flood = modular::mul(flood.residue(0, prime), params.t(), prime);
            ((field.constant_coefficient(&Zeroizing::new(body)) + flood) % prime, mask)
        });
        let (constant, mask) = rows.unzip();
        Ok(Total { params: params.clone(), key: value.key, bound, constant, mask })
    }
}

impl SecretKey {
    /// Decrypts a [total](Evaluator::total).
    pub fn decrypt_total(&self, total: &Total) -> Result<i64> {
        let t = total.params.t();
        let residue = self.total_phase(total)?.residue(0, t);
        let mut value = [modular::div(residue, total.bound.factor, t) as i64];
        total.bound.content.lift(&mut value, t)?;
        Ok(value[0])
    }

    /// The constant coefficient of the phase, centred, in every place. It is an equation in the secret.
    fn total_phase(&self, total: &Total) -> Result<Zeroizing<Balanced>> {
        Error::check_parameters(self.scheme.params.id, total.params.id)?;
        Error::check_key(self.id, total.key)?;
        let fields = total.params.fields()[..total.bound.level].iter();
        let rows = fields.enumerate().map(|(index, field)| {
            let product =
                Zeroizing::new(field.dot(&[(&total.mask[index], &self.main.rows[index])]));
            let residue = total.constant[index] + field.constant_coefficient(&product);
            (field, field.constant(residue as i64), 1)
        });
        Ok(Zeroizing::new(Balanced::from_residues(rows)))
    }
}

impl fmt::Debug for Total {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Total")
            .field("key", &self.key)
            .field("range", &self.range())
            .finish_non_exhaustive()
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
        let phases = totals.iter().map(|it| secret.total_phase(it).unwrap().magnitude_bits());
        assert!((0.0..1.0).contains(&(totals[0].noise_bits() - phases.fold(0.0, f64::max))));
        assert!(totals[0].noise_bits() >= public.scheme().rehearsal().input().noise_bits() + 50.0);
        assert!(totals.iter().all(|total| secret.decrypt_total(total).unwrap() == 0));
    }
}
