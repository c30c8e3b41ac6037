//! What an evaluator computes on: ciphertexts, or their bounds alone.

use std::fmt::Debug;
use std::sync::Arc;

use quintet_traits::{Bounded, Error, Id, Result};

use crate::params::Params;
use crate::ring::Poly;
use crate::rlwe::content::Content;
use crate::rlwe::{Bound, Ciphertext};

/// A [`Ciphertext`] or a [`Bound`]. A function that is generic over this can be both run and
/// rehearsed.
#[allow(private_bounds, reason = "no other type may implement it")]
pub trait Operand: Sealed + Bounded + Clone + Debug + Send + Sync {
    /// The public bound.
    fn bound(&self) -> &Bound;
}

/// Every operation works out its bound once, for both types, and hands over the polynomial work as
/// a closure that only a ciphertext runs. So a rehearsal cannot drift from the real thing.
pub(crate) trait Sealed: Sized {
    const IS_REAL: bool;

    fn polys(&self) -> &[Poly];
    fn content_mut(&mut self) -> &mut Content;
    fn check(&self, params: &Params, key: Id) -> Result<()>;
    fn assemble(
        params: &Arc<Params>,
        key: Id,
        bound: Bound,
        parts: impl FnOnce() -> Vec<Poly>,
    ) -> Self;
    fn edit(&mut self, bound: Bound, change: impl FnOnce(&mut Vec<Poly>));
}

impl Operand for Ciphertext {
    fn bound(&self) -> &Bound {
        &self.bound
    }
}

impl Sealed for Ciphertext {
    const IS_REAL: bool = true;

    fn polys(&self) -> &[Poly] {
        &self.parts
    }

    fn content_mut(&mut self) -> &mut Content {
        &mut self.bound.content
    }

    fn check(&self, params: &Params, key: Id) -> Result<()> {
        self.check_origin(params, key)
    }

    fn assemble(
        params: &Arc<Params>,
        key: Id,
        bound: Bound,
        parts: impl FnOnce() -> Vec<Poly>,
    ) -> Self {
        Self { params: params.clone(), key, bound, parts: parts(), seed: None }
    }

    fn edit(&mut self, bound: Bound, change: impl FnOnce(&mut Vec<Poly>)) {
        (self.bound, self.seed) = (bound, None);
        change(&mut self.parts);
    }
}

impl Operand for Bound {
    fn bound(&self) -> &Bound {
        self
    }
}

impl Sealed for Bound {
    const IS_REAL: bool = false;

    fn polys(&self) -> &[Poly] {
        &[]
    }

    fn content_mut(&mut self) -> &mut Content {
        &mut self.content
    }

    fn check(&self, params: &Params, _: Id) -> Result<()> {
        Error::check_parameters(params.id, self.parameters)
    }

    fn assemble(_: &Arc<Params>, _: Id, bound: Bound, _: impl FnOnce() -> Vec<Poly>) -> Self {
        bound
    }

    fn edit(&mut self, bound: Bound, _: impl FnOnce(&mut Vec<Poly>)) {
        *self = bound;
    }
}
