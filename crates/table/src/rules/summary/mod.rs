//! Finds the rows of totals and averages that people add to a table.
//!
//! Arithmetic finds them in any language. A label lowers the evidence that is needed.

mod evidence;
mod labels;

use std::collections::BTreeMap;

use self::evidence::Pile;
use self::labels::{Label, Strength};
use crate::cell::Entry;
use crate::{Batch, Error, Result, Row};

/// A summary is most often the first row or the last.
const END_BITS: f64 = 2.0;
/// How many rows at the end may be statistics, such as a mean, a deviation and a count.
const FOOTER_ROWS: u64 = 8;
/// A label that has marked this many rows of data is a category.
const CATEGORY_ROWS: u64 = 100;

/// What the [`Watch`] needs of a batch, worked out in parallel.
pub(crate) struct Digest {
    /// Every row but the last few, which may end the table.
    pile: Pile,
    labels: Vec<(usize, Label)>,
}

impl Digest {
    pub(crate) fn of(batch: &Batch, columns: usize) -> Self {
        let (mut pile, mut labels) = (Pile::new(columns), Vec::new());
        for (index, row) in batch.rows().enumerate().filter(|_| columns > 0) {
            labels.extend(Label::of(row).map(|label| (index, label)));
            if index + (FOOTER_ROWS as usize) < batch.len() {
                pile.add(row);
            }
        }
        Self { pile, labels }
    }
}

/// The rows that have one label.
struct Labelled {
    line: u64,
    text: String,
    /// How many rows came before the first.
    rows_above: u64,
    count: u64,
    /// How many of them sum up the rows just above or just below.
    backed: u64,
}

/// Follows a table's rows in order.
pub(crate) struct Watch {
    all: Pile,
    /// The first row, which may sum up the rest.
    first: Option<(u64, Vec<Entry>)>,
    rest: Pile,
    /// The rows since the last that may be a subtotal, and how many such there were.
    run: Pile,
    runs: u64,
    /// A labelled row above the run that did not sum up the rows above it.
    head: Option<(Label, Vec<Entry>)>,
    labelled: BTreeMap<Label, Labelled>,
    /// The line of the latest row, if it is a summary should no row follow.
    if_last: Option<u64>,
    /// The line of the latest row that holds the means of those above, and how many they are.
    means: Option<(u64, u64)>,
}

fn unlabelled(line: u64) -> Error {
    Error::SummaryRow { line, label: None }
}

impl Watch {
    pub(crate) fn new(columns: usize) -> Self {
        let [all, rest, run] = [(); 3].map(|()| Pile::new(columns));
        Self {
            all,
            first: None,
            rest,
            run,
            runs: 0,
            head: None,
            labelled: BTreeMap::new(),
            if_last: None,
            means: None,
        }
    }

    pub(crate) fn add(&mut self, batch: &Batch, Digest { pile, mut labels }: Digest) -> Result<()> {
        let is_category = |it: &Labelled| it.count >= CATEGORY_ROWS && !it.is_backed();
        labels.retain(|(_, label)| !self.labelled.get(label).is_some_and(is_category));
        // The sum of many rows towers over them, so most batches need no closer look.
        let towers = pile
            .columns
            .iter()
            .zip(&self.all.columns)
            .any(|(new, old)| new.largest > 2.0 * old.largest);
        let mut skipped = 0;
        if labels.is_empty() && !towers && self.first.is_some() {
            [&mut self.all, &mut self.rest, &mut self.run]
                .into_iter()
                .for_each(|it| it.merge(&pile));
            skipped = pile.rows as usize;
        }
        let mut labels = labels.into_iter().peekable();
        batch.rows().enumerate().skip(skipped).try_for_each(|(index, row)| {
            let label = labels.next_if(|&(at, _)| at == index).map(|(_, label)| label);
            self.add_row(row, label, index + FOOTER_ROWS as usize >= batch.len())
        })
    }

