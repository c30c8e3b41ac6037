//! When two spellings are one level.

use crate::{Cell, Number, Problem, Value, names};

/// Short words whose letter case tells nothing. In other short levels it may, as in `Aa` and `aa`.
const SHORT_WORDS: [&str; 5] = ["no", "y", "n", "m", "f"];

/// Beside these, `NA` is North America.
const REGIONS: [&str; 3] = ["EMEA", "APAC", "LATAM"];

/// These have the shape of `NA`, but are an answer and the numerals of stages.
const NO_CODES: [&str; 3] = ["no", "II", "IV"];

/// What the spellings of one level share. Numbers sort first, by value.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum LevelKey {
    /// Its value.
    Number(Number),
    /// Its [folded](names::fold) text.
    Text(String),
}

/// A cell that stands for a level.
#[derive(Clone, Debug)]
pub struct Spelling {
    /// How it is written.
    pub text: String,
    /// What it holds.
    pub value: Value,
}

impl Spelling {
    /// A cell of a table, which must be sound text.
    pub fn of_cell(cell: Cell) -> Result<Self, Problem> {
        Ok(Self { text: cell.text().ok_or(Problem::NotText)?.into(), value: cell.unrounded() })
    }

    /// A level that someone listed.
    pub fn of_level(level: &str) -> Self {
        Self { text: level.into(), value: Number::parse(level).map_or(Value::Text, Value::Number) }
    }

    fn number(&self) -> Option<Number> {
        match self.value {
            // A code such as `2E1` is not meant as twenty.
            Value::Number(it) if !self.text.contains(['e', 'E']) => Some(it.reduced()),
            _ => None,
        }
    }

    /// What it shares with the other spellings of its level.
    pub fn key(&self) -> LevelKey {
        self.number().map_or_else(|| LevelKey::Text(names::fold(&self.text)), LevelKey::Number)
    }

    /// The zeros that may be part of a code: those in front, and those that end a fraction.
    fn zeros(&self, number: Number) -> (usize, usize) {
        let digits =
            self.text.trim_start_matches(|c: char| !c.is_ascii_digit() && !".,".contains(c));
        let whole = digits.split(['.', ',']).next().unwrap_or(digits);
        let leading = whole.len() - whole.trim_start_matches('0').len().max(whole.len().min(1));
        let trailing = digits.len() - digits.trim_end_matches('0').len();
        (leading, if number.exponent < 0 { trailing } else { 0 })
    }

    /// How a list of levels has this one.
    pub fn name(&self) -> String {
        let Some(number) = self.number() else { return self.text.clone() };
        let ((leading, trailing), text) = (self.zeros(number), number.to_string());
        let (sign, digits) = text.split_at(usize::from(text.starts_with('-')));
        format!("{sign}{}{digits}{}", "0".repeat(leading), "0".repeat(trailing))
    }

    /// Whether `level`, which has the same key, can only mean the same.
    pub fn is_like(&self, level: &str) -> bool {
        if self.number().is_some() {
            return self.name() == Self::of_level(level).name();
        }
        let capitals = |text: &str| {
            Vec::from_iter(text.chars().filter(|c| c.is_alphabetic()).map(char::is_uppercase))
        };
        let is_plainly_cased = |word: &str| {
            let capitals = capitals(word);
            !capitals.contains(&false) || !capitals.iter().skip(1).any(|&it| it)
        };
        let is_words = |text: &str| {
            let words = || text.split(|c: char| !c.is_alphabetic());
            let is_long = |word: &str| word.chars().count() > 2;
            (words().any(is_long) && words().all(is_plainly_cased))
                || SHORT_WORDS.contains(&&*names::fold(text))
        };
        capitals(&self.text) == capitals(level) || (is_words(&self.text) && is_words(level))
    }

    /// Among words only `NA` and `NaN` are missing, since `None` may be an answer.
    pub fn is_missing_among<'a>(&self, mut levels: impl Iterator<Item = &'a str>) -> bool {
        let is_usual = ["NA", "NaN"].iter().any(|it| self.text.eq_ignore_ascii_case(it));
        self.value == Value::Missing && (is_usual || levels.all(|it| Number::parse(it).is_some()))
    }

    /// Whether this is `NA` where most `levels` are codes like it, as `EU` and `AS` are.
    pub fn is_code_among<'a>(
        &self,
        levels: impl ExactSizeIterator<Item = &'a str> + Clone,
    ) -> bool {
        let shape = |text: &str| {
            Vec::from_iter(text.chars().map(|c| (c.is_alphabetic(), c.is_uppercase())))
        };
        let count = levels.len();
        let has_regions = levels.clone().any(|it| REGIONS.contains(&it));
        let is_word = |level: &str| NO_CODES.iter().any(|it| level.eq_ignore_ascii_case(it));
        let codes = levels.filter(|it| shape(it) == shape(&self.text) && !is_word(it));
        self.text.eq_ignore_ascii_case("NA") && (has_regions || 2 * codes.count() >= count)
    }
}
