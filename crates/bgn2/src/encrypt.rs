//! Encryption.

use quintet_traits::rand_core::CryptoRng;
use quintet_traits::{Encrypt, Key, Result};

use crate::cipher::Cipher;
use crate::value::{Group, Part, Value};
use crate::{Bgn2, Ciphertext, Curve, Plaintext, PublicKey};

impl<C: Curve> PublicKey<C> {
    /// Encrypts in `group` alone, where [`encrypt`](Encrypt::encrypt) takes [`Group::Both`].
    ///
    /// That saves time and space if you know which side of each product a value will be on.
    pub fn encrypt_in<R: CryptoRng + ?Sized>(
        &self,
        group: Group,
        plaintext: &Plaintext,
        rng: &mut R,
    ) -> Result<Ciphertext<C>> {
        let settings = &self.scheme().settings;
        let clear = plaintext.under(settings)?;
        let exponent = settings.random_residue(rng).unwrap_or(clear.value);
        let payload = self.encrypt_exponent(group, exponent, rng);
        let mask = settings.mask((clear.value - exponent).into()).value;
        Ok(self.wrap(Value::simple(mask, Part { range: clear.range.clone(), payload })))
    }

    pub(crate) fn encrypt_exponent<R: CryptoRng + ?Sized>(
        &self,
        group: Group,
        exponent: i64,
        rng: &mut R,
    ) -> Cipher<C> {
        Cipher {
            g1: if group.has(Group::G1) { self.g1().encrypt(exponent, rng) } else { Vec::new() },
            g2: if group.has(Group::G2) { self.g2().encrypt(exponent, rng) } else { Vec::new() },
            gt: if group.has(Group::Gt) { self.gt().encrypt(exponent, rng) } else { Vec::new() },
        }
    }
}

impl<C: Curve> Encrypt<Bgn2<C>> for PublicKey<C> {
    fn encrypt<R: CryptoRng + ?Sized>(
        &self,
        plaintext: &Plaintext,
        rng: &mut R,
    ) -> Result<Ciphertext<C>> {
        self.encrypt_in(Group::Both, plaintext, rng)
    }
}
