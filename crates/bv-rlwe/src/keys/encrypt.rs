//! Encryption, under either key.

use quintet_traits::Result;
use rand_core::CryptoRng;
use zeroize::Zeroizing;

use super::{KeyName, PublicKey, SecretKey};
use crate::params::settings::BOTTOM_LEVEL;
use crate::ring::sample::Sampler;
use crate::ring::{Balanced, Field, Poly, modular};
use crate::rlwe::compact::reversed_in_row;
use crate::rlwe::content::{Content, Encoding};
use crate::rlwe::sample::expand_mask;
use crate::rlwe::{Bound, Ciphertext, Compact, Plaintext};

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
        sampler: Sampler,
    ) -> Result<Ciphertext> {
        plaintext.check_origin(&self.scheme.params)?;
        self.encrypt_polynomial(plaintext.content(), plaintext.polynomial(), sampler)
    }

    pub(crate) fn encrypt_polynomial(
        &self,
        content: &Content,
        message: &Balanced,
        mut sampler: Sampler,
    ) -> Result<Ciphertext> {
        let params = &self.scheme.params;
        let bound = params.fresh_bound(content.clone());
        bound.check("encryption")?;
        let parts = self.mask(&[(message, 1)], bound.level, &mut sampler).into();
        Ok(Ciphertext { params: params.clone(), key: self.id, bound, parts, seed: None })
    }
}

impl SecretKey {
    pub(crate) fn encrypt_with(
        &self,
        plaintext: &Plaintext,
        sampler: Sampler,
    ) -> Result<Ciphertext> {
        let params = &self.scheme.params;
        plaintext.check_origin(params)?;
        self.encrypt_at(params.levels(), plaintext.content(), plaintext.polynomial(), sampler)
    }

    /// Encrypts values for slots on two primes, for a server that has the keys for recrypt and will
    /// [expand](crate::Evaluator::expand) them. Under `n32768` a value takes 5.5 bytes.
    pub fn encrypt_compact<R: CryptoRng + ?Sized>(
        &self,
        plaintext: &Plaintext,
        rng: &mut R,
    ) -> Result<Compact> {
        let (params, t) = (&self.scheme.params, self.scheme.params.t());
        plaintext.check_origin(params)?;
        KeyName::recrypting(params)?;
        plaintext.content().require(&Encoding::Slots, "a compact upload")?;
        let placed = Balanced::from_fn(params.degree(), t / 2, |at| {
            let value = plaintext.values().get(reversed_in_row(at, params.slots_per_row()));
            value.map_or(0, |&value| modular::centre(modular::reduce(value, t), t))
        });
        self.encrypt_at(BOTTOM_LEVEL, plaintext.content(), &placed, Sampler::new(rng)).map(Compact)
    }

    fn encrypt_at(
        &self,
        level: usize,
        content: &Content,
        message: &Balanced,
        mut sampler: Sampler,
    ) -> Result<Ciphertext> {
        let params = &self.scheme.params;
        let fresh = Bound::fresh(params, content.clone(), params.secret_noise());
        let bound = Bound { level, limit_bits: params.limit_at(level), ..fresh };
        bound.check("encryption")?;
        let (seed, error) = (sampler.seed(), sampler.gaussian(params.degree()));
        let mask = expand_mask(&params.fields()[..level], &seed, 0);
        let rows = mask.iter().zip(params.fields()).zip(self.main.rows.iter());
        let body = rows.map(|((mask, field), secret)| {
            let noisy = Zeroizing::new(field.lift(&[(&error, params.t()), (message, 1)]));
            field.add(&noisy, &Zeroizing::new(field.dot(&[(mask, secret)])), true)
        });
        let parts = vec![body.collect(), mask];
        Ok(Ciphertext { params: params.clone(), key: self.id, bound, parts, seed: Some(seed) })
    }
}
