//! Cuts the text into blocks of whole rows, which can then be read side by side.

use std::io::Read;

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};
use memchr::{memchr, memchr2};

use super::split::{count_lines, is_line_end};
use crate::{Error, Result, limits};

const BLOCK_BYTES: usize = 32 << 10;
/// Holds a block that ends with the longest row allowed.
const WINDOW_BYTES: usize = limits::ROW_BYTES + 2 * BLOCK_BYTES;

/// A window that slides over the text.
pub(super) struct Window<R> {
    reader: DecodeReaderBytes<R, Vec<u8>>,
    buffer: Vec<u8>,
    filled: usize,
    at_end: bool,
}

impl<R: Read> Window<R> {
    pub(super) fn open(reader: R) -> Result<Self> {
        let reader =
            DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(reader);
        let mut window = Self { reader, buffer: vec![0; WINDOW_BYTES], filled: 0, at_end: false };
        window.advance(0)?;
        Ok(window)
    }

    pub(super) fn text(&self) -> &[u8] {
        &self.buffer[..self.filled]
    }

    /// Whether the window holds all that is left.
    pub(super) fn at_end(&self) -> bool {
        self.at_end
    }

    /// Drops the first `bytes` and reads on.
    pub(super) fn advance(&mut self, bytes: usize) -> Result<()> {
        self.buffer.copy_within(bytes..self.filled, 0);
        self.filled -= bytes;
        while !self.at_end && self.filled < WINDOW_BYTES {
            match self.reader.read(&mut self.buffer[self.filled..]) {
                Ok(0) => self.at_end = true,
                Ok(read) => self.filled += read,
                Err(error) if error.kind() == std::io::ErrorKind::Interrupted => {}
                Err(error) => return Err(error.into()),
            }
        }
        Ok(())
    }

    /// Blocks that cover the window from its start, which is a row's and is on line `line`.
    /// There are none only when the text is used up. A row has at least `width` cells.
    pub(super) fn blocks(&self, separator: u8, width: usize, line: u64) -> Result<Vec<&[u8]>> {
        let text = self.text();
        let line_at = |offset: usize| line + count_lines(&text[..offset]);
        let (mut blocks, mut start, mut unquoted) = (Vec::new(), 0, 0);
        loop {
            let quote = opening_quote(text, unquoted, separator);
            let stop = quote.unwrap_or(text.len());
            while let Some(end) = next_line(text, unquoted.max(start + BLOCK_BYTES), stop) {
                blocks.push(&text[start..end]);
                start = end;
            }
            let Some(quote) = quote else { break };
            match after_closing_quote(text, quote) {
                Some(end)
                    if !swallows_rows(text, quote, end, separator)
                        && !joins_ditto_marks(&text[quote + 1..end - 1], separator, width) =>
                {
                    unquoted = end
                }
                None if !self.at_end && !blocks.is_empty() => break,
                _ => return Err(Error::UnclosedQuote { line: line_at(quote) }),
            }
        }
        if self.at_end {
            blocks.extend(Some(&text[start..]).filter(|rest| !rest.is_empty()));
        } else if blocks.is_empty() {
            return Err(Error::RowTooLong { line: line_at(BLOCK_BYTES) });
        }
        Ok(blocks)
    }
}

/// Where the line after the first line end in `from..stop` starts, if the text shows that.
pub(super) fn next_line(text: &[u8], from: usize, stop: usize) -> Option<usize> {
    let at = from + memchr2(b'\n', b'\r', text.get(from..stop)?)?;
    Some(at + 1 + usize::from(text[at] == b'\r' && *text.get(at + 1)? == b'\n'))
}

/// A quote opens a cell only at the cell's start; elsewhere it is text, as in `5" pipe`.
fn opening_quote(text: &[u8], mut from: usize, separator: u8) -> Option<usize> {
    loop {
        let at = from + find_quote(&text[from..])?;
        if at == 0 || text[at - 1] == separator || is_line_end(text[at - 1]) {
            return Some(at);
        }
        from = at + 1;
    }
}

fn after_closing_quote(text: &[u8], opening: usize) -> Option<usize> {
    let mut from = opening + 1;
    loop {
        let after = from + find_quote(&text[from..])? + 1;
        if text.get(after) != Some(&b'"') {
            return Some(after);
        }
        from = after + 1;
    }
}

/// Where cells are quoted the next quote is near, and a plain search gets there first.
fn find_quote(text: &[u8]) -> Option<usize> {
    text.iter().take(8).position(|&byte| byte == b'"').or_else(|| memchr(b'"', text))
}

/// A stray quote pairs up with the one that opens a later cell, and would hide the rows between.
fn swallows_rows(text: &[u8], quote: usize, end: usize, separator: u8) -> bool {
    let next = text[end..].iter().find(|&&byte| byte != b' ');
    next.is_some_and(|&byte| byte != separator && !is_line_end(byte))
        && memchr2(b'\n', b'\r', &text[quote..end]).is_some()
}

/// Whether two quotes that are each a whole cell enclose `inside`, a row's worth of other cells.
fn joins_ditto_marks(inside: &[u8], separator: u8, width: usize) -> bool {
    let &[first, .., last] = inside else { return false };
    let ends_cell = |byte: u8| byte == separator || is_line_end(byte);
    ends_cell(first)
        && ends_cell(last)
        && (first == separator || last == separator)
        && memchr2(b'\n', b'\r', inside).is_some()
        && memchr::memchr_iter(separator, inside).count() + 1 >= width
}
