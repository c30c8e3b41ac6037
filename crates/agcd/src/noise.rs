//! Worst-case bounds on magnitudes, held as logarithms.

use std::fmt::Debug;
use std::iter::Sum;
use std::ops::{Add, Mul};

use quintet_traits::Result;
use quintet_traits::envelope::{FieldSource, FieldWriter};

use crate::ensure;

/// What a scheme tracks of a ciphertext's noise.
pub trait NoiseBound: Copy + Debug + PartialEq + Send + Sync {
    /// The bits of what decryption must keep small.
    fn bits(self) -> f64;

    /// Stores the bound, in a fixed number of bytes.
    fn write(self, fields: &mut FieldWriter);

    /// Undoes [`write`](Self::write).
    fn read(fields: &mut FieldSource<'_>) -> Result<Self>;
}

/// A bound of one or more on a magnitude. The operators bound sums and products.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub struct Magnitude(f64);

impl Magnitude {
    /// At most one.
    pub const ONE: Self = Self(0.0);

    /// At most `2^bits`.
    pub fn power(bits: u64) -> Self {
        Self(bits as f64)
    }

    /// At most `value`.
    pub fn of(value: u64) -> Self {
        Self::from_bits(libm::log2(value as f64))
    }

    /// At most `2^bits`, or one if that is less.
    pub fn from_bits(bits: f64) -> Self {
        Self(bits.max(0.0))
    }
}

impl Add for Magnitude {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        // Two infinite bounds have no difference, and their sum must stay infinite.
        let gap = if self == other { 0.0 } else { (self.0 - other.0).abs() };
        Self(self.0.max(other.0) + libm::log2(1.0 + libm::exp2(-gap)))
    }
}

impl Mul for Magnitude {
    type Output = Self;

    #[allow(clippy::suspicious_arithmetic_impl, reason = "these are logarithms")]
    fn mul(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl Sum for Magnitude {
    fn sum<I: Iterator<Item = Self>>(terms: I) -> Self {
        terms.reduce(Add::add).unwrap_or(Self::ONE)
    }
}

impl NoiseBound for Magnitude {
    fn bits(self) -> f64 {
        self.0
    }

    fn write(self, fields: &mut FieldWriter) {
        fields.f64(self.0);
    }

    fn read(fields: &mut FieldSource<'_>) -> Result<Self> {
        let bits = fields.f64()?;
        ensure((0.0..u32::MAX.into()).contains(&bits), "its bound is not valid")
            .map(|()| Self(bits))
    }
}