    fn add_row(&mut self, row: Row, label: Option<Label>, may_be_footer: bool) -> Result<()> {
        let (line, entries) = (row.line(), row.entries);
        let (mut if_last, mut ends_run) = (false, label.is_some());
        // Each new run is another chance of a match.
        let piles = [(&self.all, 0.0), (&self.run, -(self.runs as f64 + 1.0).log2())];
        for (pile, extra) in piles.into_iter().filter(|(pile, _)| pile.may_sum_to(entries)) {
            let evidence = pile.as_sums(entries);
            if evidence.is_enough(extra) {
                let label = label.map(|it| row.cell(it.column).excerpt());
                return Err(Error::SummaryRow { line, label });
            }
            if_last |= evidence.is_enough(extra + END_BITS);
            ends_run |= evidence.always_matches(1);
        }
        if may_be_footer && self.all.as_means(entries).is_enough(END_BITS) {
            self.means = Some((line, self.all.rows));
        }
        self.if_last = if_last.then_some(line);

        if let Some(label) = label {
            let is_backed =
                [&self.all, &self.run].into_iter().any(|pile| backs(pile, label, entries));
            self.judge_head();
            let (text, rows_above) = (row.cell(label.column).excerpt(), self.all.rows);
            let rows = self.labelled.entry(label).or_insert(Labelled {
                line,
                text,
                rows_above,
                count: 0,
                backed: 0,
            });
            rows.count += 1;
            rows.backed += u64::from(is_backed);
            self.head = (!is_backed).then(|| (label, entries.to_vec()));
        }
        self.all.add(row);
        match &self.first {
            None => self.first = Some((line, entries.to_vec())),
            Some((first_line, first)) => {
                self.rest.add(row);
                // A running sum often meets one column of the first row on its way, but seldom two.
                let evidence = self.rest.may_sum_to(first).then(|| self.rest.as_sums(first));
                if evidence.is_some_and(|it| it.always_matches(2) && it.is_enough(0.0)) {
                    return Err(unlabelled(*first_line));
                }
            }
        }
        // Below a labelled row, the run must stay whole.
        if ends_run && (label.is_some() || self.head.is_none()) {
            (self.run, self.runs) = (Pile::new(self.all.columns.len()), self.runs + 1);
        } else {
            self.run.add(row);
        }
        Ok(())
    }

    fn judge_head(&mut self) {
        if let Some((label, entries)) = self.head.take()
            && let Some(rows) = self.labelled.get_mut(&label)
        {
            rows.backed += u64::from(backs(&self.run, label, &entries));
        }
    }

    pub(crate) fn finish(&mut self) -> Result<()> {
        self.judge_head();
        let is_summary = |(label, rows): &(&Label, &Labelled)| {
            rows.is_backed()
                || match label.strength {
                    Strength::Hint => false,
                    Strength::AtEnd => {
                        rows.count == 1 && self.all.rows - rows.rows_above <= FOOTER_ROWS
                    }
                    Strength::Anywhere => rows.count == 1,
                    Strength::Always => true,
                }
        };
        if let Some((_, rows)) =
            self.labelled.iter().filter(is_summary).min_by_key(|(_, it)| it.line)
        {
            return Err(Error::SummaryRow { line: rows.line, label: Some(rows.text.clone()) });
        }
        let first =
            self.first.as_ref().filter(|(_, row)| self.rest.as_sums(row).is_enough(END_BITS));
        let means = self.means.filter(|&(_, above)| self.all.rows - above <= FOOTER_ROWS);
        first
            .map(|&(line, _)| line)
            .or(means.map(|(line, _)| line))
            .or(self.if_last)
            .map(unlabelled)
            .map_or(Ok(()), Err)
    }
}

impl Labelled {
    fn is_backed(&self) -> bool {
        4 * self.backed >= 3 * self.count
    }
}

fn backs(pile: &Pile, label: Label, row: &[Entry]) -> bool {
    let is_sum = || !label.is_mean && pile.as_sums(row).mostly_matches();
    pile.rows > 1 && (is_sum() || pile.as_means(row).mostly_matches())
}
