//! From the bottom of the chain of primes to its top, by way of the sparse secret.

use quintet_traits::Result;

use super::maps::RECRYPT;
use crate::evaluate::{Evaluator, Operand};
use crate::keys::KeyName;
use crate::noise::{Spread, Squares};
use crate::params::settings::BOTTOM_LEVEL;
use crate::ring::{Balanced, Poly, modular};
use crate::rlwe::{Bound, sparse};

impl<V: Operand> Evaluator<V> {
    /// `x`, which is at the bottom level, under the sparse secret. Its phase v has room for a factor t.
    pub(super) fn under_sparse_secret(&self, x: &V) -> Result<V> {
        let (params, from, gadget) = (self.params(), x.bound(), sparse::gadget_down());
        let noise = (from.noise)
            .plus(gadget.noise(params, params.limits.switching_error, from.t, BOTTOM_LEVEL))
            .plus(params.rounding_under(sparse::limits(params.degree()), from.t, 2));
        from.with_noise(noise.scaled(from.t)).check(RECRYPT)?;
        self.finish(RECRYPT, from.with_noise(noise), || {
            gadget.switch(params, from.t, x.polys(), self.key(KeyName::ToSparse)).into()
        })
    }

    /// Reads t times the parts as integers under all the primes, and switches back to the secret.
    ///
    /// The phase becomes `t v + q0 e`, for the bottom modulus q0 and a small e. Modulo t^2 that is q0
    /// times `e + t (v / q0)`.
    pub(super) fn lifted(&self, x: &V) -> Result<V> {
        let (params, t, gadget) =
            (self.params(), self.params().t(), sparse::gadget_up(self.params()));
        let (degree, level) = (params.degree(), params.levels());
        // The parts are uniform below q0, but not independent of each other.
        let uniform_times = |it| Spread::default().with(1.0 / 12.0, it).noise(degree);
        let noise = (uniform_times(Squares::ONE).plus(uniform_times(sparse::limits(degree))))
            .shifted(params.bits_at(BOTTOM_LEVEL))
            .plus(gadget.noise(params, params.limits.switching_error, t * t, BOTTOM_LEVEL))
            .plus(params.rounding_noise(t * t, 2));
        let factor = modular::product(params.primes()[..BOTTOM_LEVEL].iter().copied(), t * t);
        let (limit_bits, bound) = (params.limit_at(level), x.bound().with_noise(noise));
        self.finish(RECRYPT, Bound { level, limit_bits, t: t * t, factor, ..bound }, || {
            let (fields, threads) = (params.fields(), params.threads());
            let [body, mask] = [0, 1].map(|half| {
                let rows = fields.iter().zip(&x.polys()[half]);
                Balanced::from_sums(
                    rows.map(|(field, row)| (field, vec![(row, t % field.prime())])),
                )
            });
            let lift = |it, rows| threads.map(rows, |index| fields[index].lift(&[(it, 1)]));
            let (body, mask): (Poly, Poly) = (lift(&body, level), lift(&mask, fields.len()));
            let division = gadget.rescale(params, t * t, level, level);
            let switched = |(key, kept): (&Poly, _)| {
                let product = |at: usize| fields[at].dot(&[(&mask[at], &key[at])]);
                division.apply(Some(&threads.map(fields.len(), product)), kept)
            };
            let key = &self.key(KeyName::FromSparse).digits[0];
            key.iter().zip([Some((&body[..], 1)), None]).map(switched).collect()
        })
    }
}
