//! The ways in which a site may write each level.

use quintet_table::{LevelKey, Spelling, Value};

use super::entry::{Entry, Result};
use super::limits;
use super::variable::{Kind, Variable};
use crate::nearest::quote;

const TRUTHS: [[&str; 2]; 5] = [["false", "true"], ["N", "Y"], ["F", "T"], ["f", "t"], ["0", "1"]];

#[derive(Clone, Debug)]
struct Known {
    text: String,
    key: LevelKey,
    level: usize,
}

/// A variable's levels and their aliases.
#[derive(Clone, Debug, Default)]
pub(crate) struct Spellings {
    known: Vec<Known>,
    are_truths: bool,
}

/// Why a cell has no level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Doubt {
    Unknown,
    /// It differs from a spelling of this level in a way that may matter.
    Like(usize),
    MissingOrLevel,
}

impl Known {
    fn new(text: &str, level: usize) -> Self {
        Self { text: text.into(), key: Spelling::of_level(text).key(), level }
    }

    fn is_number(&self) -> bool {
        matches!(self.key, LevelKey::Number(_))
    }

    fn contradicts(&self, other: &Self) -> bool {
        self.level != other.level && self.text == other.text
    }
}

impl Spellings {
    pub(crate) fn of_levels(levels: &[impl AsRef<str>]) -> Self {
        let known = levels.iter().enumerate().map(|(level, it)| Known::new(it.as_ref(), level));
        Self { known: known.collect(), are_truths: false }
    }

    pub(crate) fn of_truths() -> Self {
        let pairs = [["no", "yes"]].into_iter().chain(TRUTHS);
        Self { known: pairs.flat_map(|it| Self::of_levels(&it).known).collect(), are_truths: true }
    }

    pub(super) fn of(variable: &Variable) -> Self {
        match variable.kind {
            Kind::Boolean => Self::of_truths(),
            _ => Self::of_levels(&variable.levels),
        }
    }

    /// Adds the `aliases` of a variable or, if `is_sites`, of one site. Only a site may give a
    /// level's own name to another level.
    pub(super) fn add(&mut self, aliases: Entry, owner: &Variable, is_sites: bool) -> Result<()> {
        let mut added = Vec::<Known>::new();
        for entry in aliases.section()?.entries {
            let level = owner.level(entry.key).map_err(|it| entry.mistake(it))?;
            for item in entry.list(limits::ALIASES)? {
                let alias = Known::new(&item.spelling()?, level);
                let rival = added.iter().find(|it| it.contradicts(&alias)).map(|it| it.level);
                let namesake = owner.levels.iter().position(|it| *it == alias.text);
                if let Some(other) = rival.or(namesake.filter(|&it| it != level && !is_sites)) {
                    let [text, a, b] = [&alias.text, &owner.levels[other], entry.key].map(quote);
                    return Err(item.mistake(format!("{text} stands for both {a} and {b}")));
                } else if alias.text.is_empty() {
                    return Err(item.mistake("an empty cell is missing, and cannot be an alias"));
                }
                added.push(alias);
                aliases.limit(added.len(), limits::ALIASES)?;
            }
        }
        // Where 1 no longer means what it did, nor do 0 and 2: the new coding replaces the old.
        let contradicted =
            self.known.iter().filter(|old| added.iter().any(|it| it.contradicts(old)));
        let recoded = Vec::from_iter(contradicted.map(Known::is_number));
        self.known.retain(|old| {
            let is_name = old.text == owner.levels[old.level] && !old.is_number();
            added.iter().all(|it| it.text != old.text)
                && (is_name || !recoded.contains(&old.is_number()))
        });
        self.known.extend(added);
        Ok(())
    }

    pub(crate) fn texts(&self) -> impl ExactSizeIterator<Item = &str> + Clone {
        self.known.iter().map(|it| it.text.as_str())
    }

    /// The level that is spelled in just this way.
    pub(crate) fn listed(&self, text: &str) -> Option<usize> {
        self.known.iter().find(|it| it.text == text).map(|it| it.level)
    }

    /// The level of a cell, or `None` if it is missing. A spelling that is not listed finds a level
    /// if they can only be one, or if `joins_spellings`.
    pub(crate) fn find(
        &self,
        cell: &Spelling,
        joins_spellings: bool,
    ) -> std::result::Result<Option<usize>, Doubt> {
        let listed = self.listed(&cell.text);
        if listed.is_some() || cell.value == Value::Empty {
            return Ok(listed);
        }
        let key = cell.key();
        let mut alike = self.known.iter().filter(|it| it.key == key);
        if let Some(&Known { level, .. }) = alike.clone().next() {
            let is_sure = alike.clone().all(|it| it.level == level)
                && (joins_spellings || self.are_truths || alike.any(|it| cell.is_like(&it.text)));
            return if is_sure { Ok(Some(level)) } else { Err(Doubt::Like(level)) };
        }
        // Of the usual codes for missing, only `None` may be an answer that the plan forgot.
        let may_be_answer = cell.text.eq_ignore_ascii_case("none") && !self.are_truths;
        match cell.value {
            Value::Missing if cell.is_code_among(self.texts()) => Err(Doubt::MissingOrLevel),
            Value::Missing if !may_be_answer || cell.is_missing_among(self.texts()) => Ok(None),
            _ => Err(Doubt::Unknown),
        }
    }
}
