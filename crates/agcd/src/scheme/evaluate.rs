//! Computing on ciphertexts, and rehearsing that on their bounds.

use std::collections::BTreeSet;
use std::fmt;
use std::marker::PhantomData;
use std::sync::{Mutex, PoisonError};

use quintet_traits::{
    BigInt, Error, Evaluate, HomomorphicScheme, Id, Interval, KeyOptions, KeyUse, MoveSlots,
    PlaintextSpace, Recrypt, Rehearse, Result,
};
use rug::Integer;

use super::plaintext::exact_inputs;
use super::{Bound, Ciphertext, Construction, Gates, Operand, Plaintext, Scheme};
use crate::Budget;

/// Computes on ciphertexts. It holds no secret. Long operations use the caller's rayon pool.
pub struct Evaluator<C: Construction, V = Ciphertext<C>> {
    pub(super) scheme: Scheme<C>,
    pub(super) id: Id,
    /// A rehearsal has none, and acts as if it had every key.
    pub(super) material: Option<C::Evaluation>,
    pub(super) budget: Budget,
    keys_used: Mutex<BTreeSet<KeyUse>>,
    operand: PhantomData<fn() -> V>,
}

/// An [`Evaluator`] over bounds, which needs no keys.
pub type Rehearsal<C> = Evaluator<C, Bound<C>>;

impl<C: Construction> Evaluator<C> {
    pub(super) fn with_keys(scheme: &Scheme<C>, id: Id, material: C::Evaluation) -> Self {
        Self { id, material: Some(material), ..Self::new(scheme) }
    }

    /// Sets how many more bytes of expanded elements the evaluator may keep. A loaded one starts with 1 GiB.
    #[must_use]
    pub fn with_memory(self, bytes: u64) -> Self {
        Self { budget: Budget::new(bytes), ..self }
    }
}

impl<C: Construction> Rehearsal<C> {
    /// The keys that the operations so far would need.
    pub fn keys_used(&self) -> KeyOptions {
        self.keys_used.lock().unwrap_or_else(PoisonError::into_inner).iter().cloned().collect()
    }
}

impl<C: Construction> Rehearse for Rehearsal<C> {
    fn input(&self) -> Bound<C> {
        let scheme = &self.scheme;
        scheme.unchecked_bound(
            scheme.settings().public_noise(),
            scheme.slots(),
            exact_inputs(&scheme.space()),
        )
    }

    fn input_like(&self, plaintext: &Plaintext) -> Result<Bound<C>> {
        self.scheme.fresh_bound(plaintext, self.scheme.settings().public_noise())
    }
}

fn ranges(
    a: Option<&Interval>,
    b: Option<&Interval>,
    combine: impl Fn(&Interval, &Interval) -> Interval,
) -> Option<Interval> {
    a.zip(b).map(|(a, b)| combine(a, b))
}

/// The length that two factors must share, since zeros as padding would erase values.
fn product_length(a: usize, b: usize) -> Result<usize> {
    let reason = "its operands differ in length; encode both at one length, pad the shorter by \
                  adding a plaintext of zeros, or scale every value with `mul_constant`";
    (a == b).then_some(a).ok_or(Error::Unsupported { operation: "a product", reason })
}

impl<C: Construction, V: Operand<C>> Evaluator<C, V> {
    pub(super) fn new(scheme: &Scheme<C>) -> Self {
        let (budget, keys_used) = Default::default();
        Self {
            scheme: scheme.clone(),
            id: Id::NONE,
            material: None,
            budget,
            keys_used,
            operand: PhantomData,
        }
    }

    /// The parameters.
    pub fn scheme(&self) -> &Scheme<C> {
        &self.scheme
    }

    /// `if_one` in the slots where `choice` is 1, and `if_zero` where it is 0. It takes one product.
    pub fn select(&self, choice: &V, if_one: &V, if_zero: &V) -> Result<V> {
        self.add(&self.mul(choice, &self.sub(if_one, if_zero)?)?, if_zero)
    }

    /// [`select`](Self::select) with a clear choice, which adds far less noise.
    pub fn select_plain(&self, choice: &Plaintext, if_one: &V, if_zero: &V) -> Result<V> {
        self.add(&self.mul_plain(&self.sub(if_one, if_zero)?, choice)?, if_zero)
    }

