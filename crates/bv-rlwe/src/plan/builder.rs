//! Parameter sets planned from a computation.

use std::mem::discriminant;

use quintet_traits::{Error, Interval, KeyUse, PlaintextSpace, Requirements, Result};

use super::{search, workload};
use crate::evaluate::Rehearsal;
use crate::params::BvRlwe;
use crate::params::committee::Committee;
use crate::params::settings::require;

/// Describes a computation, and finds the cheapest secure parameters for it.
///
/// Start with [`inputs`](Self::inputs) or [`modulus`](Self::modulus). Then either outline the
/// computation and [`build`](Self::build), or hand the computation itself to
/// [`build_for`](Self::build_for).
#[derive(Clone, Debug)]
#[must_use]
pub struct Builder {
    requirements: Requirements,
    has_space: bool,
    /// Whether both `inputs` and `modulus` were given.
    has_both_spaces: bool,
    has_slot_count: bool,
    committee: Option<Committee>,
}

impl BvRlwe {
    /// Starts planning a parameter set, at 128 bits of security.
    pub fn builder() -> Builder {
        Builder::default()
    }
}

impl Default for Builder {
    fn default() -> Self {
        Self {
            requirements: Requirements::new(PlaintextSpace::bits()),
            has_space: false,
            has_both_spaces: false,
            has_slot_count: false,
            committee: None,
        }
    }
}

impl Builder {
    fn map(self, change: impl FnOnce(Requirements) -> Requirements) -> Self {
        Self { requirements: change(self.requirements), ..self }
    }

    fn space(mut self, space: PlaintextSpace) -> Self {
        self.has_both_spaces |=
            self.has_space && discriminant(&self.requirements.space) != discriminant(&space);
        self.requirements.space = space;
        Self { has_space: true, ..self }
    }

    /// Computes on exact integers, with inputs from `range`. Such a set always has slots.
    pub fn inputs(self, range: impl Into<Interval>) -> Self {
        self.space(PlaintextSpace::exact(range))
    }

    /// Computes on residues, which wrap. There are slots if `modulus` is made of
    /// [`slot_primes`](crate::slot_primes).
    pub fn modulus(self, modulus: u64) -> Self {
        self.space(PlaintextSpace::modular(modulus))
    }

    /// How many values one ciphertext must hold at least.
    ///
    /// Without this, a ring too large for the modulus's slots is refused. `slots(1)` allows it.
    pub fn slots(self, slots: usize) -> Self {
        Self { has_slot_count: true, ..self.map(|it| it.with_slots(slots)) }
    }

    /// The longest chain of products. The default is none.
    pub fn depth(self, depth: u32) -> Self {
        self.map(|it| it.with_depth(depth))
    }

    /// How many results are added up at the end. There is always room for two.
    pub fn terms(self, terms: u64) -> Self {
        self.map(|it| it.with_terms(terms))
    }

    /// A range that holds every exact value on the way, in place of what the depth and terms imply.
    pub fn results(self, range: impl Into<Interval>) -> Self {
        self.map(|it| it.with_results(range))
    }

    /// Adds a key, and room to use it once on the inputs and once on the result. For
    /// [`KeyUse::MoveSlots`], that use is any rotation. With [`KeyUse::Recrypt`], the
    /// [`depth`](Self::depth) is that between two recrypts.
    pub fn key(self, key_use: KeyUse) -> Self {
        self.map(|it| it.with_key(key_use))
    }

    /// Leaves room to re-randomise the result.
    pub fn rerandomize(self) -> Self {
        self.map(Requirements::with_rerandomize)
    }

    /// Shares the key among [several holders](crate::committee), and leaves room for their floods on
    /// one ciphertext. With [`build_for`](Self::build_for), rehearse the release too.
    pub fn committee(self, committee: Committee) -> Self {
        Self { committee: Some(committee), ..self }
    }

    /// The least rating, which is rounded up to 128, 192 or 256 bits.
    pub fn security(self, bits: u32) -> Self {
        self.map(|it| it.with_security(bits))
    }

    /// The most bytes that the three keys may take when stored.
    pub fn memory(self, bytes: u64) -> Self {
        self.map(|it| it.with_memory(bytes))
    }

    /// The cheapest set for the outlined computation.
    pub fn build(self) -> Result<BvRlwe> {
        self.build_for(|_| Ok(()))
    }

    /// The same as [`build`](Self::build), since no weak set is planned. [`BvRlwe::custom`] makes those.
    pub fn build_insecure(self) -> Result<BvRlwe> {
        self.build()
    }

    /// The cheapest set on which `computation` succeeds, as well as whatever was outlined.
    ///
    /// The computation is rehearsed on bounds, a few hundred times. The plaintext modulus grows to
    /// hold its exact values, and `generate_keys` will make just the keys that it used.
    ///
    /// Rehearse what you will run. A bound times itself is a square, whose range is narrower, so
    /// take one bound for each input. [`input`](crate::Rehearse::input) fills every slot; for a
    /// shorter vector take [`input_like`](crate::Rehearse::input_like).
    ///
    /// ```
    /// use bv_rlwe::prelude::*;
    /// use bv_rlwe::{BvRlwe, KeyUse};
    ///
    /// let scheme = BvRlwe::builder().inputs(0..=100).build_for(|rehearsal| {
    ///     let x = rehearsal.input_like(&rehearsal.scheme().encode(&[0; 4])?)?;
    ///     rehearsal.dot(&x, &x).map(drop)
    /// })?;
    /// let keys: Vec<_> = scheme.key_options().uses().cloned().collect();
    /// assert_eq!(keys, [KeyUse::Multiply, KeyUse::Rotate(1), KeyUse::Rotate(2)]);
    /// # Ok::<(), bv_rlwe::Error>(())
    /// ```
    pub fn build_for(self, computation: impl Fn(&Rehearsal) -> Result<()>) -> Result<BvRlwe> {
        if !self.has_space {
            let advice = "say what the values are, with `inputs` or `modulus`";
            return Err(Error::InvalidParameters(advice.into()));
        }
        require(
            !self.has_both_spaces,
            "`inputs` asks for exact integers and `modulus` for residues that wrap; give only one",
        )?;
        require(
            self.requirements.results.is_none()
                || matches!(self.requirements.space, PlaintextSpace::Exact(_)),
            "residues have no range, so `results` needs `inputs` in place of `modulus`",
        )?;
        let both = |rehearsal: &Rehearsal| {
            workload::rehearse(rehearsal, &self.requirements)?;
            computation(rehearsal)
        };
        Ok(search::search(&self.requirements, self.committee, &both, 1, self.has_slot_count)?
            .remove(0))
    }

    pub(crate) fn plan(requirements: &Requirements) -> Result<Vec<BvRlwe>> {
        search::search(requirements, None, &|it| workload::rehearse(it, requirements), 2, true)
    }
}
