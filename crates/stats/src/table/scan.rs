//! Reads the rows of one block.

use std::ops::Range;

use super::split::{Splitter, count_lines, is_line_end};
use super::{Cell, DecimalMark, Form, number};
use crate::{CellProblem, limits};

/// The chosen cells of one row.
pub(crate) struct Row<'a> {
    /// That of the groups' column comes last.
    pub(crate) cells: &'a [Cell],
    /// The text in the groups' column.
    pub(crate) label: &'a [u8],
    /// The block's text above the row.
    pub(crate) above: &'a [u8],
}

/// Takes the rows of one block.
pub(crate) trait Sink: Send {
    /// Takes a row, or says which of its cells it refuses and why. The reader fills in the text of
    /// a [`CellProblem::NotANumber`].
    fn push(&mut self, row: Row) -> Result<(), (usize, CellProblem)>;

    /// Learns the block's first line, once the blocks before it are read.
    fn starts_on(&mut self, _line: u64) {}
}

/// Why a block could not be read, from the row that starts at `offset`.
pub(super) struct Fault {
    pub(super) offset: usize,
    pub(super) kind: FaultKind,
}

pub(super) enum FaultKind {
    Cell(usize, CellProblem),
    Ragged(usize),
    TooLong,
}

/// How many cells of one column and one form a block held, and the row of the first.
#[derive(Clone, Copy, Default)]
pub(super) struct Tally {
    pub(super) count: u32,
    pub(super) first_offset: u32,
}

/// What a block held.
pub(super) struct Scanned {
    pub(super) lines: u64,
    pub(super) rows: u64,
    pub(super) last_row: Option<usize>,
    /// The most cells in a row, up to the last that holds anything.
    pub(super) width: usize,
    pub(super) tallies: Vec<[Tally; Form::COUNT]>,
}

pub(super) struct Scanner {
    pub(super) separator: u8,
    pub(super) declared_mark: Option<DecimalMark>,
    /// For each of the header's columns, its place among the chosen ones.
    pub(super) places: Vec<Option<usize>>,
    pub(super) least_cells: usize,
    /// The header's position of the groups' column.
    pub(super) label: Option<usize>,
}

/// What is known of a row once its chosen cells are read.
#[derive(Default)]
struct Shape {
    cells: usize,
    /// How many cells there are up to the last that holds anything.
    filled: usize,
    /// Bytes, with the first of the line end.
    length: usize,
    /// Where the groups' cell is, in a row without quotes.
    label: Option<Range<usize>>,
}

impl Scanner {
    pub(super) fn scan(&self, block: &[u8], sink: &mut impl Sink) -> Result<Scanned, Fault> {
        let chosen = self.places.iter().flatten().count();
        let mut row = vec![Cell::without_value(Form::Empty); chosen];
        let mut tallies = vec![[Tally::default(); Form::COUNT]; chosen];
        let (mut splitter, mut rows, mut last_row, mut next) = (None::<Splitter>, 0, None, 0);
        let mut width = 0;
        while let Some(&first) = block.get(next) {
            let offset = next;
            if is_line_end(first) {
                next += 1;
                continue;
            }
            let text = &block[offset..];
            let shape = self.read_unquoted(text, &mut row).unwrap_or_else(|| {
                let splitter = splitter.get_or_insert_with(|| Splitter::new(self.separator));
                self.read_quoted(text, &mut row, splitter)
            });
            next += shape.length;
            let fault = |kind| Fault { offset, kind };
            if shape.length > limits::ROW_BYTES + 1 {
                return Err(fault(FaultKind::TooLong));
            } else if shape.filled == 0 {
                continue;
            } else if shape.cells < self.least_cells || shape.filled > self.places.len() {
                return Err(fault(FaultKind::Ragged(shape.cells)));
            }
            for (cell, tallies) in row.iter().zip(&mut tallies) {
                let tally = &mut tallies[cell.form as usize];
                if tally.count == 0 {
                    tally.first_offset = offset as u32;
                }
                tally.count += 1;
            }
            let label = match (shape.label, self.label.zip(splitter.as_ref())) {
                (Some(span), _) => number::trim(&text[span]),
                (None, Some((position, splitter))) => splitter.cell(position),
                (None, None) => &[],
            };
            let pushed = sink.push(Row { cells: &row, label, above: &block[..offset] });
            pushed.map_err(|(place, problem)| fault(FaultKind::Cell(place, problem)))?;
            rows += 1;
            width = width.max(shape.filled);
            last_row = Some(offset);
        }
        Ok(Scanned { lines: count_lines(block), rows, last_row, width, tallies })
    }

    /// The decimal marks that the fast path may take inside a cell.
    fn marks(&self) -> [u8; 2] {
        let marks = self.declared_mark.map_or([b'.', b','], |mark| [mark.byte(); 2]);
        // A digit never follows a run of digits, so it stands for no mark.
        marks.map(|mark| if mark == self.separator { b'0' } else { mark })
    }

    /// Gives up on a row that has a quoted cell.
    #[inline]
    fn read_unquoted(&self, text: &[u8], row: &mut [Cell]) -> Option<Shape> {
        let marks = self.marks();
        let ends_cell = |byte: &u8| *byte == self.separator || is_line_end(*byte);
        let mut shape = Shape::default();
        loop {
            let rest = &text[shape.length..];
            let place = self.places.get(shape.cells).copied().flatten();
            shape.cells += 1;
            let length = if let Some(place) = place
                && let Some((cell, length)) = number::parse_prefix(rest, marks)
                && rest.get(length).is_none_or(ends_cell)
            {
                row[place] = cell;
                shape.filled = shape.cells;
                length
            } else if rest.first() == Some(&b'"') {
                return None;
            } else {
                let length = rest.iter().position(ends_cell).unwrap_or(rest.len());
                self.read_cell(&rest[..length], place, row, &mut shape);
                length
            };
            if self.label == Some(shape.cells - 1) {
                shape.label = Some(shape.length..shape.length + length);
            }
            shape.length += length + 1;
            if rest.get(length) != Some(&self.separator) {
                return Some(shape);
            }
        }
    }

    fn read_quoted(&self, text: &[u8], row: &mut [Cell], splitter: &mut Splitter) -> Shape {
        let mut shape = Shape { length: splitter.split(text), ..Shape::default() };
        for cell in splitter.cells() {
            let place = self.places.get(shape.cells).copied().flatten();
            shape.cells += 1;
            self.read_cell(cell, place, row, &mut shape);
        }
        shape
    }

    fn read_cell(&self, text: &[u8], place: Option<usize>, row: &mut [Cell], shape: &mut Shape) {
        let text = number::trim(text);
        if !text.is_empty() {
            shape.filled = shape.cells;
        }
        if let Some(place) = place {
            row[place] = match number::parse_prefix(text, self.marks()) {
                Some((cell, length)) if length == text.len() => cell,
                _ => number::parse(text, self.declared_mark),
            };
        }
    }
}
