//! A table's rows in batches, counted against the schema.

use std::collections::{BTreeSet, VecDeque};
use std::io::Read;
use std::ops::Range;
use std::sync::Arc;

use quintet_table::{Reader, Table};

use super::scaled::{Block, Scaler};
use crate::{Column, Error, Groups, Result, RowsError, RunError, Schema, TableSummary};

/// Enough spellings of levels for a warning, in memory that does not grow with the table.
const SPELLINGS_KEPT: usize = 1024;

/// Hands out a table's rows in batches.
pub(crate) struct Rows<'a> {
    reader: Reader<'a>,
    /// Where the schema's columns are in the table, and then the groups' column.
    positions: Vec<usize>,
    schema: &'a Schema,
    /// What was read and not yet handed out.
    ahead: Batch,
    kept: u64,
    spellings: BTreeSet<Vec<u8>>,
}

impl<'a> Rows<'a> {
    pub(crate) fn open(table: Table<impl Read + 'a>, schema: &'a Schema) -> Result<Self> {
        let names = schema.columns().iter().map(Column::name);
        let names: Vec<_> = names.chain(schema.groups().map(Groups::column)).collect();
        let reader = table.read(&names)?;
        let positions = reader.header().find_all(&names)?;
        let (ahead, spellings) = Default::default();
        Ok(Self { reader, positions, schema, ahead, kept: 0, spellings })
    }

    /// The next `rows` rows, or as many as are left.
    pub(crate) fn next(&mut self, rows: usize) -> Result<Batch> {
        while self.ahead.len < rows && self.read()? {}
        let batch = Batch { len: rows.min(self.ahead.len), ..self.ahead.clone() };
        self.ahead.discard(batch.len);
        Ok(batch)
    }

    /// Makes the checks that need the whole table. Until they pass, no row can be trusted.
    pub(crate) fn finish(mut self) -> Result<TableSummary> {
        let schema = self.schema;
        let (numeric, by) = self.positions.split_at(schema.columns().len());
        self.reader.finish(numeric, by)?;
        let mut read = TableSummary::new(&self.reader, &self.positions, true);
        let (rows, dropped_rows) = (self.kept, read.rows - self.kept);
        if rows == 0 {
            return Err(Error::Rows(RowsError::NoCompleteRows { dropped_rows }));
        }
        if let Some(groups) = schema.groups() {
            let spellings = self.spellings.iter().filter_map(|it| str::from_utf8(it).ok());
            read.warnings.extend(groups.respellings(spellings));
        }
        (read.rows, read.dropped_rows) = (rows, dropped_rows);
        Ok(read)
    }

    /// Notes what the warnings at the end need.
    fn survey(&mut self, block: &Block) {
        let room = SPELLINGS_KEPT.saturating_sub(self.spellings.len());
        self.spellings.extend(block.spellings.keys().take(room).cloned());
    }

    fn read(&mut self) -> Result<bool> {
        let (schema, limit) = (self.schema, self.schema.max_rows());
        self.reader.advance()?;
        let scaler = Scaler::new(schema, &self.reader, &self.positions);
        let blocks = self.reader.map(|batch| scaler.block(batch))?;
        let rows = blocks.iter().map(Block::len).sum::<usize>();
        self.kept += rows as u64;
        if self.kept > limit {
            return Err(Error::Run(RunError::TooManyRows { rows: self.kept, limit }));
        }
        for block in &blocks {
            if let Some(&line) = block.lines.last().filter(|&&line| line > schema.max_line()) {
                return Err(Error::Rows(RowsError::TooManyLines {
                    line,
                    limit: schema.max_line(),
                }));
            }
            self.survey(block);
        }
        let has_more = !blocks.is_empty();
        self.ahead.len += rows;
        self.ahead.blocks.extend(blocks.into_iter().filter(|block| block.len() > 0).map(Arc::new));
        Ok(has_more)
    }
}

/// Consecutive rows. Neighbouring batches share the blocks that they meet in.
#[derive(Clone, Default)]
pub(crate) struct Batch {
    blocks: VecDeque<Arc<Block>>,
    /// How many rows of the first block come before the batch.
    skipped: usize,
    len: usize,
}

impl Batch {
    pub(crate) fn len(&self) -> usize {
        self.len
    }

    /// One column's cells in `rows`, each less the column's [centre](Column::centre).
    pub(crate) fn column(&self, at: usize, rows: Range<usize>) -> impl Iterator<Item = &[i128]> {
        self.parts(rows, move |block| &block.cells[at])
    }

    /// The group of each of `rows`. There are none unless the schema has groups.
    pub(crate) fn groups(&self, rows: Range<usize>) -> impl Iterator<Item = &[u8]> {
        self.parts(rows, |block| &block.groups)
    }

    /// The line of each of `rows`. There are none unless the schema serves scores.
    pub(crate) fn lines(&self, rows: Range<usize>) -> impl Iterator<Item = &[u64]> {
        self.parts(rows, |block| &block.lines)
    }

    fn parts<'b, T: 'b>(
        &'b self,
        rows: Range<usize>,
        list: impl Fn(&'b Block) -> &'b Vec<T>,
    ) -> impl Iterator<Item = &'b [T]> {
        let (mut start, mut end) = (rows.start + self.skipped, rows.end + self.skipped);
        self.blocks.iter().map(move |block| {
            let cells = list(block);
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
