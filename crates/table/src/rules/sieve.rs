//! The rules that one batch can be held to on its own, and so in parallel.

use std::collections::BTreeSet;
use std::mem;

use super::Tally;
use super::summary::Digest;
use crate::cell::{Entry, Form};
use crate::layout::Layout;
use crate::settings::Settings;
use crate::{Batch, DecimalMark, Error, Number, Result, Row, Separator};

pub(crate) struct Sieve {
    body: u64,
    header_line: u64,
    names: Vec<String>,
    /// How many cells a row of text needs. Other formats have no ragged rows.
    least_width: Option<usize>,
    /// Between commas, a row with more cells than this may have had a decimal comma split.
    most_width: usize,
    /// The column by which another header is known, and whether any name is a number.
    telltale: usize,
    has_numeric_names: bool,
    skipped_lines: BTreeSet<u64>,
    skips_comments: bool,
    takes_all_rows: bool,
    has_other_headers: bool,
    missing_numbers: Vec<Number>,
    missing_words: Vec<String>,
    rounding: Option<u32>,
    /// The columns in which `1,234` or `1.234` is a thousand, with their decimal marks.
    pub(crate) thousands: Vec<(usize, DecimalMark)>,
}

/// What a sifted batch holds.
pub(crate) struct Survey {
    pub(crate) tallies: Vec<Tally>,
    pub(crate) digest: Digest,
    /// How many rows start with `#`, and the line of the first.
    pub(crate) comments: (u64, Option<u64>),
}

impl Sieve {
    pub(crate) fn new(layout: &Layout, settings: Settings) -> Self {
        let names = layout.header.names().to_vec();
        let form = |name: &String| Entry::parse(name.as_bytes(), None).form;
        let telltale = names.iter().position(|name| form(name).is_word());
        let codes = settings.missing.iter().map(|code| code.trim());
        // A plan or a program spells its codes with a point, whatever the table has.
        let number = |code: &str| {
            let under = |mark| Entry::parse(code.as_bytes(), mark).number();
            under(settings.decimal_mark).or_else(|| under(Some(DecimalMark::Point)))
        };
        Self {
            body: layout.body,
            header_line: layout.header.line(),
            least_width: layout.separator.map(|_| layout.header.least_width()),
            most_width: if layout.separator == Some(Separator::Comma) {
                layout.width.max(names.len())
            } else {
                usize::MAX
            },
            telltale: telltale.or(names.iter().position(|name| !name.is_empty())).unwrap_or(0),
            has_numeric_names: names.iter().any(|name| form(name).is_number()),
            missing_numbers: codes.clone().filter_map(number).collect(),
            missing_words: codes.map(String::from).collect(),
            names,
            skipped_lines: settings.skipped_lines,
            skips_comments: settings.skips_comments,
            takes_all_rows: settings.takes_all_rows,
            has_other_headers: !settings.takes_all_rows && !settings.is_frame,
            rounding: settings.rounding,
            thousands: Vec::new(),
        }
    }

    /// Drops the rows that are not data, and refuses those that do not line up.
    pub(crate) fn sift(&self, batch: &mut Batch) -> Result<()> {
        let (mut spans, mut outcome) = (mem::take(&mut batch.spans), Ok(()));
        spans.retain(|span| {
            outcome.is_ok()
                && self.keeps(batch.row_at(span)).unwrap_or_else(|error| {
                    outcome = Err(error);
                    false
                })
        });
        (batch.spans, batch.rounding) = (spans, self.rounding);
        outcome
    }

    #[inline]
    fn keeps(&self, row: Row) -> Result<bool> {
        let line = row.line();
        if line < self.body
            || self.skipped_lines.contains(&line)
            || (self.skips_comments && row.is_comment())
        {
            return Ok(false);
        }
        if let Some(expected) = self.least_width
            && (row.width() < expected
                || row.entries.len() > self.names.len()
                || self.may_be_split(row))
        {
            return Err(match row.is_comment() && !self.takes_all_rows {
                true => Error::CommentRow { line },
                false => Error::RaggedRow {
                    line,
                    found: row.width(),
                    header_line: self.header_line,
                    expected,
                },
            });
        }
        let repeats =
            |at: usize| row.cell(at).spelling().eq_ignore_ascii_case(self.names[at].as_bytes());
        if !repeats(self.telltale) || !self.has_other_headers {
            return Ok(true);
        }
        // Files that were joined end to end each bring their header. Words in another would be
        // refused as cells, but numbers would not.
        match ((0..self.names.len()).all(repeats), row.form(self.telltale).is_word()) {
            (true, true) => Ok(false),
            (true, false) => Err(Error::SecondHeader { line }),
            (false, true) if self.has_numeric_names => Err(Error::SecondHeader { line }),
            (false, _) => Ok(true),
        }
    }

    /// Such a cell pushes the others on, which shows only as an empty one if the last is missing.
    fn may_be_split(&self, row: Row) -> bool {
        let are_whole =
            |pair: &[Entry]| pair.iter().all(|it| it.form == Form::Unmarked && !it.is_quoted);
        row.width() > self.most_width && row.entries.windows(2).any(are_whole)
    }

    /// Reads the cells of a sifted batch as was declared or settled, and counts them.
    pub(crate) fn survey(&self, batch: &mut Batch) -> Survey {
        self.reread(batch);
        let mut tallies = vec![Tally::default(); self.names.len()];
        let mut comments = (0, None);
        for row in batch.rows() {
            for (tally, cell) in tallies.iter_mut().zip(row.cells()) {
                tally.counts[cell.entry.form as usize] += 1;
                if cell.entry.form == Form::MaybePoint {
                    tally.uses_third_decimal |= !cell.spelling().ends_with(b"0");
                }
            }
            if row.is_comment() {
                comments = (comments.0 + 1, comments.1.or(Some(row.line())));
            }
        }
        let digest = Digest::of(batch, if self.takes_all_rows { 0 } else { self.names.len() });
        Survey { tallies, digest, comments }
    }

    fn reread(&self, batch: &mut Batch) {
        for &(column, mark) in &self.thousands {
            let (from, to) = match mark {
                DecimalMark::Point => (Form::MaybeComma, Form::CommaGroups),
                DecimalMark::Comma => (Form::MaybePoint, Form::PointGroups),
            };
            for span in &batch.spans {
                let row = &mut batch.entries[span.start as usize..span.end as usize];
                if let Some(entry) = row.get_mut(column).filter(|entry| entry.form == from) {
                    (entry.form, entry.exponent) = (to, entry.exponent + 3);
                }
            }
        }
        if self.missing_words.is_empty() {
            return;
        }
        for entry in &mut batch.entries {
            let text = &batch.text[entry.start as usize..entry.end as usize];
            if entry.number().is_some_and(|number| self.missing_numbers.contains(&number))
                || self.missing_words.iter().any(|code| text.eq_ignore_ascii_case(code.as_bytes()))
            {
                *entry = Entry::EMPTY;
            }
        }
    }
}
