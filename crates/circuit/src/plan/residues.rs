//! A circuit on bits, rewritten so that its wires are 0 or 1 under any modulus.
//!
//! There `a XOR b` is `a + b - 2ab`, and costs a product. Gate by gate, a choice or a carry would then be
//! three products deep. So each wire is written as a polynomial in up to three earlier ones, chosen
//! so that the deepest of those passes through the fewest products.

use std::collections::HashMap;

use crate::Circuit;
use crate::circuit::Netlist;
use crate::gate::{Gate, Wire, prune};

const MOST_LEAVES: usize = 3;

/// How many ways to write a wire are kept for the gates that use it.
const MOST_CUTS: usize = 6;

/// A wire as a function of earlier ones.
#[derive(Clone, PartialEq)]
struct Cut {
    /// The deepest comes last.
    leaves: Vec<Wire>,
    /// Bit `row` is the value where each leaf is that bit of `row`.
    table: u8,
}

impl Cut {
    fn of(wire: Wire) -> Self {
        Self { leaves: vec![wire], table: 0b10 }
    }

    /// The value in a row of a table over `leaves`, which include this cut's.
    fn at(&self, leaves: &[Wire], row: usize) -> u8 {
        let is_set = |leaf| leaves.iter().position(|it| it == leaf).map_or(0, |at| row >> at & 1);
        self.table >> self.leaves.iter().rfold(0, |own, leaf| 2 * own + is_set(leaf)) & 1
    }

    /// The result of a gate on two cuts, unless it has too many leaves.
    fn join(&self, other: &Self, depths: &[u32], gate: impl Fn(u8, u8) -> u8) -> Option<Self> {
        let mut leaves = [&self.leaves[..], &other.leaves].concat();
        leaves.sort_by_key(|&leaf| (depths[leaf as usize], leaf));
        leaves.dedup();
        let value = |row| gate(self.at(&leaves, row), other.at(&leaves, row)) << row;
        let table =
            (leaves.len() <= MOST_LEAVES).then(|| (0..1 << leaves.len()).map(value).sum())?;
        Some(Self { leaves, table })
    }

    fn values(&self) -> Vec<i64> {
        (0..1 << self.leaves.len()).map(|row| (self.table >> row & 1).into()).collect()
    }
}

/// A table as `low + last * slope`, where neither part depends on the last leaf.
fn split(values: &[i64]) -> (&[i64], Vec<i64>) {
    let (low, high) = values.split_at(values.len() / 2);
    (low, high.iter().zip(low).map(|(high, low)| high - low).collect())
}

/// The depth and the number of products of a table's polynomial, or `None` for a constant.
fn cost(values: &[i64], leaves: &[Wire], depths: &[u32]) -> Option<(u32, u32)> {
    let ((&last, rest), (low, slope)) = (leaves.split_last()?, split(values));
    let (low, depth) = (cost(low, rest, depths), depths[last as usize]);
    let term = match cost(&slope, rest, depths) {
        Some((below, products)) => (below.max(depth) + 1, products + 1),
        None if slope[0] == 0 => return low,
        None => (depth, 0),
    };
    Some(low.map_or(term, |low| (low.0.max(term.0), low.1 + term.1)))
}

