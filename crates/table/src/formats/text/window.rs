//! A window that slides over the text, and the ends of its lines.

use std::io::Read;

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};
use memchr::{memchr_iter, memchr2};

use crate::formats::Bytes;
use crate::{Encoding, Result, limits};

/// How far into the window a row may start.
pub(super) const REACH: usize = 1 << 20;
/// Any row that starts within reach ends in this many bytes, or is too long.
const LEAST_BYTES: usize = REACH + limits::ROW_BYTES + 2;
const END_OF_FILE: u8 = 0x1a;

pub(super) struct Window<'a> {
    reader: DecodeReaderBytes<Bytes<'a>, Vec<u8>>,
    buffer: Vec<u8>,
    start: usize,
    at_end: bool,
}

impl<'a> Window<'a> {
    pub(super) fn open(bytes: Bytes<'a>, encoding: Option<Encoding>) -> Result<Self> {
        let reader = DecodeReaderBytesBuilder::new()
            .encoding(encoding.map(|it| it.0))
            .bom_override(true)
            .utf8_passthru(true)
            .strip_bom(true)
            .build(bytes);
        let buffer = Vec::with_capacity(2 * LEAST_BYTES);
        let mut window = Self { reader, buffer, start: 0, at_end: false };
        window.advance(0)?;
        Ok(window)
    }

    pub(super) fn text(&self) -> &[u8] {
        &self.buffer[self.start..]
    }

    /// Drops the first `bytes` and reads on.
    pub(super) fn advance(&mut self, bytes: usize) -> Result<()> {
        self.start += bytes;
        if self.at_end || self.text().len() >= LEAST_BYTES {
            return Ok(());
        }
        self.buffer.drain(..self.start);
        self.start = 0;
        let room = 2 * LEAST_BYTES - self.buffer.len();
        self.at_end = self.reader.by_ref().take(room as u64).read_to_end(&mut self.buffer)? < room;
        if self.at_end {
            self.drop_end_marks();
        }
        Ok(())
    }

    /// Old programs end a file with Ctrl-Z, and some pad it with NUL. NUL straight after a cell is
    /// left there, since it may stand where digits were lost.
    fn drop_end_marks(&mut self) {
        let is_mark = |&byte: &u8| byte == 0 || byte == END_OF_FILE || is_line_end(byte);
        let end = self.buffer.iter().rposition(|byte| !is_mark(byte)).map_or(0, |last| last + 1);
        if self.buffer.get(end) != Some(&0) {
            self.buffer.truncate(end);
        }
    }
}

#[inline(always)]
pub(super) fn is_line_end(byte: u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}

/// Where the line starts that follows the first line end from `from` on.
pub(super) fn next_line(text: &[u8], from: usize) -> Option<usize> {
    let at = from + memchr2(b'\n', b'\r', text.get(from..)?)?;
    Some(at + 1 + usize::from(text[at..].starts_with(b"\r\n")))
}

/// How many lines end in `text`, by LF, CRLF or CR. The text must not stop inside a CRLF.
pub(super) fn count_lines(text: &[u8]) -> u64 {
    let lone_returns = memchr_iter(b'\r', text).filter(|&at| text.get(at + 1) != Some(&b'\n'));
    (memchr_iter(b'\n', text).count() + lone_returns.count()) as u64
}
