//! A table's first rows, and which of them is the header.

use std::cmp::Reverse;
use std::collections::HashSet;

use crate::cell::Form;
use crate::{Batch, Error, Header, Result, Row, Separator};

pub(super) const SAMPLE_ROWS: usize = 200;

pub(super) struct Sample {
    pub(super) batch: Batch,
    /// What split the rows, if they are text.
    pub(super) separator: Option<Separator>,
    /// The usual number of cells, the columns that hold anything, and those that hold numbers.
    pub(super) width: usize,
    used: Vec<usize>,
    pub(super) numeric: Vec<usize>,
}

impl Sample {
    /// Judges by the later half of the rows, which is past any title.
    pub(super) fn new(mut batch: Batch, separator: Option<Separator>) -> Self {
        if separator.is_none() {
            // A sheet's rows are all as long as the longest.
            let width = batch.rows().take(SAMPLE_ROWS).map(Row::width).max().unwrap_or(0);
            batch.spans.iter_mut().for_each(|span| span.width = width as u32);
        }
        let count = batch.len().min(SAMPLE_ROWS);
        let later: Vec<_> = batch.rows().take(count).skip(count / 2).collect();
        let of_width = |width: usize| later.iter().copied().filter(move |row| row.width() == width);
        let widths = later.iter().copied().map(Row::width);
        let width = widths.max_by_key(|&width| (of_width(width).count(), width)).unwrap_or(0);
        let body: Vec<_> = of_width(width).collect();
        let count = |column: usize, is_counted: fn(Form) -> bool| {
            body.iter().filter(|row| is_counted(row.form(column))).count()
        };
        let used = (0..width).filter(|&c| count(c, |form| form != Form::Empty) > 0).collect();
        let is_numeric = |&c: &usize| count(c, Form::is_number) >= count(c, Form::is_word).max(1);
        let numeric = (0..width).filter(is_numeric).collect();
        Self { batch, separator, width, used, numeric }
    }

    pub(super) fn rows(&self) -> impl Iterator<Item = Row<'_>> + Clone {
        self.batch.rows().take(SAMPLE_ROWS)
    }

    pub(super) fn row(&self, index: usize) -> Row<'_> {
        self.batch.row(index)
    }

    pub(super) fn header(&self, row: usize, row_names: bool) -> Result<Header> {
        Header::new(self.row(row), self.row(row).width(), row_names)
    }

    pub(super) fn fits_next(&self, row: usize) -> bool {
        self.rows().nth(row + 1).is_some_and(|next| next.width() == self.row(row).width())
    }

    /// How many of the used columns `row` fills, if that is most of them and no others. The first
    /// counts as filled, since a column of row labels often has no name.
    fn coverage(&self, row: Row) -> Option<usize> {
        let is_filled = |column: usize| row.form(column) != Form::Empty;
        let filled = self.used.iter().filter(|&&column| column == 0 || is_filled(column)).count();
        let fits = self.used.last().is_some_and(|&last| last < row.width())
            && row.entries.len() <= self.width;
        (fits && 2 * filled > self.used.len()).then_some(filled)
    }

    /// How many of the numeric columns have such a cell in `row`.
    fn count(&self, row: Row, is_counted: fn(Form) -> bool) -> usize {
        self.numeric.iter().filter(|&&column| is_counted(row.form(column))).count()
    }

    pub(super) fn is_data(&self, row: Row) -> bool {
        self.count(row, Form::is_number) > 0 && self.count(row, Form::is_word) == 0
    }

    /// The line of the first row that spans the table, if that row is data.
    pub(super) fn leading_data(&self) -> Option<u64> {
        let first = self.rows().find(|&row| self.coverage(row).is_some())?;
        self.is_data(first).then_some(first.line())
    }

    /// Of the rows above the data that put words over numbers: the fullest, then one that no blank
    /// row parts from the data, then the first, so that a stray word is not taken for a name.
    pub(super) fn header_row(&self) -> Option<usize> {
        let (mut candidates, mut section) = (Vec::new(), 0);
        for (index, row) in self.rows().enumerate() {
            let coverage = self.coverage(row);
            section += usize::from(row.span.follows_blank);
            if self.is_data(row) && (!candidates.is_empty() || coverage == Some(self.used.len())) {
                let rank = |&(index, filled, own_section): &(usize, usize, usize)| {
                    let has_no_numbers = self.count(self.row(index), Form::is_number) == 0;
                    (has_no_numbers, filled, own_section == section, Reverse(index))
                };
                return candidates.into_iter().max_by_key(rank).map(|(index, ..)| index);
            }
            if self.count(row, Form::is_word) > 0 {
                candidates.extend(coverage.map(|filled| (index, filled, section)));
            }
        }
        candidates.first().map(|&(index, ..)| index)
    }

    /// Refuses a header that may as well be a row of data with stray words: one that has as many
    /// numbers as words over the numeric columns, or lies below a row that names them all.
    pub(super) fn check_guess(&self, row: usize) -> Result<()> {
        let header = self.row(row);
        if self.count(header, Form::is_number) >= self.count(header, Form::is_word) {
            return Err(Error::NoHeader { line: header.line() });
        }
        self.check_above(row, |above| {
            self.coverage(above).is_some() && self.count(above, |form| form == Form::Empty) == 0
        })
    }

    /// Refuses to drop data, or another table, as a title.
    pub(super) fn check_title(&self, row: usize) -> Result<()> {
        let known: HashSet<_> = self.row(row).cells().map(|cell| cell.spelling()).collect();
        self.check_above(row, |above| {
            let names = above.cells().map(|cell| cell.spelling()).filter(|it| !it.is_empty());
            let count = |is_counted: fn(Form) -> bool| {
                above.entries.iter().filter(|entry| is_counted(entry.form)).count()
            };
            // A title may hold a figure, as in `Year,2024`, but not mostly figures.
            count(Form::is_number) > count(Form::is_word).max(1)
                || (names.clone().count() > 1 && names.into_iter().all(|name| known.contains(name)))
        })
    }

    fn check_above(&self, row: usize, is_doubtful: impl Fn(Row) -> bool) -> Result<()> {
        let header = self.row(row);
        let is_sentence = |above: Row| is_spaced(above) && !is_spaced(header);
        match self.rows().take(row).find(|&above| !is_sentence(above) && is_doubtful(above)) {
            Some(above) => Err(Error::DoubtfulHeader { line: header.line(), above: above.line() }),
            None => Ok(()),
        }
    }
}

/// Whether a space follows a separator, as it does in a sentence.
pub(super) fn is_spaced(row: Row) -> bool {
    row.entries.iter().skip(1).any(|entry| entry.follows_space)
}
