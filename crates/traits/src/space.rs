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
    /// Residues `0..modulus`, which wrap. Any integer is taken as input and reduced.
    Modular(BigInt),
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

    /// The range in which a freshly encrypted value decrypts.
    pub fn inputs(&self) -> Interval {
        match self {
            Self::Exact(range) => range.clone(),
            Self::Modular(modulus) => Interval::new(0, modulus - 1),
        }
    }

    /// What decryption gives for a computation whose result over the integers is `value`.
    pub fn reduce(&self, value: &BigInt) -> BigInt {
        match self {
            Self::Modular(modulus) if *modulus > BigInt::ZERO => value.mod_floor(modulus),
            _ => value.clone(),
        }
    }
}

impl fmt::Display for PlaintextSpace {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Exact(range) => write!(f, "exact integers from {range}"),
            Self::Modular(modulus) => write!(f, "integers modulo {modulus}"),
        }
    }
}
