//! Moments and least squares from integer totals. Nothing is rounded until the last division.

mod fit;
mod gram;

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{ToPrimitive, Zero};

pub use fit::LeastSquares;
pub use gram::{Gram, Relation, Unfit};

/// The nearest double to the quotient, if there is one.
pub fn ratio(numerator: BigInt, denominator: BigInt) -> Option<f64> {
    (!denominator.is_zero()).then(|| BigRational::new_raw(numerator, denominator).to_f64())?
}

/// The mean of `count` decimals, from the sum of their units.
pub fn mean(sum: &BigInt, count: u64, decimals: u32) -> Option<f64> {
    ratio(sum.clone(), count * power_of_ten(decimals))
}

/// `count` times the sum of the products of two columns about their means.
pub fn joint(count: u64, products: &BigInt, sum: &BigInt, other_sum: &BigInt) -> BigInt {
    count * products - sum * other_sum
}

/// The sample covariance, from [`joint`] and the decimals of both columns together.
pub fn covariance(joint: BigInt, count: u64, decimals: u32) -> Option<f64> {
    ratio(joint, power_of_ten(decimals) * count * count.saturating_sub(1))
}

pub(crate) fn power_of_ten(exponent: u32) -> BigInt {
    BigInt::from(10).pow(exponent)
}

/// The nearest double to `units / 10^decimals`.
pub(crate) fn decimal(units: impl Into<BigInt>, decimals: u32) -> f64 {
    mean(&units.into(), 1, decimals).unwrap_or(f64::NAN)
}

/// The totals of one column.
#[derive(Clone, Default)]
pub(crate) struct Moments {
    pub(crate) count: u64,
    pub(crate) sum: BigInt,
    pub(crate) squares: BigInt,
}

impl Moments {
    pub(crate) fn spread(&self) -> BigInt {
        joint(self.count, &self.squares, &self.sum, &self.sum)
    }

    pub(crate) fn variance(&self, decimals: u32) -> Option<f64> {
        covariance(self.spread(), self.count, 2 * decimals)
    }

    pub(crate) fn together(groups: &[Self]) -> Self {
        Self {
            count: groups.iter().map(|it| it.count).sum(),
            sum: groups.iter().map(|it| &it.sum).sum(),
            squares: groups.iter().map(|it| &it.squares).sum(),
        }
    }
}