    pub(super) fn accept<'a>(&self, value: &'a V) -> Result<&'a Bound<C>> {
        value.check_origin(&self.scheme, self.id).map(|()| value.bound())
    }

    pub(super) fn require(
        &self,
        key_use: KeyUse,
        is_held: impl FnOnce(&C::Evaluation) -> bool,
    ) -> Result<()> {
        match &self.material {
            Some(material) if !is_held(material) => return Err(Error::MissingKey(key_use)),
            Some(_) => {}
            None => {
                _ = self.keys_used.lock().unwrap_or_else(PoisonError::into_inner).insert(key_use)
            }
        }
        Ok(())
    }

    /// The result under a checked bound. A rehearsal skips `compute`.
    fn finish(
        &self,
        bound: Bound<C>,
        compute: impl FnOnce(&C::Evaluation) -> Option<Integer>,
    ) -> V {
        let reduced = |material| Some(C::modulus(material).reduce(compute(material)?));
        V::assemble(&self.scheme, self.id, bound, self.material.as_ref().and_then(reduced))
    }

    fn add_or_sub(&self, a: &V, b: &V, subtract: bool) -> Result<V> {
        let (left, right) = (self.accept(a)?, self.accept(b)?);
        let bound =
            self.sum_bound(left, right.noise, right.count, right.range.as_ref(), subtract)?;
        Ok(self.finish(bound, |_| {
            let (a, b) = a.integer().zip(b.integer())?;
            Some(if subtract { (a - b).into() } else { (a + b).into() })
        }))
    }

    fn add_or_sub_plain(&self, a: &V, b: &Plaintext, subtract: bool) -> Result<V> {
        let (left, settings) = (self.accept(a)?, self.scheme.settings());
        Error::check_parameters(left.parameters, b.parameters)?;
        let bound = self.sum_bound(
            left,
            settings.plain_noise_in(b.range.as_ref()),
            b.values.len(),
            b.range.as_ref(),
            subtract,
        )?;
        Ok(self.finish(bound, |material| {
            let (a, b) = (a.integer()?, settings.embed(material, &b.values, &self.budget));
            Some(if subtract { a - b } else { a + b })
        }))
    }

    fn sum_bound(
        &self,
        a: &Bound<C>,
        noise: C::Noise,
        count: usize,
        range: Option<&Interval>,
        subtract: bool,
    ) -> Result<Bound<C>> {
        let range = ranges(a.range.as_ref(), range, |a, b| if subtract { a - b } else { a + b });
        self.scheme.checked_bound(
            "a sum",
            self.scheme.settings().sum_noise(a.noise, noise),
            a.count.max(count),
            range,
        )
    }
}

impl<C: Construction, V: Operand<C>> Evaluate for Evaluator<C, V> {
    type Value = V;
    type Plaintext = Plaintext;

    fn add(&self, a: &V, b: &V) -> Result<V> {
        self.add_or_sub(a, b, false)
    }

    fn sub(&self, a: &V, b: &V) -> Result<V> {
        self.add_or_sub(a, b, true)
    }

    fn mul(&self, a: &V, b: &V) -> Result<V> {
        self.sum_of_products(&[(a, b)])
    }

    fn add_plain(&self, a: &V, b: &Plaintext) -> Result<V> {
        self.add_or_sub_plain(a, b, false)
    }

    fn sub_plain(&self, a: &V, b: &Plaintext) -> Result<V> {
        self.add_or_sub_plain(a, b, true)
    }

    fn mul_plain(&self, a: &V, b: &Plaintext) -> Result<V> {
        let (from, settings) = (self.accept(a)?, self.scheme.settings());
        Error::check_parameters(from.parameters, b.parameters)?;
        let range = ranges(from.range.as_ref(), b.range.as_ref(), |a, b| a * b);
        let count = product_length(from.count, b.values.len())?;
        let noise = settings.plain_product_noise(from.noise, b.range.as_ref());
        let bound = self.scheme.checked_bound("a product with a plaintext", noise, count, range)?;
        Ok(self.finish(bound, |material| {
            Some(settings.times_plain(material, a.integer()?, &b.values, &self.budget))
        }))
    }

