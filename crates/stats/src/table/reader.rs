//! Drives the reading of a table: blocks in parallel, then their results in order.

use std::io::Read;

use rayon::prelude::*;

use super::blocks::Window;
use super::census::{Census, Spot, doubtful_mark};
use super::header::Header;
use super::layout::{self, Layout};
use super::scan::{Fault, FaultKind, Scanner, Sink, Tally};
use super::split::{Splitter, count_lines};
use super::summary_row::{self, SummaryRow};
use super::{Form, SkipReason, Skipped, Table, TableSummary, number};
use crate::error::excerpt;
use crate::{CellProblem, Error, Result};

pub(crate) struct Reader<R> {
    window: Window<R>,
    header: Header,
    scanner: Scanner,
    /// The header's position of each chosen column.
    positions: Vec<usize>,
    censuses: Vec<Census>,
    /// The line at the start of the window.
    line: u64,
    rows: u64,
    /// How many columns have a name or a cell so far.
    width: usize,
    /// A label that reads like a summary, if the rows so far end in one.
    footer: Option<SummaryRow>,
    first_total: Option<SummaryRow>,
}

impl<R: Read> Reader<R> {
    /// Reads the header and chooses the `wanted` columns in that order, or else all named ones.
    /// The groups' column, `by`, comes last.
    pub(crate) fn open(table: Table<R>, wanted: Option<&[&str]>, by: Option<&str>) -> Result<Self> {
        let mut window = Window::open(table.reader)?;
        let known: Vec<_> = wanted.unwrap_or_default().iter().copied().chain(by).collect();
        let Layout { separator, header, body: (offset, line) } =
            layout::detect(window.text(), window.at_end(), table.header_line, &known)?;
        window.advance(offset)?;
        let mut positions = header.find_all(&known)?;
        let label = by.and(positions.last().copied());
        if wanted.is_none() {
            let is_chosen = |&at: &usize| !header.names[at].is_empty() && Some(at) != label;
            positions = (0..header.names.len()).filter(is_chosen).chain(label).collect();
        }
        let mut places = vec![None; header.names.len()];
        for (place, &position) in positions.iter().enumerate() {
            places[position] = Some(place);
        }
        let (declared_mark, least_cells) = (table.decimal_mark, header.width());
        let scanner = Scanner { separator, declared_mark, places, least_cells, label };
        let censuses = vec![Census::default(); positions.len()];
        Ok(Self {
            window,
            header,
            scanner,
            positions,
            censuses,
            line,
            rows: 0,
            width: least_cells,
            footer: None,
            first_total: None,
        })
    }

    pub(crate) fn rows(&self) -> u64 {
        self.rows
    }

    /// How many columns are chosen, the groups' aside.
    pub(crate) fn value_columns(&self) -> usize {
        self.positions.len() - usize::from(self.scanner.label.is_some())
    }

    /// The header's name for the groups' column.
    pub(crate) fn label_name(&self) -> Option<&str> {
        self.scanner.label.map(|position| self.header.names[position].as_str())
    }

    /// One for each chosen column.
    pub(crate) fn censuses(&self) -> &[Census] {
        &self.censuses
    }

    /// The header's name for the chosen column at `place`.
    pub(crate) fn name(&self, place: usize) -> &str {
        &self.header.names[self.positions[place]]
    }

    pub(crate) fn cell_error(&self, line: u64, place: usize, problem: CellProblem) -> Error {
        self.header.cell_error(line, self.positions[place], problem)
    }

    /// Reads on, giving each block a new sink. No sinks come back once the table is used up.
    pub(crate) fn read<S: Sink>(&mut self, new_sink: impl Fn(&[u8]) -> S + Sync) -> Result<Vec<S>> {
        let scanner = &self.scanner;
        let blocks = self.window.blocks(scanner.separator, scanner.least_cells, self.line)?;
        let seeks_total = self.first_total.is_none();
        let scan = |block: &&[u8]| {
            let mut sink = new_sink(block);
            let scanned = scanner.scan(block, &mut sink)?;
            let total = seeks_total.then(|| summary_row::first_total(block, scanner.separator));
            Ok((sink, scanned, total.flatten()))
        };
        let results: Vec<_> = blocks.par_iter().with_max_len(1).map(scan).collect();
        let mut splitter = Splitter::new(scanner.separator);
        let mut sinks = Vec::with_capacity(blocks.len());
        for (&block, result) in blocks.iter().zip(results) {
            let mut at = Block { text: block, line: self.line, splitter: &mut splitter };
            let (mut sink, scanned, total) =
                result.map_err(|fault| self.explain(fault, &mut at))?;
            sink.starts_on(self.line);
            at.take_census(&scanned.tallies, &self.positions, &mut self.censuses);
            if let Some((offset, text)) = total.filter(|_| self.first_total.is_none()) {
                let line = at.split_row(offset);
                self.first_total = Some(SummaryRow::among_data(Spot { line, text }));
            }
            if let Some(offset) = scanned.last_row {
                let earlier = self.footer.take();
                self.footer = summary_row::at_end(block, self.line, offset, &mut splitter, earlier);
            }
            self.width = self.width.max(scanned.width);
            self.line += scanned.lines;
            self.rows += scanned.rows;
            sinks.push(sink);
        }
        let consumed = blocks.iter().map(|block| block.len()).sum();
        self.window.advance(consumed)?;
        Ok(sinks)
    }

