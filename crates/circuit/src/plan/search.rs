//! Choosing parameters.

use std::collections::HashMap;

use quintet_traits::prelude::*;
use quintet_traits::{Error, KeyUse, PlaintextSpace, Requirements};

use super::fit::blame_xor;
use super::residues::for_any_modulus;
use super::{Plan, Planner};
use crate::gate::Gate;
use crate::{Circuit, Result};

/// Long sums can cost as much noise as a few more products would.
const SPARE_DEPTH: u32 = 8;

/// Primes that are 1 modulo high powers of two, and so give slots in every ring up to degree 2^15 and 2^17.
pub(super) const SLOT_PRIMES: [u32; 2] = [65_537, 786_433];

impl Planner {
    /// The cheapest set that the scheme offers unasked.
    pub(super) fn plan_by_depth<S: HomomorphicScheme>(self, circuit: &Circuit) -> Result<Plan<S>> {
        let primes = self.primes_for_slots::<S>(circuit);
        match primes.split_last() {
            None => self.plan_in(&circuit.space(), circuit, circuit),
            Some((&last, earlier)) => {
                self.check_size::<S>(circuit)?;
                let shape = for_any_modulus(circuit);
                let under = |prime| self.plan_in(&PlaintextSpace::modular(prime), circuit, &shape);
                let mut outcomes = earlier.iter().copied().map(under);
                (outcomes.find(is_settled).unwrap_or_else(|| under(last)))
                    .map_err(|error| blame_xor(error, &last.into(), shape.depth()))
            }
        }
    }

    /// The primes under which the scheme has a slot for each instance, if bits do not give it that.
    fn primes_for_slots<S: HomomorphicScheme>(self, circuit: &Circuit) -> Vec<u32> {
        let bare = |modulus: u32| {
            let space = PlaintextSpace::modular(modulus);
            S::plan(
                &Requirements::new(space).with_slots(self.instances).with_security(self.security),
            )
        };
        let lacks_slots = self.instances > 1
            && circuit.space() == PlaintextSpace::bits()
            && !matches!(bare(2), Ok(_) | Err(Error::TooLarge { .. }));
        SLOT_PRIMES.into_iter().filter(|&prime| lacks_slots && bare(prime).is_ok()).collect()
    }

    /// `shape` is the circuit as it will run in `space`.
    fn plan_in<S: HomomorphicScheme>(
        self,
        space: &PlaintextSpace,
        circuit: &Circuit,
        shape: &Circuit,
    ) -> Result<Plan<S>> {
        let (outline, depth) = (self.outline(space, shape), shape.depth());
        let search = |degree| self.search(circuit, &outline, depth, degree);
        // Rewriting can turn a chain of squarings into one of products with inputs, as in an adder.
        search(|depth| 2u32.saturating_pow(depth))
            .or_else(|refusal| search(|depth| depth + 1).map_err(|_| refusal))
    }

    /// A circuit may need less than its own depth suggests, or more. So this bisects on the depth that it
    /// asks the scheme for, and lets a rehearsal judge each answer.
    fn search<S: HomomorphicScheme>(
        self,
        circuit: &Circuit,
        outline: &Requirements,
        own_depth: u32,
        degree: fn(u32) -> u32,
    ) -> Result<Plan<S>> {
        let at_depth = |depth| {
            let mut requirements = outline.clone().with_depth(depth);
            requirements.degree = degree(depth).min(outline.degree);
            S::plan(&requirements)
        };
        let mut outcomes = HashMap::new();
        // A set for depth 0 may well allow a product, but its scheme has not weighed the key for one.
        let (mut low, mut high) = (own_depth.min(1), own_depth + SPARE_DEPTH + 1);
        let mut offered = Vec::new();
        while low < high {
            let depth = u32::midpoint(low, high);
            let sets = at_depth(depth).unwrap_or_default();
            let is_deep_enough = |set: &S| {
                let outcome =
                    outcomes.remove(&set.id()).unwrap_or_else(|| self.plan_on(circuit, set));
                // Plans are large, and each one found is cheaper than those before it.
                outcomes.retain(|_, earlier: &mut Result<_>| earlier.is_err() || outcome.is_err());
                let settles = is_settled(&outcome);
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
        at_depth(own_depth)?;
        Err(refusal.unwrap_or(
            Error::NothingFits("the scheme offers no set for this circuit".into()).into(),
        ))
    }

    pub(super) fn outline(self, space: &PlaintextSpace, circuit: &Circuit) -> Requirements {
        let bare = Requirements::new(space.clone()).with_degree(circuit.degree());
        let mut requirements = bare.with_slots(self.instances).with_security(self.security);
        (requirements.results, requirements.rerandomize) =
            (circuit.widest_range(), self.rerandomize);
        circuit.0.gates.iter().fold(requirements, |requirements, gate| match gate {
            Gate::Permute(_, sources) => requirements.with_key(KeyUse::Permute(sources.to_vec())),
            _ => requirements,
        })
    }
}

/// Whether there is no use in trying a larger set.
pub(super) fn is_settled<S>(outcome: &Result<Plan<S>>) -> bool {
    matches!(outcome, Ok(_) | Err(crate::Error::Memory { .. }))
}
