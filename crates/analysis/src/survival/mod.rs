//! Survival curves by group, and the log-rank test.

mod curve;
mod log_rank;
mod off_step;

use std::sync::Arc;

use crate::bins::{Binning, Grid};
use crate::guard::{Needs, Part};
use crate::method::{Method, share_rounds};
use crate::probe::{Asking, Axis, Census, Filter, Replies, RowSet};
use crate::{Design, Error, Figures, Load, Survival, Test, Withheld};
use log_rank::Stratified;
use off_step::OffStep;

pub(crate) struct Curves {
    design: Arc<Design>,
    rows: Census,
    grid: Grid,
    event: usize,
    by: Option<usize>,
    /// Each group's censored rows and then its events, by time. `None` if withheld.
    binning: Option<Binning>,
    pending: Option<Pending>,
    life_table: bool,
    stratified: Option<Test>,
}

/// What is still to be asked, beside the bins.
#[derive(Clone, Copy)]
enum Pending {
    OffStep,
    LogRank,
}

impl Curves {
    pub(crate) fn new(
        design: Arc<Design>,
        condition: Option<usize>,
        time: usize,
        event: usize,
        by: Option<usize>,
    ) -> Self {
        let set = RowSet::new(condition, [time, event].into_iter().chain(by));
        let (rows, grid) = (Census::new(&design, &set, by), Grid::new(&design, time));
        let events = rows.clone().only(Filter::Is(event, 1));
        let binning = Some(Binning::new(
            &design,
            grid,
            events,
            rows.clone().along(Axis::levels(&design, event)),
        ));
        let life_table = !design.allow_small_bins;
        let pending = match life_table {
            true => by.map(|_| Pending::LogRank),
            false => (grid.width > 1).then_some(Pending::OffStep),
        };
        Self { design, rows, grid, event, by, binning, pending, life_table, stratified: None }
    }

    fn ask_for(&self, pending: Option<Pending>, asking: &mut Asking) {
        let set = self.rows.set.clone();
        match (pending, self.by) {
            (Some(Pending::OffStep), _) => asking.open(OffStep { set, grid: self.grid }),
            (Some(Pending::LogRank), Some(by)) => {
                let (time, groups) = (self.grid.variable, self.design.levels(by).len());
                asking.open(Stratified { set, time, event: self.event, by, groups });
            }
            _ => {}
        }
    }
}

impl Method for Curves {
    fn needs(&self) -> Needs {
        let (rows, used) = (self.rows.clone(), self.rows.set.clone());
        let cells = vec![rows.clone().only(Filter::Is(self.event, 1))];
        Needs {
            parts: vec![Part { rows, variables: used.present.clone(), cells, missing: None }],
            used,
        }
    }

    fn admit(&mut self, verdicts: &[Option<Withheld>]) {
        if verdicts[0].is_some() {
            (self.binning, self.pending) = (None, None);
        }
    }

    fn ask(&self, asking: &mut Asking) {
        self.binning.iter().for_each(|binning| binning.ask(asking));
        self.ask_for(self.pending, asking);
    }

    fn accept(&mut self, replies: &mut Replies) -> Result<(), Error> {
        self.binning.iter_mut().try_for_each(|binning| binning.accept(replies))?;
        match self.pending.take() {
            Some(Pending::OffStep) => {
                self.life_table = replies.counts()? != [0];
                self.pending = self.by.filter(|_| self.life_table).map(|_| Pending::LogRank);
            }
            Some(Pending::LogRank) => {
                self.stratified =
                    Stratified::test(self.design.groups(self.by).len(), replies.totals()?);
            }
            None => {}
        }
        Ok(())
    }

    fn binnings(&mut self) -> Vec<&mut Binning> {
        self.binning.iter_mut().collect()
    }

    fn figures(&self, _: &[Option<Vec<u64>>]) -> Figures {
        let bins = self.binning.as_ref().map(Binning::bins).unwrap_or_default();
        let counts = self.binning.as_ref().and_then(|it| it.counts.as_deref()).unwrap_or_default();
        let curve = |(level, counts): (_, &[Vec<u64>])| {
            curve::curve(level, self.grid, &bins, &counts[0], &counts[1], self.life_table)
        };
        let name = |variable| self.design.name(variable).to_string();
        Figures::Survival(Survival {
            time: name(self.grid.variable),
            event: name(self.event),
            by: self.by.map(name),
            life_table: self.life_table,
            groups: self
                .design
                .groups(self.by)
                .into_iter()
                .zip(counts.chunks(2))
                .filter_map(curve)
                .collect(),
            test: if self.life_table { self.stratified.clone() } else { log_rank::pooled(counts) },
        })
    }

    fn method(&self) -> String {
        let curves = match (self.life_table, self.design.allow_small_bins) {
            (false, _) => "Survival is estimated by Kaplan and Meier's method.",
            (true, false) => {
                "Survival is estimated by an actuarial life table, after bins with few events were joined."
            }
            (true, true) => {
                "Survival is estimated by an actuarial life table, since some times fall between steps."
            }
        };
        let test = match (self.by, self.life_table) {
            (None, _) => "",
            (_, false) => " Groups are compared by the log-rank test.",
            (_, true) => {
                " Groups are compared by the log-rank test, stratified by site, on exact times."
            }
        };
        format!("{curves} Intervals use Greenwood's variance on the log-log scale.{test}")
    }

    fn opens(&self) -> Vec<String> {
        let (design, time) = (&self.design, self.design.name(self.grid.variable));
        let each =
            self.by.map_or(String::new(), |by| format!(", for each level of {}", design.name(by)));
        let rows = format!(
            "The number of rows with the event ({}), and without it,",
            design.name(self.event)
        );
        let mut sentences = match design.allow_small_bins {
            true => vec![format!(
                "{rows} at every step of {time}{each}. This shows single rows' times."
            )],
            false => vec![
                format!("Which bins of {time} have few events, so that they can be joined."),
                format!("{rows} in each joined bin{each}. Those without it may be few."),
            ],
        };
        if matches!(self.pending, Some(Pending::OffStep)) {
            sentences.push(format!("How many sites have a value of {time} between steps."));
        }
        if self.by.is_some() && self.pending.is_some() {
            sentences.push(
                "The log-rank test's observed less expected events, and their variance.".into(),
            );
        }
        sentences
    }

    fn forecast(&self, rows: u64) -> Vec<Load> {
        let load = |pending| {
            let mut asking = Asking::default();
            self.ask_for(Some(pending), &mut asking);
            asking.load(rows)
        };
        let extra = match self.pending {
            Some(Pending::OffStep) => vec![load(Pending::OffStep), load(Pending::LogRank)],
            pending => pending.into_iter().map(load).collect(),
        };
        self.binning.iter().map(|it| it.forecast(rows)).fold(extra, share_rounds)
    }
}
