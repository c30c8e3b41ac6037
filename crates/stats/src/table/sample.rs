//! The table's first rows under one separator, and which of them is the header.

use std::cmp::Reverse;
use std::collections::HashSet;

use super::header::Header;
use super::layout::Layout;
use super::split::{Splitter, count_lines, is_line_end};
use super::{Form, number};
use crate::{Error, Result, limits};

const SAMPLE_ROWS: usize = 200;

pub(super) struct Row {
    pub(super) line: u64,
    /// The offset and the line after the row.
    next: (usize, u64),
    pub(super) cells: Vec<Vec<u8>>,
    forms: Vec<Form>,
    /// How many blank rows lie above.
    section: usize,
    /// Whether a space follows a separator, as it does in a sentence.
    is_spaced: bool,
}

impl Row {
    fn form(&self, column: usize) -> Form {
        self.forms.get(column).copied().unwrap_or(Form::Empty)
    }

    /// A title may hold a figure, as in `Year,2024`, but not mostly figures.
    fn is_mostly_numbers(&self) -> bool {
        let numbers = self.forms.iter().filter(|form| form.is_number()).count();
        numbers > self.forms.iter().filter(|&&form| form == Form::Word).count().max(1)
    }

    /// Whether this row heads an earlier table with some of `header`'s columns.
    fn shares_names(&self, header: &Self) -> bool {
        let names = || self.cells.iter().filter(|cell| !cell.is_empty());
        let known: HashSet<_> = header.cells.iter().collect();
        names().count() > 1 && names().all(|name| known.contains(name))
    }
}

/// The first rows that are not blank, as one separator splits them.
pub(super) struct Sample {
    pub(super) separator: u8,
    pub(super) rows: Vec<Row>,
    /// The usual number of cells, the columns that hold anything, and those that hold numbers.
    pub(super) width: usize,
    used: Vec<usize>,
    numeric: Vec<usize>,
}

impl Sample {
    pub(super) fn take(
        text: &[u8],
        at_end: bool,
        (mut at, mut line): (usize, u64),
        separator: u8,
    ) -> Self {
        let mut splitter = Splitter::new(separator);
        let (mut rows, mut section) = (Vec::new(), 0);
        while at < text.len() && rows.len() < SAMPLE_ROWS {
            let is_empty = is_line_end(text[at]);
            let mut end = at + if is_empty { 1 } else { splitter.split(&text[at..]) };
            end += usize::from(text[end - 1..].starts_with(b"\r\n"));
            if end == text.len() && !at_end {
                break;
            }
            let next = (end, line + count_lines(&text[at..end]));
            if is_empty || splitter.cells().all(<[u8]>::is_empty) {
                section += 1;
            } else {
                let forms = splitter.cells().map(|cell| number::parse(cell, None).form).collect();
                let cells = splitter.cells().map(<[u8]>::to_vec).collect();
                let is_spaced = text[at..end].windows(2).any(|pair| pair == [separator, b' ']);
                rows.push(Row { line, next, cells, forms, section, is_spaced });
            }
            (at, line) = next;
        }
        Self::measure(separator, rows)
    }

    /// Judges by the later half of the rows, which is past any title.
    fn measure(separator: u8, rows: Vec<Row>) -> Self {
        let later = &rows[rows.len() / 2..];
        let of_width = |width: usize| later.iter().filter(move |row| row.cells.len() == width);
        let widths = later.iter().map(|row| row.cells.len());
        let width = widths.max_by_key(|&width| (of_width(width).count(), width)).unwrap_or(0);
        let body: Vec<_> = of_width(width).collect();
        let count = |column: usize, is_counted: fn(Form) -> bool| {
            body.iter().filter(|row| is_counted(row.forms[column])).count()
        };
        let used = (0..width).filter(|&c| count(c, |form| form != Form::Empty) > 0).collect();
        let numeric = (0..width)
            .filter(|&c| count(c, Form::is_number) >= count(c, |form| form == Form::Word).max(1))
            .collect();
        Self { separator, rows, width, used, numeric }
    }

    pub(super) fn fits_next(&self, row: usize) -> bool {
        self.rows.get(row + 1).is_some_and(|next| next.cells.len() == self.rows[row].cells.len())
    }

