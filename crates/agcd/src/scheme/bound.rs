//! The public facts about a ciphertext.

use quintet_traits::{Bounded, Error, HomomorphicScheme, Id, Interval, Result};

use super::{Ciphertext, Construction, Operand, Plaintext, Scheme};
use crate::NoiseBound;

/// Everything about a ciphertext but its integer: what a rehearsal computes on.
#[derive(Clone, Debug)]
pub struct Bound<C: Construction> {
    pub(super) parameters: Id,
    pub(super) noise: C::Noise,
    pub(super) limit_bits: f64,
    /// The slots past these hold zero.
    pub(super) count: usize,
    pub(super) range: Option<Interval>,
}

impl<C: Construction> PartialEq for Bound<C> {
    fn eq(&self, other: &Self) -> bool {
        (self.parameters, self.noise, self.count, &self.range)
            == (other.parameters, other.noise, other.count, &other.range)
    }
}

impl<C: Construction> Scheme<C> {
    pub(super) fn unchecked_bound(
        &self,
        noise: C::Noise,
        count: usize,
        range: Option<Interval>,
    ) -> Bound<C> {
        Bound {
            parameters: self.id(),
            noise,
            limit_bits: self.settings().limit_bits(),
            count,
            range,
        }
    }

    /// A bound, unless decryption or recrypt could be wrong under it.
    pub(super) fn checked_bound(
        &self,
        operation: &'static str,
        noise: C::Noise,
        count: usize,
        range: Option<Interval>,
    ) -> Result<Bound<C>> {
        if let Some(range) = &range {
            let capacity = self.settings().capacity();
            if range.count() > capacity {
                let advice = "plan for it with `terms` or `results`";
                return Err(Error::RangeExceeded {
                    operation,
                    range: range.clone().into(),
                    capacity,
                    advice,
                });
            }
        }
        let bound = self.unchecked_bound(noise, count, range);
        if noise.bits() <= bound.limit_bits {
            return Ok(bound);
        }
        let advice = match self.settings().squashing() {
            Some(_) => "recrypt the operands first",
            None => "plan for it with a greater `depth`",
        };
        Err(Error::NoiseExceeded {
            operation,
            needed_bits: noise.bits(),
            limit_bits: bound.limit_bits,
            advice,
        })
    }

    /// The bound of an encryption of `plaintext` that has this noise.
    pub(super) fn fresh_bound(&self, plaintext: &Plaintext, noise: C::Noise) -> Result<Bound<C>> {
        Error::check_parameters(self.id(), plaintext.parameters)?;
        self.checked_bound("encryption", noise, plaintext.values.len(), plaintext.range.clone())
    }
}

macro_rules! bounded {
    ($($type:ident),*) => {$(
        impl<C: Construction> Bounded for $type<C> {
            fn noise_bits(&self) -> f64 {
                self.bound().noise.bits()
            }

            fn budget_bits(&self) -> f64 {
                (self.bound().limit_bits - self.noise_bits()).max(0.0)
            }

            fn range(&self) -> Option<&Interval> {
                self.bound().range.as_ref()
            }

            fn value_count(&self) -> usize {
                self.bound().count
            }
        }
    )*};
}

bounded!(Bound, Ciphertext);
