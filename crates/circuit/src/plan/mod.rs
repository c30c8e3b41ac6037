//! A circuit fitted to a parameter set.

mod compile;
mod fit;
mod memory;
mod planner;
mod price;
mod recrypting;
mod residues;
mod run;
mod schedule;
mod search;
mod span;

use std::fmt;

use quintet_traits::prelude::*;
use quintet_traits::rand_core::CryptoRng;
use quintet_traits::{BigInt, Interval, KeyOptions, KeyUse, Keys, Sizes};

pub use memory::RunMemory;
pub use planner::Planner;

use crate::error::expect_length;
use crate::gate::{Gate, Wire};
use crate::{Circuit, Result};
use schedule::Schedule;

/// A circuit that was rehearsed to the end on a parameter set, with its recrypts in place.
pub struct Plan<S> {
    scheme: S,
    circuit: Circuit,
    gates: Vec<Gate>,
    results: Vec<Wire>,
    schedule: Schedule,
    budget_bits: f64,
    price: f64,
    planning_bytes: u64,
    live_bytes: u64,
    shrinks: bool,
}

/// How much work a plan is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Counts {
    /// Sums, differences and operations with constants.
    pub additions: usize,
    /// Products of two ciphertexts.
    pub products: usize,
    /// Recrypts.
    pub recrypts: usize,
    /// Permutations of slots. In batch-dghv each is a recrypt too.
    pub permutations: usize,
    /// The most ciphertexts alive at once.
    pub width: usize,
}

impl<S: HomomorphicScheme> Plan<S> {
    /// The parameters, which know their rating.
    pub fn scheme(&self) -> &S {
        &self.scheme
    }

    /// The operations that a run takes.
    pub fn counts(&self) -> Counts {
        let mut counts = Counts { width: self.schedule.width, ..Counts::default() };
        for gate in &self.gates {
            *match gate {
                Gate::Input => continue,
                Gate::Mul(..) => &mut counts.products,
                Gate::Recrypt(_) => &mut counts.recrypts,
                Gate::Permute(..) => &mut counts.permutations,
                _ => &mut counts.additions,
            } += 1;
        }
        counts
    }

    /// The least noise budget that an output has left, before it is shrunk or re-randomised.
    pub fn budget_bits(&self) -> f64 {
        self.budget_bits
    }

    /// Sets whether a run [shrinks](Evaluate::shrink) its outputs, which may spend their budget.
    /// [`Planner::plan`] turns that on. It is off on a set of your choice, where more may follow.
    #[must_use]
    pub fn with_shrinking(self, shrinks: bool) -> Self {
        Self { shrinks, ..self }
    }

    /// The evaluation keys that a run needs, and no others.
    pub fn key_options(&self) -> KeyOptions {
        let key_use = |gate: &Gate| match gate {
            Gate::Mul(..) => Some(KeyUse::Multiply),
            Gate::Recrypt(_) => Some(KeyUse::Recrypt),
            Gate::Permute(_, sources) => Some(KeyUse::Permute(sources.to_vec())),
            _ => None,
        };
        self.gates.iter().filter_map(key_use).collect()
    }

    /// The stored sizes of those keys, and of a fresh ciphertext.
    pub fn sizes(&self) -> Result<Sizes> {
        Ok(self.scheme.sizes(&self.key_options())?)
    }

    /// Makes those keys.
    pub fn generate_keys<R: CryptoRng + ?Sized>(&self, rng: &mut R) -> Result<Keys<S>> {
        Ok(self.scheme.generate_keys_with(&self.key_options(), rng)?)
    }

    /// Encrypts a list of inputs for each instance, one instance to a slot: a ciphertext for each wire.
    pub fn encrypt<T: Clone + Into<BigInt>, R: CryptoRng + ?Sized>(
        &self,
        key: &impl Encrypt<S>,
        instances: &[impl AsRef<[T]>],
        rng: &mut R,
    ) -> Result<Vec<S::Ciphertext>> {
        quintet_traits::Error::check_length(
            "the list of instances",
            instances.len(),
            self.scheme.slots(),
        )?;
        let encrypt = |(values, range): (&Vec<BigInt>, _)| {
            Ok(key.encrypt(&encode(&self.scheme, values, range)?, rng)?)
        };
        let wires = self.circuit.spread(instances)?;
        wires.iter().zip(self.circuit.input_ranges()).map(encrypt).collect()
    }

    /// Decrypts what [`run`](Self::run) gave: a list of outputs for each instance.
    pub fn decrypt(
        &self,
        key: &S::SecretKey,
        outputs: &[S::Ciphertext],
    ) -> Result<Vec<Vec<BigInt>>> {
        expect_length("the list of output wires", outputs.len(), self.results.len())?;
        let decrypt = |output| Ok(self.scheme.decode(&key.decrypt(output)?));
        Ok(self.circuit.gather(&outputs.iter().map(decrypt).collect::<Result<Vec<_>>>()?))
    }
}

/// Encodes an input wire. An integer is declared in its own range.
fn encode<S: HomomorphicScheme>(
    scheme: &S,
    values: &[BigInt],
    range: Option<&Interval>,
) -> Result<S::Plaintext> {
    Ok(range.map_or_else(|| scheme.encode_big(values), |it| scheme.encode_big_in(values, it))?)
}

impl<S: HomomorphicScheme> fmt::Debug for Plan<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Plan")
            .field("scheme", &self.scheme)
            .field("counts", &self.counts())
            .finish_non_exhaustive()
    }
}
