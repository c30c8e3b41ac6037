//! One block's rows as scaled integers, checked against a schema.

use std::collections::HashMap;

use super::number::POWERS_OF_TEN;
use super::split::count_lines;
use super::{Cell, Form, Row, Sink};
use crate::{CellProblem, Column, Groups, Job, Schema};

/// Stands for a missing cell. No value comes near it.
pub(crate) const MISSING: i128 = i128::MIN;

pub(super) struct Block<'a> {
    schema: &'a Schema,
    /// Each column's cells, less its [centre](Column::centre).
    pub(super) cells: Vec<Vec<i128>>,
    /// Each row's group, if the schema has groups.
    pub(super) groups: Vec<u8>,
    /// Each row's line, if the schema serves scores.
    pub(super) lines: Vec<u64>,
    /// How much of the block's text the last of `lines` accounts for.
    counted: usize,
    /// The level of each spelling that was met.
    pub(super) spellings: HashMap<Vec<u8>, Option<usize>>,
}

impl<'a> Block<'a> {
    pub(super) fn new(schema: &'a Schema, text: &[u8]) -> Self {
        let lines = memchr::memchr_iter(b'\n', text).count() + 1;
        let rows = lines.min(text.len() / schema.columns().len());
        let cells = schema.columns().iter().map(|_| Vec::with_capacity(rows)).collect();
        let (groups, lines, spellings) = Default::default();
        Self { schema, cells, groups, lines, counted: 0, spellings }
    }

    pub(super) fn len(&self) -> usize {
        self.cells[0].len()
    }

    /// A row's group, or `None` if it has none and is to be dropped.
    fn group(&mut self, groups: &Groups, row: &Row) -> Result<Option<u8>, CellProblem> {
        let level = match self.spellings.get(row.label) {
            Some(&level) => level,
            None => {
                let level = groups.find(row.label, &row.cells[self.cells.len()])?;
                *self.spellings.entry(row.label.into()).or_insert(level)
            }
        };
        match level.or(groups.allows_missing().then_some(groups.levels().len())) {
            None if !self.schema.complete_rows() => Err(CellProblem::Missing),
            group => Ok(group.map(|group| group as u8)),
        }
    }
}

impl Sink for Block<'_> {
    #[inline]
    fn push(&mut self, row: Row) -> Result<(), (usize, CellProblem)> {
        let (schema, kept, mut is_dropped) = (self.schema, self.len(), false);
        let targets = schema.columns().iter().zip(&mut self.cells);
        for (place, (cell, (column, cells))) in row.cells.iter().zip(targets).enumerate() {
            match scale_short(cell, column).map_or_else(|| scale(cell, column), Ok) {
                Ok(value) => cells.push(value),
                Err(CellProblem::Missing) if schema.complete_rows() => is_dropped = true,
                Err(problem) => return Err((place, problem)),
            }
        }
        if let Some(groups) = schema.groups() {
            let group = self.group(groups, &row).map_err(|it| (schema.columns().len(), it))?;
            is_dropped |= group.is_none();
            self.groups.extend(group.filter(|_| !is_dropped));
        }
        if is_dropped {
            self.cells.iter_mut().for_each(|cells| cells.truncate(kept));
        } else if schema.serves(Job::Score) {
            let since = count_lines(&row.above[self.counted..]);
            self.lines.push(self.lines.last().unwrap_or(&0) + since);
            self.counted = row.above.len();
        }
        Ok(())
    }

    fn starts_on(&mut self, first: u64) {
        self.lines.iter_mut().for_each(|line| *line += first);
    }
}

/// The usual case, in which one multiplication of 64-bit factors cannot overflow.
#[inline(always)]
fn scale_short(cell: &Cell, column: &Column) -> Option<i128> {
    let shift = usize::try_from(cell.exponent + column.decimals() as i32).ok()?;
    let factor = *POWERS_OF_TEN[..=18].get(shift)? as i64;
    let value = i128::from(i64::try_from(cell.digits).ok()?) * i128::from(factor);
    let has_value = (cell.form as u8) < Form::TooLong as u8;
    (has_value && column.scaled_range().contains(&value)).then(|| value - column.centre())
}

fn scale(cell: &Cell, column: &Column) -> Result<i128, CellProblem> {
    match cell.form {
        Form::Empty | Form::Missing if column.allows_missing() => return Ok(MISSING),
        Form::Empty | Form::Missing => return Err(CellProblem::Missing),
        Form::Word => return Err(CellProblem::NotANumber { text: String::new() }),
        Form::TooLong => return Err(CellProblem::TooManyDigits),
        _ => {}
    }
    let (Cell { digits, exponent, .. }, decimals) = (cell.reduced(), column.decimals());
    let shift = usize::try_from(exponent + decimals as i32)
        .map_err(|_| CellProblem::TooManyDecimals { decimals })?;
    let factor = if digits == 0 { Some(&1) } else { POWERS_OF_TEN.get(shift) };
    match factor.and_then(|&factor| digits.checked_mul(factor)) {
        Some(value) if column.scaled_range().contains(&value) => Ok(value - column.centre()),
        _ => Err(CellProblem::OutOfRange { min: column.min(), max: column.max() }),
    }
}
