use std::fmt;

use num_bigint::BigInt;
use num_integer::Integer;

use crate::Interval;

/// What the values under a scheme are, and so what adding and multiplying them means.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PlaintextSpace {
    /// Integers, with inputs from this range. Results are exact or refused; they never wrap.
    Exact(Interval),
    /// Residues `0..modulus`, which wrap. A scheme either reduces any other input or refuses it.
    Modular(BigInt),
    /// Residues with a modulus of its own for each slot.
    PerSlot(Vec<BigInt>),
}

impl PlaintextSpace {
    /// Exact integers, with inputs from `range`.
    pub fn exact(range: impl Into<Interval>) -> Self {
        Self::Exact(range.into())
    }

    /// Residues modulo `modulus`.
    pub fn modular(modulus: impl Into<BigInt>) -> Self {
        Self::Modular(modulus.into())
    }

    /// Bits: addition is XOR and multiplication is AND.
    pub fn bits() -> Self {
        Self::modular(2)
    }

    /// The modulus of a slot, or `None` for exact integers and past the last slot.
    pub fn modulus(&self, slot: usize) -> Option<&BigInt> {
        match self {
            Self::Exact(_) => None,
            Self::Modular(modulus) => Some(modulus),
            Self::PerSlot(moduli) => moduli.get(slot),
        }
    }

    /// The inputs that every slot takes and decrypts unchanged.
    pub fn inputs(&self) -> Interval {
        match self {
            Self::Exact(range) => range.clone(),
            Self::Modular(modulus) => Interval::new(0, modulus - 1),
            Self::PerSlot(moduli) => {
                Interval::new(0, moduli.iter().min().map_or(BigInt::ZERO, |it| it - 1))
            }
        }
    }

    /// What decryption gives in `slot` for a computation whose result over the integers is `value`.
    pub fn reduce(&self, slot: usize, value: &BigInt) -> BigInt {
        match self.modulus(slot) {
            Some(modulus) if *modulus > BigInt::ZERO => value.mod_floor(modulus),
            _ => value.clone(),
        }
    }

    /// The same for a value in each of the first slots.
    pub fn reduce_all(&self, values: &[BigInt]) -> Vec<BigInt> {
        values.iter().enumerate().map(|(slot, value)| self.reduce(slot, value)).collect()
    }
}

impl fmt::Display for PlaintextSpace {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Exact(range) => write!(f, "exact integers from {range}"),
            Self::Modular(modulus) => write!(f, "integers modulo {modulus}"),
            Self::PerSlot(moduli) => write!(f, "residues under {} moduli", moduli.len()),
        }
    }
}
