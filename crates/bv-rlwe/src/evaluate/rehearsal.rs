//! What only a rehearsal does.

use std::marker::PhantomData;
use std::sync::PoisonError;

use quintet_traits::{KeyOptions, Rehearse, Result};

use super::evaluator::{Evaluator, Keys};
use crate::params::BvRlwe;
use crate::rlwe::content::{Content, Encoding};
use crate::rlwe::{Bound, Plaintext};

/// An [`Evaluator`] over bounds, which needs no keys and takes microseconds for an operation.
pub type Rehearsal = Evaluator<Bound>;

impl Rehearsal {
    pub(crate) fn new(scheme: &BvRlwe) -> Self {
        let (keys, diagonals) = (Keys::Noted(Default::default()), Default::default());
        Self { scheme: scheme.clone(), keys, diagonals, operand: PhantomData }
    }

    /// The keys that the operations so far would need.
    pub fn keys_used(&self) -> KeyOptions {
        let Keys::Noted(uses) = &self.keys else { unreachable!("a rehearsal holds no keys") };
        uses.lock().unwrap_or_else(PoisonError::into_inner).iter().cloned().collect()
    }

    /// The bound of a sum of `count` ciphertexts that each have the bound `term`.
    pub fn sum_of_copies(&self, term: &Bound, count: u64) -> Result<Bound> {
        let mut bound = self.accept(term)?.with_noise(term.noise.scaled(count));
        bound.content.range = term.content.range.as_ref().map(|range| range.times(count));
        if let Encoding::Binary(integer) = &mut bound.content.encoding {
            *integer = integer.times(count);
        }
        self.finish("a sum", bound, Vec::new)
    }

    pub(crate) fn input_fits(&self) -> Result<()> {
        self.input().check("encryption")
    }
}

impl Rehearse for Rehearsal {
    fn input(&self) -> Bound {
        self.params().fresh_bound(Content::inputs(self.params(), self.scheme.slot_count()))
    }

    fn input_like(&self, plaintext: &Plaintext) -> Result<Bound> {
        plaintext.check_origin(self.params())?;
        self.finish("encryption", self.params().fresh_bound(plaintext.content().clone()), Vec::new)
    }
}
