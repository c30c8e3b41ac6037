//! The cells that are not plain numbers.

use jiff::civil;

use super::{Entry, Form, spelling};

/// What R, pandas, SAS, spreadsheets and databases write for a missing number.
const MISSING: [&str; 11] =
    ["NA", "NaN", "N/A", "#N/A", "#NA", "NULL", "\\N", "None", "<NA>", ".", "._"];
const BOOLEANS: [(&str, bool); 4] =
    [("true", true), ("false", false), ("yes", true), ("no", false)];

/// The last stands for a sign in another encoding.
const SIGNS: &str = "$€£¥₹₩₽₺¢%‰()<>≤≥~≈=+-−–*'\"\u{fffd}";
const CURRENCIES: [&str; 14] =
    ["USD", "EUR", "GBP", "CHF", "JPY", "CNY", "INR", "CAD", "AUD", "US", "R", "Rs", "kr", "Fr"];
/// After a number, any other single letter is more often part of a code, such as `2b`.
const LETTER_UNITS: &str = "mglLshkKMyx";
const ORDINALS: [&str; 4] = ["st", "nd", "rd", "th"];

/// A day of the Gregorian calendar.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Date(pub(crate) i32);

impl Date {
    /// The days since 1 January 1970.
    pub fn days(self) -> i32 {
        self.0
    }
}

pub(super) fn classify(text: &[u8]) -> Entry {
    let is = |word: &str| text.eq_ignore_ascii_case(word.as_bytes());
    // Stata and SAS have a missing value for each letter.
    if MISSING.into_iter().any(is) || matches!(text, [b'.', letter] if letter.is_ascii_alphabetic())
    {
        Entry::new(Form::Missing, 0, 0)
    } else if let Some((_, truth)) = BOOLEANS.into_iter().find(|(word, _)| is(word)) {
        Entry::new(Form::Boolean, truth.into(), 0)
    } else if let Some(days) = iso_date(text) {
        Entry::new(Form::Date, days.into(), 0)
    } else {
        Entry::new(if is_dressed(text) { Form::Dressed } else { Form::Word }, 0, 0)
    }
}

fn iso_date(text: &[u8]) -> Option<i64> {
    let [_, _, _, _, b'-', _, _, b'-', _, _, rest @ ..] = text else { return None };
    matches!(rest, [] | [b' ' | b'T', _, _, b':', ..]).then_some(())?;
    let date: civil::Date = str::from_utf8(&text[..10]).ok()?.parse().ok()?;
    Some(date.duration_since(civil::date(1970, 1, 1)).as_hours() / 24)
}

fn is_dressed(text: &[u8]) -> bool {
    if text.len() > 48 || !text.iter().take(8).any(|&byte| byte.is_ascii_digit() || byte == 0xef) {
        return false;
    }
    let text = String::from_utf8_lossy(text);
    let is_digit = |c: char| c.is_ascii_digit() || ('０'..='９').contains(&c);
    let Some((before, rest)) = text.find(is_digit).map(|at| text.split_at(at)) else {
        return false;
    };
    let is_inside = |c: char| is_digit(c) || ".,．，' \u{a0}\u{202f}\u{fffd}".contains(c);
    let run = &rest[..rest.find(|c| !is_inside(c)).unwrap_or(rest.len())];
    let (number, after) = rest.split_at(run.trim_end_matches(|c| !is_digit(c)).len());
    let is_number = !number.is_ascii()
        || (number.len() < text.len() && spelling::parse(number.as_bytes(), None).is_some());
    is_number && is_prefix(before) && is_suffix(after)
}

fn without_signs(text: &str) -> &str {
    text.trim_matches(|c: char| c.is_whitespace() || SIGNS.contains(c))
}

fn is_prefix(text: &str) -> bool {
    let word = without_signs(text).trim_end_matches('.');
    // `R1` and `US-7` are codes.
    let stands_apart = text.ends_with([' ', '\u{a0}', '$', '.']);
    word.is_empty() || (stands_apart && CURRENCIES.contains(&word))
}

fn is_suffix(text: &str) -> bool {
    let unit = without_signs(text);
    let is_one_word = !unit.contains(char::is_whitespace) && !text.starts_with('-');
    match unit.chars().count() {
        0 => true,
        1 if unit.is_ascii() => LETTER_UNITS.contains(unit),
        2.. if ORDINALS.contains(&unit) => false,
        _ => {
            is_one_word
                && unit.starts_with(|c: char| c.is_alphabetic() || !c.is_ascii())
                && unit.bytes().filter(u8::is_ascii_digit).count() <= 1
        }
    }
}
