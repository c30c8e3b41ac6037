//! Decryption by one who holds the whole secret.

use quintet_traits::{Error, Result};

use super::SecretKey;
use crate::rlwe::reply::NO_RING;
use crate::rlwe::{Ciphertext, Plaintext, Reply, Total};

impl SecretKey {
    pub(crate) fn plaintext_of(&self, ciphertext: &Ciphertext) -> Result<Plaintext> {
        ciphertext.check_origin(&self.scheme.params, self.id)?;
        let Ciphertext { params, bound, .. } = ciphertext;
        bound.read_phase(params, &self.main.phase(ciphertext, bound.primes_of_phase(params)))
    }

    pub(crate) fn phase_bits(&self, ciphertext: &Ciphertext) -> Result<f64> {
        ciphertext.check_origin(&self.scheme.params, self.id)?;
        Ok(self.main.phase(ciphertext, ciphertext.bound.level).magnitude_bits())
    }

    /// Decrypts a [total](crate::Evaluator::total).
    pub fn decrypt_total(&self, total: &Total) -> Result<i64> {
        total.check_single()?;
        Ok(self.decrypt_packed_total(total)?[0])
    }

    /// Decrypts each of [several totals](crate::Evaluator::packed_total), or a single one.
    pub fn decrypt_packed_total(&self, total: &Total) -> Result<Vec<i64>> {
        total.check_origin(&self.scheme.params, self.id)?;
        total.read_phase(&self.main.total_phase(total))
    }

    /// Decrypts a [short reply](crate::Evaluator::short_reply).
    pub fn decrypt_reply(&self, reply: &Reply) -> Result<Plaintext> {
        reply.0.check_origin(&self.scheme.params, self.id)?;
        let missing = Error::Unsupported { operation: "a short reply", reason: NO_RING };
        let primes = reply.0.bound.primes_of_phase(&reply.0.params);
        reply.read_phase(&self.reply.as_ref().ok_or(missing)?.phase(&reply.0, primes))
    }
}
