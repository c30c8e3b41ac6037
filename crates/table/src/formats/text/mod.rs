//! Delimited text, in blocks that are read side by side.

mod tokens;
mod window;

use rayon::prelude::*;

use self::tokens::{Dialect, Progress};
use self::window::{REACH, Window, count_lines, is_line_end, next_line};
use super::Bytes;
use crate::settings::Settings;
use crate::{Batch, Error, Quotes, Result, Separator};

/// A block's cells fit a core's own cache.
const BLOCK_BYTES: usize = 16 << 10;
const BLOCKS_A_THREAD: usize = 4;
/// Rules that look ahead see the first batch.
const FIRST_BYTES: usize = 256 << 10;

pub(crate) struct Text<'a> {
    window: Window<'a>,
    /// The line at the start of the window.
    line: u64,
    dialect: Dialect,
    /// What a row looks like, where quotes are not taken on trust.
    shape: Option<Shape>,
    trusts_quotes: bool,
}

/// How many cells a row has, and which of them hold numbers.
pub(crate) struct Shape {
    pub(crate) width: usize,
    pub(crate) numeric: Vec<usize>,
}

impl<'a> Text<'a> {
    pub(super) fn open(bytes: Bytes<'a>, settings: &Settings) -> Result<Self> {
        let has_quotes = settings.quotes != Some(Quotes::Text);
        let dialect =
            Dialect { separator: Separator::None, has_quotes, mark: settings.decimal_mark };
        let (window, trusts_quotes) =
            (Window::open(bytes, settings.encoding)?, settings.quotes.is_some());
        Ok(Self { window, line: 1, dialect, shape: None, trusts_quotes })
    }

    /// The separator that a first line such as `sep=;` announces to spreadsheets.
    pub(crate) fn announced_separator(&self) -> Option<Separator> {
        let text = self.window.text();
        let (word, rest) = text.strip_prefix(b"\"").unwrap_or(text).split_at_checked(4)?;
        let known = [Separator::Comma, Separator::Semicolon, Separator::Tab, Separator::Bar];
        let ends = rest.get(1).is_some_and(|&byte| is_line_end(byte) || byte == b'"');
        known
            .into_iter()
            .find(|it| word.eq_ignore_ascii_case(b"sep=") && ends && rest[0] == it.byte())
    }

    /// Moves on to `line`, or to the end if that is not near.
    pub(crate) fn skip_to(&mut self, line: u64) -> Result<bool> {
        let text = self.window.text();
        let start =
            (self.line..line).try_fold(0, |at, _| next_line(text, at).filter(|_| at < REACH));
        self.line = line.max(self.line);
        self.window.advance(start.unwrap_or(text.len()))?;
        Ok(start.is_some())
    }

    /// The next `rows` rows, as `separator` splits them. A stray quote is taken for text.
    pub(crate) fn sample(&self, separator: Separator, rows: usize) -> Result<Batch> {
        let (mut batch, dialect) =
            (Batch::default(), Dialect { separator, mark: None, ..self.dialect });
        match dialect.read(self.window.text(), self.line, REACH, rows, &mut batch).fault {
            Some(fault) if batch.is_empty() => Err(fault),
            _ => Ok(batch),
        }
    }

    /// Settles how to read on, and reads the first batch.
    pub(crate) fn start(&mut self, separator: Separator, shape: Shape) -> Result<Batch> {
        self.dialect.separator = separator;
        self.shape = Some(shape).filter(|_| !self.trusts_quotes);
        let mut batch = Batch::default();
        let progress = self.view().read(0, self.line, FIRST_BYTES, &mut batch)?;
        self.line = progress.line;
        self.window.advance(progress.end)?;
        Ok(batch)
    }

    /// Refills `batches`, and has `then` go over each while it is in the cache. Its outcomes come
    /// back in order, and there are none at the end of the text.
    ///
    /// Blocks are cut at line ends. One that turns out to start inside a quoted cell is read again.
    pub(crate) fn read<T: Send>(
        &mut self,
        batches: &mut Vec<Batch>,
        then: impl Fn(&mut Batch) -> Result<T> + Sync,
    ) -> Result<Vec<T>> {
        let (view, blocks) = (self.view(), self.blocks());
        batches.resize_with(blocks.len(), Batch::default);
        let read = |batch: &mut Batch, start: usize, line: u64, stop: usize| {
            let progress = view.read(start, line, stop, batch)?;
            Ok((start + progress.end, progress.line, then(batch)?))
        };
        let tasks = batches.par_iter_mut().zip(&blocks).with_max_len(1);
        let guesses: Vec<Result<_>> =
            tasks.map(|(batch, &(start, line, stop))| read(batch, start, line, stop)).collect();
        let (mut end, mut line, mut outcomes) = (0, self.line, Vec::new());
        for ((batch, guess), (start, _, stop)) in batches.iter_mut().zip(guesses).zip(blocks) {
            let outcome;
            (end, line, outcome) =
                if start == end { guess? } else { read(batch, end, line, stop)? };
            outcomes.push(outcome);
        }
        self.line = line;
        self.window.advance(end)?;
        Ok(outcomes)
    }

    /// The start, first line and end of each block of the next round.
    fn blocks(&self) -> Vec<(usize, u64, usize)> {
        let (text, most) = (self.window.text(), BLOCKS_A_THREAD * rayon::current_num_threads());
        let (mut blocks, mut start, mut line) = (Vec::new(), 0, self.line);
        while start < text.len().min(REACH - BLOCK_BYTES) && blocks.len() < most {
            let stop = next_line(text, start + BLOCK_BYTES).unwrap_or(text.len());
            blocks.push((start, line, stop));
            line += count_lines(&text[start..stop]);
            start = stop;
        }
        blocks
    }

    fn view(&self) -> View<'_> {
        View { text: self.window.text(), dialect: self.dialect, shape: self.shape.as_ref() }
    }
}

/// What the threads share.
struct View<'a> {
    text: &'a [u8],
    dialect: Dialect,
    shape: Option<&'a Shape>,
}

impl View<'_> {
    fn read(&self, start: usize, line: u64, stop: usize, batch: &mut Batch) -> Result<Progress> {
        let text = &self.text[start..];
        let mut progress =
            self.dialect.read(text, line, stop.saturating_sub(start), usize::MAX, batch);
        progress.fault.take().map_or(Ok(()), Err)?;
        match progress.long_rows.iter().find(|(_, row)| self.hides_rows(&text[row.clone()])) {
            Some(&(line, _)) => Err(Error::QuotedRows { line }),
            None => Ok(progress),
        }
    }

    /// Two stray quotes make one cell of all between them. Then the row's first line is a whole row
    /// of data on its own, and so is another.
    fn hides_rows(&self, row: &[u8]) -> bool {
        let Some(Shape { width, numeric }) = self.shape else { return false };
        let mut alone = Batch::default();
        let mut is_row = |line: &[u8]| {
            self.dialect.read(line, 1, line.len(), 1, &mut alone);
            alone.rows().any(|row| {
                // The stray quotes may stand beside numbers.
                let has_quote = |&at: &usize| {
                    let text = row.cell(at).spelling();
                    text.contains(&b'"') && !text.iter().any(u8::is_ascii_alphabetic)
                };
                let mut forms = numeric.iter().filter(|at| !has_quote(at)).map(|&at| row.form(at));
                row.width() >= *width
                    && forms.all(|form| !form.is_word())
                    && numeric.iter().any(|&at| row.form(at).is_number())
            })
        };
        let mut lines = row.split(|&byte| is_line_end(byte));
        lines.next().is_some_and(&mut is_row) && lines.any(is_row)
    }
}
