use std::fs::File;
use std::io::Read;

use crate::formats::{Frame, Source};
use crate::settings::Settings;
use crate::{Cancellation, DecimalMark, Encoding, Error, Quotes, Reader, Result, Separator};

/// A table in any of the formats, ready to be read once.
///
/// The methods that declare something are needed only where reading stops in doubt. A *line* is a
/// line of text or a row of a sheet, counting from 1. In Parquet and Arrow, the names are line 1.
#[derive(Debug)]
pub struct Table<R> {
    reader: R,
    /// The same bytes, for the formats that are not read from start to end.
    file: Option<File>,
    /// Rows in memory, in place of any bytes.
    frame: Option<Frame>,
    settings: Settings,
}

#[cfg(feature = "arrow")]
impl Table<std::io::Empty> {
    /// The table with these columns, whose rows are in `batches`. Every row counts, even one of
    /// nulls alone. The settings for text and workbooks have no effect.
    pub fn from_arrow(
        names: Vec<String>,
        batches: impl Iterator<Item = Result<arrow_array::RecordBatch>> + Send + Sync + 'static,
    ) -> Self {
        let frame = Some(crate::formats::arrow::frame(names, batches));
        Self { frame, ..Self::new(std::io::empty()).skip_rows(0).with(|it| it.is_frame = true) }
    }
}

impl Table<File> {
    /// The table in `file`. Unlike [`new`](Self::new), this reads a workbook or Parquet in place.
    pub fn from_file(file: File) -> Result<Self> {
        let stored = file.metadata()?.is_file().then(|| file.try_clone()).transpose()?;
        Ok(Self { file: stored, ..Self::new(file) })
    }
}

impl<R: Read> Table<R> {
    /// The table in `reader`, which needs no buffering. A workbook or Parquet is first copied to
    /// a temporary file that has no name.
    pub fn new(reader: R) -> Self {
        Self { reader, file: None, frame: None, settings: Settings::default() }
    }

    /// Passes the bytes through `wrap`, which must not change them, as for a progress bar.
    pub fn watched<W: Read>(self, wrap: impl FnOnce(R) -> W) -> Table<W> {
        Table {
            reader: wrap(self.reader),
            file: self.file,
            frame: self.frame,
            settings: self.settings,
        }
    }

    /// Finds the header. `known` names columns that the table should have, which helps with that.
    pub fn read<'a>(self, known: &[&str]) -> Result<Reader<'a>>
    where
        R: 'a,
    {
        if self.settings.is_part && self.settings.skips_any_row() {
            return Err(Error::SkipsInPart);
        }
        let source = match self.frame {
            Some(frame) => frame.start(&self.settings)?,
            None => Source::open(Box::new(self.reader), self.file, &self.settings)?,
        };
        Reader::start(source, self.settings, known)
    }

    fn with(mut self, change: impl FnOnce(&mut Settings)) -> Self {
        change(&mut self.settings);
        self
    }

    /// Names the sheet of a workbook, or gives its number from 1.
    #[must_use]
    pub fn sheet(self, name: impl Into<String>) -> Self {
        self.with(|it| it.sheet = Some(name.into()))
    }

    /// Declares the encoding of text that has no byte-order mark. The default is UTF-8.
    #[must_use]
    pub fn encoding(self, encoding: Encoding) -> Self {
        self.with(|it| it.encoding = Some(encoding))
    }

    /// Declares the separator.
    #[must_use]
    pub fn separator(self, separator: Separator) -> Self {
        self.with(|it| it.separator = Some(separator))
    }

    /// Declares what double quotes do.
    #[must_use]
    pub fn quotes(self, quotes: Quotes) -> Self {
        self.with(|it| it.quotes = Some(quotes))
    }

    /// Declares the decimal mark. The other mark may then set off thousands.
    #[must_use]
    pub fn decimal_mark(self, mark: DecimalMark) -> Self {
        self.with(|it| it.decimal_mark = Some(mark))
    }

    /// Declares which line holds the column names.
    #[must_use]
    pub fn header_line(self, line: u64) -> Self {
        self.with(|it| it.header_line = Some(line.max(1)))
    }

    /// Declares whether each row starts with a name that the header has no cell for, as R writes.
    #[must_use]
    pub fn row_names(self, has_names: bool) -> Self {
        self.with(|it| it.row_names = Some(has_names))
    }

    /// Declares how many rows below the header are not data, such as units. Blank rows do not count.
    #[must_use]
    pub fn skip_rows(self, rows: usize) -> Self {
        self.with(|it| it.skipped_rows = Some(rows))
    }

    /// Leaves out the rows that start on these lines, such as totals and notes.
    #[must_use]
    pub fn skip_lines(self, lines: impl IntoIterator<Item = u64>) -> Self {
        self.with(|it| it.skipped_lines.extend(lines))
    }

    /// Leaves out the rows below the header that start with `#`.
    #[must_use]
    pub fn skip_comments(self) -> Self {
        self.with(|it| it.skips_comments = true)
    }

    /// Declares that rows which look like summaries, comments or headers are data.
    #[must_use]
    pub fn all_rows(self) -> Self {
        self.with(|it| it.takes_all_rows = true)
    }

    /// Adds codes for a missing cell. A number matches by value, and text in any letter case.
    #[must_use]
    pub fn missing(self, codes: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.with(|it| it.missing.extend(codes.into_iter().map(Into::into)))
    }

    /// Rounds every number to `decimals` decimals, half to even.
    #[must_use]
    pub fn round(self, decimals: u32) -> Self {
        self.with(|it| it.rounding = Some(decimals.min(crate::limits::DECIMALS)))
    }

    /// Declares that letter case and zeros at either end never tell two categories apart.
    #[must_use]
    pub fn join_spellings(self) -> Self {
        self.with(|it| it.joins_spellings = true)
    }

    /// Declares that these are some of a table's rows, in no order, and perhaps none. No row is then
    /// judged by the others, so every way to split the table reads alike: [all rows](Self::all_rows)
    /// are data, and text such as `1,5` or `1.234` needs a [declared mark](Self::decimal_mark).
    #[must_use]
    pub fn part(self) -> Self {
        self.all_rows().with(|it| it.is_part = true)
    }

    /// Has the reading stop with [`Error::Cancelled`] once `cancellation` is used.
    #[must_use]
    pub fn cancellation(self, cancellation: &Cancellation) -> Self {
        self.with(|it| it.cancellation = cancellation.clone())
    }
}
