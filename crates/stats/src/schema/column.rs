use std::fmt;
use std::ops::RangeInclusive;

use crate::{Decimal, Error, Result, limits};
use quintet_table::quoting::excerpt;

/// What may stand in one column. All of it is public.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Column {
    name: String,
    /// These three are scaled by `10^decimals`.
    min: i128,
    max: i128,
    centre: i128,
    decimals: u32,
    allows_missing: bool,
}

impl Column {
    /// A column of values from `min` to `max` with at most `decimals` decimals, and none missing.
    pub fn new(name: impl Into<String>, min: Decimal, max: Decimal, decimals: u32) -> Result<Self> {
        let name = name.into().trim().to_owned();
        let shown = excerpt(name.as_bytes());
        Self::described(name, [min, max], decimals)
            .map_err(|reason| Error::schema(format!("column {shown:?} {reason}")))
    }

    /// As [`new`](Self::new). The error is a reason that follows the thing's name.
    pub(super) fn described(
        name: String,
        [min, max]: [Decimal; 2],
        decimals: u32,
    ) -> Result<Self, String> {
        if !(1..=limits::NAME_BYTES).contains(&name.len()) {
            return Err(format!("needs a name of 1 to {} bytes", limits::NAME_BYTES));
        }
        if decimals > limits::DECIMALS {
            return Err(format!("has more than {} decimals", limits::DECIMALS));
        }
        if min.decimals().max(max.decimals()) > decimals {
            return Err(format!("has `decimals = {decimals}`, too few for its range"));
        }
        let (Some(least), Some(most)) = (min.scaled(decimals), max.scaled(decimals)) else {
            return Err(format!(
                "needs more than {} digits for {min} to {max} with {decimals} decimal(s); round \
                 its values, or narrow its range",
                limits::DIGITS
            ));
        };
        if least > most {
            return Err(format!("has `min` ({min}) above `max` ({max})"));
        }
        let centre = least.midpoint(most);
        Ok(Self { name, min: least, max: most, centre, decimals, allows_missing: false })
    }

    /// Sets whether cells may be missing. That costs a mask, and makes covariance much dearer.
    #[must_use]
    pub fn allow_missing(self, allows_missing: bool) -> Self {
        Self { allows_missing, ..self }
    }

    /// The name that a table's header must have.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The least value allowed.
    pub fn min(&self) -> Decimal {
        Decimal::new(self.min, self.decimals)
    }

    /// The greatest value allowed.
    pub fn max(&self) -> Decimal {
        Decimal::new(self.max, self.decimals)
    }

    /// The most decimals that a value may have.
    pub fn decimals(&self) -> u32 {
        self.decimals
    }

    /// Whether cells may be missing.
    pub fn allows_missing(&self) -> bool {
        self.allows_missing
    }

    pub(crate) fn scaled_range(&self) -> RangeInclusive<i128> {
        self.min..=self.max
    }

    /// The middle of the scaled range, rounded towards zero. Values are encrypted as their
    /// distance from it, which keeps their products small.
    pub(crate) fn centre(&self) -> i128 {
        self.centre
    }
}

impl fmt::Display for Column {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (name, min, max, decimals) = (&self.name, self.min(), self.max(), self.decimals);
        let missing = if self.allows_missing { ", may be missing" } else { "" };
        write!(f, "{name:?}: {min} to {max}, {decimals} decimal(s){missing}")
    }
}
