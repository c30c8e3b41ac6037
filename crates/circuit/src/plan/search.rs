//! Choosing parameters.

use std::collections::HashMap;

use quintet_traits::prelude::*;
use quintet_traits::{Error, KeyUse, PlaintextSpace, Requirements};

use super::Plan;
use super::memory::planning_bytes;
use crate::error::check_memory;
use crate::gate::Gate;
use crate::{Circuit, Result};

/// Long sums can cost as much noise as a few more products would.
const SPARE_DEPTH: u32 = 8;

/// Finds parameters for a circuit, through the schemes' shared traits alone. It makes no keys.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Planner {
    security: u32,
    instances: usize,
    memory: u64,
}

impl Default for Planner {
    fn default() -> Self {
        Self { security: 128, instances: 1, memory: u64::MAX }
    }
}

impl Planner {
    /// Plans for one instance, at 128 bits of security.
    pub fn new() -> Self {
        Self::default()
    }

    /// The least rating. Ask for less than 128 bits only to experiment.
    pub fn security(self, bits: u32) -> Self {
        Self { security: bits, ..self }
    }

    /// How many instances run at once, one in each slot.
    pub fn instances(self, instances: usize) -> Self {
        Self { instances, ..self }
    }

    /// Gives up early where planning, or the encrypted inputs alone, would take more bytes than this.
    /// [`Plan::memory`] tells what a whole run takes.
    pub fn memory(self, bytes: u64) -> Self {
        Self { memory: bytes, ..self }
    }

    /// Fits the circuit to a set of your choice, whatever its rating, for public-key inputs.
    pub fn plan_on<S: HomomorphicScheme>(self, circuit: &Circuit, scheme: &S) -> Result<Plan<S>> {
        Error::check_length("the list of instances", self.instances, scheme.slots())?;
        let values = vec![scheme.space().inputs().start().clone(); self.instances];
        let input = scheme.rehearsal().input_like(&scheme.encode_big(&values)?)?;
        let wires: usize = circuit.input_widths().iter().sum();
        let encrypted = scheme.ciphertext_memory(&input).saturating_mul(wires as u64);
        check_memory("the encrypted inputs", encrypted, self.memory)?;
        check_memory(
            "planning",
            planning_bytes::<S::Bound>(circuit.0.gates.len(), 0),
            self.memory,
        )?;
        Plan::within(self.memory, circuit, scheme, vec![input; wires])
    }

    /// Fits the circuit to the cheapest set of the scheme that can hold it, or says why none can.
    ///
    /// A circuit may need less than its depth suggests, or more. So this bisects on the depth that it asks
    /// the scheme for, and lets a rehearsal judge each answer.
    pub fn plan<S: HomomorphicScheme>(self, circuit: &Circuit) -> Result<Plan<S>> {
        // Rewriting can turn a chain of squarings into one of products with inputs, as in an adder.
        let as_chain = |refusal| self.search(circuit, |depth| depth + 1).map_err(|_| refusal);
        self.search(circuit, |depth| 2u32.saturating_pow(depth)).or_else(as_chain)
    }

    fn search<S: HomomorphicScheme>(
        self,
        circuit: &Circuit,
        degree: fn(u32) -> u32,
    ) -> Result<Plan<S>> {
        let outline = self.outline(circuit);
        let at_depth = |depth| {
            let mut requirements = outline.clone().with_depth(depth);
            requirements.degree = degree(depth).min(outline.degree);
            S::plan(&requirements)
        };
        let mut outcomes = HashMap::new();
        // A set for depth 0 may well allow a product, but its scheme has not weighed the key for one.
        let (mut low, mut high) = (circuit.depth().min(1), circuit.depth() + SPARE_DEPTH + 1);
        let mut offered = Vec::new();
        while low < high {
            let depth = u32::midpoint(low, high);
            let sets = at_depth(depth).unwrap_or_default();
            let is_deep_enough = |set: &S| {
                let outcome =
                    outcomes.remove(&set.id()).unwrap_or_else(|| self.plan_on(circuit, set));
                // Plans are large, and each one found is cheaper than those before it.
                outcomes.retain(|_, earlier: &mut Result<_>| earlier.is_err() || outcome.is_err());
                let settles = matches!(outcome, Ok(_) | Err(crate::Error::Memory { .. }));
                outcomes.insert(set.id(), outcome);
                settles
            };
            (low, high) = if sets.first().is_none_or(is_deep_enough) {
                (low, depth)
            } else {
                (depth + 1, high)
            };
            offered.push((depth, sets));
        }

        // Each depth's cheapest set, and failing those the deepest one's others.
        offered.sort_by_key(|(depth, _)| *depth);
        let cheapest = offered.iter().filter_map(|(_, sets)| sets.first());
        let larger = offered.iter().rfind(|(_, sets)| !sets.is_empty()).into_iter();
        let mut refusal = None;
        for set in cheapest.chain(larger.flat_map(|(_, sets)| sets.iter().skip(1))) {
            match outcomes.remove(&set.id()).unwrap_or_else(|| self.plan_on(circuit, set)) {
                Ok(plan) => return Ok(plan),
                // The sets after this one are larger still.
                Err(error @ crate::Error::Memory { .. }) => return Err(error),
                Err(error) => refusal = Some(error),
            }
        }
        at_depth(circuit.depth())?;
        Err(refusal.unwrap_or(
            Error::NothingFits("the scheme offers no set for this circuit".into()).into(),
        ))
    }

    fn outline(self, circuit: &Circuit) -> Requirements {
        let bare = Requirements::new(circuit.space()).with_degree(circuit.degree());
        let mut requirements = bare.with_slots(self.instances).with_security(self.security);
        if let PlaintextSpace::Exact(inputs) = &requirements.space {
            requirements.results = circuit.widest_range(inputs);
        }
        circuit.0.gates.iter().fold(requirements, |requirements, gate| match gate {
            Gate::Permute(_, sources) => requirements.with_key(KeyUse::Permute(sources.to_vec())),
            _ => requirements,
        })
    }
}
