use std::ops::{Add, BitAnd, BitOr, BitXor, Mul, Not, Sub};

use super::{Bit, Builder, Sealed};
use crate::circuit::Port;
use crate::gate::Wire;

/// An unsigned number of a fixed width. References to words have `+`, `-`, `*`, `^`, `&`, `|` and `!`.
///
/// Arithmetic wraps at the wider operand's width. It is built for low depth, which is what costs
/// noise: a sum or comparison of n bits has about `log2(n) + 1` products in a row.
#[derive(Clone)]
pub struct Word<'a>(Vec<Bit<'a>>);

/// Whether a run of places makes a carry, and whether it passes one on. Never both.
type Carry<'a> = (Bit<'a>, Bit<'a>);

/// For each place, the [`Carry`] of the run from the lowest up to it (Sklansky's prefix tree).
fn carries(mut runs: Vec<Carry<'_>>) -> Vec<Carry<'_>> {
    for span in (0..runs.len().next_power_of_two().ilog2()).map(|level| 1 << level) {
        for place in (0..runs.len()).filter(|place| place & span != 0) {
            let ((makes, passes), (made, passed)) = (runs[place], runs[place / span * span - 1]);
            runs[place] = (makes ^ (passes & made), passes & passed);
        }
    }
    runs
}

impl<'a> Word<'a> {
    /// The bits, the least significant first.
    pub fn bits(&self) -> &[Bit<'a>] {
        &self.0
    }

    /// The same number at another width: cut short, or extended with zeros.
    pub fn resized(&self, width: usize) -> Self {
        (0..width).map(|place| self.bit(place)).collect()
    }

    /// Whether this is the smaller number.
    pub fn less_than(&self, other: &Self) -> Bit<'a> {
        let borrows = self.zip(other).map(|(a, b)| (!a & b, !(a ^ b)));
        carries(borrows.collect()).last().map_or(false.into(), |&(borrows, _)| borrows)
    }

    /// Whether the numbers are equal.
    pub fn equals(&self, other: &Self) -> Bit<'a> {
        let agreements = self.zip(other).map(|(a, b)| (false.into(), !(a ^ b)));
        carries(agreements.collect()).last().map_or(true.into(), |&(_, agree)| agree)
    }

    fn bit(&self, place: usize) -> Bit<'a> {
        self.0.get(place).copied().unwrap_or(false.into())
    }

    pub(super) fn zip(&self, other: &Self) -> impl Iterator<Item = (Bit<'a>, Bit<'a>)> {
        (0..self.0.len().max(other.0.len())).map(|place| (self.bit(place), other.bit(place)))
    }
}

impl<'a> FromIterator<Bit<'a>> for Word<'a> {
    fn from_iter<I: IntoIterator<Item = Bit<'a>>>(bits: I) -> Self {
        Self(bits.into_iter().collect())
    }
}

macro_rules! bitwise {
    ($($trait:ident $method:ident),*) => {$(
        impl<'a> $trait for &Word<'a> {
            type Output = Word<'a>;

            fn $method(self, other: Self) -> Word<'a> {
                self.zip(other).map(|(a, b)| a.$method(b)).collect()
            }
        }
    )*};
}

bitwise!(BitXor bitxor, BitAnd bitand, BitOr bitor);

impl<'a> Not for &Word<'a> {
    type Output = Word<'a>;

    fn not(self) -> Word<'a> {
        self.0.iter().map(|&bit| !bit).collect()
    }
}

#[allow(clippy::suspicious_arithmetic_impl, reason = "a sum is made of gates")]
impl<'a> Add for &Word<'a> {
    type Output = Word<'a>;

    fn add(self, other: Self) -> Word<'a> {
        let made = carries(self.zip(other).map(|(a, b)| (a & b, a ^ b)).collect());
        let incoming = [false.into()].into_iter().chain(made.into_iter().map(|(makes, _)| makes));
        self.zip(other).zip(incoming).map(|((a, b), carry)| a ^ b ^ carry).collect()
    }
}

#[allow(
    clippy::suspicious_arithmetic_impl,
    reason = "a - b is the complement of b plus a's complement"
)]
impl<'a> Sub for &Word<'a> {
    type Output = Word<'a>;

    fn sub(self, other: Self) -> Word<'a> {
        !&(&!&self.resized(self.0.len().max(other.0.len())) + other)
    }
}

#[allow(clippy::suspicious_arithmetic_impl, reason = "a product is made of gates")]
impl<'a> Mul for &Word<'a> {
    type Output = Word<'a>;

    /// Wallace's tree: three rows become two, in one product's depth, until one sum is left.
    fn mul(self, other: Self) -> Word<'a> {
        let width = self.0.len().max(other.0.len());
        let shifted = |row: &Word<'a>, places| -> Word<'a> {
            std::iter::repeat_n(false.into(), places)
                .chain(row.0.iter().copied())
                .take(width)
                .collect()
        };
        let partial = |(place, &bit): (usize, &Bit<'a>)| {
            shifted(&self.0.iter().map(|&it| it & bit).collect(), place)
        };
        let mut rows: Vec<_> = other.0.iter().enumerate().map(partial).collect();
        while rows.len() > 2 {
            let compress = |rows: &[Word<'a>]| match rows {
                [a, b, c] => vec![&(a ^ b) ^ c, shifted(&(&(&(a ^ c) & &(b ^ c)) ^ c), 1)],
                _ => rows.into(),
            };
            rows = rows.chunks(3).flat_map(compress).collect();
        }
        rows.iter().fold(Word(vec![false.into(); width]), |sum, row| &sum + row)
    }
}

impl Sealed for Word<'_> {
    fn wires(&self, builder: &Builder) -> (Port, Vec<Wire>) {
        (Port::Bits(self.0.len()), self.0.iter().flat_map(|bit| bit.wires(builder).1).collect())
    }
}
