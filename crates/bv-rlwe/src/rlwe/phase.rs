//! The two steps of decryption: finding a phase, which takes the secret, and reading it, which
//! does not.

use std::sync::Arc;

use quintet_traits::Result;
use zeroize::Zeroizing;

use super::content::Encoding;
use super::reply::Gathering;
use super::secret::Secret;
use super::total::leading_coefficients;
use super::{Bound, Ciphertext, Plaintext, Reply, Total};
use crate::params::Params;
use crate::ring::{Balanced, Poly, Row, UNIT, modular};

impl Secret {
    /// The sum of `c_i s^i`, centred modulo the first `level` primes. It would give the key away.
    pub(crate) fn phase(&self, ciphertext: &Ciphertext, level: usize) -> Zeroizing<Balanced> {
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

    /// The kept coefficients of the phase, centred, and then zeros. They are equations in the secret.
    pub(crate) fn total_phase(&self, total: &Total) -> Zeroizing<Balanced> {
        let fields = total.params.fields()[..total.bound.level].iter();
        let rows = fields.enumerate().map(|(index, field)| {
            let product = Zeroizing::new(field.dot(&[(&total.mask[index], &self.rows[index])]));
            let (body, prime) = (total.body_under(index), field.prime());
            let product = leading_coefficients(field, &product, body.len());
            let word = |at: usize, own: u64| modular::mul((own + product[at]) % prime, UNIT, prime);
            (field, field.row_from(|at| body.get(at).map_or(0, |&own| word(at, own))), 1)
        });
        Zeroizing::new(Balanced::from_residues(rows))
    }
}

impl Bound {
    /// The phase is as small as the bound says, so this many primes determine it.
    pub(crate) fn primes_of_phase(&self, params: &Params) -> usize {
        let is_enough = |&level: &usize| self.noise.coefficient <= params.limit_at(level);
        (1..self.level).find(is_enough).unwrap_or(self.level)
    }

    /// The values in a centred phase that keeps to this bound, whoever worked it out.
    pub(crate) fn read_phase(&self, params: &Arc<Params>, phase: &Balanced) -> Result<Plaintext> {
        let Self { t, content, .. } = self;
        let weight = modular::inverse(self.factor, *t);
        let coefficient = |index| modular::mul(phase.residue(index, *t), weight, *t) as i64;
        let mut values = match content.encoding {
            Encoding::Slots => {
                self.check_modulus(params.t(), "decoding slots")?;
                params.slots().decode(phase, weight, content.count)
            }
            _ => (0..content.count).map(coefficient).collect(),
        };
        content.lift(&mut values, *t)?;
        Ok(Plaintext::new(params, content.clone(), values))
    }
}

impl Reply {
    /// [`Bound::read_phase`], with gathered coefficients put back in order.
    pub(crate) fn read_phase(&self, phase: &Balanced) -> Result<Plaintext> {
        let Ciphertext { params, bound, .. } = &self.0;
        let Some(gathering) = Gathering::of(params, &bound.content) else {
            return bound.read_phase(params, phase);
        };
        let coefficient = |index| match index < bound.content.count {
            true => modular::centre(phase.residue(gathering.place(index), bound.t), bound.t),
            false => 0,
        };
        let ordered = Balanced::from_fn(params.degree(), bound.t / 2, coefficient);
        bound.read_phase(params, &Zeroizing::new(ordered))
    }
}
