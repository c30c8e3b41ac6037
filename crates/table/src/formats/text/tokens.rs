//! The one tokeniser.
//!
//! It reads a number while it looks for the cell's end, and it notices the quotes that a lenient
//! reader would pair up. `cargo bench --bench table` times it beside the `csv` crate.

use std::ops::Range;

use memchr::memchr;

use super::window::{count_lines, is_line_end};
use crate::cell::{Entry, parse_prefix, trim};
use crate::{Batch, DecimalMark, Error, Separator, limits};

#[derive(Clone, Copy)]
pub(super) struct Dialect {
    pub(super) separator: Separator,
    pub(super) has_quotes: bool,
    pub(super) mark: Option<DecimalMark>,
}

/// How far the tokeniser came, and what it noticed.
#[derive(Default)]
pub(super) struct Progress {
    /// The offset and the line of the next row.
    pub(super) end: usize,
    pub(super) line: u64,
    /// The first row whose quote had to be taken for text, or that is too long.
    pub(super) fault: Option<Error>,
    /// The line and the text of each row that goes on over several lines.
    pub(super) long_rows: Vec<(u64, Range<usize>)>,
    /// The entries whose spellings have doubled quotes.
    escaped: Vec<usize>,
}

impl Dialect {
    /// Fills `batch` with up to `rows` rows that start before `stop`. `text` starts on `line`.
    pub(super) fn read(
        self,
        text: &[u8],
        line: u64,
        stop: usize,
        rows: usize,
        batch: &mut Batch,
    ) -> Progress {
        batch.clear();
        let (mut progress, mut follows_blank) = (Progress { line, ..Progress::default() }, false);
        while progress.end < stop.min(text.len()) && batch.len() < rows {
            let (start, line) = (progress.end, progress.line);
            let end = match is_line_end(text[start]) {
                true => start,
                false => {
                    let within = &text[..text.len().min(start + limits::ROW_BYTES + 1)];
                    self.read_row(within, &mut progress, &mut batch.entries)
                }
            };
            if end - start > limits::ROW_BYTES {
                progress.fault.get_or_insert(Error::RowTooLong { line });
                break;
            } else if progress.line > line {
                progress.long_rows.push((line, start..end));
            }
            follows_blank = !batch.end_row(line, follows_blank);
            progress.end = text.len().min(end + 1 + usize::from(text[end..].starts_with(b"\r\n")));
            progress.line += 1;
        }
        batch.text.extend_from_slice(&text[..progress.end]);
        batch.next_line = progress.line;
        let whole = batch.spans.last().map_or(0, |span| span.end as usize);
        for &index in progress.escaped.iter().filter(|&&index| index < whole) {
            unescape(&mut batch.text, &mut batch.entries[index]);
        }
        progress
    }

    /// Reads the row at `progress.end`, and gives where its last cell ends.
    #[inline]
    fn read_row(self, text: &[u8], progress: &mut Progress, entries: &mut Vec<Entry>) -> usize {
        let (separator, mut at) = (self.separator.byte(), progress.end);
        // A digit never follows a run of digits, so it stands for no mark.
        let marks = self.mark.map_or([b'.', b','], |mark| [mark.byte(); 2]);
        let marks = marks.map(|mark| if mark == separator { b'0' } else { mark });
        loop {
            let rest = &text[at..];
            if let Some((entry, length)) = parse_prefix(rest, marks)
                && rest.get(length).is_none_or(|&byte| byte == separator || is_line_end(byte))
            {
                entries.push(entry.at(at, at + length));
                at += length;
            } else {
                at = self.read_cell(text, at, progress, entries);
            }
            if self.separator == Separator::Spaces {
                let next = self.skip_padding(text, at);
                at = if text.get(next).is_none_or(|&it| is_line_end(it)) { next } else { next - 1 };
            }
            if text.get(at).is_none_or(|&byte| is_line_end(byte)) {
                return at;
            }
            at += 1;
        }
    }

    fn skip_padding(self, text: &[u8], at: usize) -> usize {
        let is_padding =
            |byte: u8| byte == b' ' || (byte == b'\t' && self.separator != Separator::Tab);
        at + text[at..].iter().take_while(|&&byte| is_padding(byte)).count()
    }

    /// Reads any cell, and gives where it ends.
    fn read_cell(
        self,
        text: &[u8],
        at: usize,
        progress: &mut Progress,
        entries: &mut Vec<Entry>,
    ) -> usize {
        let separator = self.separator.byte();
        let cell_end = |from: usize| {
            let ends = |&byte: &u8| byte == separator || is_line_end(byte);
            text[from..].iter().position(ends).map_or(text.len(), |length| from + length)
        };
        let entry = |span: Range<usize>, is_quoted: bool| {
            let (skipped, cell) = trim(&text[span.clone()]);
            let (start, follows_space) = (span.start + skipped, text.get(at) == Some(&b' '));
            let entry = Entry::parse(cell, self.mark).at(start, start + cell.len());
            Entry { is_quoted, follows_space, ..entry }
        };
        let start = self.skip_padding(text, at);
        let mut end = start;
        if self.has_quotes && text.get(start) == Some(&b'"') {
            let closed = closing_quote(text, start).map(|(close, is_escaped)| {
                let inside = &text[start..close];
                let lines =
                    if inside.iter().any(|&it| is_line_end(it)) { count_lines(inside) } else { 0 };
                (close, is_escaped, lines, cell_end(close + 1))
            });
            match closed {
                Some((close, is_escaped, lines, end))
                    if trim(&text[close + 1..end]).1.is_empty() =>
                {
                    progress.escaped.extend(is_escaped.then_some(entries.len()));
                    progress.line += lines;
                    entries.push(entry(start + 1..close, true));
                    return end;
                }
                // As in `"Big" Jim`, the quotes are part of the text.
                Some((close, _, 0, _)) => end = close,
                _ => {
                    progress.fault.get_or_insert(Error::UnclosedQuote { line: progress.line });
                }
            }
        }
        end = cell_end(end);
        entries.push(entry(start..end, false));
        end
    }
}

/// Where the quote at `opening` is closed, and whether doubled quotes come before that.
fn closing_quote(text: &[u8], opening: usize) -> Option<(usize, bool)> {
    let mut from = opening + 1;
    loop {
        // Where cells are quoted the next quote is near, and a plain search gets there first.
        let near = text[from..].iter().take(8).position(|&byte| byte == b'"');
        let at = from + near.or_else(|| memchr(b'"', &text[from..]))?;
        if text.get(at + 1) != Some(&b'"') {
            return Some((at, from > opening + 1));
        }
        from = at + 2;
    }
}

fn unescape(text: &mut [u8], entry: &mut Entry) {
    let (mut read, mut written) = (entry.start as usize, entry.start as usize);
    while read < entry.end as usize {
        text[written] = text[read];
        read += 1 + usize::from(text[written] == b'"');
        written += 1;
    }
    entry.end = written as u32;
}
