//! Encryption, under either key.

use quintet_traits::Result;
use zeroize::Zeroizing;

use super::{PublicKey, SecretKey};
use crate::ring::sample::Sampler;
use crate::ring::{Balanced, Field, Poly};
use crate::rlwe::sample::expand_mask;
use crate::rlwe::{Bound, Ciphertext, Plaintext};

impl PublicKey {
    /// `(b u + t g + extra, a u + t f)` under the first `level` primes.
    pub(crate) fn mask(
        &self,
        extra: &[(&Balanced, u64)],
        level: usize,
        sampler: &mut Sampler,
    ) -> [Poly; 2] {
        let params = &self.scheme.params;
        let (degree, t) = (params.degree(), params.t());
        let blind = params.settings.secret.sample(degree, sampler);
        let errors = [(); 2].map(|()| sampler.gaussian(degree));
        let terms = [[&[(&*errors[0], t)], extra].concat(), vec![(&*errors[1], t)]];
        let rows = |(index, field): (usize, &Field)| {
            let blind = Zeroizing::new(field.lift(&[(&blind, 1)]));
            let [body, mask] = [0, 1].map(|half| {
                let mut row = field.lift(&terms[half]);
                field.update(&mut row, 1, &[], &[(&self.parts[half][index], &blind)]);
                row
            });
            (body, mask)
        };
        params.fields()[..level].iter().enumerate().map(rows).unzip::<_, _, Poly, Poly>().into()
    }

    pub(crate) fn encrypt_with(
        &self,
        plaintext: &Plaintext,
        mut sampler: Sampler,
    ) -> Result<Ciphertext> {
        let params = &self.scheme.params;
        plaintext.check_origin(params)?;
        let bound = params.fresh_bound(plaintext.content().clone());
        bound.check("encryption")?;
        let parts = self.mask(&[(plaintext.polynomial(), 1)], bound.level, &mut sampler).into();
        Ok(Ciphertext { params: params.clone(), key: self.id, bound, parts, seed: None })
    }
}

impl SecretKey {
    pub(crate) fn encrypt_with(
        &self,
        plaintext: &Plaintext,
        mut sampler: Sampler,
    ) -> Result<Ciphertext> {
        let params = &self.scheme.params;
        plaintext.check_origin(params)?;
        let bound = Bound::fresh(params, plaintext.content().clone(), params.secret_noise());
        bound.check("encryption")?;
        let (seed, error) = (sampler.seed(), sampler.gaussian(params.degree()));
        let mask = expand_mask(&params.fields()[..bound.level], &seed, 0);
        let rows = mask.iter().zip(params.fields()).zip(self.main.rows.iter());
        let body = rows.map(|((mask, field), secret)| {
            let noisy =
                Zeroizing::new(field.lift(&[(&error, params.t()), (plaintext.polynomial(), 1)]));
            field.add(&noisy, &Zeroizing::new(field.dot(&[(mask, secret)])), true)
        });
        let parts = vec![body.collect(), mask];
        Ok(Ciphertext { params: params.clone(), key: self.id, bound, parts, seed: Some(seed) })
    }
}
