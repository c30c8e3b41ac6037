//! One batch's rows as scaled integers, checked against a schema.

use std::collections::HashMap;

use quintet_table::{Batch, Cell, Header, Number, Problem, Reader, Row, Spelling, Value};

use crate::{CellProblem, Column, Error, Groups, Job, Result, RowsError, Schema};

/// Stands for a missing cell. No value comes near it.
pub(crate) const MISSING: i128 = i128::MIN;

#[derive(Default)]
pub(super) struct Block {
    /// Each column's cells, less its [centre](Column::centre).
    pub(super) cells: Vec<Vec<i128>>,
    /// Each row's group, if the schema has groups.
    pub(super) groups: Vec<u8>,
    /// Each row's line, if the schema serves scores.
    pub(super) lines: Vec<u64>,
    /// The level of each spelling that was met.
    pub(super) spellings: HashMap<Vec<u8>, Option<usize>>,
}

impl Block {
    pub(super) fn len(&self) -> usize {
        self.cells[0].len()
    }
}

pub(super) struct Scaler<'a> {
    schema: &'a Schema,
    header: &'a Header,
    /// Where the schema's columns are in the table, and then the groups' column.
    positions: &'a [usize],
    knows_decimal_mark: bool,
    joins_spellings: bool,
}

impl<'a> Scaler<'a> {
    pub(super) fn new(schema: &'a Schema, reader: &'a Reader, positions: &'a [usize]) -> Self {
        let (knows_decimal_mark, joins_spellings) =
            (reader.knows_decimal_mark(), reader.joins_spellings());
        Self { schema, header: reader.header(), positions, knows_decimal_mark, joins_spellings }
    }

    pub(super) fn block(&self, batch: &Batch) -> Result<Block> {
        let (schema, columns) = (self.schema, self.schema.columns());
        let cells = columns.iter().map(|_| Vec::with_capacity(batch.len())).collect();
        let mut block = Block { cells, ..Block::default() };
        for row in batch.rows() {
            let (kept, mut is_dropped) = (block.len(), false);
            for ((column, &at), cells) in columns.iter().zip(self.positions).zip(&mut block.cells) {
                let value = match scale_short(row.cell(at), column) {
                    Some(value) => value,
                    None => self.scale(row, at, column)?,
                };
                is_dropped |= value == MISSING;
                cells.push(value);
            }
            is_dropped &= schema.complete_rows();
            if let Some(groups) = schema.groups() {
                let group = self.group(groups, row, &mut block.spellings)?;
                is_dropped |= group.is_none();
                block.groups.extend(group.filter(|_| !is_dropped));
            }
            if is_dropped {
                block.cells.iter_mut().for_each(|cells| cells.truncate(kept));
            } else if schema.serves(Job::Score) {
                block.lines.push(row.line());
            }
        }
        Ok(block)
    }

    /// A row's group, or `None` if it has none and is to be dropped.
    fn group(
        &self,
        groups: &Groups,
        row: Row,
        known: &mut HashMap<Vec<u8>, Option<usize>>,
    ) -> Result<Option<u8>> {
        let at = self.positions[self.schema.columns().len()];
        let (cell, place) = (row.cell(at), || self.header.place(row.line(), at));
        let level = match known.get(cell.spelling()) {
            Some(&level) => level,
            None => {
                let spelling = Spelling::of_cell(cell)
                    .map_err(|it| quintet_table::Error::Cell(place(), it))?;
                let level = groups
                    .find(&spelling, self.joins_spellings)
                    .map_err(|it| Error::Rows(RowsError::Cell(place(), it)))?;
                *known.entry(cell.spelling().into()).or_insert(level)
            }
        };
        match level.or(groups.allows_missing().then_some(groups.levels().len())) {
            None if !self.schema.complete_rows() => {
                Err(Error::Rows(RowsError::Cell(place(), CellProblem::Missing)))
            }
            group => Ok(group.map(|group| group as u8)),
        }
    }

    #[inline(never)]
    fn scale(&self, row: Row, at: usize, column: &Column) -> Result<i128> {
        let (cell, place) = (row.cell(at), || self.header.place(row.line(), at));
        let misspelt = |problem| Err(quintet_table::Error::Cell(place(), problem).into());
        let number = match cell.value() {
            Value::Number(number) => number,
            Value::Boolean(truth) => Number::new(truth.into(), 0),
            Value::Empty | Value::Missing
                if column.allows_missing() || self.schema.complete_rows() =>
            {
                return Ok(MISSING);
            }
            Value::Empty | Value::Missing => {
                return Err(Error::Rows(RowsError::Cell(place(), CellProblem::Missing)));
            }
            Value::Overlong => return misspelt(Problem::TooManyDigits),
            Value::Date(_) | Value::Text => return misspelt(Problem::NotANumber(cell.excerpt())),
        };
        scale_any(number, column).or_else(|problem| {
            // Where `1,234` breaks the schema as a decimal, a thousand may have been meant.
            let is_odd = column.decimals() == 0 || cell.spelling().contains(&b',');
            match cell.may_be_thousands() && is_odd && !self.knows_decimal_mark {
                true => misspelt(Problem::Ambiguous(cell.excerpt())),
                false => Err(Error::Rows(RowsError::Cell(place(), problem))),
            }
        })
    }
}

/// The usual case, which needs no message.
#[inline(always)]
fn scale_short(cell: Cell, column: &Column) -> Option<i128> {
    let Value::Number(number) = cell.value() else { return None };
    let value = number.scaled(column.decimals())?;
    column.scaled_range().contains(&value).then(|| value - column.centre())
}

fn scale_any(number: Number, column: &Column) -> Result<i128, CellProblem> {
    let decimals = column.decimals();
    match number.scaled(decimals).ok_or(CellProblem::TooManyDecimals { decimals })? {
        value if column.scaled_range().contains(&value) => Ok(value - column.centre()),
        _ => Err(CellProblem::OutOfRange { min: column.min(), max: column.max() }),
    }
}
