//! Where a table has a variable, and how it writes it: at most sites, or at one.

use quintet_table::Spelling;

use super::dates::Format;
use super::entry::{Entry, Result, Section};
use super::spellings::Spellings;
use super::variable::{self, Kind, Variable};
use crate::nearest::quote;

#[derive(Clone, Debug)]
pub(crate) struct Column {
    pub(crate) slot: usize,
    pub(crate) name: String,
    pub(crate) spellings: Spellings,
    pub(crate) format: Option<Format>,
}

#[derive(Clone, Debug)]
pub(super) struct Site {
    pub(super) name: String,
    /// Only those that differ from the plan's.
    pub(super) columns: Vec<Column>,
}

/// What a column's settings must agree with.
#[derive(Clone, Copy)]
pub(super) struct Context<'a> {
    pub(super) variables: &'a [Variable],
    pub(super) missing: &'a [String],
}

impl Context<'_> {
    /// That of a variable that says nothing of it.
    pub(super) fn plain(self, slot: usize) -> Column {
        let variable = &self.variables[slot];
        let (name, spellings) = (variable.name.trim().to_owned(), Spellings::of(variable));
        Column { slot, name, spellings, format: None }
    }

    pub(super) fn column(self, slot: usize, section: &Section) -> Result<Column> {
        self.amend(self.plain(slot), section, false)
    }

    pub(super) fn site(self, entry: Entry, usual: &[Column]) -> Result<Site> {
        let column = |entry: Entry| {
            let slot = variable::find(self.variables, entry.key).map_err(|it| entry.mistake(it))?;
            let usual = usual.iter().find(|it| it.slot == slot).ok_or_else(|| {
                entry.mistake(format!("{} has `from`, so no site reads it", quote(entry.key)))
            })?;
            let (section, kind) = (entry.section()?, self.variables[slot].kind);
            let keys: &[_] = match kind {
                Kind::Number => &["column"],
                Kind::Category | Kind::Boolean => &["column", "aliases"],
                Kind::Date => &["column", "format"],
            };
            section.allow(&format!("{} at one site", kind.described()), keys)?;
            self.amend(usual.clone(), &section, true)
        };
        let columns = entry.section()?.entries.into_iter().map(column).collect::<Result<_>>()?;
        Ok(Site { name: entry.name(entry.key)?, columns })
    }

    fn amend(self, mut column: Column, section: &Section, is_sites: bool) -> Result<Column> {
        let variable = &self.variables[column.slot];
        if let Some(entry) = section.get("column") {
            column.name = entry.spelling()?;
            if column.name.is_empty() {
                return Err(entry.mistake("`column` needs a name"));
            }
        }
        if let Some(entry) = section.get("format") {
            column.format = Some(Format::new(entry.text()?).map_err(|it| entry.mistake(it))?);
        }
        // A derived variable has no cells, and the plan's own levels have been checked once.
        let is_new = |code: &&String| {
            section.get("from").is_none() && !(is_sites && is_listed(&column.spellings, code))
        };
        let codes = Vec::from_iter(self.missing.iter().filter(is_new));
        section.read("aliases", |it| column.spellings.add(it, variable, is_sites))?;
        let listed = section.get("aliases").or(section.get("levels"));
        let lost = codes.into_iter().find(|code| is_listed(&column.spellings, code));
        match listed.zip(lost) {
            Some((entry, code)) => Err(entry.mistake(format!(
                "{} stands for a level of {}, but is in `missing` too",
                quote(code),
                quote(&variable.name)
            ))),
            None => Ok(column),
        }
    }
}

/// A code for missing matches a number by its value, and text in any letter case.
fn is_listed(spellings: &Spellings, code: &str) -> bool {
    let value = Spelling::of_level(code).value;
    let is_number = matches!(value, quintet_table::Value::Number(_));
    let matches = |text: &str| {
        text.eq_ignore_ascii_case(code) || (is_number && Spelling::of_level(text).value == value)
    };
    spellings.texts().any(matches)
}
