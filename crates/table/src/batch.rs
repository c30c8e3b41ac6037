//! Consecutive rows of typed cells, in one shape for every format.

use std::fmt;

use crate::cell::{Entry, Form, trim};
use crate::quoting::excerpt;
use crate::{DecimalMark, Value};

/// Consecutive rows of a table. None of them is blank, unless it is from Arrow.
#[derive(Clone, Default)]
pub struct Batch {
    pub(crate) text: Vec<u8>,
    pub(crate) entries: Vec<Entry>,
    pub(crate) spans: Vec<Span>,
    /// No later row starts above this line.
    pub(crate) next_line: u64,
    pub(crate) rounding: Option<u32>,
}

/// Where a row's entries are. They stop at the last that holds anything.
#[derive(Clone, Copy)]
pub(crate) struct Span {
    pub(crate) line: u64,
    pub(crate) start: u32,
    pub(crate) end: u32,
    /// How many cells the row had, empty ones included.
    pub(crate) width: u32,
    pub(crate) follows_blank: bool,
}

impl Batch {
    /// How many rows there are.
    pub fn len(&self) -> usize {
        self.spans.len()
    }

    /// Whether there are no rows.
    pub fn is_empty(&self) -> bool {
        self.spans.is_empty()
    }

    /// The rows, in order.
    #[inline]
    pub fn rows(&self) -> impl ExactSizeIterator<Item = Row<'_>> + DoubleEndedIterator + Clone {
        self.spans.iter().map(|span| self.row_at(span))
    }

    pub(crate) fn row(&self, index: usize) -> Row<'_> {
        self.row_at(&self.spans[index])
    }

    #[inline]
    pub(crate) fn row_at<'a>(&'a self, span: &'a Span) -> Row<'a> {
        Row { batch: self, span, entries: &self.entries[span.start as usize..span.end as usize] }
    }

    pub(crate) fn clear(&mut self) {
        self.text.clear();
        self.entries.clear();
        self.spans.clear();
    }

    /// Keeps a cell's spelling, and gives its entry.
    pub(crate) fn store(&mut self, text: &[u8], mark: Option<DecimalMark>) -> Entry {
        let (start, (_, text)) = (self.text.len(), trim(text));
        self.text.extend_from_slice(text);
        Entry::parse(text, mark).at(start, self.text.len())
    }

    /// As [`store`](Self::store), for a number that the file holds as one.
    pub(crate) fn store_number(&mut self, text: &str) -> Entry {
        let entry = self.store(text.as_bytes(), Some(DecimalMark::Point));
        if entry.form.is_number() { Entry { form: Form::Unmarked, ..entry } } else { entry }
    }

    /// A float stands for the shortest decimal that gives it back.
    pub(crate) fn store_float(&mut self, value: impl ryu::Float) -> Entry {
        let mut buffer = ryu::Buffer::new();
        let text = buffer.format(value);
        self.store_number(text.strip_suffix(".0").unwrap_or(text))
    }

    /// Makes a row of the entries since the last row, unless they are all empty. Says if it did.
    #[inline]
    pub(crate) fn end_row(&mut self, line: u64, follows_blank: bool) -> bool {
        let span = self.close_row(line, follows_blank);
        if span.end > span.start {
            self.spans.push(span);
        }
        span.end > span.start
    }

    /// Makes a row of them even if they are all empty.
    #[cfg(feature = "arrow")]
    pub(crate) fn keep_row(&mut self, line: u64) {
        let span = self.close_row(line, false);
        self.spans.push(span);
    }

    #[inline(always)]
    fn close_row(&mut self, line: u64, follows_blank: bool) -> Span {
        let start = self.spans.last().map_or(0, |span| span.end);
        let row = &self.entries[start as usize..];
        let filled = row.iter().rposition(|it| it.form != Form::Empty).map_or(0, |last| last + 1);
        let (width, end) = (row.len() as u32, start + filled as u32);
        self.entries.truncate(end as usize);
        self.next_line = line + 1;
        Span { line, start, end, width, follows_blank }
    }
}

impl fmt::Debug for Batch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Batch").field("rows", &self.len()).finish_non_exhaustive()
    }
}

/// One row of a [`Batch`].
#[derive(Clone, Copy)]
pub struct Row<'a> {
    batch: &'a Batch,
    pub(crate) span: &'a Span,
    pub(crate) entries: &'a [Entry],
}

impl<'a> Row<'a> {
    /// The line on which it starts.
    #[inline]
    pub fn line(self) -> u64 {
        self.span.line
    }

    /// Its cell in a column, counting from 0.
    #[inline(always)]
    pub fn cell(self, column: usize) -> Cell<'a> {
        Cell { batch: self.batch, entry: self.entries.get(column).unwrap_or(&Entry::EMPTY) }
    }

    /// Its cells, up to the last that holds anything.
    pub(crate) fn cells(self) -> impl Iterator<Item = Cell<'a>> + Clone {
        self.entries.iter().map(move |entry| Cell { batch: self.batch, entry })
    }

    pub(crate) fn form(self, column: usize) -> Form {
        self.cell(column).entry.form
    }

    #[inline]
    pub(crate) fn is_comment(self) -> bool {
        // A spreadsheet's errors, such as `#DIV/0!`, are no comments.
        let is_error = |text: &[u8]| matches!(text, [.., b'A'..=b'Z' | b'0', b'!' | b'?']);
        let text = self.cell(0).spelling();
        self.form(0).is_word() && text.starts_with(b"#") && !is_error(text)
    }

    pub(crate) fn width(self) -> usize {
        self.span.width as usize
    }
}

/// One cell of a [`Row`].
#[derive(Clone, Copy)]
pub struct Cell<'a> {
    batch: &'a Batch,
    pub(crate) entry: &'a Entry,
}

impl<'a> Cell<'a> {
    /// What it holds, [rounded](crate::Table::round) if that was asked for.
    #[inline(always)]
    pub fn value(self) -> Value {
        self.entry.value(self.batch.rounding)
    }

    /// What it holds, never rounded, as suits a code.
    pub fn unrounded(self) -> Value {
        self.entry.value(None)
    }

    /// How it is written, without quotes or padding. Text in another encoding is not UTF-8.
    #[inline]
    pub fn spelling(self) -> &'a [u8] {
        &self.batch.text[self.entry.start as usize..self.entry.end as usize]
    }

    /// Its spelling, if that is sound text in the table's encoding.
    pub fn text(self) -> Option<&'a str> {
        str::from_utf8(self.spelling()).ok().filter(|it| !it.contains(char::REPLACEMENT_CHARACTER))
    }

    /// Whether it is a number such as `1,234` or `1.234`, which was read with decimals.
    pub fn may_be_thousands(self) -> bool {
        matches!(self.entry.form, Form::MaybePoint | Form::MaybeComma)
    }

    /// The start of its spelling, for a message.
    pub fn excerpt(self) -> String {
        excerpt(self.spelling())
    }
}
