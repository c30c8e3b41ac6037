//! Finds the rows of totals and averages that people add below a table.

use memchr::{memmem, memrchr2};

use super::census::Spot;
use super::split::{Splitter, count_lines, is_line_end};
use crate::error::excerpt;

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

/// The summary that `block`, which starts on `line` and has its last row at `offset`, ends in.
/// `earlier` is the one that the blocks before it ended in.
pub(super) fn find(
    block: &[u8],
    line: u64,
    mut offset: usize,
    splitter: &mut Splitter,
    earlier: Option<Spot>,
) -> Option<Spot> {
    loop {
        let above = &block[..offset];
        splitter.split(&block[offset..]);
        if let Some(label) = splitter.cells().find(|cell| !cell.is_empty()) {
            // What follows a colon or a bracket, as in `Total (kg)`, does not change the sense.
            let word = label.split(|byte| b":(".contains(byte)).next()?.trim_ascii();
            let is_word = |known: &&str| word.eq_ignore_ascii_case(known.as_bytes());
            if SUMMARY_LABELS.iter().any(is_word) {
                let spot = Spot { line: line + count_lines(above), text: excerpt(label) };
                return (!starts_a_row(above, label, splitter.separator())).then_some(spot);
            } else if !LESSER_LABELS.iter().any(is_word) {
                return None;
            }
        }
        let Some(end) = above.iter().rposition(|&byte| !is_line_end(byte)) else { return earlier };
        offset = memrchr2(b'\n', b'\r', &above[..end]).map_or(0, |at| at + 1);
    }
}

/// Whether `label` is the whole of some row's first cell that holds anything.
fn starts_a_row(text: &[u8], label: &[u8], separator: u8) -> bool {
    let is_padding = |byte: u8| matches!(byte, b' ' | b'"');
    memmem::find_iter(text, label).any(|at| {
        let before = text[..at].iter().rfind(|&&byte| !is_padding(byte) && byte != separator);
        let after = text[at + label.len()..].iter().find(|&&byte| !is_padding(byte));
        before.is_none_or(|&byte| is_line_end(byte)) && after == Some(&separator)
    })
}
