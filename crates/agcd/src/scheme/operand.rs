//! What an evaluator computes on: ciphertexts, or their bounds alone.

use std::fmt::Debug;

use quintet_traits::{Bounded, Error, HomomorphicScheme, Id, Result};
use rug::Integer;

use super::{Bound, Ciphertext, Construction, Scheme};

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
