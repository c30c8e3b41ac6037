use std::ops::{Add, Mul, Neg, Sub};

use super::{Builder, Sealed};
use crate::circuit::Port;
use crate::gate::{Gate, Wire};

/// An exact integer of a circuit, with `+`, `-` and `*`, among themselves and with an `i64` on the right.
///
/// Its range follows from each input's own, and the planner finds parameters under which it cannot wrap.
#[derive(Clone, Copy)]
pub struct Int<'a> {
    builder: &'a Builder,
    wire: Wire,
}

impl<'a> Int<'a> {
    pub(super) fn on(builder: &'a Builder, wire: Wire) -> Self {
        Self { builder, wire }
    }

    fn then(self, gate: Gate) -> Self {
        Self::on(self.builder, self.builder.push(gate))
    }
}

macro_rules! operator {
    ($($trait:ident $method:ident),*) => {$(
        impl $trait for Int<'_> {
            type Output = Self;

            fn $method(self, other: Self) -> Self {
                self.then(Gate::$trait(self.wire, self.builder.own(other.builder, other.wire)))
            }
        }
    )*};
}

operator!(Add add, Sub sub, Mul mul);

impl Add<i64> for Int<'_> {
    type Output = Self;

    fn add(self, constant: i64) -> Self {
        self.then(Gate::AddConstant(self.wire, constant))
    }
}

impl Sub<i64> for Int<'_> {
    type Output = Self;

    fn sub(self, constant: i64) -> Self {
        constant.checked_neg().map_or_else(|| self + i64::MAX + 1, |negated| self + negated)
    }
}

impl Mul<i64> for Int<'_> {
    type Output = Self;

    fn mul(self, constant: i64) -> Self {
        self.then(Gate::MulConstant(self.wire, constant))
    }
}

impl Neg for Int<'_> {
    type Output = Self;

    fn neg(self) -> Self {
        self * -1
    }
}

impl Sealed for Int<'_> {
    fn wires(&self, builder: &Builder) -> (Port, Vec<Wire>) {
        (Port::Integer(None), vec![builder.own(self.builder, self.wire)])
    }
}
