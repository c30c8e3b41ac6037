//! Computing on ciphertexts, and rehearsing that on their bounds.

mod diagonals;
mod levels;
mod linear;
mod multiply;
mod operand;
mod packing;
mod plain;
mod polynomial;
mod rehearsal;
mod rerandomize;
mod rotate;

use std::collections::BTreeSet;
use std::fmt;
use std::marker::PhantomData;
use std::sync::{Arc, Mutex, PoisonError};

use quintet_traits::{Error, Evaluate, Id, Key, KeyUse, MoveSlots, Rerandomize, Result};

pub(crate) use diagonals::Diagonals;
pub use operand::Operand;
pub use rehearsal::Rehearsal;

use crate::content::Content;
use crate::keys::{EvaluationKeys, KeyName};
use crate::params::Params;
use crate::ring::Poly;
use crate::switching::SwitchingKey;
use crate::{Bound, BvRlwe, Ciphertext, Plaintext};

/// Computes on ciphertexts. It holds no secret, and cloning it is cheap.
///
/// The basic operations are in [`Evaluate`], [`MoveSlots`] and [`Rerandomize`]. All of them align
/// levels, relinearize and drop primes as needed, and run on the calling thread.
#[derive(Clone)]
pub struct Evaluator<V = Ciphertext> {
    scheme: BvRlwe,
    keys: Keys,
    operand: PhantomData<fn() -> V>,
}

#[derive(Clone)]
enum Keys {
    Held(Arc<EvaluationKeys>),
    /// A rehearsal has every key, and notes which it used.
    Noted(Arc<Mutex<BTreeSet<KeyUse>>>),
}

impl Evaluator {
    pub(crate) fn with_keys(keys: EvaluationKeys) -> Self {
        Self {
            scheme: keys.public.scheme.clone(),
            keys: Keys::Held(keys.into()),
            operand: PhantomData,
        }
    }
}

impl<V: Operand> Evaluator<V> {
    /// The parameters.
    pub fn scheme(&self) -> &BvRlwe {
        &self.scheme
    }

    pub(crate) fn params(&self) -> &Arc<Params> {
        &self.scheme.params
    }

    fn id(&self) -> Id {
        match &self.keys {
            Keys::Held(keys) => keys.public.id,
            Keys::Noted(_) => Id::NONE,
        }
    }

    /// The keys, for the polynomial work that a rehearsal never runs.
    pub(crate) fn held(&self) -> &EvaluationKeys {
        match &self.keys {
            Keys::Held(keys) => keys,
            Keys::Noted(_) => unreachable!("a rehearsal has no polynomials"),
        }
    }

    /// A key that was [required](Self::require) before.
    pub(crate) fn key(&self, name: KeyName) -> &SwitchingKey {
        &self.held().switching[&name]
    }

    fn has(&self, name: KeyName) -> bool {
        !V::IS_REAL || self.held().switching.contains_key(&name)
    }

    pub(crate) fn require(
        &self,
        names: impl IntoIterator<Item = KeyName>,
        key_use: KeyUse,
    ) -> Result<()> {
        if !names.into_iter().all(|name| self.has(name)) {
            return Err(Error::MissingKey(key_use));
        }
        if let Keys::Noted(uses) = &self.keys {
            uses.lock().unwrap_or_else(PoisonError::into_inner).insert(key_use);
        }
        Ok(())
    }

    /// Refuses an operand of other parameters or keys.
    pub(crate) fn accept<'a>(&self, value: &'a V) -> Result<&'a Bound> {
        value.check(self.params(), self.id())?;
        Ok(value.bound())
    }

    /// The result of an operation, if its bound holds.
    pub(crate) fn finish(
        &self,
        operation: &'static str,
        bound: Bound,
        parts: impl FnOnce() -> Vec<Poly>,
    ) -> Result<V> {
        bound.check(self.params(), operation)?;
        Ok(V::assemble(self.params(), self.id(), bound, parts))
    }

    /// Changes what is declared of the values, where the caller knows better than the steps did.
    pub(crate) fn relabel(&self, mut value: V, change: impl FnOnce(&mut Content)) -> V {
        change(value.content_mut());
        value
    }

    /// Stops tracking the range, for steps that may wrap on the way to a result that does not.
    pub(crate) fn wrapping(&self, value: V) -> V {
        self.relabel(value, |content| content.range = None)
    }
}

impl<V: Operand> Evaluate for Evaluator<V> {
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
        self.times_plain(a, b)
    }

    fn add_constant(&self, a: &V, constant: i64) -> Result<V> {
        self.plus_constant(a, constant)
    }

    fn mul_constant(&self, a: &V, constant: i64) -> Result<V> {
        self.times_constant(a, constant)
    }

    fn sum_of_products(&self, pairs: &[(&V, &V)]) -> Result<V> {
        self.relinearized_sum(pairs)
    }

    fn as_move_slots(&self) -> Option<&dyn MoveSlots<V>> {
        self.params().has_slots().then_some(self)
    }

    fn as_rerandomize(&self) -> Option<&dyn Rerandomize<V>> {
        Some(self)
    }
}

impl Key<BvRlwe> for Evaluator {
    fn scheme(&self) -> &BvRlwe {
        &self.scheme
    }

    fn key_id(&self) -> Id {
        self.id()
    }
}

impl<V: Operand> fmt::Debug for Evaluator<V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.keys {
            Keys::Held(_) => write!(f, "Evaluator({}, {})", self.id(), self.scheme),
            Keys::Noted(_) => write!(f, "Rehearsal({})", self.scheme),
        }
    }
}
