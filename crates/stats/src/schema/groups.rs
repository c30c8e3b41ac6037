use std::collections::BTreeSet;
use std::fmt;

use quintet_table::{LevelKey, Spelling, Value};

use crate::{CellProblem, Error, Result, Warning, limits, names};
use quintet_table::quoting::{excerpt, list_some};

/// The column that sorts rows into groups, and the levels that it may hold. All of it is public,
/// but which row is in which group is not.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Groups {
    column: String,
    levels: Vec<String>,
    keys: Vec<LevelKey>,
    allows_missing: bool,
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
            return Err(Error::schema(format!(
                "the groups' column and each level need a name of 1 to {} bytes",
                limits::NAME_BYTES
            )));
        }
        if let Some(at) = (0..levels.len()).find(|&at| levels[..at].contains(&levels[at])) {
            return Err(Error::schema(format!("level {:?} is listed twice", levels[at])));
        }
        let keys = levels.iter().map(|level| Spelling::of_level(level).key()).collect();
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

    /// The level of a cell, or `None` if it is missing. A spelling that is not listed finds a level
    /// if they can only be one, or if `joins_spellings`.
    pub(crate) fn find(
        &self,
        cell: &Spelling,
        joins_spellings: bool,
    ) -> Result<Option<usize>, CellProblem> {
        let text = excerpt(cell.text.as_bytes());
        let listed = self.levels.iter().position(|level| *level == cell.text);
        if listed.is_some() || cell.value == Value::Empty {
            return Ok(listed);
        }
        let levels = self.levels.iter().map(String::as_str);
        match self.with_key(&cell.key()) {
            Some(at) if joins_spellings || cell.is_like(&self.levels[at]) => Ok(Some(at)),
            Some(at) => Err(CellProblem::LevelLike { text, level: self.levels[at].clone() }),
            None if cell.is_code_among(levels.clone()) => Err(CellProblem::MissingOrLevel { text }),
            None if cell.is_missing_among(levels.clone()) => Ok(None),
            None => {
                let levels = list_some(levels.map(|level| format!("{level:?}")));
                Err(CellProblem::UnknownLevel { text, levels })
            }
        }
    }

    /// A warning for each level of text that some of `spellings` match only loosely.
    pub(crate) fn respellings<'a>(&self, spellings: impl Iterator<Item = &'a str>) -> Vec<Warning> {
        let mut others = vec![BTreeSet::new(); self.levels.len()];
        for spelling in spellings.filter(|it| !self.levels.iter().any(|level| level == it)) {
            let key = Some(Spelling::of_level(spelling).key())
                .filter(|it| matches!(it, LevelKey::Text(_)));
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