    /// How many of the used columns `row` fills, if that is most of them and no others. The first
    /// counts as filled, since a column of row labels often has no name.
    fn coverage(&self, row: &Row) -> Option<usize> {
        let is_filled = |column: usize| row.form(column) != Form::Empty;
        let filled = self.used.iter().filter(|&&column| column == 0 || is_filled(column)).count();
        let fits = self.used.last().is_some_and(|&last| last < row.cells.len())
            && !(self.width..row.cells.len()).any(is_filled);
        (fits && 2 * filled > self.used.len()).then_some(filled)
    }

    fn has(&self, row: &Row, is_wanted: fn(Form) -> bool) -> bool {
        self.numeric.iter().any(|&column| is_wanted(row.form(column)))
    }

    fn is_data(&self, row: &Row) -> bool {
        self.has(row, Form::is_number) && !self.has(row, |form| form == Form::Word)
    }

    /// The line of the first row that spans the table, if that row is data.
    pub(super) fn leading_data(&self) -> Option<u64> {
        let first = self.rows.iter().find(|row| self.coverage(row).is_some())?;
        self.is_data(first).then_some(first.line)
    }

    /// Of the rows above the data that put words over numbers: the fullest, then one that no blank
    /// row parts from the data, then the first, so that a stray word is not taken for a name.
    pub(super) fn header_row(&self) -> Option<usize> {
        let mut candidates = Vec::new();
        for (index, row) in self.rows.iter().enumerate() {
            let coverage = self.coverage(row);
            if self.is_data(row) && (!candidates.is_empty() || coverage == Some(self.used.len())) {
                let rank = |&(index, filled): &(usize, usize)| {
                    let header = &self.rows[index];
                    let is_adjacent = header.section == row.section;
                    (!self.has(header, Form::is_number), filled, is_adjacent, Reverse(index))
                };
                return candidates.into_iter().max_by_key(rank).map(|(index, _)| index);
            }
            if self.has(row, |form| form == Form::Word) {
                candidates.extend(coverage.map(|filled| (index, filled)));
            }
        }
        candidates.first().map(|&(index, _)| index)
    }

    /// Refuses a header that may as well be a row of data with stray words: one that has as many
    /// numbers as words over the numeric columns, or lies below a row that names them all.
    pub(super) fn check_guess(&self, row: usize) -> Result<()> {
        let header = &self.rows[row];
        let count = |row: &Row, is_counted: fn(Form) -> bool| {
            self.numeric.iter().filter(|&&column| is_counted(row.form(column))).count()
        };
        if count(header, Form::is_number) >= count(header, |form| form == Form::Word) {
            return Err(Error::NoHeader { line: header.line });
        }
        self.check_title(row, |above| {
            self.coverage(above).is_some() && count(above, |form| form == Form::Empty) == 0
        })
    }

    /// As [`layout`](Self::layout), unless that would drop data or another table as a title.
    pub(super) fn layout_below_title(&self, row: usize) -> Result<Layout> {
        let layout = self.layout(row)?;
        let is_table =
            |above: &Row| above.is_mostly_numbers() || above.shares_names(&self.rows[row]);
        self.check_title(row, is_table).map(|()| layout)
    }

    fn check_title(&self, row: usize, is_doubtful: impl Fn(&Row) -> bool) -> Result<()> {
        let header = &self.rows[row];
        let is_sentence = |above: &Row| above.is_spaced && !header.is_spaced;
        match self.rows[..row].iter().find(|above| !is_sentence(above) && is_doubtful(above)) {
            Some(above) => Err(Error::DoubtfulHeader { line: header.line, above: above.line }),
            None => Ok(()),
        }
    }

    pub(super) fn layout(&self, row: usize) -> Result<Layout> {
        let Row { line, next, ref cells, .. } = self.rows[row];
        let text =
            |cell: &Vec<u8>| String::from_utf8(cell.clone()).ok().filter(|n| !n.contains('\0'));
        let names: Vec<_> =
            cells.iter().map(text).collect::<Option<_>>().ok_or(Error::NotText { line })?;
        if names.len() > limits::TABLE_COLUMNS {
            return Err(Error::TableTooWide { found: names.len() });
        }
        Ok(Layout { separator: self.separator, header: Header { line, names }, body: next })
    }
}
