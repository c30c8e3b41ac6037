//! The evaluator, and the steps that every operation shares.

use std::collections::BTreeSet;
use std::fmt;
use std::marker::PhantomData;
use std::sync::{Arc, Mutex, PoisonError};

use quintet_traits::{Error, Id, KeyUse, Result};

use super::Operand;
use super::kept::KeptDiagonals;
use crate::keys::{EvaluationKeys, KeyName};
use crate::params::{BvRlwe, Params};
use crate::ring::Poly;
use crate::rlwe::content::Content;
use crate::rlwe::{Bound, Ciphertext, SwitchingKey};

/// Computes on ciphertexts. It holds no secret, and cloning it is cheap.
///
/// The basic operations are in [`Evaluate`](crate::Evaluate), [`MoveSlots`](crate::MoveSlots) and
/// [`Rerandomize`](crate::Rerandomize). All of them align levels, relinearize and drop primes as
/// needed. They run on the calling thread, or under a set with [`Recrypt`](crate::Recrypt) on the
/// caller's rayon pool.
#[derive(Clone)]
pub struct Evaluator<V = Ciphertext> {
    pub(super) scheme: BvRlwe,
    pub(super) keys: Keys,
    pub(super) diagonals: KeptDiagonals,
    pub(super) operand: PhantomData<fn() -> V>,
}

#[derive(Clone)]
pub(super) enum Keys {
    Held(Arc<EvaluationKeys>),
    /// A rehearsal has every key, and notes which it used.
    Noted(Arc<Mutex<BTreeSet<KeyUse>>>),
}

impl Evaluator {
    pub(crate) fn with_keys(keys: EvaluationKeys) -> Self {
        Self {
            scheme: keys.public.scheme.clone(),
            keys: Keys::Held(keys.into()),
            diagonals: KeptDiagonals::default(),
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

    pub(crate) fn id(&self) -> Id {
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

    pub(super) fn has(&self, name: KeyName) -> bool {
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
        bound.check(operation)?;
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

impl<V: Operand> fmt::Debug for Evaluator<V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.keys {
            Keys::Held(_) => write!(f, "Evaluator({}, {})", self.id(), self.scheme),
            Keys::Noted(_) => write!(f, "Rehearsal({})", self.scheme),
        }
    }
}
