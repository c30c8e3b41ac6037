//! Decryption by one who holds the whole secret.

use quintet_traits::{Error, Result};

use super::SecretKey;
use crate::rlwe::reply::NO_RING;
use crate::rlwe::secret::Secret;
use crate::rlwe::{Ciphertext, Plaintext, Reply, Total};

fn decrypt_under(secret: &Secret, ciphertext: &Ciphertext) -> Result<Plaintext> {
    let Ciphertext { params, bound, .. } = ciphertext;
    bound.read_phase(params, &secret.phase(ciphertext, bound.primes_of_phase(params)))
}

impl SecretKey {
    pub(crate) fn plaintext_of(&self, ciphertext: &Ciphertext) -> Result<Plaintext> {
        ciphertext.check_origin(&self.scheme.params, self.id)?;
        decrypt_under(&self.main, ciphertext)
    }

    pub(crate) fn phase_bits(&self, ciphertext: &Ciphertext) -> Result<f64> {
        ciphertext.check_origin(&self.scheme.params, self.id)?;
        Ok(self.main.phase(ciphertext, ciphertext.bound.level).magnitude_bits())
    }

    /// Decrypts a [total](crate::Evaluator::total).
    pub fn decrypt_total(&self, total: &Total) -> Result<i64> {
        total.check_origin(&self.scheme.params, self.id)?;
        Ok(total.bound.read_phase(&total.params, &self.main.total_phase(total))?.values()[0])
    }

    /// Decrypts a [short reply](crate::Evaluator::short_reply).
    pub fn decrypt_reply(&self, reply: &Reply) -> Result<Plaintext> {
        reply.0.check_origin(&self.scheme.params, self.id)?;
        let missing = Error::Unsupported { operation: "a short reply", reason: NO_RING };
        decrypt_under(self.reply.as_ref().ok_or(missing)?, &reply.0)
    }
}
