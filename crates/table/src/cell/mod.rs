//! What one cell's text turns out to be.

mod number;
mod spelling;
#[cfg(test)]
mod tests;
mod words;

pub use number::Number;
pub(crate) use spelling::parse_prefix;
pub use words::Date;

use crate::DecimalMark;

/// What a cell holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Value {
    /// Nothing, or a code that was [declared](crate::Table::missing) as missing.
    Empty,
    /// A usual code for a missing number, such as `NA`, `.` or `NULL`. Among words it may be one.
    Missing,
    /// An exact number.
    Number(Number),
    /// A number past the [limits](crate::limits).
    Overlong,
    /// True or false, yes or no.
    Boolean(bool),
    /// A day, stored as one or written as in `2024-01-31`. Any time of day is in the spelling.
    Date(Date),
    /// Anything else. It is in the [spelling](crate::Cell::spelling).
    Text,
}

/// How a cell is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Form {
    /// A number that says nothing about the table's decimal mark.
    Unmarked,
    /// A number that makes sense only with a decimal point: `1.5`.
    Point,
    /// A number whose commas set off thousands: `1,234,567`, `1,234.5`.
    CommaGroups,
    /// A number such as `1.234`, read as if the point set off decimals.
    MaybePoint,
    /// The same three, with the marks exchanged.
    Comma,
    PointGroups,
    MaybeComma,
    Empty,
    Missing,
    Boolean,
    Date,
    /// A number with a sign or unit around it: `(120)`, `5%`, `170 cm`.
    Dressed,
    Word,
}

impl Form {
    pub(crate) const ALL: [Self; 13] = [
        Self::Unmarked,
        Self::Point,
        Self::CommaGroups,
        Self::MaybePoint,
        Self::Comma,
        Self::PointGroups,
        Self::MaybeComma,
        Self::Empty,
        Self::Missing,
        Self::Boolean,
        Self::Date,
        Self::Dressed,
        Self::Word,
    ];

    #[inline]
    pub(crate) fn is_number(self) -> bool {
        (self as u8) < Self::Empty as u8
    }

    /// Whether it is neither a number nor the lack of one.
    #[inline]
    pub(crate) fn is_word(self) -> bool {
        self as u8 > Self::Missing as u8
    }
}

/// A cell as a batch stores it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Entry {
    /// With `exponent`, a number. Otherwise a truth value, or days since 1970.
    pub(crate) digits: i128,
    pub(crate) exponent: i32,
    /// Where its spelling is in the batch's text.
    pub(crate) start: u32,
    pub(crate) end: u32,
    pub(crate) form: Form,
    /// If so, the last of `digits` only says that more would follow.
    pub(crate) is_overlong: bool,
    pub(crate) is_quoted: bool,
    pub(crate) follows_space: bool,
}

impl Entry {
    pub(crate) const EMPTY: Self = Self::new(Form::Empty, 0, 0);

    #[inline(always)]
    pub(crate) const fn new(form: Form, digits: i128, exponent: i32) -> Self {
        let (is_overlong, is_quoted, follows_space) = (false, false, false);
        Self { digits, exponent, start: 0, end: 0, form, is_overlong, is_quoted, follows_space }
    }

    /// Reads trimmed text. Without a `declared` mark, the cell's own spelling decides.
    pub(crate) fn parse(text: &[u8], declared: Option<DecimalMark>) -> Self {
        if text.is_empty() {
            return Self::EMPTY;
        }
        let marks = declared.map_or([b'.', b','], |mark| [mark.byte(); 2]);
        match parse_prefix(text, marks) {
            Some((entry, length)) if length == text.len() => entry,
            _ => spelling::parse(text, declared).unwrap_or_else(|| words::classify(text)),
        }
    }

    #[inline(always)]
    pub(crate) fn at(self, start: usize, end: usize) -> Self {
        Self { start: start as u32, end: end as u32, ..self }
    }

    #[inline(always)]
    pub(crate) fn number(&self) -> Option<Number> {
        (self.form.is_number() && !self.is_overlong)
            .then(|| Number::new(self.digits, self.exponent))
    }

    #[inline(always)]
    pub(crate) fn value(&self, rounding: Option<u32>) -> Value {
        match (self.number(), rounding) {
            (Some(number), None) => Value::Number(number),
            _ => self.other_value(rounding),
        }
    }

    fn other_value(&self, rounding: Option<u32>) -> Value {
        match self.form {
            Form::Empty => Value::Empty,
            Form::Missing => Value::Missing,
            Form::Boolean => Value::Boolean(self.digits != 0),
            Form::Date => Value::Date(Date(self.digits as i32)),
            Form::Dressed | Form::Word => Value::Text,
            _ => match rounding {
                // Rounding must look at a digit before the one that stands for the rest.
                Some(decimals) if !self.is_overlong || self.exponent + (decimals as i32) < -1 => {
                    Value::Number(Number::new(self.digits, self.exponent).rounded(decimals))
                }
                _ => Value::Overlong,
            },
        }
    }
}

impl Number {
    /// A number as programs write it: a sign, digits with a decimal point, and an exponent.
    pub fn parse(text: &str) -> Option<Self> {
        text.bytes().all(|byte| byte.is_ascii_digit() || b"+-.eE".contains(&byte)).then_some(())?;
        spelling::parse(text.as_bytes(), Some(DecimalMark::Point))?.number()
    }
}

/// `text` without the white space around it, and how many bytes of that came first.
pub(crate) fn trim(text: &[u8]) -> (usize, &[u8]) {
    let rest = text.trim_ascii_start();
    let (skipped, cell) = (text.len() - rest.len(), rest.trim_ascii_end());
    let Some(cell) = (!cell.is_ascii()).then(|| str::from_utf8(cell).ok()).flatten() else {
        return (skipped, cell);
    };
    let is_padding = |c: char| c.is_whitespace() || matches!(c, '\u{200b}' | '\u{feff}');
    let rest = cell.trim_start_matches(is_padding);
    (skipped + cell.len() - rest.len(), rest.trim_end_matches(is_padding).as_bytes())
}
