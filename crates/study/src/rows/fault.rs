//! What can be wrong with one value, and how to say so.

use quintet_table::Problem;

use crate::nearest::{quote, suggest};
use crate::plan::{Column, Doubt, Gap, Kind, Variable, dates, limits};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Fault {
    NotANumber,
    TooManyDigits,
    /// `1,234` does not fit as a decimal, and may be a thousand.
    Ambiguous,
    NotText,
    NotADate,
    Level(Doubt),
    Value(Gap),
}

impl Fault {
    /// Whether a message may quote the cell. None does because of its value.
    pub(super) fn is_of_spelling(self) -> bool {
        matches!(self, Self::NotANumber | Self::Ambiguous | Self::NotADate | Self::Level(_))
    }

    /// `text` is the cell's. A derived variable has none, and no `column`.
    pub(super) fn message(
        self,
        text: &str,
        variable: &Variable,
        column: Option<&Column>,
    ) -> String {
        let (cell, name) = (quote(text), quote(&variable.name));
        match self {
            Self::NotANumber => {
                format!("{cell} is not a number; correct it, or add it to the plan's `missing`")
            }
            Self::TooManyDigits => Problem::TooManyDigits.to_string(),
            Self::Ambiguous => Problem::Ambiguous(text.into()).to_string(),
            Self::NotText => Problem::NotText.to_string(),
            Self::NotADate => match column.and_then(|it| it.format.as_ref()) {
                Some(format) => format!(
                    "{cell} is no date in the format {}; correct it, or give this site its own \
                     `format`",
                    quote(&format.0)
                ),
                None if dates::is_ambiguous(text) => format!(
                    "{cell} is ambiguous, since its day or its month may come first; give {name} a \
                     `format`, such as \"%d/%m/%Y\" or \"%m/%d/%Y\""
                ),
                None => format!(
                    "{cell} is no date such as 2020-04-30; correct it, or give {name} a `format`, \
                     such as \"%d %b %Y\""
                ),
            },
            Self::Level(Doubt::Unknown) => format!(
                "{cell} is no level of {name}, and is not in its `aliases` or the plan's \
                 `missing`; {}",
                suggest(text, &variable.levels)
            ),
            Self::Level(Doubt::Like(level)) => format!(
                "{cell} may be the level {} of {name} or another; add it to `aliases` or to `levels`",
                quote(&variable.levels[level])
            ),
            Self::Level(Doubt::MissingOrLevel) => format!(
                "{cell} may be missing, or a code like the levels of {name}; add it to the plan's \
                 `missing`, or to `levels`"
            ),
            Self::Value(gap) => of_value(gap, variable),
        }
    }
}

fn of_value(gap: Gap, variable: &Variable) -> String {
    let (name, [min, max]) = (quote(&variable.name), variable.range());
    let guard = "correct the row, or guard against it with CASE";
    match (gap, variable.kind) {
        (Gap::DivisionByZero, _) => format!("{name} divides by zero; {guard}"),
        (Gap::Logarithm, _) => format!("{name} takes ln of zero or less; {guard}"),
        (Gap::Root, _) => format!("{name} takes sqrt of less than zero; {guard}"),
        (Gap::Null | Gap::Overflow, _) => format!("{name} needs numbers that are too long"),
        (Gap::TooManyDecimals, Kind::Date) => format!("{name} is no whole day; use floor"),
        (Gap::TooManyDecimals, _) => format!(
            "{name} has more than its {} decimal(s); raise `decimals`, or add `round = true`",
            variable.decimals
        ),
        (Gap::OutOfRange, Kind::Number) => format!(
            "{name} is outside its range, {min} to {max}; correct the row, widen `min` and `max`, \
             or add a code to the plan's `missing`"
        ),
        (Gap::OutOfRange, Kind::Date) => format!(
            "{name} is not in the years {} to {}; correct the row or the `format`, or add a code to \
             the plan's `missing`",
            limits::YEARS.start(),
            limits::YEARS.end()
        ),
        (Gap::OutOfRange, _) => {
            format!("{name} comes to none of its `levels`; add the one it lacks")
        }
    }
}
