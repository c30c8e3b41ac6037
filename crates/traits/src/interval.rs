use std::fmt;
use std::ops::{Add, Mul, Neg, RangeInclusive, Sub};

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{Signed, Zero};

/// The integers between two ends, both included: the public bound on an exact value.
///
/// The operators give the range of a result from the ranges of its operands.
///
/// ```
/// use quintet_traits::Interval;
///
/// let x = Interval::from(-2..=3);
/// assert_eq!(&x * &x, Interval::from(-6..=9));
/// assert_eq!(x.squared(), Interval::from(0..=9));
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Interval {
    start: BigInt,
    end: BigInt,
}

impl Interval {
    /// The integers between `a` and `b`, whichever is the larger.
    pub fn new(a: impl Into<BigInt>, b: impl Into<BigInt>) -> Self {
        let (a, b) = (a.into(), b.into());
        if a <= b { Self { start: a, end: b } } else { Self { start: b, end: a } }
    }

    /// One integer alone.
    pub fn point(value: impl Into<BigInt>) -> Self {
        let value = value.into();
        Self::new(value.clone(), value)
    }

    /// The least member.
    pub fn start(&self) -> &BigInt {
        &self.start
    }

    /// The greatest member.
    pub fn end(&self) -> &BigInt {
        &self.end
    }

    /// How many members there are: the least modulus that tells them all apart.
    pub fn count(&self) -> BigInt {
        &self.end - &self.start + 1
    }

    /// The greatest absolute value of a member.
    pub fn magnitude(&self) -> BigInt {
        self.start.abs().max(self.end.abs())
    }

    /// Whether `value` is a member.
    pub fn contains(&self, value: &BigInt) -> bool {
        &self.start <= value && value <= &self.end
    }

    /// The least interval that holds both.
    pub fn hull(&self, other: &Self) -> Self {
        Self::new((&self.start).min(&other.start).clone(), (&self.end).max(&other.end).clone())
    }

    /// The least interval that holds this one and zero.
    pub fn with_zero(&self) -> Self {
        self.hull(&Self::point(0))
    }

    /// The range of a member's square, which is narrower than that of a product of two members.
    pub fn squared(&self) -> Self {
        let squares = Self::new(self.start.pow(2), self.end.pow(2));
        if self.contains(&BigInt::zero()) { squares.with_zero() } else { squares }
    }

    /// The range of a member times `factor`, and so of a sum of `factor` members.
    pub fn times(&self, factor: impl Into<BigInt>) -> Self {
        self * &Self::point(factor)
    }

    /// The least integer from [`start`](Self::start) on that is `residue` modulo `modulus`, which
    /// must be positive.
    pub fn lift(&self, residue: &BigInt, modulus: &BigInt) -> BigInt {
        &self.start + (residue - &self.start).mod_floor(modulus)
    }
}

impl<T: Into<BigInt>> From<RangeInclusive<T>> for Interval {
    fn from(range: RangeInclusive<T>) -> Self {
        let (start, end) = range.into_inner();
        Self::new(start, end)
    }
}

impl Add for &Interval {
    type Output = Interval;

    fn add(self, other: Self) -> Interval {
        Interval::new(&self.start + &other.start, &self.end + &other.end)
    }
}

impl Sub for &Interval {
    type Output = Interval;

    fn sub(self, other: Self) -> Interval {
        Interval::new(&self.start - &other.end, &self.end - &other.start)
    }
}

impl Neg for &Interval {
    type Output = Interval;

    fn neg(self) -> Interval {
        Interval::new(-&self.end, -&self.start)
    }
}

impl Mul for &Interval {
    type Output = Interval;

    fn mul(self, other: Self) -> Interval {
        let scaled = |by: &BigInt| Interval::new(&self.start * by, &self.end * by);
        scaled(&other.start).hull(&scaled(&other.end))
    }
}

impl fmt::Display for Interval {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}..={}", self.start, self.end)
    }
}

impl fmt::Debug for Interval {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
