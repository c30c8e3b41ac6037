//! Decryption.

use quintet_traits::{Decrypt, Error, Result};
use rayon::prelude::*;

use crate::cipher::Cipher;
use crate::keys::elgamal::decrypt;
use crate::value::{Clear, Group, Part, Payload};
use crate::{Bgn2, Ciphertext, Curve, Plaintext, SecretKey};

impl<C: Curve> SecretKey<C> {
    fn exponent(&self, part: &Part<Cipher<C>>) -> Result<i64> {
        let (engine, cipher, range) = (C::engine(), &part.payload, part.ends());
        let secrets = self.secrets(cipher.group());
        let found = match cipher.group() {
            Group::G1 | Group::Both => decrypt(&*engine.g1, &cipher.g1, secrets, range),
            Group::G2 => decrypt(&*engine.g2, &cipher.g2, secrets, range),
            Group::Gt => decrypt(&*engine.gt, &cipher.gt, secrets, range),
        };
        found.ok_or(Error::Damaged("the ciphertext holds no value within its bound"))
    }
}

impl<C: Curve> Decrypt<Bgn2<C>> for SecretKey<C> {
    fn decrypt(&self, ciphertext: &Ciphertext<C>) -> Result<Plaintext> {
        let (value, settings) = (self.public.open(ciphertext)?, &ciphertext.settings);
        let head = self.exponent(&value.head)?;
        if settings.modulus.is_none() {
            let range = value.head.range.clone();
            return Ok(Plaintext::new(settings, Clear { value: head, range }));
        }
        let product = |[u, v]: &[Part<Cipher<C>>; 2]| {
            let product = i128::from(self.exponent(u)?) * i128::from(self.exponent(v)?);
            Ok(i128::from(settings.mask(product).value))
        };
        let products: i128 = value.pairs.par_iter().map(product).sum::<Result<_>>()?;
        Ok(Plaintext::new(settings, settings.mask(products + i128::from(head + value.mask))))
    }

    /// How far into its range the farthest exponent lies.
    fn measure_noise_bits(&self, ciphertext: &Ciphertext<C>) -> Result<f64> {
        self.public.open(ciphertext)?.parts().try_fold(0.0, |most: f64, part| {
            let depth = self.exponent(part)? - part.ends().start() + 1;
            Ok(most.max((depth as f64).log2()))
        })
    }
}
