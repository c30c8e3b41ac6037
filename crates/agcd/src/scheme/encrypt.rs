//! Encryption, under either key.

use quintet_traits::{Encrypt, Result};
use rand_core::CryptoRng;

use super::operand::Sealed;
use super::{Ciphertext, Construction, Plaintext, PublicKey, Scheme, SecretKey};
use crate::arith::Source;

impl<C: Construction> Encrypt<Scheme<C>> for PublicKey<C> {
    fn encrypt<R: CryptoRng + ?Sized>(
        &self,
        plaintext: &Plaintext,
        rng: &mut R,
    ) -> Result<Ciphertext<C>> {
        let settings = self.scheme.settings();
        let bound = self.scheme.fresh_bound(plaintext, settings.public_noise())?;
        let integer = settings.encrypt(
            &self.material,
            &plaintext.values,
            &mut Source::new(rng),
            &self.budget,
        );
        Ok(Ciphertext::assemble(&self.scheme, self.id, bound, Some(integer)))
    }
}

/// A secret-key encryption has far less noise than a public-key one. Until it is computed on, it is
/// stored as a seed and a correction as long as the secret.
impl<C: Construction> Encrypt<Scheme<C>> for SecretKey<C> {
    fn encrypt<R: CryptoRng + ?Sized>(
        &self,
        plaintext: &Plaintext,
        rng: &mut R,
    ) -> Result<Ciphertext<C>> {
        let settings = self.scheme.settings();
        let bound = self.scheme.fresh_bound(plaintext, settings.secret_noise())?;
        let compressed =
            settings.encrypt_secretly(&self.material, &plaintext.values, &mut Source::new(rng));
        let expanded =
            Ciphertext::assemble(&self.scheme, self.id, bound, Some(compressed.expand(0)));
        Ok(Ciphertext { compressed: Some(compressed.into()), ..expanded })
    }
}
