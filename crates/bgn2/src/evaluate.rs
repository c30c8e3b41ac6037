//! The evaluator, and the rehearsal that predicts it.

use std::fmt;
use std::sync::Arc;

use quintet_traits::rand_core::CryptoRng;
use quintet_traits::{Error, Evaluate, Id, Interval, Key, Rehearse, Rerandomize, Result};

use crate::cipher::Cipher;
use crate::params::Settings;
use crate::value::{Clear, Group, Part, Payload, Value};
use crate::{Bgn2, Bound, Ciphertext, Curve, Plaintext, PublicKey};

/// Computes on ciphertexts. It holds only the public key, which re-randomising needs.
///
/// Any two levels add. Two levels multiply if their sum is at most 4, or 2 for exact integers.
/// [`sum_of_products`](Evaluate::sum_of_products) shares the pairings' work between its terms, and
/// spreads them over rayon's threads.
#[derive(Clone)]
pub struct Evaluator<C: Curve> {
    pub(crate) public: PublicKey<C>,
}

/// Computes on bounds alone.
#[derive(Clone, Debug)]
pub struct Rehearsal {
    pub(crate) settings: Arc<Settings>,
}

impl<C: Curve> Evaluator<C> {
    /// Adds an encryption of zero to every part, at any level, and draws a new mask. Without the secret
    /// key, only its public bound then links the result to its operands.
    ///
    /// For exact integers this is [`rerandomize`](Rerandomize::rerandomize), and hides the
    /// computation from the key holder too. Under a modulus it does not: the key holder sees the
    /// mask and the unreduced exponent and, at levels 3 and 4, both masked factors of every product.
    pub fn refresh<R: CryptoRng + ?Sized>(
        &self,
        value: &Ciphertext<C>,
        rng: &mut R,
    ) -> Result<Ciphertext<C>> {
        let value = self.settings().remask(self.open(value)?, rng);
        let blind = |it: &Cipher<C>| it.add(&self.public.encrypt_exponent(it.group(), 0, rng));
        self.seal("refreshing", value.map(blind))
    }

    fn settings(&self) -> &Settings {
        &self.public.scheme().settings
    }

    fn open<'a>(&self, ciphertext: &'a Ciphertext<C>) -> Result<&'a Value<Cipher<C>>> {
        self.public.open(ciphertext)
    }

    fn seal(&self, operation: &'static str, value: Value<Cipher<C>>) -> Result<Ciphertext<C>> {
        self.settings().check(operation, &value).map(|()| self.public.wrap(value))
    }
}

impl Rehearsal {
    /// The bound of what [`PublicKey::encrypt_in`] gives.
    pub fn input_in(&self, group: Group) -> Bound {
        let head = Part { range: self.settings.inputs.clone(), payload: group };
        Bound { settings: self.settings.clone(), value: Value::simple(0, head) }
    }

    pub(crate) fn input_within(&self, range: Interval) -> Result<Bound> {
        self.seal("encryption", Value::simple(0, Part { range, payload: Group::Both }))
    }

    /// [`Evaluator::refresh`], whose new mask widens a bound at levels 1 and 2 by the modulus.
    pub fn refresh<R: CryptoRng + ?Sized>(&self, value: &Bound, rng: &mut R) -> Result<Bound> {
        self.seal("refreshing", self.settings.remask(self.open(value)?, rng))
    }

    fn settings(&self) -> &Settings {
        &self.settings
    }

    fn open<'a>(&self, bound: &'a Bound) -> Result<&'a Value<Group>> {
        Error::check_parameters(self.settings.id, bound.settings.id).map(|()| &bound.value)
    }

    fn seal(&self, operation: &'static str, value: Value<Group>) -> Result<Bound> {
        self.settings.check(operation, &value)?;
        Ok(Bound { settings: self.settings.clone(), value: Value { mask: 0, ..value } })
    }
}

impl Rehearse for Rehearsal {
    fn input(&self) -> Bound {
        self.input_in(Group::Both)
    }

