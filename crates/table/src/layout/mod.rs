//! Works out from a table's first rows where its header and its data are.

mod below;
mod guess;
mod sample;
mod separator;
mod sheet;

use self::guess::{Choice, Readings};
use self::sample::{SAMPLE_ROWS, Sample};
use crate::formats::{Decoder, Shape, Source, Text};
use crate::settings::Settings;
use crate::{Batch, Error, Header, Result, Row, Separator};

pub(crate) struct Layout {
    pub(crate) header: Header,
    /// What separates the cells, if they are text.
    pub(crate) separator: Option<Separator>,
    /// How many cells most rows have.
    pub(crate) width: usize,
    /// The first line of the data.
    pub(crate) body: u64,
}

/// Where the batches after the first come from.
pub(crate) enum Rest<'a> {
    Text(Box<Text<'a>>),
    Decoded(Decoder),
}

/// Also gives the first batch, which may start above the data. `known` names columns that should
/// be there.
pub(crate) fn detect<'a>(
    source: Source<'a>,
    settings: &Settings,
    known: &[&str],
) -> Result<(Layout, Batch, Rest<'a>)> {
    let (sample, row, decoder) = match source {
        Source::Text(text) => return of_text(text, settings, known),
        Source::Workbook(book) => sheet::choose(&book, settings, known)?,
        Source::Typed(mut decoder) => {
            let batch =
                decoder.next()?.filter(|it| it.rows().next().is_some_and(|row| row.line() == 1));
            (Sample::new(batch.ok_or(Error::NoRows)?, None), 0, decoder)
        }
    };
    Ok((Layout::new((&sample, row), settings)?, sample.batch, Rest::Decoded(decoder)))
}

fn of_text<'a>(
    mut text: Box<Text<'a>>,
    settings: &Settings,
    known: &[&str],
) -> Result<(Layout, Batch, Rest<'a>)> {
    let announced = text.announced_separator();
    let line = settings.header_line.unwrap_or(1 + u64::from(announced.is_some()));
    if !text.skip_to(line)? {
        return Err(settings
            .header_line
            .map_or(Error::NoRows, |line| Error::HeaderPastEnd { line }));
    }
    let take = |separator| {
        let rows = SAMPLE_ROWS.saturating_add(settings.skipped_rows.unwrap_or(0));
        let mut batch = text.sample(separator, rows)?;
        batch.spans.retain(|span| !settings.skipped_lines.contains(&span.line));
        Ok(Sample::new(batch, Some(separator)))
    };
    let (sample, row) = match settings.separator.or(announced) {
        Some(separator) => {
            let sample = take(separator)?;
            let row = Readings::only(&sample).choose(settings.header_line, known)?.1;
            (sample, row)
        }
        None => separator::choose(take, settings, known)?,
    };
    let layout = Layout::new((&sample, row), settings)?;
    text.skip_to(layout.body)?;
    let shape = Shape { width: layout.header.least_width(), numeric: sample.numeric };
    let first = text.start(sample.separator.unwrap_or(Separator::None), shape)?;
    Ok((layout, first, Rest::Text(text)))
}

impl Layout {
    fn new((sample, row): Choice, settings: &Settings) -> Result<Self> {
        let first = (row + 1).saturating_add(settings.skipped_rows.unwrap_or(0));
        let is_data = |it: &Row| !(settings.skips_comments && it.is_comment());
        let data: Vec<_> =
            sample.batch.rows().skip(first).filter(is_data).take(SAMPLE_ROWS).collect();
        let row_names = match (sample.separator, settings.row_names) {
            (None, _) => false,
            (_, Some(declared)) => declared,
            (Some(separator), None) => below::has_row_names(sample.row(row), &data, separator)?,
        };
        let header = sample.header(row, row_names)?;
        if settings.skipped_rows.is_none() && !settings.takes_all_rows {
            below::check_header_ends(&header, &data, &sample.numeric)?;
        }
        let body = match sample.batch.rows().nth(first) {
            Some(row) => row.line(),
            None if first > sample.batch.len() => return Err(Error::NoRows),
            None => sample.batch.next_line,
        };
        Ok(Self { header, separator: sample.separator, width: sample.width, body })
    }
}
