use std::collections::BTreeSet;
use std::fmt;

use crate::error::{excerpt, list_some};
use crate::table::{Cell, Form, number};
use crate::{CellProblem, Decimal, DecimalMark, Error, Result, Warning, limits, names};

/// The column that sorts rows into groups, and the levels that it may hold. All of it is public,
/// but which row is in which group is not.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Groups {
    column: String,
    levels: Vec<String>,
    keys: Vec<LevelKey>,
    allows_missing: bool,
}

/// What the spellings of one level share. Whole numbers sort first, by value.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum LevelKey {
    Number(i128),
    Text(String),
}

impl LevelKey {
    /// The key of a cell that reads as `cell`, unless it is a fraction.
    pub(super) fn of(text: &str, cell: &Cell) -> Option<Self> {
        // A code such as `2E1` is not meant as twenty.
        if !cell.form.is_number() || cell.form == Form::TooLong || text.contains(['e', 'E']) {
            return Some(Self::Text(names::fold(text)));
        }
        let number = Decimal::scientific(cell.digits, cell.exponent);
        let text = || Self::Text(number.to_string());
        (number.decimals() == 0).then(|| number.scaled(0).map_or_else(text, Self::Number))
    }

    pub(super) fn of_level(level: &str) -> Self {
        let cell = number::parse(level.as_bytes(), Some(DecimalMark::Point));
        Self::of(level, &cell).unwrap_or_else(|| Self::Text(names::fold(level)))
    }
}

impl Groups {
    /// One group for each of `levels`, in that order.
    pub fn new(
        column: impl Into<String>,
        levels: impl IntoIterator<Item = impl Into<String>>,
    ) -> Result<Self> {
        let trimmed = |text: String| text.trim().to_owned();
        let column = trimmed(column.into());
        let levels: Vec<_> = levels.into_iter().map(|level| trimmed(level.into())).collect();
        super::check_count("the number of levels", levels.len() as u64, limits::LEVELS as u64)?;
        if levels.iter().chain([&column]).any(|it| !(1..=limits::NAME_BYTES).contains(&it.len())) {
            return Err(Error::Schema(format!(
                "the groups' column and each level need a name of 1 to {} bytes",
                limits::NAME_BYTES
            )));
        }
        if let Some(at) = (0..levels.len()).find(|&at| levels[..at].contains(&levels[at])) {
            return Err(Error::Schema(format!("level {:?} is listed twice", levels[at])));
        }
        let keys = levels.iter().map(|level| LevelKey::of_level(level)).collect();
        Ok(Self { column, levels, keys, allows_missing: false })
    }

    /// Sets whether a row may have no level. Such rows form a last group.
    #[must_use]
    pub fn allow_missing(self, allows_missing: bool) -> Self {
        Self { allows_missing, ..self }
    }

    /// The name that a table's header must have.
    pub fn column(&self) -> &str {
        &self.column
    }

    /// The levels, in the order of the report.
    pub fn levels(&self) -> &[String] {
        &self.levels
    }

    /// Whether a row may have no level.
    pub fn allows_missing(&self) -> bool {
        self.allows_missing
    }

    pub(crate) fn count(&self) -> usize {
        self.levels.len() + usize::from(self.allows_missing)
    }

    /// The level of a cell, or `None` if it is missing. Spelling counts only where it tells two
    /// levels apart.
    pub(crate) fn find(&self, text: &[u8], cell: &Cell) -> Result<Option<usize>, CellProblem> {
        if let Some(level) = self.levels.iter().position(|level| level.as_bytes() == text) {
            return Ok(Some(level));
        }
        let key = LevelKey::of(str::from_utf8(text).map_err(|_| CellProblem::NotText)?, cell);
        match (cell.form, key.and_then(|key| self.with_key(&key))) {
            (Form::Empty, _) | (Form::Missing, None) => Ok(None),
            (_, Some(level)) => Ok(Some(level)),
            (_, None) => {
                let levels = list_some(self.levels.iter().map(|level| format!("{level:?}")));
                Err(CellProblem::UnknownLevel { text: excerpt(text), levels })
            }
        }
    }

    /// A warning for each level of text that some of `spellings` match only loosely.
    pub(crate) fn respellings<'a>(&self, spellings: impl Iterator<Item = &'a str>) -> Vec<Warning> {
        let mut others = vec![BTreeSet::new(); self.levels.len()];
        for spelling in spellings.filter(|it| !self.levels.iter().any(|level| level == it)) {
            let key =
                Some(LevelKey::of_level(spelling)).filter(|it| matches!(it, LevelKey::Text(_)));
            if let Some(level) = key.and_then(|key| self.with_key(&key)) {
                others[level].insert(spelling);
            }
        }
        let loose = self.levels.iter().zip(others).filter(|(_, others)| !others.is_empty());
        let warn = |(level, others): (&String, BTreeSet<_>)| {
            Warning::one_level(
                &self.column,
                &Vec::from_iter([&level[..]].into_iter().chain(others)),
            )
        };
        loose.map(warn).collect()
    }

    /// The one level that has `key`.
    pub(super) fn with_key(&self, key: &LevelKey) -> Option<usize> {
        names::only((0..self.keys.len()).filter(|&level| self.keys[level] == *key))
    }
}

impl fmt::Display for Groups {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let missing = if self.allows_missing { ", may be missing" } else { "" };
        write!(f, "{:?}: {:?}{missing}", self.column, self.levels)
    }
}
