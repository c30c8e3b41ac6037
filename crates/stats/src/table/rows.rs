//! A table's rows as scaled integers, checked against a schema.

use std::collections::VecDeque;
use std::io::Read;
use std::ops::Range;
use std::sync::Arc;

use super::number::POWERS_OF_TEN;
use super::{Cell, Form, Reader, Sink, Table, TableSummary};
use crate::{CellProblem, Column, Error, Result, Schema};

/// Stands for a missing cell. No value comes near it.
pub(crate) const MISSING: i128 = i128::MIN;

/// Hands out a table's rows in batches.
pub(crate) struct Rows<'a, R> {
    reader: Reader<R>,
    schema: &'a Schema,
    /// What was read and not yet handed out.
    ahead: Batch<'a>,
}

impl<'a, R: Read> Rows<'a, R> {
    pub(crate) fn open(table: Table<R>, schema: &'a Schema) -> Result<Self> {
        let names: Vec<_> = schema.columns().iter().map(Column::name).collect();
        Ok(Self { reader: Reader::open(table, Some(&names))?, schema, ahead: Batch::default() })
    }

    /// The next `rows` rows, or as many as are left.
    pub(crate) fn next(&mut self, rows: usize) -> Result<Batch<'a>> {
        while self.ahead.len < rows && self.read()? {}
        let batch = Batch { len: rows.min(self.ahead.len), ..self.ahead.clone() };
        self.ahead.discard(batch.len);
        Ok(batch)
    }

    /// Makes the checks that need the whole table. Until they pass, no row can be trusted.
    pub(crate) fn finish(self) -> Result<TableSummary> {
        self.reader.finish(|_| None)
    }

    fn read(&mut self) -> Result<bool> {
        let (columns, limit) = (self.schema.columns(), self.schema.max_rows());
        let blocks = self.reader.read(|text| Block::new(columns, text))?;
        if self.reader.rows() > limit {
            return Err(Error::TooManyRows { rows: self.reader.rows(), limit });
        }
        let has_more = !blocks.is_empty();
        self.ahead.len += blocks.iter().map(Block::len).sum::<usize>();
        self.ahead.blocks.extend(blocks.into_iter().filter(|block| block.len() > 0).map(Arc::new));
        Ok(has_more)
    }
}

/// Consecutive rows. Neighbouring batches share the blocks that they meet in.
#[derive(Clone, Default)]
pub(crate) struct Batch<'a> {
    blocks: VecDeque<Arc<Block<'a>>>,
    /// How many rows of the first block come before the batch.
    skipped: usize,
    len: usize,
}

impl Batch<'_> {
    pub(crate) fn len(&self) -> usize {
        self.len
    }

    /// One column's cells in `rows`, each less the column's [centre](Column::centre).
    pub(crate) fn column(
        &self,
        column: usize,
        rows: Range<usize>,
    ) -> impl Iterator<Item = &[i128]> {
        let (mut start, mut end) = (rows.start + self.skipped, rows.end + self.skipped);
        self.blocks.iter().map(move |block| {
            let cells = &block.cells[column];
            let part = &cells[start.min(cells.len())..end.min(cells.len())];
            (start, end) = (start.saturating_sub(cells.len()), end.saturating_sub(cells.len()));
            part
        })
    }

    fn discard(&mut self, rows: usize) {
        self.len -= rows;
        self.skipped += rows;
        while let Some(first) = self.blocks.front().filter(|block| block.len() <= self.skipped) {
            self.skipped -= first.len();
            self.blocks.pop_front();
        }
    }
}

struct Block<'a> {
    columns: &'a [Column],
    cells: Vec<Vec<i128>>,
}

impl<'a> Block<'a> {
    fn new(columns: &'a [Column], text: &[u8]) -> Self {
        let lines = memchr::memchr_iter(b'\n', text).count() + 1;
        let rows = lines.min(text.len() / columns.len());
        Self { columns, cells: columns.iter().map(|_| Vec::with_capacity(rows)).collect() }
    }

    fn len(&self) -> usize {
        self.cells[0].len()
    }
}

impl Sink for Block<'_> {
    #[inline]
    fn push(&mut self, row: &[Cell]) -> Result<(), (usize, CellProblem)> {
        let targets = self.columns.iter().zip(&mut self.cells);
        for (place, (cell, (column, cells))) in row.iter().zip(targets).enumerate() {
            let value = match scale_short(cell, column) {
                Some(value) => value,
                None => scale(cell, column).map_err(|problem| (place, problem))?,
            };
            cells.push(value);
        }
        Ok(())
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
