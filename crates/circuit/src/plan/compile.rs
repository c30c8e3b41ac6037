//! Rehearsing a circuit on bounds, gate by gate, and changing it where the noise calls for that.
//!
//! A recrypt is placed only when a gate is refused, or would leave too little budget for one. On bits,
//! each wire is also known as a sum of inputs
//! and products, which allows two savings. A wire that is a sum of quiet wires is rebuilt from them in
//! place of a recrypt, so a few bits cost about one recrypt each, however they are mixed.
//! And where two factors share their noisy terms, `x y` becomes `x (x + y + 1)`, in which those cancel.

use std::collections::HashMap;

use quintet_traits::prelude::*;
use quintet_traits::{Error, PlaintextSpace};

use super::memory::planning_bytes;
use super::span::{MOST_TERMS, Span, Sum};
use crate::error::check_memory;
use crate::gate::{Gate, Wire};
use crate::{Circuit, Result};

/// The most wires that are added up to rebuild a value.
const MOST_REBUILT: usize = 24;

/// A rewrite must save this much noise to be worth its additions.
const LEAST_SAVING_BITS: f64 = 4.0;

struct Compiler<R: Rehearse> {
    rehearsal: R,
    on_bits: bool,
    gates: Vec<Gate>,
    bounds: Vec<R::Value>,
    /// Each wire's value, as a sum of wires that are no sums. A long sum counts as a value of its own.
    sums: Vec<Sum>,
    /// How many terms those have in all.
    terms: usize,
    /// The budget that recrypt leaves, where there is one.
    quiet_budget: Option<f64>,
    span: Span,
    recrypted: HashMap<Wire, Wire>,
}

/// Gates that were rehearsed to the end. Some of them serve no result.
pub(super) struct Compiled<Bound> {
    pub(super) gates: Vec<Gate>,
    pub(super) bounds: Vec<Bound>,
    pub(super) results: Vec<Wire>,
    pub(super) planning_bytes: u64,
}

/// Gives up once the rehearsal takes more than `memory` bytes.
pub(super) fn compile<S: HomomorphicScheme>(
    circuit: &Circuit,
    scheme: &S,
    inputs: Vec<S::Bound>,
    memory: u64,
) -> Result<Compiled<S::Bound>> {
    let rehearsal = scheme.rehearsal();
    let quiet = rehearsal.as_recrypt().and_then(|it| it.recrypt(&inputs[0]).ok());
    let mut compiler = Compiler {
        quiet_budget: quiet.map(|bound| bound.budget_bits()),
        on_bits: scheme.space() == PlaintextSpace::bits(),
        rehearsal,
        gates: Vec::new(),
        bounds: Vec::new(),
        sums: Vec::new(),
        terms: 0,
        span: Span::default(),
        recrypted: HashMap::new(),
    };
    let (mut inputs, mut wires) = (inputs.into_iter(), Vec::<Wire>::new());
    for gate in &circuit.0.gates {
        wires.push(match (*gate == Gate::Input).then(|| inputs.next()).flatten() {
            Some(bound) => compiler.record(Gate::Input, bound),
            None => compiler.place(gate.rewired(|wire| wires[wire as usize]))?,
        });
        check_memory("planning", compiler.bytes(), memory)?;
    }
    Ok(Compiled {
        results: circuit.0.results.iter().map(|&wire| wires[wire as usize]).collect(),
        planning_bytes: compiler.bytes(),
        gates: compiler.gates,
        bounds: compiler.bounds,
    })
}

impl<R: Rehearse> Compiler<R> {
    fn bytes(&self) -> u64 {
        planning_bytes::<R::Value>(self.gates.len(), self.terms + self.span.terms)
    }

    fn noise(&self, wire: Wire) -> f64 {
        self.bounds[wire as usize].noise_bits()
    }

    /// Where a scheme has levels, only this compares two wires' noise.
    fn budget(&self, wire: Wire) -> f64 {
        self.bounds[wire as usize].budget_bits()
    }

    fn is_noisy(&self, wire: Wire) -> bool {
        self.quiet_budget.is_some_and(|quiet| self.budget(wire) < quiet)
    }

    fn is_past_recrypt(&self, wire: Wire) -> bool {
        let bound = &self.bounds[wire as usize];
        self.is_noisy(wire) && self.rehearsal.as_recrypt().is_some_and(|it| !it.can_recrypt(bound))
    }

