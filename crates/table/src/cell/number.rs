use std::cmp::Ordering;
use std::fmt;

use crate::limits;

const POWERS_OF_TEN: [i128; limits::DIGITS as usize + 1] = {
    let mut powers = [1; limits::DIGITS as usize + 1];
    let mut i = 1;
    while i < powers.len() {
        powers[i] = 10 * powers[i - 1];
        i += 1;
    }
    powers
};

/// The exact number `digits * 10^exponent`. Equal values are equal, however they were written.
#[derive(Clone, Copy, Debug)]
pub struct Number {
    /// At most [`limits::DIGITS`] of them.
    pub digits: i128,
    /// The power of ten of the last digit.
    pub exponent: i32,
}

impl Number {
    /// `digits * 10^exponent`.
    #[inline(always)]
    pub const fn new(digits: i128, exponent: i32) -> Self {
        Self { digits, exponent }
    }

    /// `10^exponent`, with the exponent capped at [`limits::DIGITS`].
    #[inline(always)]
    pub fn power_of_ten(exponent: u32) -> i128 {
        POWERS_OF_TEN[exponent.min(limits::DIGITS) as usize]
    }

    /// The same value with no trailing zeros in `digits`.
    #[must_use]
    pub fn reduced(mut self) -> Self {
        if self.digits == 0 {
            self.exponent = 0;
        }
        while self.digits != 0 && self.digits % 10 == 0 {
            self.digits /= 10;
            self.exponent += 1;
        }
        self
    }

    /// The nearest number with at most `decimals` decimals. A half goes to the even neighbour.
    #[must_use]
    pub fn rounded(self, decimals: u32) -> Self {
        let dropped = match u32::try_from(-i64::from(self.exponent) - i64::from(decimals)) {
            Ok(0) | Err(_) => return self,
            Ok(dropped @ ..=limits::DIGITS) => dropped,
            Ok(_) => return Self::new(0, 0),
        };
        let unit = Self::power_of_ten(dropped);
        let (kept, rest) = divide(self.digits, unit);
        let goes_up = match rest.abs().cmp(&(unit / 2)) {
            Ordering::Equal => kept % 2 != 0,
            order => order.is_gt(),
        };
        let step = if goes_up { self.digits.signum() } else { 0 };
        Self::new(kept + step, self.exponent + dropped as i32)
    }

    /// The number times `10^decimals`, or `None` if that is not whole. One too large for the type
    /// gives its nearest end.
    #[inline(always)]
    pub fn scaled(self, decimals: u32) -> Option<i128> {
        let shift = i64::from(self.exponent) + i64::from(decimals);
        match (i64::try_from(self.digits), shift) {
            (Ok(digits), 0..=18) => {
                Some(i128::from(digits) * i128::from(POWERS_OF_TEN[shift as usize] as i64))
            }
            _ => self.shifted(shift),
        }
    }

    fn shifted(self, shift: i64) -> Option<i128> {
        match POWERS_OF_TEN.get(shift.unsigned_abs() as usize) {
            _ if self.digits == 0 => Some(0),
            unit if shift >= 0 => Some(self.digits.saturating_mul(*unit.unwrap_or(&i128::MAX))),
            unit => Some(divide(self.digits, *unit?)).filter(|it| it.1 == 0).map(|it| it.0),
        }
    }

    /// The value to about fifteen digits.
    #[inline(always)]
    pub(crate) fn approximate(self) -> f64 {
        const TENTHS: [f64; 8] = [1.0, 1e-1, 1e-2, 1e-3, 1e-4, 1e-5, 1e-6, 1e-7];
        match (i64::try_from(self.digits), TENTHS.get(-self.exponent as usize)) {
            (Ok(digits), Some(unit)) => digits as f64 * unit,
            _ => self.approximate_any(),
        }
    }

    #[inline(never)]
    fn approximate_any(self) -> f64 {
        self.digits as f64 * 10f64.powi(self.exponent)
    }
}

/// The quotient and remainder, in one instruction where 64 bits suffice.
#[inline(always)]
fn divide(digits: i128, unit: i128) -> (i128, i128) {
    match (i64::try_from(digits), i64::try_from(unit)) {
        (Ok(digits), Ok(unit)) => ((digits / unit).into(), (digits % unit).into()),
        _ => (digits / unit, digits % unit),
    }
}

impl PartialEq for Number {
    fn eq(&self, other: &Self) -> bool {
        if self.exponent == other.exponent {
            return self.digits == other.digits;
        }
        let (a, b) = (self.reduced(), other.reduced());
        (a.digits, a.exponent) == (b.digits, b.exponent)
    }
}

impl Eq for Number {}

impl Ord for Number {
    fn cmp(&self, other: &Self) -> Ordering {
        let least = i64::from(self.exponent.min(other.exponent));
        let aligned = |it: &Self| it.shifted(i64::from(it.exponent) - least);
        aligned(self).cmp(&aligned(other))
    }
}

impl PartialOrd for Number {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// In full, with no exponent and no trailing zeros.
impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { digits, exponent } = self.reduced();
        let (zeros, decimals) = (exponent.max(0) as usize, exponent.min(0).unsigned_abs() as usize);
        let mut text = format!("{:01$}", digits.unsigned_abs(), decimals + 1) + &"0".repeat(zeros);
        if decimals > 0 {
            text.insert(text.len() - decimals, '.');
        }
        f.pad_integral(digits >= 0, "", &text)
    }
}
