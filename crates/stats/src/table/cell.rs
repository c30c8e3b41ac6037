//! What a cell turned out to be.

/// How a cell is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Form {
    /// A number that says nothing about the table's decimal mark.
    Unmarked,
    /// A number that makes sense only with decimal points: `1.5`, `1,234,567`.
    Point,
    /// A number such as `1.234`, read as if the point set off decimals.
    MaybePoint,
    /// A number that makes sense only with decimal commas.
    Comma,
    /// A number such as `1,234`, read as if the comma set off decimals.
    MaybeComma,
    /// A number past the limits.
    TooLong,
    /// Nothing at all.
    Empty,
    /// `NA` or `NaN`.
    Missing,
    /// Anything else.
    Word,
}

impl Form {
    pub(crate) const COUNT: usize = Self::Word as usize + 1;
    pub(crate) const NUMBERS: [Self; 6] = [
        Self::Unmarked,
        Self::Point,
        Self::MaybePoint,
        Self::Comma,
        Self::MaybeComma,
        Self::TooLong,
    ];

    pub(crate) fn is_number(self) -> bool {
        self as u8 <= Self::TooLong as u8
    }

    #[inline]
    pub(super) fn marked(mark: u8, may_group: bool) -> Self {
        match (mark == b'.', may_group) {
            (true, false) => Self::Point,
            (true, true) => Self::MaybePoint,
            (false, false) => Self::Comma,
            (false, true) => Self::MaybeComma,
        }
    }
}

/// A cell's form and its value, `digits * 10^exponent`, which is zero where it has none.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Cell {
    pub(crate) digits: i128,
    pub(crate) exponent: i32,
    pub(crate) form: Form,
}

impl Cell {
    pub(crate) const fn without_value(form: Form) -> Self {
        Self { digits: 0, exponent: 0, form }
    }

    /// The same value with no trailing zeros in `digits`.
    pub(crate) fn reduced(mut self) -> Self {
        if self.digits == 0 {
            self.exponent = 0;
        }
        while self.digits != 0 && self.digits % 10 == 0 {
            self.digits /= 10;
            self.exponent += 1;
        }
        self
    }
}
