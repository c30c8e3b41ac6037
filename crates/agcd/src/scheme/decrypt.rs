//! Decryption.

use quintet_traits::{Decrypt, Result};

use super::operand::Sealed;
use super::{Ciphertext, Construction, Plaintext, Scheme, SecretKey};
use crate::ensure;

impl<C: Construction> Decrypt<Scheme<C>> for SecretKey<C> {
    fn decrypt(&self, ciphertext: &Ciphertext<C>) -> Result<Plaintext> {
        ciphertext.check_origin(&self.scheme, self.id)?;
        let (settings, bound) = (self.scheme.settings(), &ciphertext.bound);
        let mut values = settings.decrypt(&self.material, &ciphertext.integer);
        values.truncate(bound.count);
        if let Some(range) = &bound.range {
            values[0] = range.lift(&values[0], &settings.capacity());
            ensure(
                range.contains(&values[0]),
                "it decrypts to a value outside its declared range",
            )?;
        }
        Ok(Plaintext { parameters: bound.parameters, values, range: bound.range.clone() })
    }

    fn measure_noise_bits(&self, ciphertext: &Ciphertext<C>) -> Result<f64> {
        ciphertext.check_origin(&self.scheme, self.id)?;
        Ok(self.scheme.settings().measure(&self.material, &ciphertext.integer))
    }
}
