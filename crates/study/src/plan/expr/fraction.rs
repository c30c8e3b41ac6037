//! Exact arithmetic, in 128 bits or, for the rows that those cannot hold, in many more.

use std::cmp::Ordering;

use num_bigint::{BigInt, ToBigInt};
use num_integer::Roots;
use num_rational::Ratio;
use num_traits::float::FloatCore;
use num_traits::{Signed, ToPrimitive};
use quintet_table::Number;

/// No sensible expression comes near this, and it bounds the work for a row.
const MOST_BITS: u64 = 4096;

/// Why a row has no value. Of two, the later one is passed on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Gap {
    Null,
    DivisionByZero,
    Logarithm,
    Root,
    TooManyDecimals,
    OutOfRange,
    Overflow,
}

pub(super) type Outcome<T> = Result<T, Gap>;

/// Integers that say when they are too large.
pub(super) trait Whole:
    Roots + Signed + Clone + From<i128> + ToPrimitive + ToBigInt
{
    fn times(&self, other: &Self) -> Option<Self>;
    fn plus(&self, other: &Self) -> Option<Self>;

    /// The floor of the quotient by a positive number, and the remainder.
    fn over(&self, other: &Self) -> (Self, Self) {
        self.div_mod_floor(other)
    }
}

/// It is never `i128::MIN`, which has no negative.
impl Whole for i128 {
    #[inline(always)]
    fn times(&self, other: &Self) -> Option<Self> {
        match (i64::try_from(*self), i64::try_from(*other)) {
            (Ok(a), Ok(b)) => Some(i128::from(a) * i128::from(b)),
            _ => self.checked_mul(*other).filter(|&it| it != i128::MIN),
        }
    }

    #[inline(always)]
    fn plus(&self, other: &Self) -> Option<Self> {
        self.checked_add(*other).filter(|&it| it != i128::MIN)
    }

    #[inline(always)]
    fn over(&self, other: &Self) -> (Self, Self) {
        match (i64::try_from(*self), i64::try_from(*other)) {
            (Ok(a), Ok(b @ 1..)) => (a.div_euclid(b).into(), a.rem_euclid(b).into()),
            _ => (self.div_euclid(*other), self.rem_euclid(*other)),
        }
    }
}

impl Whole for BigInt {
    fn times(&self, other: &Self) -> Option<Self> {
        (self.bits() + other.bits() <= MOST_BITS).then(|| self * other)
    }

    fn plus(&self, other: &Self) -> Option<Self> {
        Some(self + other)
    }
}

/// A numerator over a positive denominator. They are reduced only when they grow too large.
#[derive(Clone)]
pub(super) struct Fraction<W>(pub(super) W, pub(super) W);

impl<W: Whole> Fraction<W> {
    #[inline(always)]
    pub(super) fn whole(value: i64) -> Self {
        Self(i128::from(value).into(), W::one())
    }

    pub(super) fn of_number(number: Number) -> Outcome<Self> {
        Self::scientific(number.digits, 10, number.exponent)
    }

    fn of_double(value: f64) -> Outcome<Self> {
        if value == 0.0 {
            return Ok(Self::whole(0));
        }
        let (digits, exponent, sign) = value.integer_decode();
        let zeros = digits.trailing_zeros();
        let digits = i128::from(digits >> zeros) * i128::from(sign);
        Self::scientific(digits, 2, i32::from(exponent) + zeros as i32)
    }

    fn scientific(digits: i128, base: i128, exponent: i32) -> Outcome<Self> {
        let (digits, unit) = (W::from(digits), power(&base.into(), exponent.unsigned_abs())?);
        match exponent {
            ..0 => Ok(Self(digits, unit)),
            _ => Ok(Self(digits.times(&unit).ok_or(Gap::Overflow)?, W::one())),
        }
    }

    #[inline(always)]
    pub(super) fn add(&self, other: &Self) -> Outcome<Self> {
        self.combine(other, |Self(a, b), Self(c, d)| match b == d {
            true => Some(Self(a.plus(c)?, b.clone())),
            false => Some(Self(a.times(d)?.plus(&c.times(b)?)?, b.times(d)?)),
        })
    }

