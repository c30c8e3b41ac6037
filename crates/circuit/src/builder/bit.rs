use std::ops::{BitAnd, BitOr, BitXor, Not};

use super::{Builder, Sealed, Word};
use crate::circuit::Port;
use crate::gate::{Gate, Wire};

/// A bit of a circuit, with `^`, `&`, `|` and `!`. A public one comes from a `bool`, and costs no gates.
#[derive(Clone, Copy)]
pub struct Bit<'a>(Kind<'a>);

#[derive(Clone, Copy)]
enum Kind<'a> {
    Public(bool),
    Private(&'a Builder, Wire),
}

use Kind::{Private, Public};

impl<'a> Bit<'a> {
    pub(super) fn on(builder: &'a Builder, wire: Wire) -> Self {
        Self(Private(builder, wire))
    }

    /// `if_one` where this bit is 1, and `if_zero` where it is 0. It takes one AND for each bit.
    pub fn select(self, if_one: &Word<'a>, if_zero: &Word<'a>) -> Word<'a> {
        if_one.zip(if_zero).map(|(one, zero)| (self & (one ^ zero)) ^ zero).collect()
    }

    /// Gives instance `i` this bit of instance `sources[i]`. The scheme must be able to move slots, and
    /// the circuit must run on as many instances as there are sources.
    pub fn permute(self, sources: &[usize]) -> Self {
        let Private(builder, wire) = self.0 else { return self };
        if sources.is_empty() || quintet_traits::Error::check_permutation(sources).is_err() {
            builder.note("a list of sources is no permutation");
        }
        Self::on(builder, builder.push(Gate::Permute(wire, sources.into())))
    }
}

impl From<bool> for Bit<'_> {
    fn from(value: bool) -> Self {
        Self(Public(value))
    }
}

impl Not for Bit<'_> {
    type Output = Self;

    fn not(self) -> Self {
        match self.0 {
            Public(value) => Self::from(!value),
            Private(builder, wire) => Self::on(builder, builder.push(Gate::AddConstant(wire, 1))),
        }
    }
}

impl BitXor for Bit<'_> {
    type Output = Self;

    fn bitxor(self, other: Self) -> Self {
        match (self.0, other.0) {
            (Public(false), bit) | (bit, Public(false)) => Self(bit),
            (Public(true), bit) | (bit, Public(true)) => !Self(bit),
            (Private(builder, a), Private(owner, b)) if a == builder.own(owner, b) => false.into(),
            (Private(builder, a), Private(_, b)) => {
                Self::on(builder, builder.push(Gate::Add(a, b)))
            }
        }
    }
}

impl BitAnd for Bit<'_> {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        match (self.0, other.0) {
            (Public(false), _) | (_, Public(false)) => false.into(),
            (Public(true), bit) | (bit, Public(true)) => Self(bit),
            (Private(builder, a), Private(owner, b)) if a == builder.own(owner, b) => self,
            (Private(builder, a), Private(_, b)) => {
                Self::on(builder, builder.push(Gate::Mul(a, b)))
            }
        }
    }
}

impl BitOr for Bit<'_> {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        !(!self & !other)
    }
}

impl Sealed for Bit<'_> {
    fn wires(&self, builder: &Builder) -> (Port, Vec<Wire>) {
        let wire = match self.0 {
            Private(owner, wire) => builder.own(owner, wire),
            // An output must be a ciphertext, so a public one is made from the first input.
            Public(value) => {
                builder.push(Gate::AddConstant(builder.push(Gate::MulConstant(0, 0)), value.into()))
            }
        };
        if matches!(self.0, Public(_)) && builder.0.borrow().inputs.is_empty() {
            builder.note("a public output cannot come before the first input");
        }
        (Port::Bits(1), vec![wire])
    }
}
