//! The levels that a table's grouping column holds.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use quintet_table::{Header, Reader, Row, Spelling, Value};

use crate::{CellProblem, Error, Groups, Result, RowsError, limits};
use quintet_table::quoting::excerpt;

/// Each level may be spelled in a few ways before the column is given up on.
const SPELLINGS: usize = 16 * limits::LEVELS;

/// A spelling, the line on which it first stands, and how many rows have it.
struct Seen {
    spelling: Spelling,
    line: u64,
    rows: u64,
}

#[derive(Default)]
pub(super) struct Levels(BTreeMap<Vec<u8>, Seen>);

impl Levels {
    pub(super) fn add(&mut self, row: Row, column: usize, header: &Header) -> Result<()> {
        let (cell, line) = (row.cell(column), row.line());
        if let Some(seen) = self.0.get_mut(cell.spelling()) {
            seen.rows += 1;
            return Ok(());
        } else if cell.spelling().len() > limits::NAME_BYTES {
            return Err(Error::Rows(RowsError::Cell(
                header.place(line, column),
                CellProblem::NotALevel,
            )));
        }
        let spelling = Spelling::of_cell(cell)
            .map_err(|it| quintet_table::Error::Cell(header.place(line, column), it))?;
        self.0.insert(cell.spelling().into(), Seen { spelling, line, rows: 1 });
        Ok(())
    }

    pub(super) fn merge(&mut self, other: Self, column: &str) -> Result<()> {
        for (text, seen) in other.0 {
            let rows = seen.rows;
            self.0.entry(text).or_insert(Seen { rows: 0, ..seen }).rows += rows;
        }
        if self.0.len() > SPELLINGS { Err(too_many(column)) } else { Ok(()) }
    }

    pub(super) fn spellings(&self) -> impl Iterator<Item = &str> {
        self.0.values().map(|seen| seen.spelling.text.as_str())
    }

    /// Each level under its most frequent spelling, sorted.
    fn names(&self) -> Vec<String> {
        let mut all: Vec<_> =
            self.0.values().filter(|it| it.spelling.value != Value::Empty).collect();
        all.sort_by_key(|seen| Reverse(seen.rows));
        let others = all.iter().filter(|it| it.spelling.value != Value::Missing);
        let others: Vec<_> = others.map(|it| it.spelling.name()).collect();
        let mut levels = BTreeMap::new();
        for Seen { spelling, .. } in all {
            if !spelling.is_missing_among(others.iter().map(String::as_str)) {
                levels.entry(spelling.key()).or_insert_with(|| spelling.name());
            }
        }
        levels.into_values().collect()
    }

    /// The groups of `column`, with the `listed` levels or else those found. Every cell must fit
    /// them beyond doubt, and a level that has rows must have `least`.
    pub(super) fn groups(
        &self,
        reader: &Reader,
        column: usize,
        listed: Option<&[String]>,
        least: u64,
    ) -> Result<Groups> {
        let (name, levels) =
            (&reader.header().names()[column], listed.map_or_else(|| self.names(), Vec::from));
        if levels.is_empty() {
            return Err(Error::schema(format!("{name:?} has no values to group by")));
        } else if levels.len() > limits::LEVELS {
            return Err(too_many(name));
        }
        let groups = Groups::new(name, levels)?;
        let (mut all, mut sizes) = (Vec::from_iter(self.0.values()), BTreeMap::<_, u64>::new());
        all.sort_by_key(|seen| seen.line);
        for Seen { spelling, line, rows } in all {
            let level = groups.find(spelling, reader.joins_spellings());
            let level = level.map_err(|it| {
                Error::Rows(RowsError::Cell(reader.header().place(*line, column), it))
            })?;
            *sizes.entry(level).or_default() += rows;
        }
        if let Some((&Some(at), &rows)) =
            sizes.iter().find(|(at, rows)| at.is_some() && **rows < least)
        {
            let level = Some(groups.levels()[at].clone());
            return Err(Error::Rows(RowsError::SmallGroup {
                column: name.clone(),
                level,
                rows,
                least,
            }));
        }
        Ok(groups.allow_missing(sizes.contains_key(&None)))
    }
}

fn too_many(column: &str) -> Error {
    Error::Rows(RowsError::TooManyLevels { name: excerpt(column.as_bytes()) })
}
