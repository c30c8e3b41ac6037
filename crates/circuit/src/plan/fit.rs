//! Fitting a circuit to one parameter set.

use chacha20::ChaCha20Rng;
use quintet_traits::prelude::*;
use quintet_traits::rand_core::SeedableRng;
use quintet_traits::{BigInt, Error, Interval, PlaintextSpace};

use super::compile::{Compiled, compile};
use super::memory::{live_bytes, planning_bytes};
use super::price::price;
use super::residues::for_any_modulus;
use super::run::rerandomized;
use super::{Plan, Planner, Schedule, encode};
use crate::error::check_memory;
use crate::gate::{prune, used};
use crate::{Circuit, Result};

impl<S: HomomorphicScheme> Plan<S> {
    /// Fits the circuit to a set, for input wires with these bounds.
    ///
    /// Use this where the inputs are not fresh public-key encryptions: quieter ones save recrypts, and
    /// noisier ones need more.
    pub fn for_inputs(circuit: &Circuit, scheme: &S, inputs: Vec<S::Bound>) -> Result<Self> {
        Planner::new().fit(circuit, scheme, inputs)
    }
}

impl Planner {
    /// Fits the circuit to a set of your choice, whatever its rating, for public-key inputs.
    ///
    /// A circuit on bits takes any modulus, though past 2 an XOR costs a product.
    pub fn plan_on<S: HomomorphicScheme>(self, circuit: &Circuit, scheme: &S) -> Result<Plan<S>> {
        Error::check_length("the list of instances", self.instances, scheme.slots())?;
        check_space(circuit, &scheme.space())?;
        let rehearsal = scheme.rehearsal();
        let input = |range: Option<&Interval>| -> Result<_> {
            let values = vec![range.map_or(BigInt::ZERO, |it| it.start().clone()); self.instances];
            Ok(rehearsal.input_like(&encode(scheme, &values, range)?)?)
        };
        let first = input(circuit.input_ranges().next().flatten())?;
        let wires: usize = circuit.input_widths().iter().sum();
        let encrypted = scheme.ciphertext_memory(&first).saturating_mul(wires as u64);
        check_memory("the encrypted inputs", encrypted, self.memory)?;
        self.check_size::<S>(circuit)?;
        let bound = |range: Option<_>| range.map_or_else(|| Ok(first.clone()), |_| input(range));
        self.fit(circuit, scheme, circuit.input_ranges().map(bound).collect::<Result<_>>()?)
    }

    pub(super) fn check_size<S: HomomorphicScheme>(self, circuit: &Circuit) -> Result<()> {
        check_memory("planning", planning_bytes::<S::Bound>(circuit.0.gates.len(), 0), self.memory)
    }

    fn fit<S: HomomorphicScheme>(
        self,
        circuit: &Circuit,
        scheme: &S,
        inputs: Vec<S::Bound>,
    ) -> Result<Plan<S>> {
        circuit.check_input_wires(&inputs)?;
        let space = scheme.space();
        check_space(circuit, &space)?;
        let Compiled { gates, bounds, mut results, planning_bytes } = match &space {
            PlaintextSpace::Modular(modulus) if space != PlaintextSpace::bits() => {
                let rewritten = for_any_modulus(circuit);
                compile(&rewritten, scheme, inputs, self.memory)
                    .map_err(|error| blame_xor(error, modulus, rewritten.depth()))?
            }
            _ => compile(circuit, scheme, inputs, self.memory)?,
        };
        let outputs = || results.iter().map(|&wire| &bounds[wire as usize]);
        if self.rerandomize {
            // A rehearsal has no secret to draw.
            let (rehearsal, rng) = (scheme.rehearsal(), &mut ChaCha20Rng::from_seed([0; 32]));
            outputs().try_for_each(|bound| rerandomized(&rehearsal, bound, rng).map(drop))?;
        }
        let budget_bits = outputs().map(Bounded::budget_bits).fold(f64::INFINITY, f64::min);
        let kept = bounds.iter().zip(used(&gates, &results)).filter(|it| it.1);
        let bytes: Vec<_> = kept.map(|(bound, _)| scheme.ciphertext_memory(bound)).collect();
        let gates = prune(gates, &mut results);
        let schedule = Schedule::new(&gates, &results);
        Ok(Plan {
            live_bytes: live_bytes(&gates, &results, &schedule, &bytes),
            price: price(scheme, &gates, &bytes),
            planning_bytes,
            scheme: scheme.clone(),
            circuit: circuit.clone(),
            gates,
            results,
            schedule,
            budget_bits,
            shrinks: false,
        })
    }
}

fn check_space(circuit: &Circuit, offered: &PlaintextSpace) -> Result<()> {
    let wanted = circuit.space();
    match (&wanted, offered) {
        (PlaintextSpace::Modular(_), PlaintextSpace::Modular(_)) => Ok(()),
        (PlaintextSpace::Exact(own), PlaintextSpace::Exact(all)) if all.hull(own) == *all => Ok(()),
        _ => {
            let reason = format!("the circuit computes on {wanted}, and this set on {offered}");
            Err(Error::NothingFits(reason).into())
        }
    }
}

/// Says why a circuit that looks shallow enough is not.
pub(super) fn blame_xor(error: crate::Error, modulus: &BigInt, depth: u32) -> crate::Error {
    let cause = match error {
        crate::Error::Scheme(Error::NothingFits(cause)) => cause,
        crate::Error::Scheme(cause) if cause.is_out_of_budget() => cause.to_string(),
        other => return other,
    };
    let reason = format!(
        "modulo {modulus} an XOR costs a product, so the circuit has {depth} in a row, where one \
         instance modulo 2 may need fewer: {cause}"
    );
    Error::NothingFits(reason).into()
}
