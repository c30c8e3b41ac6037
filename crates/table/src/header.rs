//! The column names, and how a name finds its column.

use std::collections::HashMap;

use crate::cell::trim;
use crate::names::{fold, rejoin};
use crate::quoting::{excerpt, list_some};
use crate::{Error, Place, Result, Row, limits};

/// A table's column names. Columns count from 0.
#[derive(Clone, Debug)]
pub struct Header {
    line: u64,
    names: Vec<String>,
}

impl Header {
    /// With `row_names`, a column with no name comes before those of `row`.
    pub(crate) fn new(row: Row, width: usize, row_names: bool) -> Result<Self> {
        if row.cells().any(|cell| cell.spelling().contains(&0)) {
            return Err(Error::NotText { line: row.line() });
        } else if width > limits::TABLE_COLUMNS {
            return Err(Error::TooWide { found: width });
        }
        let names = (0..width).map(|at| String::from_utf8_lossy(row.cell(at).spelling()).into());
        Ok(Self {
            line: row.line(),
            names: row_names.then(String::new).into_iter().chain(names).collect(),
        })
    }

    /// That of a table whose first line has these names.
    pub fn of_names(names: &[String]) -> Self {
        let trimmed = |name: &String| String::from_utf8_lossy(trim(name.as_bytes()).1).into();
        Self { line: 1, names: names.iter().map(trimmed).collect() }
    }

    /// The line that holds the names. Anything above it was taken for a title.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// Every column's name, which may be empty.
    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// Whether a person named this column. Programs make up names for a saved row index.
    pub fn is_named(&self, column: usize) -> bool {
        let name = &self.names[column];
        let is_numbered = |prefix: &str| {
            let rest = name.strip_prefix(prefix).map(|rest| rest.trim_end_matches('_'));
            rest.is_some_and(|it| it.starts_with(|c: char| c.is_ascii_digit()))
        };
        !name.is_empty()
            && !["Unnamed: ", "Unnamed..", "...", "__index_level_"].into_iter().any(is_numbered)
    }

    /// The place of a cell, for a message.
    pub fn place(&self, line: u64, column: usize) -> Place {
        Place { line, column: column + 1, name: excerpt(self.names[column].as_bytes()) }
    }

    /// As [`rejoin`], with these names.
    pub fn rejoin(&self, pieces: &[impl AsRef<str>]) -> Vec<String> {
        rejoin(self.names.iter().map(String::as_str), pieces)
    }

    /// The column of each name. Letter case and spacing count only where they tell two apart.
    pub fn find_all(&self, wanted: &[&str]) -> Result<Vec<usize>> {
        let folded: Vec<_> = self.names.iter().map(|name| fold(name)).collect();
        let find = |name: &&str| {
            let mut found: Vec<_> = (0..folded.len()).filter(|&i| self.names[i] == *name).collect();
            if found.is_empty() {
                let key = fold(name);
                let is_free = |&i: &usize| {
                    !self.names[i].is_empty() && !wanted.contains(&self.names[i].as_str())
                };
                found.extend((0..folded.len()).filter(|&i| folded[i] == key).filter(is_free));
            }
            match found[..] {
                [position] if !name.is_empty() => Ok(position),
                [first, second, ..] => Err(duplicate(name, first, second)),
                _ => Err(self.missing(name)),
            }
        };
        let positions = wanted.iter().map(find).collect::<Result<Vec<_>>>()?;
        match (0..positions.len()).find(|&i| positions[..i].contains(&positions[i])) {
            Some(repeat) => Err(self.missing(wanted[repeat])),
            None => Ok(positions),
        }
    }

    /// Whether every name in a list that someone typed is here.
    pub(crate) fn has_all(&self, known: &[&str]) -> bool {
        self.rejoin(known).iter().all(|name| self.find_all(&[name]).is_ok())
    }

    /// How many cells a row needs to reach the last named column.
    pub(crate) fn least_width(&self) -> usize {
        self.names.iter().rposition(|name| !name.is_empty()).map_or(0, |last| last + 1)
    }

    /// Refuses a name among `columns` that is not text, or that two of them have.
    pub(crate) fn check_used(&self, columns: impl Iterator<Item = usize>) -> Result<()> {
        let mut seen = HashMap::new();
        for column in columns {
            let name = &self.names[column];
            if is_garbled(name) {
                return Err(Error::NotText { line: self.line });
            } else if let Some(first) = seen.insert(name, column) {
                return Err(duplicate(name, first.min(column), first.max(column)));
            }
        }
        Ok(())
    }

    fn missing(&self, name: &str) -> Error {
        if !name.is_ascii() && self.names.iter().any(|it| is_garbled(it)) {
            return Error::NotText { line: self.line };
        }
        let names = self.names.iter().map(|name| format!("{:?}", excerpt(name.as_bytes())));
        let name = excerpt(name.as_bytes());
        Error::MissingColumn { name, header_line: self.line, header: list_some(names) }
    }
}

fn is_garbled(name: &str) -> bool {
    name.contains(char::REPLACEMENT_CHARACTER)
}

fn duplicate(name: &str, first: usize, second: usize) -> Error {
    Error::DuplicateColumn { name: excerpt(name.as_bytes()), first: first + 1, second: second + 1 }
}
