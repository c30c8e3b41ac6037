//! Finds the rows of totals and averages that people add to a table.

use memchr::{memmem, memrchr2};

use super::census::Spot;
use super::split::{Splitter, count_lines, is_line_end};
use crate::error::excerpt;
use crate::{Error, Result, Warning, WarningKind};

/// The first three count inside a longer label too, and the first four in any row.
const SUMMARY_LABELS: [&str; 10] = [
    "total",
    "totals",
    "subtotal",
    "grand total",
    "sum",
    "mean",
    "average",
    "avg",
    "median",
    "overall",
];

/// These may be names or codes, so they count only below one of the others.
const LESSER_LABELS: [&str; 13] = [
    "n",
    "count",
    "min",
    "minimum",
    "max",
    "maximum",
    "variance",
    "sd",
    "std",
    "stdev",
    "std dev",
    "std. dev.",
    "standard deviation",
];

/// A row whose label reads like a summary.
#[derive(Clone)]
pub(super) struct SummaryRow {
    spot: Spot,
    /// Whether it ends the table, its label says only that, and no row just above has it too.
    is_plain: bool,
}

impl SummaryRow {
    /// A total with rows below it, which may as well be a category.
    pub(super) fn among_data(spot: Spot) -> Self {
        Self { spot, is_plain: false }
    }

    /// Refuses a plain summary, and warns of a row that may well be data.
    pub(super) fn judge(self) -> Result<Warning> {
        let Spot { line, text: label } = self.spot;
        if self.is_plain {
            return Err(Error::SummaryRow { line, label });
        }
        let text = format!(
            "line {line} is labelled {label:?} and counts as data; if such rows sum up others, \
             remove them"
        );
        Ok(Warning::new(WarningKind::Reading, text))
    }
}

/// The summary that `block`, which starts on `line` and has its last row at `offset`, ends in.
/// `earlier` is the one that the blocks before it ended in.
pub(super) fn at_end(
    block: &[u8],
    line: u64,
    mut offset: usize,
    splitter: &mut Splitter,
    earlier: Option<SummaryRow>,
) -> Option<SummaryRow> {
    loop {
        let above = &block[..offset];
        splitter.split(&block[offset..]);
        let spot = |label: &[u8]| Spot { line: line + count_lines(above), text: excerpt(label) };
        let summary = splitter.cells().position(|cell| is_among(cell, &SUMMARY_LABELS));
        if let Some(column) = summary {
            let label = splitter.cell(column).to_vec();
            let is_plain = !column_has(above, column, &label, splitter);
            return Some(SummaryRow { spot: spot(&label), is_plain });
        }
        let has_total = |cell: &&[u8]| cell.split(|&byte| byte == b' ').any(is_total);
        if let Some(label) = splitter.cells().find(has_total) {
            return Some(SummaryRow { spot: spot(label), is_plain: false });
        }
        let mut cells = splitter.cells().filter(|cell| !cell.is_empty());
        // Past the first cell, `n` is far more often an answer than a count.
        let is_lesser = cells.next().is_none_or(|first| is_among(first, &LESSER_LABELS))
            || cells.any(|cell| cell.len() > 1 && is_among(cell, &LESSER_LABELS));
        if !is_lesser {
            return None;
        }
        let Some(end) = above.iter().rposition(|&byte| !is_line_end(byte)) else { return earlier };
        offset = memrchr2(b'\n', b'\r', &above[..end]).map_or(0, |at| at + 1);
    }
}

/// Where the first row of `block` that is labelled as a total starts, and that label.
pub(super) fn first_total(block: &[u8], separator: u8) -> Option<(usize, String)> {
    // Few blocks have a cell that ends in the word, and the rest are spared a second splitting.
    let mut words = memmem::find_iter(block, b"otal").chain(memmem::find_iter(block, b"OTAL"));
    words.find(|at| may_end_label(&block[at + "otal".len()..]))?;
    let (mut splitter, mut offset) = (Splitter::new(separator), 0);
    loop {
        offset += block[offset..].iter().position(|&byte| !is_line_end(byte))?;
        let length = splitter.split(&block[offset..]);
        if let Some(label) = splitter.cells().find(|cell| is_among(cell, &SUMMARY_LABELS[..4])) {
            return Some((offset, excerpt(label)));
        }
        offset += length;
    }
}

/// Whether `rest`, the text after `total`, adds nothing to the word but a plural.
fn may_end_label(rest: &[u8]) -> bool {
    let plural = usize::from(matches!(rest, [b's' | b'S', ..]));
    !rest[plural..].iter().find(|&&byte| byte != b' ').is_some_and(u8::is_ascii_alphanumeric)
}

fn is_among(cell: &[u8], labels: &[&str]) -> bool {
    // What follows a colon or a bracket, as in `Total (kg)`, does not change the sense.
    let word = cell.split(|byte| b":(".contains(byte)).next().unwrap_or(cell).trim_ascii();
    labels.iter().any(|known| word.eq_ignore_ascii_case(known.as_bytes()))
}

fn is_total(word: &[u8]) -> bool {
    is_among(word, &SUMMARY_LABELS[..3])
}

/// Whether some row of `text` has `label` in `column`.
fn column_has(text: &[u8], column: usize, label: &[u8], splitter: &mut Splitter) -> bool {
    text.split(|&byte| is_line_end(byte)).any(|row| {
        memmem::find(row, label).is_some() && {
            splitter.split(row);
            splitter.cells().nth(column) == Some(label)
        }
    })
}
