use crate::Number;

/// The decimals of a column, and the powers of ten that bound it above and below zero. Those can be
/// shared where the extreme values could not.
#[derive(Clone, Copy, Debug)]
pub struct Extent {
    decimals: i32,
    powers: [i32; 2],
}

impl Extent {
    /// The power on a side of zero that has no values.
    const UNSEEN: i32 = i32::MIN / 2;
    /// That of no numbers.
    pub const NONE: Self = Self { decimals: 0, powers: [Self::UNSEEN; 2] };

    /// Takes in a number.
    #[inline(always)]
    pub fn add(&mut self, cell: Number) {
        let room = self.powers[usize::from(cell.digits < 0)] - cell.exponent;
        let bound = u32::try_from(room).map_or(0, |room| Number::power_of_ten(room).unsigned_abs());
        if cell.digits.unsigned_abs() > bound || -cell.exponent > self.decimals {
            self.widen(cell.reduced());
        }
    }

    fn widen(&mut self, Number { digits, exponent }: Number) {
        self.decimals = self.decimals.max(-exponent);
        if digits != 0 {
            let length = (digits.unsigned_abs() - 1).checked_ilog10().map_or(0, |log| log + 1);
            let power = &mut self.powers[usize::from(digits < 0)];
            *power = (*power).max(length as i32 + exponent);
        }
    }

    /// Takes in the numbers of `other`.
    pub fn merge(&mut self, other: Self) {
        self.decimals = self.decimals.max(other.decimals);
        self.powers = [0, 1].map(|side| self.powers[side].max(other.powers[side]));
    }

    /// The most decimals in a number, trailing zeros aside.
    pub fn decimals(&self) -> u32 {
        self.decimals.unsigned_abs()
    }

    /// The least and greatest values, rounded outward to zero or a power of ten. With no number but
    /// zero, they are 0 and 1.
    pub fn range(&self) -> [Number; 2] {
        let end = |sign: i128, power: i32| match power {
            Self::UNSEEN => Number::new(0, 0),
            _ => Number::new(sign, power),
        };
        let [above, below] =
            if self.powers == Self::NONE.powers { [0, Self::UNSEEN] } else { self.powers };
        [end(-1, below), end(1, above)]
    }
}
