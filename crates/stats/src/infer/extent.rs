use quintet_table::Number;

use crate::{Column, Decimal, Error, Result, RowsError, SchemaError, limits};

/// The decimals of a column, and the powers of ten that bound it above and below zero.
#[derive(Clone, Copy)]
pub(super) struct Extent {
    decimals: i32,
    powers: [i32; 2],
}

impl Extent {
    /// The power on a side of zero that has no values.
    const UNSEEN: i32 = i32::MIN / 2;
    pub(super) const NONE: Self = Self { decimals: 0, powers: [Self::UNSEEN; 2] };

    #[inline(always)]
    pub(super) fn add(&mut self, cell: Number) {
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

    pub(super) fn merge(&mut self, other: Self) {
        self.decimals = self.decimals.max(other.decimals);
        self.powers = [0, 1].map(|side| self.powers[side].max(other.powers[side]));
    }

    pub(super) fn column(&self, name: &str) -> Result<Column> {
        let end = |sign: i128, power: i32| match power {
            Self::UNSEEN => Decimal::from(0),
            _ => Decimal::scientific(sign, power),
        };
        let [above, below] =
            if self.powers == Self::NONE.powers { [0, Self::UNSEEN] } else { self.powers };
        let column = Column::new(name, end(-1, below), end(1, above), self.decimals.unsigned_abs());
        column.map_err(|error| match error {
            Error::Schema(SchemaError::Invalid(reason)) if name.len() <= limits::NAME_BYTES => {
                Error::Rows(RowsError::ColumnTooWide(reason))
            }
            other => other,
        })
    }
}