    #[inline(always)]
    pub(super) fn multiply(&self, other: &Self) -> Outcome<Self> {
        self.combine(other, |Self(a, b), Self(c, d)| Some(Self(a.times(c)?, b.times(d)?)))
    }

    #[inline(always)]
    pub(super) fn compare(&self, other: &Self) -> Outcome<Ordering> {
        self.combine(other, |Self(a, b), Self(c, d)| Some(a.times(d)?.cmp(&c.times(b)?)))
    }

    #[inline(always)]
    fn combine<T>(&self, other: &Self, work: impl Fn(&Self, &Self) -> Option<T>) -> Outcome<T> {
        work(self, other).or_else(|| work(&self.reduced(), &other.reduced())).ok_or(Gap::Overflow)
    }

    #[cold]
    fn reduced(&self) -> Self {
        let divisor = self.0.gcd(&self.1);
        Self(self.0.over(&divisor).0, self.1.over(&divisor).0)
    }

    #[inline(always)]
    pub(super) fn negated(&self) -> Self {
        Self(-self.0.clone(), self.1.clone())
    }

    #[inline(always)]
    pub(super) fn inverse(&self) -> Outcome<Self> {
        match self.0.cmp(&W::zero()) {
            Ordering::Less => Ok(Self(-self.1.clone(), -self.0.clone())),
            Ordering::Equal => Err(Gap::DivisionByZero),
            Ordering::Greater => Ok(Self(self.1.clone(), self.0.clone())),
        }
    }

    pub(super) fn floor(&self) -> Self {
        Self(self.0.over(&self.1).0, W::one())
    }

    pub(super) fn power(&self, exponent: u32) -> Outcome<Self> {
        Ok(Self(power(&self.0, exponent)?, power(&self.1, exponent)?))
    }

    pub(super) fn ln(&self) -> Outcome<Self> {
        if self.0.is_positive() { self.through(libm::log) } else { Err(Gap::Logarithm) }
    }

    /// The root of a square is exact.
    pub(super) fn sqrt(&self) -> Outcome<Self> {
        if self.0.is_negative() {
            return Err(Gap::Root);
        }
        let square = self.0.times(&self.1).ok_or(Gap::Overflow)?;
        match square.sqrt() {
            root if root.times(&root) == Some(square) => Ok(Self(root, self.1.clone())),
            _ => self.through(libm::sqrt),
        }
    }

    /// `function` of the nearest double, which is the same whichever integers hold the fraction.
    fn through(&self, function: fn(f64) -> f64) -> Outcome<Self> {
        let nearest = Ratio::new_raw(self.0.clone(), self.1.clone()).to_f64();
        Self::of_double(function(nearest.filter(|it| it.is_normal()).ok_or(Gap::Overflow)?))
    }

    /// The number times `unit`, as an integer. If it `rounds`, a half goes to the even neighbour.
    #[inline(always)]
    pub(super) fn scaled(&self, unit: &W, rounds: bool) -> Outcome<i64> {
        let numerator = self.0.times(unit).ok_or(Gap::Overflow)?;
        let (floor, rest) =
            if self.1.is_one() { (numerator, W::zero()) } else { numerator.over(&self.1) };
        let floor = floor.to_i64().ok_or(Gap::OutOfRange)?;
        if !rounds && !rest.is_zero() {
            return Err(Gap::TooManyDecimals);
        }
        let order = rest.cmp(&(self.1.clone() - rest.clone()));
        Ok(floor.saturating_add(i64::from(order.is_gt() | (order.is_eq() & (floor & 1 == 1)))))
    }
}

fn power<W: Whole>(base: &W, exponent: u32) -> Outcome<W> {
    let step = |result: W, bit: u32| {
        let square = result.times(&result)?;
        if exponent >> bit & 1 == 1 { square.times(base) } else { Some(square) }
    };
    (0..u32::BITS - exponent.leading_zeros()).rev().try_fold(W::one(), step).ok_or(Gap::Overflow)
}
