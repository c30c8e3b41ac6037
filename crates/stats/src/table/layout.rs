//! Finds the separator and the header from the table's first rows.

use std::cmp::Reverse;

use super::blocks::next_line;
use super::header::Header;
use super::split::{Splitter, count_lines, is_line_end};
use super::{Form, number};
use crate::{Error, Result, limits};

/// Where two fit equally well the earlier wins, since commas also turn up in numbers and names.
const SEPARATORS: [u8; 4] = [b'\t', b';', b'|', b','];
/// The separator of a table with one column: a byte that text does not hold.
const NO_SEPARATOR: u8 = 0x1f;
const SAMPLE_ROWS: usize = 200;

pub(super) struct Layout {
    pub(super) separator: u8,
    pub(super) header: Header,
    /// The offset and the line at which the data starts.
    pub(super) body: (usize, u64),
}

/// `text` is the start of the table, or all of it if `at_end`. `wanted` names columns that are
/// known to be there.
pub(super) fn detect(
    text: &[u8],
    at_end: bool,
    header_line: Option<u64>,
    wanted: &[&str],
) -> Result<Layout> {
    let line = header_line.unwrap_or(1).max(1);
    let start = (1..line).try_fold(0, |at, _| next_line(text, at, text.len()));
    let sample =
        |separator| Sample::take(text, at_end, (start.unwrap_or(text.len()), line), separator);
    let (samples, whole_lines) = (SEPARATORS.map(sample), sample(NO_SEPARATOR));
    let Some(by_first_row) = best_for_first_row(&samples, &whole_lines) else {
        return Err(match (header_line, at_end) {
            (Some(2..), _) => Error::HeaderPastEnd { line },
            (_, true) => Error::NoRows,
            (_, false) => Error::RowTooLong { line },
        });
    };
    if header_line.is_some() {
        return by_first_row.layout(0);
    }
    let guess = guess(&samples, &whole_lines).map(|(sample, row)| sample.layout(row));
    let has_wanted = |layout: &Layout| layout.header.find_all(wanted).is_ok();
    if !wanted.is_empty() && !matches!(&guess, Some(Ok(layout)) if has_wanted(layout)) {
        let layouts = samples.iter().chain([&whole_lines]).flat_map(|sample| {
            (0..sample.rows.len()).filter_map(|row| sample.layout(row).ok()).find(has_wanted)
        });
        if let Some(layout) = layouts.min_by_key(|layout| Reverse(layout.header.names.len())) {
            return Ok(layout);
        }
    }
    guess.unwrap_or_else(|| {
        let below_title = || samples.iter().find_map(Sample::leading_data);
        let data = match by_first_row.separator {
            NO_SEPARATOR => below_title().or_else(|| whole_lines.leading_data()),
            _ => by_first_row.leading_data().filter(|&line| line == by_first_row.rows[0].line),
        };
        data.map_or_else(|| by_first_row.layout(0), |line| Err(Error::NoHeader { line }))
    })
}

fn guess<'a>(samples: &'a [Sample], whole_lines: &'a Sample) -> Option<(&'a Sample, usize)> {
    let tables = samples.iter().filter(|sample| sample.width > 1);
    let headers = tables.filter_map(|sample| Some((sample, sample.header_row()?)));
    let best = headers.min_by_key(|&(sample, row)| (!sample.fits_next(row), sample.rows[row].line));
    best.or_else(|| {
        let row = whole_lines.header_row()?;
        let line = whole_lines.rows[row].line;
        let is_split = |other: &Row| other.line == line && other.cells.len() > 1;
        (!samples.iter().flat_map(|sample| &sample.rows).any(is_split))
            .then_some((whole_lines, row))
    })
}

/// The separator that suits the first row, for when that is the header.
fn best_for_first_row<'a>(samples: &'a [Sample], whole_lines: &'a Sample) -> Option<&'a Sample> {
    let first_width = |sample: &Sample| sample.rows.first().map_or(0, |row| row.cells.len());
    let splitting = samples.iter().filter(|sample| first_width(sample) > 1);
    let best = splitting.min_by_key(|sample| match sample.fits_next(0) {
        true => Reverse(usize::MAX),
        false => Reverse(first_width(sample)),
    });
    best.or(Some(whole_lines).filter(|sample| !sample.rows.is_empty()))
}

struct Row {
    line: u64,
    /// The offset and the line after the row.
    next: (usize, u64),
    cells: Vec<Vec<u8>>,
    forms: Vec<Form>,
    /// How many blank rows lie above.
    section: usize,
}

impl Row {
    fn form(&self, column: usize) -> Form {
        self.forms.get(column).copied().unwrap_or(Form::Empty)
    }
}

/// The first rows that are not blank, as one separator splits them.
struct Sample {
    separator: u8,
    rows: Vec<Row>,
    /// The usual number of cells, the columns that hold anything, and those that hold numbers.
    width: usize,
    used: Vec<usize>,
    numeric: Vec<usize>,
}

impl Sample {
    fn take(text: &[u8], at_end: bool, (mut at, mut line): (usize, u64), separator: u8) -> Self {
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
                rows.push(Row { line, next, cells, forms, section });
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

    fn fits_next(&self, row: usize) -> bool {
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
    fn leading_data(&self) -> Option<u64> {
        let first = self.rows.iter().find(|row| self.coverage(row).is_some())?;
        self.is_data(first).then_some(first.line)
    }

    /// Of the rows above the data that put words over numbers: the fullest, then one that no blank
    /// row parts from the data, then the first, so that a stray word is not taken for a name.
    fn header_row(&self) -> Option<usize> {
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

    fn layout(&self, row: usize) -> Result<Layout> {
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
