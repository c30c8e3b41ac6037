//! Drives the reading of a table: batches in parallel, then what they hold in order.

use std::fmt;

use rayon::prelude::*;

use crate::formats::Source;
use crate::layout::{self, Layout, Rest};
use crate::rules::{Sieve, Survey, Watch, check_marks, check_marks_alone, settle_thousands};
use crate::settings::Settings;
use crate::{Batch, Census, Error, Header, Result};

/// A table's rows of data, some batches at a time, in memory that does not grow with them.
pub struct Reader<'a> {
    layout: Layout,
    rest: Rest<'a>,
    sieve: Sieve,
    batches: Vec<Batch>,
    has_started: bool,
    censuses: Vec<Census>,
    watch: Option<Watch>,
    rows: u64,
    /// How many rows start with `#`, and the line of the first.
    comments: (u64, Option<u64>),
    settings: Settings,
}

impl<'a> Reader<'a> {
    pub(crate) fn start(source: Source<'a>, settings: Settings, known: &[&str]) -> Result<Self> {
        let (layout, first, rest) = layout::detect(source, &settings, known)?;
        let columns = layout.header.names().len();
        Ok(Self {
            sieve: Sieve::new(&layout, settings.clone()),
            layout,
            rest,
            batches: vec![first],
            has_started: false,
            censuses: vec![Census::default(); columns],
            watch: (!settings.takes_all_rows).then(|| Watch::new(columns)),
            rows: 0,
            comments: (0, None),
            settings,
        })
    }

    /// The column names.
    pub fn header(&self) -> &Header {
        &self.layout.header
    }

    /// Reads on, and says whether there are more [`batches`](Self::batches).
    pub fn advance(&mut self) -> Result<bool> {
        if self.settings.cancellation.is_cancelled() {
            return Err(Error::Cancelled);
        }
        let surveys = self.read()?;
        for (batch, Survey { tallies, digest, comments }) in self.batches.iter().zip(surveys) {
            for (column, (census, tally)) in self.censuses.iter_mut().zip(&tallies).enumerate() {
                census.add(tally, batch, column);
            }
            self.watch.as_mut().map_or(Ok(()), |watch| watch.add(batch, digest))?;
            self.rows += batch.len() as u64;
            self.comments = (self.comments.0 + comments.0, self.comments.1.or(comments.1));
        }
        Ok(!self.batches.is_empty())
    }

    fn read(&mut self) -> Result<Vec<Survey>> {
        if !std::mem::replace(&mut self.has_started, true) {
            let first = &mut self.batches[0];
            self.sieve.sift(first)?;
            if !self.settings.is_part {
                self.sieve.thousands = settle_thousands(first, self.censuses.len());
            }
            return Ok(vec![self.sieve.survey(first)]);
        }
        let survey = |batch: &mut Batch| self.sieve.sift(batch).map(|()| self.sieve.survey(batch));
        match &mut self.rest {
            Rest::Text(text) => text.read(&mut self.batches, survey),
            Rest::Decoded(decoder) => {
                self.batches = Vec::from_iter(decoder.next()?);
                self.batches.iter_mut().map(survey).collect()
            }
        }
    }

    /// The rows that the last [`advance`](Self::advance) read, in order.
    pub fn batches(&self) -> &[Batch] {
        if self.has_started { &self.batches } else { &[] }
    }

    /// Runs `work` on each of the [`batches`](Self::batches) in parallel. Of several errors it gives
    /// the earliest batch's.
    pub fn map<T: Send, E: Send>(
        &self,
        work: impl Fn(&Batch) -> Result<T, E> + Sync,
    ) -> Result<Vec<T>, E> {
        let outcomes: Vec<_> = self.batches().par_iter().with_max_len(1).map(&work).collect();
        outcomes.into_iter().collect()
    }

    /// How many rows of data have been read.
    pub fn rows(&self) -> u64 {
        self.rows
    }

    /// What a column has held so far.
    pub fn census(&self, column: usize) -> &Census {
        &self.censuses[column]
    }

    /// Whether the decimal mark was [declared](crate::Table::decimal_mark).
    pub fn knows_decimal_mark(&self) -> bool {
        self.settings.decimal_mark.is_some()
    }

    /// Whether spellings were [declared](crate::Table::join_spellings) not to matter.
    pub fn joins_spellings(&self) -> bool {
        self.settings.joins_spellings
    }

    /// Makes the checks that need the whole table. The columns that were used are `numeric`, for
    /// numbers or booleans, and `categories`.
    pub fn finish(&mut self, numeric: &[usize], categories: &[usize]) -> Result<()> {
        while self.advance()? {}
        if self.rows == 0 && !self.settings.is_part {
            return Err(Error::NoRows);
        }
        // A column of `#1`, `#2` and so on is data.
        if let (count, Some(line)) = self.comments
            && count < self.censuses[0].present().max(2).min(self.rows)
            && !self.settings.takes_all_rows
        {
            return Err(Error::CommentRow { line });
        }
        self.watch.as_mut().map_or(Ok(()), Watch::finish)?;
        let (header, used) = (&self.layout.header, numeric.iter().chain(categories).copied());
        header.check_used(used.clone())?;
        let strays = numeric.iter().filter_map(|&at| Some((self.censuses[at].stray()?, at)));
        if let Some(((line, problem), column)) = strays.min_by_key(|&((line, _), at)| (line, at)) {
            return Err(Error::Cell(header.place(line, column), problem));
        }
        if self.knows_decimal_mark() {
            return Ok(());
        } else if self.settings.is_part {
            return check_marks_alone(numeric, &self.censuses, header);
        }
        // Among words, `1,2` and `1.100` are names.
        let has_numbers = |&at: &usize| self.censuses[at].first_word().is_none();
        let censuses: Vec<_> =
            used.filter(has_numbers).map(|at| (at, &self.censuses[at])).collect();
        check_marks(&censuses, &self.censuses, header, self.layout.separator)
    }
}

impl fmt::Debug for Reader<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader")
            .field("header", self.header())
            .field("rows", &self.rows)
            .finish_non_exhaustive()
    }
}