/// For each gate, its shallowest cut. Inputs and permutations have none.
fn best_cuts(gates: &[Gate]) -> Vec<Option<Cut>> {
    let (mut cuts, mut depths) = (Vec::<Vec<Cut>>::new(), Vec::new());
    for gate in gates {
        let apply = |a: u8, b: u8| match *gate {
            Gate::Mul(..) => a & b,
            Gate::AddConstant(_, constant) => a ^ (constant & 1) as u8,
            Gate::MulConstant(_, constant) => a & (constant & 1) as u8,
            _ => a ^ b,
        };
        let ways = |wire: Wire| cuts[wire as usize].iter().cloned().chain([Cut::of(wire)]);
        let mut found: Vec<_> = match *gate {
            Gate::Add(a, b) | Gate::Sub(a, b) | Gate::Mul(a, b) => {
                let pairs = ways(a).flat_map(|a| ways(b).map(move |b| (a.clone(), b)));
                pairs.filter_map(|(a, b)| a.join(&b, &depths, apply)).collect()
            }
            Gate::AddConstant(a, _) | Gate::MulConstant(a, _) => {
                ways(a).filter_map(|a| a.join(&a, &depths, apply)).collect()
            }
            Gate::Input | Gate::Permute(..) | Gate::Recrypt(_) => Vec::new(),
        };
        let price = |cut: &Cut| cost(&cut.values(), &cut.leaves, &depths).unwrap_or_default();
        found.sort_by_cached_key(|cut| (price(cut), cut.leaves.clone()));
        found.dedup();
        found.truncate(MOST_CUTS);
        found.shrink_to_fit();
        let unchanged = || gate.operands().next().map_or(0, |wire| depths[wire as usize]);
        let depth = found.first().map_or_else(unchanged, |cut| price(cut).0);
        depths.push(depth);
        cuts.push(found);
    }
    cuts.into_iter().map(|found| found.into_iter().next()).collect()
}

#[derive(Clone, Copy)]
enum Term {
    Constant(i64),
    Computed(Wire),
}

use Term::{Computed, Constant};

#[derive(Default)]
struct Rewritten {
    gates: Vec<Gate>,
    known: HashMap<Gate, Wire>,
}

impl Rewritten {
    fn push(&mut self, gate: Gate) -> Wire {
        let next = self.gates.len() as Wire;
        let wire = match gate {
            Gate::MulConstant(wire, 1) | Gate::AddConstant(wire, 0) => wire,
            Gate::Input => next,
            _ => *self.known.entry(gate.clone()).or_insert(next),
        };
        self.gates.extend((wire == next).then_some(gate));
        wire
    }

    /// The polynomial that [`cost`] weighs.
    fn polynomial(&mut self, values: &[i64], leaves: &[Wire]) -> Term {
        let Some((&last, rest)) = leaves.split_last() else { return Constant(values[0]) };
        let (low, slope) = split(values);
        let (low, slope) = (self.polynomial(low, rest), self.polynomial(&slope, rest));
        let term = self.push(match slope {
            Constant(0) => return low,
            Constant(factor) => Gate::MulConstant(last, factor),
            Computed(factor) => Gate::Mul(factor.min(last), factor.max(last)),
        });
        Computed(self.push(match low {
            Constant(constant) => Gate::AddConstant(term, constant),
            Computed(low) => Gate::Add(low, term),
        }))
    }
}

/// The same function of the same ports, in gates that must not be taken modulo 2.
pub(super) fn for_any_modulus(circuit: &Circuit) -> Circuit {
    let Netlist { gates, results, inputs, outputs } = &*circuit.0;
    let (cuts, mut rewritten, mut wires) = (best_cuts(gates), Rewritten::default(), Vec::new());
    for (gate, cut) in gates.iter().zip(cuts) {
        let renamed = |wire: Wire| wires[wire as usize];
        let wire = match cut {
            None => rewritten.push(gate.rewired(renamed)),
            Some(cut) => {
                let leaves: Vec<_> = cut.leaves.iter().copied().map(renamed).collect();
                match rewritten.polynomial(&cut.values(), &leaves) {
                    Computed(wire) => wire,
                    // The first wire is an input, and so has no depth.
                    Constant(value) => {
                        let zero = rewritten.push(Gate::MulConstant(0, 0));
                        rewritten.push(Gate::AddConstant(zero, value))
                    }
                }
            }
        };
        wires.push(wire);
    }
    let mut results: Vec<_> = results.iter().map(|&wire| wires[wire as usize]).collect();
    let gates = prune(rewritten.gates, &mut results);
    Circuit(Netlist { gates, results, inputs: inputs.clone(), outputs: outputs.clone() }.into())
}
