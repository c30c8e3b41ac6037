//! Plaintexts, ciphertexts and their bounds.

use std::fmt::{self, Debug};
use std::sync::Arc;

use quintet_traits::{
    BigInt, Bounded, Error, HomomorphicScheme, Id, Interval, PlaintextSpace, Result,
};
use rug::Integer;

use super::{Construction, Scheme};
use crate::{Compressed, NoiseBound};

/// Clear values, with the range that was declared for them.
#[derive(Clone)]
pub struct Plaintext {
    pub(super) parameters: Id,
    pub(super) values: Vec<BigInt>,
    pub(super) range: Option<Interval>,
}

impl Plaintext {
    pub(super) fn checked<C: Construction>(scheme: &Scheme<C>, values: &[BigInt]) -> Result<Self> {
        Error::check_length("the list of values", values.len(), scheme.slots())?;
        let space = scheme.space();
        for (index, value) in values.iter().enumerate() {
            let range =
                space.modulus(index).map_or_else(|| space.inputs(), |it| Interval::new(0, it - 1));
            if !range.contains(value) {
                return Err(Error::ValueOutOfRange { index, range });
            }
        }
        Ok(Self { parameters: scheme.id(), values: values.into(), range: exact_inputs(&space) })
    }

    /// The values, as many as were put in.
    pub fn values(&self) -> &[BigInt] {
        &self.values
    }

    /// Whether each value is odd.
    pub fn bits(&self) -> Vec<bool> {
        self.values.iter().map(|value| value.bit(0)).collect()
    }
}

pub(super) fn exact_inputs(space: &PlaintextSpace) -> Option<Interval> {
    matches!(space, PlaintextSpace::Exact(_)).then(|| space.inputs())
}

/// Leaves out the values, which may be private.
impl Debug for Plaintext {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Plaintext").field("values", &self.values.len()).finish_non_exhaustive()
    }
}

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

/// Encrypted values, with their public [`Bound`].
#[derive(Clone)]
pub struct Ciphertext<C: Construction> {
    pub(super) scheme: Scheme<C>,
    pub(super) key: Id,
    pub(super) bound: Bound<C>,
    pub(super) integer: Integer,
    /// The short form of a fresh secret-key encryption.
    pub(super) compressed: Option<Arc<Compressed>>,
}

impl<C: Construction> Ciphertext<C> {
    /// The public bound, from which a rehearsal can go on.
    pub fn bound(&self) -> &Bound<C> {
        &self.bound
    }

    /// The identity of the keys that it is under.
    pub fn key_id(&self) -> Id {
        self.key
    }
}

impl<C: Construction> Debug for Ciphertext<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Ciphertext")
            .field("key", &self.key)
            .field("values", &self.bound.count)
            .field("budget_bits", &self.budget_bits())
            .finish_non_exhaustive()
    }
}

/// A [`Ciphertext`] or a [`Bound`]. A function that is generic over this can be both run and
/// rehearsed.
#[allow(private_bounds, reason = "no other type may implement it")]
pub trait Operand<C: Construction>: Sealed<C> + Bounded + Clone + Debug + Send + Sync {
    /// The public bound.
    fn bound(&self) -> &Bound<C>;
}

/// Every operation works out its bound once, for both types. Only a ciphertext has an integer.
pub(crate) trait Sealed<C: Construction>: Sized {
    fn integer(&self) -> Option<&Integer>;
    fn check_origin(&self, scheme: &Scheme<C>, key: Id) -> Result<()>;
    fn assemble(scheme: &Scheme<C>, key: Id, bound: Bound<C>, integer: Option<Integer>) -> Self;
}

impl<C: Construction> Operand<C> for Ciphertext<C> {
    fn bound(&self) -> &Bound<C> {
        &self.bound
    }
}

impl<C: Construction> Sealed<C> for Ciphertext<C> {
    fn integer(&self) -> Option<&Integer> {
        Some(&self.integer)
    }

    fn check_origin(&self, scheme: &Scheme<C>, key: Id) -> Result<()> {
        self.bound.check_origin(scheme, key).and(Error::check_key(key, self.key))
    }

    fn assemble(scheme: &Scheme<C>, key: Id, bound: Bound<C>, integer: Option<Integer>) -> Self {
        let integer = integer.expect("an evaluator of ciphertexts holds keys");
        Self { scheme: scheme.clone(), key, bound, integer, compressed: None }
    }
}

impl<C: Construction> Operand<C> for Bound<C> {
    fn bound(&self) -> &Bound<C> {
        self
    }
}

impl<C: Construction> Sealed<C> for Bound<C> {
    fn integer(&self) -> Option<&Integer> {
        None
    }

    fn check_origin(&self, scheme: &Scheme<C>, _: Id) -> Result<()> {
        Error::check_parameters(scheme.id(), self.parameters)
    }

    fn assemble(_: &Scheme<C>, _: Id, bound: Bound<C>, _: Option<Integer>) -> Self {
        bound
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
