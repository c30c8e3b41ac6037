//! One variable of a baseline table.

use num_traits::{Signed, ToPrimitive};

use super::comparison::{compare_counts, compare_means};
use super::histogram::Histogram;
use super::powers::Powers;
use crate::bins::{Binning, Grid};
use crate::exact::{Moments, mean};
use crate::guard::{Part, variable_cells};
use crate::method::share_rounds;
use crate::probe::{Asking, Axis, Census, Filter, Replies, RowSet, to_count};
use crate::{Described, Design, Error, Group, Load, MISSING, Summary, Withheld};

pub(super) struct Table {
    pub(super) variable: usize,
    by: Option<usize>,
    rows: Census,
    withheld: Option<Withheld>,
    totals: Option<Totals>,
    pub(super) binning: Option<Binning>,
}

/// For each group.
enum Totals {
    Numbers(Vec<Moments>),
    Levels(Vec<Vec<u64>>),
}

impl Table {
    pub(super) fn new(design: &Design, used: &RowSet, by: Option<usize>, variable: usize) -> Self {
        let set = RowSet::new(used.condition, by.into_iter().chain([variable]));
        let rows = Census::new(design, &set, by);
        let binning = Grid::declared_step(design, variable)
            .map(|_| Binning::new(design, Grid::new(design, variable), rows.clone(), rows.clone()));
        Self { variable, by, rows, withheld: None, totals: None, binning }
    }

    pub(super) fn part(&self, design: &Design, used: &RowSet) -> Part {
        Part {
            rows: self.rows.clone(),
            variables: vec![self.variable],
            cells: variable_cells(design, &self.rows, self.variable),
            missing: Some(
                Census::new(design, used, self.by).only(Filter::Is(self.variable, MISSING)),
            ),
        }
    }

    pub(super) fn admit(&mut self, verdict: &Option<Withheld>) {
        self.withheld.clone_from(verdict);
        self.binning.take_if(|_| verdict.is_some());
    }

    fn needs_totals(&self) -> bool {
        self.withheld.is_none() && self.totals.is_none()
    }

    fn ask_totals(&self, design: &Design, asking: &mut Asking) {
        let variable = self.variable;
        if design.levels(variable).is_empty() {
            let (set, groups) = (self.rows.set.clone(), design.groups(self.by).len());
            asking.open(Powers {
                set,
                by: self.by,
                groups,
                variable,
                range: design.range(variable),
            });
        } else {
            asking.open(self.rows.clone().along(Axis::levels(design, variable)));
        }
    }

    pub(super) fn ask(&self, design: &Design, asking: &mut Asking) {
        if self.needs_totals() {
            self.ask_totals(design, asking);
        }
        self.binning.iter().for_each(|binning| binning.ask(asking));
    }

    pub(super) fn forecast(&self, design: &Design, rows: u64) -> Vec<Load> {
        let mut asking = Asking::default();
        self.ask_totals(design, &mut asking);
        self.binning.iter().map(|it| it.forecast(rows)).fold(vec![asking.load(rows)], share_rounds)
    }

    pub(super) fn accept(&mut self, design: &Design, replies: &mut Replies) -> Result<(), Error> {
        if self.needs_totals() {
            self.totals = Some(match design.levels(self.variable).len() {
                0 => Totals::Numbers(self.accept_numbers(replies)?),
                levels => {
                    Totals::Levels(replies.counts()?.chunks(levels).map(<[_]>::to_vec).collect())
                }
            });
        }
        let sizes = self.sizes();
        let Some(binning) = &mut self.binning else { return Ok(()) };
        binning.accept(replies)?;
        let binned =
            binning.counts.as_ref().map(|it| it.iter().map(|bins| bins.iter().sum()).collect());
        if binned.is_none() || binned == sizes { Ok(()) } else { Err(Error::Inconsistent) }
    }

    fn accept_numbers(&mut self, replies: &mut Replies) -> Result<Vec<Moments>, Error> {
        let totals = replies.totals()?;
        let groups = totals.len() / 3;
        let moments = |at: usize| Moments {
            count: to_count(&totals[at]),
            sum: totals[groups + at].clone(),
            squares: totals[2 * groups + at].clone(),
        };
        let groups: Vec<_> = (0..groups).map(moments).collect();
        let all = Moments::together(&groups);
        if let Some(binning) = &mut self.binning {
            let (grid, mean) = (binning.grid, (all.sum / all.count.max(1)).to_i64().unwrap_or(0));
            binning.centre = grid.step_of(mean.clamp(grid.min, grid.max));
        }
        if groups.iter().any(|it| it.spread().is_negative()) {
            Err(Error::Inconsistent)
        } else {
            Ok(groups)
        }
    }

    /// The rows of each group that have the variable, once they are opened.
    pub(super) fn sizes(&self) -> Option<Vec<u64>> {
        Some(match self.totals.as_ref()? {
            Totals::Numbers(groups) => groups.iter().map(|it| it.count).collect(),
            Totals::Levels(groups) => groups.iter().map(|it| it.iter().sum()).collect(),
        })
    }

    /// `groups` are those to show, each with its place among the levels.
    pub(super) fn figures(
        &self,
        design: &Design,
        groups: &[(usize, Group)],
        missing: Option<&[u64]>,
    ) -> Described {
        let (levels, decimals) = (design.levels(self.variable), design.decimals(self.variable));
        let histogram = match (&self.totals, &self.binning) {
            (Some(Totals::Numbers(groups)), Some(binning)) => {
                Histogram::new(design, binning, &Moments::together(groups).sum)
            }
            _ => None,
        };
        let summary = |places: &[usize], level: Option<String>| {
            let missing = missing.map(|missing| places.iter().map(|&at| missing[at]).sum());
            let mut summary = Summary { level, missing, ..Summary::default() };
            match self.totals.as_ref()? {
                Totals::Numbers(groups) => {
                    let all = Moments::together(
                        &places.iter().map(|&at| groups[at].clone()).collect::<Vec<_>>(),
                    );
                    summary.count = all.count;
                    summary.mean = mean(&all.sum, all.count, decimals);
                    summary.std_dev = all.variance(decimals).map(f64::sqrt);
                    histogram.iter().for_each(|it| it.fill(places, &mut summary));
                }
                Totals::Levels(groups) => {
                    let count = |level: usize| places.iter().map(|&at| groups[at][level]).sum();
                    summary.counts =
                        levels.iter().cloned().zip((0..levels.len()).map(count)).collect();
                    summary.count = summary.counts.iter().map(|it| it.1).sum();
                }
            }
            Some(summary)
        };
        let (test, standardised_difference) = match &self.totals {
            Some(Totals::Numbers(groups)) => compare_means(groups),
            Some(Totals::Levels(groups)) => compare_counts(groups),
            None => (None, None),
        };
        let places: Vec<_> = groups.iter().map(|(at, _)| *at).collect();
        Described {
            name: design.name(self.variable).into(),
            decimals: levels.is_empty().then_some(decimals),
            withheld: self.withheld.clone(),
            groups: groups
                .iter()
                .filter_map(|(at, group)| summary(&[*at], group.level.clone()))
                .collect(),
            overall: self.by.and_then(|_| summary(&places, None)),
            test,
            standardised_difference,
        }
    }
}
