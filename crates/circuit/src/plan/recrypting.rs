//! The choice between a larger set and recrypt, where a scheme offers that only on request.

use quintet_traits::prelude::*;
use quintet_traits::{KeyUse, PlaintextSpace};

use super::price::recrypt_price;
use super::search::{SLOT_PRIMES, is_settled};
use super::{Plan, Planner};
use crate::{Circuit, Result};

/// A shallower circuit would fit the long chain of such a set without any recrypt.
const LEAST_DEPTH: u32 = 8;

impl Planner {
    /// Fits the circuit to the cheapest set of the scheme that can hold it, or says why none can.
    ///
    /// Where a scheme has too few slots for bits, the instances run modulo a prime that gives it
    /// enough. An XOR then costs a product. The same holds where it recrypts only modulo such a prime.
    pub fn plan<S: HomomorphicScheme>(self, circuit: &Circuit) -> Result<Plan<S>> {
        let plan = self.or_recrypting(circuit, self.plan_by_depth(circuit))?;
        Ok(plan.with_shrinking(!self.rerandomize))
    }

    /// The cheaper of `leveled` and a plan with recrypt. One within the memory limit comes first.
    fn or_recrypting<S: HomomorphicScheme>(
        self,
        circuit: &Circuit,
        leveled: Result<Plan<S>>,
    ) -> Result<Plan<S>> {
        let stands =
            |plan: &Plan<S>| plan.scheme.depth().is_none_or(|squarings| squarings < LEAST_DEPTH);
        if leveled.as_ref().is_ok_and(stands) {
            return leveled;
        }
        let rank = |it: &Plan<S>| (it.memory().is_ok_and(|it| it.needed > self.memory), it.price);
        match (leveled, self.recrypting(circuit)) {
            (Ok(leveled), Some(Ok(other))) if rank(&other) < rank(&leveled) => Ok(other),
            (Err(_), Some(other)) => other,
            (leveled, _) => leveled,
        }
    }

    /// The plan on the smallest set with recrypt that holds the circuit.
    fn recrypting<S: HomomorphicScheme>(self, circuit: &Circuit) -> Option<Result<Plan<S>>> {
        let spaces = match circuit.space() {
            own if own == PlaintextSpace::bits() => SLOT_PRIMES.map(PlaintextSpace::modular).into(),
            own => vec![own],
        };
        let offered = spaces.iter().flat_map(|space| {
            let outline = self.outline(space, circuit).with_depth(1);
            S::plan(&outline.with_key(KeyUse::Recrypt)).unwrap_or_default()
        });
        let priced = offered.filter(|set| recrypt_price(set).is_some());
        priced.map(|set| self.plan_on(circuit, &set)).find(is_settled)
    }
}
