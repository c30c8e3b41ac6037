//! Decryption.

use quintet_traits::{Decrypt, Result};
use zeroize::Zeroizing;

use crate::content::Encoding;
use crate::keys::Secret;
use crate::ring::{Balanced, Poly, Row, modular};
use crate::{BvRlwe, Ciphertext, Plaintext, SecretKey};

impl Secret {
    /// The sum of `c_i s^i`, centred modulo the first `level` primes. It would give the key away.
    fn phase(&self, ciphertext: &Ciphertext, level: usize) -> Zeroizing<Balanced> {
        let rows = ciphertext.params.fields()[..level].iter().enumerate().map(|(index, field)| {
            let horner = |high: &Row, low: &Poly| {
                let mut sum = field.scratch();
                field.update(&mut sum, 0, &[(&low[index], 1)], &[(high, &self.rows[index])]);
                sum
            };
            let (lower, top) = ciphertext.parts.split_at(ciphertext.parts.len() - 2);
            let top = horner(&top[1][index], &top[0]);
            (field, lower.iter().rfold(top, |high, low| horner(&Zeroizing::new(high), low)), 1)
        });
        Zeroizing::new(Balanced::from_rows(rows))
    }

    pub(crate) fn decrypt(&self, ciphertext: &Ciphertext) -> Result<Plaintext> {
        let Ciphertext { params, bound, .. } = ciphertext;
        let (t, content) = (params.t(), &bound.content);
        // The phase is as small as the bound says, so the first few primes determine it.
        let is_enough = |&level: &usize| bound.noise.coefficient <= params.limit_at(level);
        let phase = self.phase(ciphertext, (1..bound.level).find(is_enough).unwrap_or(bound.level));
        let weight = modular::inverse(bound.factor, t);
        let coefficient = |index| modular::mul(phase.residue(index, t), weight, t) as i64;
        let mut values = match content.encoding {
            Encoding::Slots => params.slots().decode(&phase, weight, content.count),
            _ => (0..content.count).map(coefficient).collect(),
        };
        content.lift(&mut values, t)?;
        Ok(Plaintext::new(params, content.clone(), values))
    }

    pub(crate) fn measure(&self, ciphertext: &Ciphertext) -> f64 {
        self.phase(ciphertext, ciphertext.bound.level).magnitude_bits()
    }
}

impl Decrypt<BvRlwe> for SecretKey {
    fn decrypt(&self, ciphertext: &Ciphertext) -> Result<Plaintext> {
        ciphertext.check_origin(&self.scheme.params, self.id)?;
        self.main.decrypt(ciphertext)
    }

    fn measure_noise_bits(&self, ciphertext: &Ciphertext) -> Result<f64> {
        ciphertext.check_origin(&self.scheme.params, self.id)?;
        Ok(self.main.measure(ciphertext))
    }
}
