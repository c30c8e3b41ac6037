use num_bigint::BigInt;
use serde::{Deserialize, Serialize};

use crate::probe::{Asking, CHUNK, Probe, Rows, Sums, to_count};
use crate::{Answer, Batch, Design, Error, MISSING};

/// The totals of some of a site's rows, for one question.
///
/// It serialises for a site's own machines, which must all run one release. Like an [`Answer`] it
/// must never leave the site: it holds sums for each time that occurs, which may be one row's.
#[derive(Serialize, Deserialize)]
pub struct Tally {
    round: usize,
    rows: u64,
    /// One for each probe.
    sums: Vec<Sums>,
    fault: Option<Error>,
}

impl Tally {
    pub(crate) fn new(round: usize, asked: &[Asking]) -> Self {
        let sums = asked.iter().flat_map(Asking::probes).map(Probe::start).collect();
        Self { round, rows: 0, sums, fault: None }
    }

    /// Takes in other rows of the same site. Every way to split its rows gives the same bits.
    pub fn merge(&mut self, other: Self) {
        self.expect(other.round);
        self.fault = self.fault.take().or(other.fault);
        self.rows = self.rows.saturating_add(other.rows);
        self.sums.iter_mut().zip(other.sums).for_each(|(ours, theirs)| ours.merge(theirs));
    }

    fn expect(&mut self, round: usize) {
        if self.round != round {
            self.fault = Some(Error::WrongQuestion);
        }
    }

    pub(crate) fn add(&mut self, round: usize, asked: &[Asking], design: &Design, batch: &Batch) {
        self.expect(round);
        let len = batch.columns.first().map_or(0, Vec::len);
        let fits = |(at, column): (usize, &Vec<i64>)| {
            let (min, max) = design.range(at);
            let fits = |&value: &i64| (min <= value) & (value <= max) | (value == MISSING);
            column.len() == len && column.iter().filter(|it| fits(it)).count() == len
        };
        let is_whole = batch.columns.len() == design.variables.len() || batch.columns.is_empty();
        if !(is_whole && batch.columns.iter().enumerate().all(fits)) {
            self.fault = Some(Error::BadBatch);
        }
        if self.fault.is_some() {
            return;
        }
        self.rows = self.rows.saturating_add(len as u64).saturating_add(batch.dropped);
        for start in (0..len.max(1)).step_by(CHUNK) {
            let part = |at| {
                batch
                    .columns
                    .get(at)
                    .map_or(&[][..], |it: &Vec<i64>| &it[start..len.min(start + CHUNK)])
            };
            let dropped = if start == 0 { batch.dropped } else { 0 };
            let rows = Rows::new((0..design.variables.len()).map(part).collect(), dropped);
            for (probe, sums) in asked.iter().flat_map(Asking::probes).zip(&mut self.sums) {
                probe.add(sums, &rows);
            }
        }
    }

    pub(crate) fn answer(
        mut self,
        round: usize,
        asked: &[Asking],
        design: &Design,
    ) -> Result<Answer, Error> {
        self.expect(round);
        self.fault.map_or(Ok(()), Err)?;
        if self.rows > design.max_rows {
            return Err(Error::TooManyRows { max_rows: design.max_rows });
        }
        let mut sums = self.sums.into_iter();
        let mut finish = |probes: &[Box<dyn Probe>]| -> Vec<BigInt> {
            probes.iter().zip(&mut sums).flat_map(|(probe, sums)| probe.finish(sums)).collect()
        };
        let mut answer = Answer { counts: Vec::new(), totals: Vec::new() };
        for asking in asked {
            answer.counts.extend(finish(&asking.tests).iter().map(to_count));
            answer.totals.extend(finish(&asking.totals));
        }
        Ok(answer)
    }
}
