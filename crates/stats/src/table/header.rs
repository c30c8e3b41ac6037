//! The column names, and how a name finds its column.

use crate::error::{excerpt, list_some};
use crate::names::fold;
use crate::{CellProblem, Error, Result};

pub(super) struct Header {
    pub(super) line: u64,
    pub(super) names: Vec<String>,
}

impl Header {
    /// How many cells a row needs to reach the last named column.
    pub(super) fn width(&self) -> usize {
        self.names.iter().rposition(|name| !name.is_empty()).map_or(0, |last| last + 1)
    }

    /// The column of each name. Letter case and spacing count only where they tell two apart.
    pub(super) fn find_all(&self, wanted: &[&str]) -> Result<Vec<usize>> {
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

    /// Refuses two of `positions` that have one name.
    pub(super) fn check_distinct(&self, positions: &[usize]) -> Result<()> {
        let mut seen = std::collections::HashMap::new();
        positions.iter().try_for_each(|&position| {
            let name = &self.names[position];
            seen.insert(name, position)
                .map_or(Ok(()), |first| Err(duplicate(name, first, position)))
        })
    }

    pub(super) fn cell_error(&self, line: u64, position: usize, problem: CellProblem) -> Error {
        let name = excerpt(self.names[position].as_bytes());
        Error::Cell { line, column: position + 1, name, problem }
    }

    fn missing(&self, name: &str) -> Error {
        let names = self.names.iter().map(|name| format!("{:?}", excerpt(name.as_bytes())));
        let name = excerpt(name.as_bytes());
        Error::MissingColumn { name, header_line: self.line, header: list_some(names) }
    }
}

fn duplicate(name: &str, first: usize, second: usize) -> Error {
    Error::DuplicateColumn { name: excerpt(name.as_bytes()), first: first + 1, second: second + 1 }
}
