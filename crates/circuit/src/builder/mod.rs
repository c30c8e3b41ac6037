//! Writing circuits with ordinary operators.

mod bit;
mod int;
mod word;

use std::cell::RefCell;
use std::collections::HashMap;

use quintet_traits::{BigInt, Interval, PlaintextSpace};

pub use bit::Bit;
pub use int::Int;
pub use word::Word;

use crate::circuit::{Netlist, Port};
use crate::gate::{Gate, Wire, prune};
use crate::{Circuit, Error, MOST_GATES, Result};

/// Records a computation on [bits](Bit) and [words](Word), or on [integers](Int).
///
/// Operators never fail: a mistake is kept, and [`finish`](Self::finish) returns it. Gates that
/// repeat, or that no output needs, cost nothing.
#[derive(Debug, Default)]
pub struct Builder(RefCell<Draft>);

#[derive(Debug, Default)]
struct Draft {
    gates: Vec<Gate>,
    known: HashMap<Gate, Wire>,
    results: Vec<Wire>,
    inputs: Vec<Port>,
    outputs: Vec<Port>,
    mistake: Option<&'static str>,
}

/// A [`Bit`], a [`Word`] or an [`Int`].
#[allow(private_bounds, reason = "no other type may implement it")]
pub trait Output: Sealed {}

pub(crate) trait Sealed {
    fn wires(&self, builder: &Builder) -> (Port, Vec<Wire>);
}

impl<T: Sealed> Output for T {}

impl Builder {
    /// An empty circuit.
    pub fn new() -> Self {
        Self::default()
    }

    /// The next input: one bit.
    pub fn bit(&self) -> Bit<'_> {
        self.word(1).bits()[0]
    }

    /// The next input: an unsigned number of `width` bits.
    pub fn word(&self, width: usize) -> Word<'_> {
        let width = self.checked_width(width);
        self.0.borrow_mut().inputs.push(Port::Bits(width));
        (0..width).map(|_| Bit::on(self, self.push(Gate::Input))).collect()
    }

    /// The next input: an exact integer from `range`.
    pub fn int(&self, range: impl Into<Interval>) -> Int<'_> {
        self.0.borrow_mut().inputs.push(Port::Integer(Some(range.into())));
        Int::on(self, self.push(Gate::Input))
    }

    /// A public word: `value` modulo `2^width`.
    pub fn constant(&self, width: usize, value: impl Into<BigInt>) -> Word<'_> {
        let value = value.into();
        (0..self.checked_width(width) as u64).map(|place| Bit::from(value.bit(place))).collect()
    }

    /// Makes `value` the next output.
    pub fn output(&self, value: impl Output) {
        let (port, wires) = value.wires(self);
        let mut draft = self.0.borrow_mut();
        draft.outputs.push(port);
        draft.results.extend(wires);
    }

    /// The circuit, or the first mistake in it.
    pub fn finish(self) -> Result<Circuit> {
        let Draft { gates, mut results, inputs, outputs, mistake, .. } = self.0.into_inner();
        let kinds: Vec<_> =
            inputs.iter().chain(&outputs).map(|port| matches!(port, Port::Bits(_))).collect();
        let mistake = mistake
            .or((inputs.is_empty() || results.is_empty())
                .then_some("it needs an input and an output"))
            .or(kinds.iter().any(|&kind| kind != kinds[0]).then_some("it mixes bits and integers"));
        if let Some(mistake) = mistake {
            return Err(Error::Invalid(mistake));
        }
        let circuit =
            Circuit(Netlist { gates: prune(gates, &mut results), results, inputs, outputs }.into());
        match circuit.space() {
            PlaintextSpace::Exact(_) if circuit.widest_range().is_none() => {
                Err(Error::Invalid("an integer in it could pass 65,536 bits"))
            }
            _ => Ok(circuit),
        }
    }

    fn checked_width(&self, width: usize) -> usize {
        if (1..=MOST_GATES).contains(&width) {
            return width;
        }
        self.note("a word must have at least one bit, and no more than a circuit has gates");
        1
    }

    fn note(&self, mistake: &'static str) {
        self.0.borrow_mut().mistake.get_or_insert(mistake);
    }

    /// `wire`, if `owner` is this builder.
    fn own(&self, owner: &Self, wire: Wire) -> Wire {
        if !std::ptr::eq(self, owner) {
            self.note("it uses a value of another builder");
        }
        wire
    }

    fn push(&self, gate: Gate) -> Wire {
        let gate = match gate {
            Gate::Add(a, b) if a > b => Gate::Add(b, a),
            Gate::Mul(a, b) if a > b => Gate::Mul(b, a),
            gate => gate,
        };
        let draft = &mut *self.0.borrow_mut();
        if let Some(&wire) = draft.known.get(&gate) {
            return wire;
        }
        if draft.gates.len() == MOST_GATES {
            draft.mistake.get_or_insert("it has more than 4,194,304 gates");
            return 0;
        }
        let wire = draft.gates.len() as Wire;
        if gate != Gate::Input {
            draft.known.insert(gate.clone(), wire);
        }
        draft.gates.push(gate);
        wire
    }
}
