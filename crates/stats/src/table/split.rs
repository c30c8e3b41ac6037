//! The general way to take one row apart, quotes included.

use csv_core::{ReadRecordResult, ReaderBuilder};

use super::number::trim;

pub(super) struct Splitter {
    reader: csv_core::Reader,
    text: Vec<u8>,
    ends: Vec<usize>,
    cells: usize,
}

impl Splitter {
    pub(super) fn new(separator: u8) -> Self {
        let reader = ReaderBuilder::new().delimiter(separator).build();
        Self { reader, text: vec![0; 256], ends: vec![0; 32], cells: 0 }
    }

    /// Splits the first row of `input`, and gives the length of the row and its line end.
    pub(super) fn split(&mut self, input: &[u8]) -> usize {
        self.reader.reset();
        self.cells = 0;
        let (mut consumed, mut written) = (0, 0);
        loop {
            let (result, read, wrote, ended) = self.reader.read_record(
                &input[consumed..],
                &mut self.text[written..],
                &mut self.ends[self.cells..],
            );
            consumed += read;
            written += wrote;
            self.cells += ended;
            match result {
                ReadRecordResult::InputEmpty => {}
                ReadRecordResult::OutputFull => self.text.resize(2 * self.text.len(), 0),
                ReadRecordResult::OutputEndsFull => self.ends.resize(2 * self.ends.len(), 0),
                ReadRecordResult::Record | ReadRecordResult::End => return consumed,
            }
        }
    }

    /// The cells of the row that was split last, trimmed.
    pub(super) fn cells(&self) -> impl ExactSizeIterator<Item = &[u8]> {
        (0..self.cells).map(|index| self.cell(index))
    }

    /// One of the [`cells`](Self::cells), or nothing past their end.
    pub(super) fn cell(&self, index: usize) -> &[u8] {
        let ends = &self.ends[..self.cells];
        let Some(&end) = ends.get(index) else { return &[] };
        trim(&self.text[index.checked_sub(1).map_or(0, |previous| ends[previous])..end])
    }
}

pub(super) fn is_line_end(byte: u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}

/// How many lines end in `text`, by LF, CRLF or CR. The text must not stop inside a CRLF.
pub(super) fn count_lines(text: &[u8]) -> u64 {
    let lone_returns =
        memchr::memchr_iter(b'\r', text).filter(|&at| text.get(at + 1) != Some(&b'\n'));
    (memchr::memchr_iter(b'\n', text).count() + lone_returns.count()) as u64
}
