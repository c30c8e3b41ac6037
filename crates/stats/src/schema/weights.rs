use std::fmt;
use std::ops::RangeInclusive;

use crate::{Column, Decimal, Error, Result};

/// What a [`Model`](crate::Model)'s weights and intercept may be. The default is -10,000 to 10,000,
/// with six decimals.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Weights(Column);

impl Weights {
    const NAME: &str = "weights";

    /// Numbers from `min` to `max` with at most `decimals` decimals.
    pub fn new(min: Decimal, max: Decimal, decimals: u32) -> Result<Self> {
        Column::described(Self::NAME.into(), [min, max], decimals)
            .map(Self)
            .map_err(|reason| Error::schema(format!("`[weights]` {reason}")))
    }

    /// The least weight allowed.
    pub fn min(&self) -> Decimal {
        self.0.min()
    }

    /// The greatest weight allowed.
    pub fn max(&self) -> Decimal {
        self.0.max()
    }

    /// The most decimals that a weight may have.
    pub fn decimals(&self) -> u32 {
        self.0.decimals()
    }

    pub(crate) fn scaled_range(&self) -> RangeInclusive<i128> {
        self.0.scaled_range()
    }
}

impl Default for Weights {
    fn default() -> Self {
        Self::new((-10_000).into(), 10_000.into(), 6).expect("the default is within the limits")
    }
}

impl fmt::Display for Weights {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} to {}, {} decimal(s)", self.min(), self.max(), self.decimals())
    }
}
