//! A table's rows in batches, counted against the schema.

use std::collections::{BTreeSet, VecDeque};
use std::io::Read;
use std::ops::Range;
use std::sync::Arc;

use super::scaled::Block;
use super::{Reader, Table, TableSummary};
use crate::{Column, Error, Groups, Result, Schema};

/// Enough spellings of levels for a warning, in memory that does not grow with the table.
const SPELLINGS_KEPT: usize = 1024;

/// Hands out a table's rows in batches.
pub(crate) struct Rows<'a, R> {
    reader: Reader<R>,
    schema: &'a Schema,
    /// What was read and not yet handed out.
    ahead: Batch<'a>,
    kept: u64,
    spellings: BTreeSet<Vec<u8>>,
}

impl<'a, R: Read> Rows<'a, R> {
    pub(crate) fn open(table: Table<R>, schema: &'a Schema) -> Result<Self> {
        let names: Vec<_> = schema.columns().iter().map(Column::name).collect();
        let reader = Reader::open(table, Some(&names), schema.groups().map(Groups::column))?;
        let (ahead, spellings) = Default::default();
        Ok(Self { reader, schema, ahead, kept: 0, spellings })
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
        let (schema, mut read) = (self.schema, self.reader.finish(|_| None)?);
        let (rows, dropped_rows) = (self.kept, read.rows - self.kept);
        if rows == 0 {
            return Err(Error::NoCompleteRows { dropped_rows });
        }
        if let Some(groups) = schema.groups() {
            let spellings = self.spellings.iter().filter_map(|it| str::from_utf8(it).ok());
            read.warnings.extend(groups.respellings(spellings));
        }
        Ok(TableSummary { rows, dropped_rows, ..read })
    }

    /// Notes what the warnings at the end need.
    fn survey(&mut self, block: &Block) {
        let room = SPELLINGS_KEPT.saturating_sub(self.spellings.len());
        self.spellings.extend(block.spellings.keys().take(room).cloned());
    }

    fn read(&mut self) -> Result<bool> {
        let (schema, limit) = (self.schema, self.schema.max_rows());
        let blocks = self.reader.read(|text| Block::new(schema, text))?;
        let rows = blocks.iter().map(Block::len).sum::<usize>();
        self.kept += rows as u64;
        if self.kept > limit {
            return Err(Error::TooManyRows { rows: self.kept, limit });
        }
        for block in &blocks {
            if let Some(&line) = block.lines.last().filter(|&&line| line > schema.max_line()) {
                return Err(Error::TooManyLines { line, limit: schema.max_line() });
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
pub(crate) struct Batch<'a> {
    blocks: VecDeque<Arc<Block<'a>>>,
    /// How many rows of the first block come before the batch.
    skipped: usize,
    len: usize,
}

impl<'a> Batch<'a> {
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
        list: impl Fn(&'b Block<'a>) -> &'b Vec<T>,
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
