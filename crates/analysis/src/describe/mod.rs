//! Baseline tables: each variable's figures in each group.

mod comparison;
mod histogram;
mod powers;
mod table;

use std::sync::Arc;

use crate::bins::{Binning, Grid};
use crate::guard::Needs;
use crate::method::{Method, share_rounds};
use crate::probe::{Asking, Replies, RowSet};
use crate::{Description, Design, Error, Figures, Group, Load, Withheld};
use table::Table;

pub(crate) struct Describe {
    design: Arc<Design>,
    used: RowSet,
    by: Option<usize>,
    tables: Vec<Table>,
}

impl Describe {
    pub(crate) fn new(
        design: Arc<Design>,
        condition: Option<usize>,
        variables: &[usize],
        by: Option<usize>,
    ) -> Self {
        let used = RowSet::new(condition, by);
        let tables = variables.iter().map(|&it| Table::new(&design, &used, by, it)).collect();
        Self { design, used, by, tables }
    }

    fn variables(&self, is_wanted: impl Fn(usize) -> bool) -> Option<String> {
        let variables: Vec<_> =
            self.tables.iter().map(|it| it.variable).filter(|&it| is_wanted(it)).collect();
        (!variables.is_empty()).then(|| self.design.list(&variables, "and"))
    }
}

impl Method for Describe {
    fn needs(&self) -> Needs {
        let parts = self.tables.iter().map(|it| it.part(&self.design, &self.used)).collect();
        Needs { used: self.used.clone(), parts }
    }

    fn admit(&mut self, verdicts: &[Option<Withheld>]) {
        self.tables.iter_mut().zip(verdicts).for_each(|(table, verdict)| table.admit(verdict));
    }

    fn ask(&self, asking: &mut Asking) {
        self.tables.iter().for_each(|table| table.ask(&self.design, asking));
    }

    fn accept(&mut self, replies: &mut Replies) -> Result<(), Error> {
        self.tables.iter_mut().try_for_each(|table| table.accept(&self.design, replies))
    }

    fn binnings(&mut self) -> Vec<&mut Binning> {
        self.tables.iter_mut().filter_map(|table| table.binning.as_mut()).collect()
    }

    fn figures(&self, missing: &[Option<Vec<u64>>]) -> Figures {
        let tables = || self.tables.iter().zip(missing.iter().map(Option::as_deref));
        let shown = || tables().filter_map(|(table, missing)| Some((table.sizes()?, missing)));
        let mut groups = Vec::new();
        for (at, level) in self.design.groups(self.by).into_iter().enumerate() {
            if shown().any(|(sizes, missing)| sizes[at] > 0 || missing.is_some_and(|it| it[at] > 0))
            {
                // Beside a table's count, the group's would give the rows that it lacks.
                let counts: Option<Vec<_>> =
                    shown().map(|(sizes, missing)| Some(sizes[at] + missing?[at])).collect();
                groups.push((at, Group { level, count: counts.map(|counts| counts[0]) }));
            }
        }
        Figures::Describe(Description {
            by: self.by.map(|it| self.design.name(it).into()),
            variables: tables()
                .map(|(table, missing)| table.figures(&self.design, &groups, missing))
                .collect(),
            groups: groups.into_iter().map(|(_, group)| group).collect(),
        })
    }

    fn method(&self) -> String {
        let mut text = String::from(
            "Numbers are given by their mean and standard deviation, and categories by their counts.",
        );
        if self.variables(|it| Grid::declared_step(&self.design, it).is_some()).is_some() {
            text += match self.design.allow_small_bins {
                true => {
                    " Quartiles are R's type 7, or the bins that hold them where values fall between steps."
                }
                false => {
                    " Quartiles are given as the bins that hold them, after small bins were joined."
                }
            };
        }
        if self.by.is_some() {
            text += " Means are compared by Welch's t test for two groups and one-way ANOVA for more, and \
                     counts by Pearson's chi-squared test without correction. Standardised differences \
                     are averaged over pairs of groups.";
        }
        text
    }

    fn opens(&self) -> Vec<String> {
        let design = &self.design;
        let each =
            self.by.map_or(String::new(), |by| format!(", for each level of {}", design.name(by)));
        let bins = match design.allow_small_bins {
            true => "The number of rows at every step, however few,",
            false => {
                "Which bins are small and, once those are joined, the number of rows in each bin"
            }
        };
        let sentences = [
            ("How many rows have, and lack, a value", self.variables(|_| true)),
            ("The sum and the sum of squares", self.variables(|it| design.levels(it).is_empty())),
            (
                "The number of rows with each level",
                self.variables(|it| !design.levels(it).is_empty()),
            ),
            (bins, self.variables(|it| Grid::declared_step(design, it).is_some())),
        ];
        sentences
            .into_iter()
            .filter_map(|(what, names)| Some(format!("{what} of {}{each}.", names?)))
            .collect()
    }

    fn forecast(&self, rows: u64) -> Vec<Load> {
        self.tables
            .iter()
            .map(|table| table.forecast(&self.design, rows))
            .fold(Vec::new(), share_rounds)
    }
}