    fn input_like(&self, plaintext: &Plaintext) -> Result<Bound> {
        self.input_within(plaintext.under(&self.settings)?.range.clone())
    }
}

macro_rules! operations {
    ([$($generics:tt)*] $type:ty, $value:ty) => {
        impl<$($generics)*> Evaluate for $type {
            type Value = $value;
            type Plaintext = Plaintext;

            fn add(&self, a: &$value, b: &$value) -> Result<$value> {
                self.sum([a, b])
            }

            fn sub(&self, a: &$value, b: &$value) -> Result<$value> {
                let (rules, a) = (self.settings(), self.open(a)?);
                let negative = rules.scale(self.open(b)?, &rules.constant(-1));
                self.seal("a sum", rules.add(a.clone(), negative))
            }

            fn mul(&self, a: &$value, b: &$value) -> Result<$value> {
                self.sum_of_products(&[(a, b)])
            }

            fn add_plain(&self, a: &$value, b: &Plaintext) -> Result<$value> {
                let rules = self.settings();
                self.seal("a sum with a plaintext", rules.shift(self.open(a)?, b.under(rules)?))
            }

            fn sub_plain(&self, a: &$value, b: &Plaintext) -> Result<$value> {
                let (rules, a) = (self.settings(), self.open(a)?);
                let b = b.under(rules)?;
                let negative = Clear { value: -b.value, range: -&b.range };
                self.seal("a sum with a plaintext", rules.shift(a, &negative))
            }

            fn mul_plain(&self, a: &$value, b: &Plaintext) -> Result<$value> {
                let rules = self.settings();
                self.seal("a product with a plaintext", rules.scale(self.open(a)?, b.under(rules)?))
            }

            fn add_constant(&self, a: &$value, constant: i64) -> Result<$value> {
                let rules = self.settings();
                self.seal("a sum with a constant", rules.shift(self.open(a)?, &rules.constant(constant)))
            }

            fn mul_constant(&self, a: &$value, constant: i64) -> Result<$value> {
                let rules = self.settings();
                self.seal("a product with a constant", rules.scale(self.open(a)?, &rules.constant(constant)))
            }

            fn sum<'a>(&self, values: impl IntoIterator<Item = &'a $value>) -> Result<$value>
            where
                Self::Value: 'a,
            {
                let values = values.into_iter().map(|it| self.open(it));
                let values = values.collect::<Result<Vec<_>>>()?;
                Error::check_length("the list of terms", values.len(), usize::MAX)?;
                let add = |sum, term: &&Value<_>| self.settings().add(sum, (*term).clone());
                self.seal("a sum", values[1..].iter().fold(values[0].clone(), add))
            }

            fn sum_of_products(&self, pairs: &[(&$value, &$value)]) -> Result<$value> {
                let factors = pairs.iter().map(|(a, b)| Ok((self.open(a)?, self.open(b)?)));
                let factors = factors.collect::<Result<Vec<_>>>()?;
                self.seal("a product", self.settings().dot("a product", &factors)?)
            }

            fn as_rerandomize(&self) -> Option<&dyn Rerandomize<$value>> {
                self.settings().modulus.is_none().then_some(self)
            }
        }

        /// For exact integers only: under a modulus, see `refresh`.
        impl<$($generics)*> Rerandomize<$value> for $type {
            fn rerandomize(&self, value: &$value, rng: &mut dyn CryptoRng) -> Result<$value> {
                self.settings().require_exact("re-randomising")?;
                self.refresh(value, rng)
            }
        }
    };
}

operations!([C: Curve] Evaluator<C>, Ciphertext<C>);
operations!([] Rehearsal, Bound);

impl<C: Curve> Key<Bgn2<C>> for Evaluator<C> {
    fn scheme(&self) -> &Bgn2<C> {
        self.public.scheme()
    }

    fn key_id(&self) -> Id {
        self.public.key_id()
    }
}

impl<C: Curve> fmt::Debug for Evaluator<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Evaluator({}, {})", self.key_id(), self.scheme())
    }
}
