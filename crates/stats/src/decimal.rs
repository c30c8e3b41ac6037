use std::cmp::Ordering;
use std::fmt;
use std::str::FromStr;

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{Signed, ToPrimitive, Zero};
use quintet_table::Number;

use crate::limits;

/// An exact decimal number. It prints in full, with no exponent and no trailing zeros.
///
/// ```
/// let number: quintet_stats::Decimal = "-1.250e2".parse()?;
/// assert_eq!(number.to_string(), "-125");
/// let number: quintet_stats::Decimal = "0.250".parse()?;
/// assert_eq!((number.units(), number.decimals()), (&25.into(), 2));
/// # Ok::<(), quintet_stats::ParseDecimalError>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Decimal {
    units: BigInt,
    /// The least that holds the value, so that equal numbers have equal fields.
    decimals: u32,
}

impl Decimal {
    /// `units / 10^decimals`.
    pub(crate) fn new(units: impl Into<BigInt>, mut decimals: u32) -> Self {
        let mut units = units.into();
        while decimals > 0 && (&units % 10u8).is_zero() {
            units /= 10u8;
            decimals -= 1;
        }
        Self { units, decimals }
    }

    /// `digits * 10^exponent`.
    pub(crate) fn scientific(digits: i128, exponent: i32) -> Self {
        let units = digits * power_of_ten(exponent.max(0).unsigned_abs());
        Self::new(units, exponent.min(0).unsigned_abs())
    }

    /// The nearest double.
    pub fn to_f64(&self) -> f64 {
        ratio(self.units.clone(), power_of_ten(self.decimals)).unwrap_or(f64::NAN)
    }

    /// The number times ten to the power of its [`decimals`](Self::decimals).
    pub fn units(&self) -> &BigInt {
        &self.units
    }

    /// How many decimals it takes to write the number.
    pub fn decimals(&self) -> u32 {
        self.decimals
    }

    /// The number times `10^decimals`, if that is an integer within the limit on digits.
    pub(crate) fn scaled(&self, decimals: u32) -> Option<i128> {
        let units = &self.units * power_of_ten(decimals.checked_sub(self.decimals)?);
        units.to_i128().filter(|units| units.unsigned_abs() <= 10u128.pow(limits::DIGITS))
    }
}

pub(crate) fn power_of_ten(exponent: u32) -> BigInt {
    BigInt::from(10).pow(exponent)
}

/// The nearest double to the quotient.
pub(crate) fn ratio(numerator: BigInt, denominator: BigInt) -> Option<f64> {
    (!denominator.is_zero()).then(|| BigRational::new_raw(numerator, denominator).to_f64())?
}

impl Ord for Decimal {
    fn cmp(&self, other: &Self) -> Ordering {
        let crossed = |a: &Self, b: &Self| &a.units * power_of_ten(b.decimals);
        crossed(self, other).cmp(&crossed(other, self))
    }
}

impl PartialOrd for Decimal {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl From<i64> for Decimal {
    fn from(value: i64) -> Self {
        Self::new(value, 0)
    }
}

/// Text that is not a [`Decimal`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected a number such as -12.5 or 1e6, of at most {} significant digits", limits::DIGITS)]
#[non_exhaustive]
pub struct ParseDecimalError;

/// Reads a sign, digits with a decimal point, and an exponent.
impl FromStr for Decimal {
    type Err = ParseDecimalError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let Number { digits, exponent } = Number::parse(text).ok_or(ParseDecimalError)?;
        Ok(Self::scientific(digits, exponent))
    }
}

impl fmt::Display for Decimal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let decimals = self.decimals as usize;
        let mut digits = format!("{:0>1$}", self.units.magnitude().to_string(), decimals + 1);
        if decimals > 0 {
            digits.insert(digits.len() - decimals, '.');
        }
        f.pad_integral(!self.units.is_negative(), "", &digits)
    }
}

impl fmt::Debug for Decimal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// As a string, since most readers of JSON would round a number.
impl serde::Serialize for Decimal {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