    fn record(&mut self, gate: Gate, bound: R::Value) -> Wire {
        let (wire, sum) = (self.gates.len() as Wire, |wire: Wire| &self.sums[wire as usize]);
        let linear = match gate {
            _ if !self.on_bits => None,
            Gate::Add(a, b) => Some(sum(a).plus(sum(b))).filter(|it| it.wires.len() <= MOST_TERMS),
            Gate::AddConstant(a, constant) => {
                Some(sum(a).plus(&Sum { constant: constant & 1 == 1, ..Sum::default() }))
            }
            Gate::Recrypt(a) => Some(sum(a).clone()),
            _ => None,
        };
        let is_news = linear.is_none() || matches!(gate, Gate::Recrypt(_));
        self.terms += linear.as_ref().map_or(1, |sum| sum.wires.len());
        self.sums.push(linear.unwrap_or_else(|| Sum::of(wire)));
        self.gates.push(gate);
        self.bounds.push(bound);
        if self.on_bits && is_news && self.quiet_budget.is_some() && !self.is_noisy(wire) {
            self.span.insert(&self.sums[wire as usize], wire);
        }
        wire
    }

    fn emit(&mut self, gate: Gate) -> quintet_traits::Result<Wire> {
        let bound = gate.apply(&self.rehearsal, |wire| &self.bounds[wire as usize])?;
        Ok(self.record(gate, bound))
    }

    /// A wire that holds `sum`, unless that is long or a constant.
    fn rebuild(&mut self, sum: &Sum) -> Option<Wire> {
        let (&first, rest) =
            sum.wires.split_first().filter(|(_, rest)| rest.len() < MOST_REBUILT)?;
        let total =
            rest.iter().try_fold(first, |total, &wire| self.emit(Gate::Add(total, wire)).ok())?;
        if sum.constant { self.emit(Gate::AddConstant(total, 1)).ok() } else { Some(total) }
    }

    /// The quietest wire with the same value that takes no new recrypt. Unused attempts are pruned later.
    fn quietest(&mut self, wire: Wire) -> Wire {
        if let Some(&recrypted) = self.recrypted.get(&wire) {
            return recrypted;
        }
        let quiet =
            self.is_noisy(wire).then(|| self.span.express(&self.sums[wire as usize])).flatten();
        let rebuilt = quiet.and_then(|sum| self.rebuild(&sum));
        rebuilt
            .filter(|&rebuilt| self.noise(rebuilt) + LEAST_SAVING_BITS <= self.noise(wire))
            .unwrap_or(wire)
    }

    /// The factors of `x y`, with the noisier one exchanged for `x + y + 1` where that is much quieter.
    fn without_shared_noise(&mut self, x: Wire, y: Wire) -> Gate {
        let (kept, noisier) = if self.budget(x) >= self.budget(y) { (x, y) } else { (y, x) };
        let [a, b] = [x, y].map(|wire| &self.sums[wire as usize]);
        let difference = a.plus(b);
        let cancels = difference.wires.len() < a.wires.len() + b.wires.len();
        let other = cancels
            .then(|| self.rebuild(&Sum { constant: !difference.constant, ..difference }))
            .flatten();
        Gate::Mul(
            kept,
            other
                .filter(|&other| self.budget(other) >= self.budget(noisier) + LEAST_SAVING_BITS)
                .unwrap_or(noisier),
        )
    }

    /// Adds the gate, after whatever recrypts it needs: of its noisier operand first.
    fn place(&mut self, gate: Gate) -> quintet_traits::Result<Wire> {
        let mut gate = match gate {
            Gate::Mul(x, y) if self.on_bits => {
                self.without_shared_noise(x, y).rewired(|wire| self.quietest(wire))
            }
            gate => gate.rewired(|wire| self.recrypted.get(&wire).copied().unwrap_or(wire)),
        };
        loop {
            let outcome = self.emit(gate.clone());
            let falls_short = match outcome {
                Ok(wire) => self.is_past_recrypt(wire),
                Err(ref error) => matches!(error, Error::NoiseExceeded { .. }),
            };
            let noisiest =
                gate.operands().max_by(|&a, &b| self.budget(b).total_cmp(&self.budget(a)));
            let Some(noisiest) = noisiest.filter(|&wire| falls_short && self.is_noisy(wire)) else {
                return outcome;
            };
            let mut quiet = self.quietest(noisiest);
            if quiet == noisiest {
                quiet = self.emit(Gate::Recrypt(noisiest))?;
                self.recrypted.insert(noisiest, quiet);
            }
            gate = gate.rewired(|wire| if wire == noisiest { quiet } else { wire });
        }
    }
}
