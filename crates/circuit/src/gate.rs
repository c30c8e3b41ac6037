//! One step of a computation.

use std::sync::Arc;

use quintet_traits::{Error, Evaluate, Result};

/// A value, by the index of the gate that gives it.
pub(crate) type Wire = u32;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Gate {
    Input,
    Add(Wire, Wire),
    Sub(Wire, Wire),
    Mul(Wire, Wire),
    AddConstant(Wire, i64),
    MulConstant(Wire, i64),
    Permute(Wire, Arc<[usize]>),
    /// Only the planner makes these.
    Recrypt(Wire),
}

impl Gate {
    pub(crate) fn operands(&self) -> impl Iterator<Item = Wire> + use<> {
        let (first, second) = match *self {
            Self::Input => (None, None),
            Self::Add(a, b) | Self::Sub(a, b) | Self::Mul(a, b) => (Some(a), Some(b)),
            Self::AddConstant(a, _)
            | Self::MulConstant(a, _)
            | Self::Permute(a, _)
            | Self::Recrypt(a) => (Some(a), None),
        };
        first.into_iter().chain(second)
    }

    /// The same gate on other wires.
    pub(crate) fn rewired(&self, mut to: impl FnMut(Wire) -> Wire) -> Self {
        let mut gate = self.clone();
        match &mut gate {
            Self::Input => {}
            Self::Add(a, b) | Self::Sub(a, b) | Self::Mul(a, b) => (*a, *b) = (to(*a), to(*b)),
            Self::AddConstant(a, _)
            | Self::MulConstant(a, _)
            | Self::Permute(a, _)
            | Self::Recrypt(a) => *a = to(*a),
        }
        gate
    }

    /// Runs on ciphertexts or on bounds.
    pub(crate) fn apply<'a, E: Evaluate<Value: 'a>>(
        &self,
        evaluator: &E,
        value: impl Fn(Wire) -> &'a E::Value,
    ) -> Result<E::Value> {
        let lacks =
            |operation| Error::Unsupported { operation, reason: "this parameter set lacks it" };
        match *self {
            Self::Input => unreachable!("inputs are given, not computed"),
            Self::Add(a, b) => evaluator.add(value(a), value(b)),
            Self::Sub(a, b) => evaluator.sub(value(a), value(b)),
            Self::Mul(a, b) => evaluator.mul(value(a), value(b)),
            Self::AddConstant(a, constant) => evaluator.add_constant(value(a), constant),
            Self::MulConstant(a, constant) => evaluator.mul_constant(value(a), constant),
            Self::Permute(a, ref sources) => {
                evaluator.as_move_slots().ok_or(lacks("moving slots"))?.permute(value(a), sources)
            }
            Self::Recrypt(a) => evaluator.as_recrypt().ok_or(lacks("recrypt"))?.recrypt(value(a)),
        }
    }
}

/// For each gate, whether it is an input or an output depends on it.
pub(crate) fn used(gates: &[Gate], outputs: &[Wire]) -> Vec<bool> {
    let mut is_used: Vec<_> = gates.iter().map(|gate| *gate == Gate::Input).collect();
    outputs.iter().for_each(|&wire| is_used[wire as usize] = true);
    for (index, gate) in gates.iter().enumerate().rev() {
        if is_used[index] {
            gate.operands().for_each(|wire| is_used[wire as usize] = true);
        }
    }
    is_used
}

/// Drops the gates that are not [`used`], and renumbers the rest.
pub(crate) fn prune(gates: Vec<Gate>, outputs: &mut [Wire]) -> Vec<Gate> {
    let (mut kept, mut renamed) = (Vec::new(), Vec::with_capacity(gates.len()));
    for (gate, is_used) in gates.iter().zip(used(&gates, outputs)) {
        renamed.push(kept.len() as Wire);
        kept.extend(is_used.then(|| gate.rewired(|wire| renamed[wire as usize])));
    }
    outputs.iter_mut().for_each(|wire| *wire = renamed[*wire as usize]);
    kept
}