    /// Makes the checks that need the whole table. `unused` says why a chosen column was dropped.
    pub(crate) fn finish(
        &self,
        unused: impl Fn(usize) -> Option<SkipReason>,
    ) -> Result<TableSummary> {
        if self.rows == 0 {
            return Err(Error::NoRows);
        }
        let summary = self.footer.clone().or_else(|| self.first_total.clone());
        let warnings = Vec::from_iter(summary.map(SummaryRow::judge).transpose()?);
        let places = (0..self.positions.len()).filter(|&place| unused(place).is_none());
        let used: Vec<_> = places.map(|at| (self.positions[at], &self.censuses[at])).collect();
        self.header.check_distinct(&used.iter().map(|&(at, _)| at).collect::<Vec<_>>())?;
        if self.scanner.declared_mark.is_none()
            && let Some((at, line, problem)) = doubtful_mark(&used, self.point_is_usual())
        {
            return Err(self.header.cell_error(line, at, problem));
        }
        let skip = |position: usize| {
            let name = self.header.names[position].clone();
            let place = self.scanner.places[position];
            let reason = match place {
                Some(place) => unused(place)?,
                None if name.is_empty() => SkipReason::Unnamed,
                None => SkipReason::NotListed,
            };
            let example = place.and_then(|place| self.censuses[place].near_miss());
            Some(Skipped { position, name, reason, example })
        };
        let skipped = (0..self.width).filter_map(skip).collect();
        Ok(TableSummary {
            rows: self.rows,
            dropped_rows: 0,
            header_line: self.header.line,
            skipped,
            warnings,
        })
    }

    /// Semicolons come from places where a point sets off thousands.
    fn point_is_usual(&self) -> bool {
        self.scanner.separator != b';'
    }

    fn explain(&self, Fault { offset, kind }: Fault, block: &mut Block) -> Error {
        let line = block.split_row(offset);
        match kind {
            FaultKind::TooLong => Error::RowTooLong { line },
            FaultKind::Ragged(found) => {
                let (header_line, expected) = (self.header.line, self.header.width());
                Error::RaggedRow { line, found, header_line, expected }
            }
            FaultKind::Cell(place, problem) => {
                let cell = block.splitter.cell(self.positions[place]);
                // Where `1,234` breaks the schema as a decimal, a thousand may have been meant.
                let may_group = match number::parse(cell, None).form {
                    Form::MaybeComma => true,
                    Form::MaybePoint => !self.point_is_usual(),
                    _ => false,
                };
                let text = excerpt(cell);
                let problem = match problem {
                    CellProblem::NotANumber { .. } => CellProblem::NotANumber { text },
                    _ if may_group && self.scanner.declared_mark.is_none() => {
                        CellProblem::Ambiguous { text }
                    }
                    other => other,
                };
                self.cell_error(line, place, problem)
            }
        }
    }
}

/// Looks up the few rows of a block whose line or text is needed.
struct Block<'a> {
    text: &'a [u8],
    line: u64,
    splitter: &'a mut Splitter,
}

impl Block<'_> {
    /// Splits the row at `offset`, and gives its line.
    fn split_row(&mut self, offset: usize) -> u64 {
        self.splitter.split(&self.text[offset..]);
        self.line + count_lines(&self.text[..offset])
    }

    fn take_census(
        &mut self,
        tallies: &[[Tally; Form::COUNT]],
        positions: &[usize],
        censuses: &mut [Census],
    ) {
        let mut firsts = Vec::new();
        for (place, (census, tallies)) in censuses.iter_mut().zip(tallies).enumerate() {
            for (form, tally) in tallies.iter().enumerate() {
                if census.add(form, tally.count) {
                    firsts.push((tally.first_offset as usize, place, form));
                }
            }
        }
        // Each row is split once, however many columns it has news for.
        firsts.sort_unstable();
        for row in firsts.chunk_by(|a, b| a.0 == b.0) {
            let line = self.split_row(row[0].0);
            for &(_, place, form) in row {
                let text = excerpt(self.splitter.cell(positions[place]));
                censuses[place].note_first(form, Spot { line, text });
            }
        }
    }
}