    fn add_constant(&self, a: &V, constant: i64) -> Result<V> {
        let from = self.accept(a)?;
        let values = self.scheme.space().reduce_all(&vec![constant.into(); from.count]);
        let range = from.range.as_ref().map(|_| Interval::point(constant));
        self.add_plain(a, &Plaintext { parameters: from.parameters, values, range })
    }

    fn mul_constant(&self, a: &V, constant: i64) -> Result<V> {
        let from = self.accept(a)?;
        let least =
            |modulus: BigInt| Interval::point((1 - &modulus) / 2).lift(&constant.into(), &modulus);
        let factor = match self.scheme.space() {
            PlaintextSpace::Modular(modulus) => least(modulus).try_into().unwrap_or(constant),
            _ => constant,
        };
        let noise = self.scheme.settings().scaled_noise(from.noise, factor.unsigned_abs());
        let range = from.range.as_ref().map(|range| range.times(constant));
        let bound =
            self.scheme.checked_bound("a product with a constant", noise, from.count, range)?;
        Ok(self.finish(bound, |_| Some((a.integer()? * factor).into())))
    }

    fn sum_of_products(&self, pairs: &[(&V, &V)]) -> Result<V> {
        Error::check_length("the list of products", pairs.len(), usize::MAX)?;
        let bounds = pairs
            .iter()
            .map(|(a, b)| Ok((self.accept(a)?, self.accept(b)?)))
            .collect::<Result<Vec<_>>>()?;
        if C::PRODUCTS_NEED_A_KEY {
            self.require(KeyUse::Multiply, C::can_multiply)?;
        }
        let settings = self.scheme.settings();
        let noise = settings
            .product_noise(&bounds.iter().map(|(a, b)| (a.noise, b.noise)).collect::<Vec<_>>());
        let range = |&(a, b): &(&Bound<C>, &Bound<C>)| {
            ranges(a.range.as_ref(), b.range.as_ref(), |x, y| {
                if std::ptr::eq(a, b) { x.squared() } else { x * y }
            })
        };
        let range = bounds.iter().filter_map(range).reduce(|a, b| &a + &b);
        let longest = |count: usize, (a, b): &(&Bound<C>, &Bound<C>)| {
            product_length(a.count, b.count).map(|length| length.max(count))
        };
        let count = bounds.iter().try_fold(1, longest)?;
        Ok(self.finish(self.scheme.checked_bound("a product", noise, count, range)?, |material| {
            let pairs = pairs
                .iter()
                .map(|(a, b)| a.integer().zip(b.integer()))
                .collect::<Option<Vec<_>>>()?;
            Some(settings.multiply(material, &pairs, &self.budget))
        }))
    }

    fn as_recrypt(&self) -> Option<&dyn Recrypt<V>> {
        self.scheme.settings().squashing().map(|_| self as _)
    }

    fn as_move_slots(&self) -> Option<&dyn MoveSlots<V>> {
        self.scheme.settings().squashing().filter(|(it, _)| it.slots > 1).map(|_| self as _)
    }
}

/// Gates on bits. They are refused where the values are not bits.
impl<C: Gates, V: Operand<C>> Evaluator<C, V> {
    /// `a XOR b`.
    pub fn xor(&self, a: &V, b: &V) -> Result<V> {
        self.on_bits()?.add(a, b)
    }

    /// `a AND b`.
    pub fn and(&self, a: &V, b: &V) -> Result<V> {
        self.on_bits()?.mul(a, b)
    }

    /// `NOT a`.
    pub fn not(&self, a: &V) -> Result<V> {
        self.on_bits()?.add_constant(a, 1)
    }

    fn on_bits(&self) -> Result<&Self> {
        let refusal = Error::Unsupported { operation: "a gate", reason: "the values are not bits" };
        (self.scheme.space() == PlaintextSpace::bits()).then_some(self).ok_or(refusal)
    }
}

impl<C: Construction, V> fmt::Debug for Evaluator<C, V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.material {
            Some(_) => write!(f, "Evaluator({}, {})", self.id, self.scheme),
            None => write!(f, "Rehearsal({})", self.scheme),
        }
    }
}
