//! Statistics and scores, as tables for people or as JSON for programs.

mod figure;
mod scores;
mod tables;

use std::path::Path;

use clap::Args;
use quintet_stats::quintet_table::names;
use quintet_stats::{ColumnReport, Fit, PairReport, Report};
use serde::Serialize;

use crate::failure::{About, Failure, Result};
use crate::terminal::{self, escape_json, note};

#[derive(Args)]
pub(crate) struct Format {
    /// Add the least-squares fit of this column on the others
    #[arg(long, value_name = "Y")]
    pub(crate) fit: Option<String>,

    /// Print JSON, with every figure at full precision
    #[arg(long)]
    json: bool,
}

/// The figures of all rows, or of one group.
#[derive(Serialize)]
struct Figures<'a> {
    columns: &'a [ColumnReport],
    pairs: &'a [PairReport],
    /// Empty inside for a group that has no fit.
    #[serde(skip_serializing_if = "Option::is_none")]
    fit: Option<Option<Fit>>,
}

#[derive(Serialize)]
struct Group<'a> {
    level: Option<&'a str>,
    #[serde(flatten)]
    figures: Figures<'a>,
}

#[derive(Serialize)]
struct Shown<'a> {
    #[serde(flatten)]
    overall: Figures<'a>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    groups: Vec<Group<'a>>,
}

impl Format {
    /// Prints `report`, which came from the file at `source`.
    pub(crate) fn print(&self, report: &Report, with_pairs: bool, source: &Path) -> Result<()> {
        self.print_fitted_on(&[], report, with_pairs, source)
    }

    /// As [`print`](Self::print), with any fit on just `predictors` if there are some.
    pub(crate) fn print_fitted_on(
        &self,
        predictors: &[String],
        report: &Report,
        with_pairs: bool,
        source: &Path,
    ) -> Result<()> {
        let all: Vec<_> = report.columns.iter().map(|column| column.name.clone()).collect();
        let listed = names::rejoin(all.iter().map(String::as_str), predictors);
        let predictors = if listed.is_empty() { &all } else { &listed };
        let response = self.fit.as_deref();
        let fit = response.map(|response| report.fit_on(response, predictors).map(Some));
        let fit = fit.transpose().about(source)?;
        let groups = report.groups.iter().map(|group| {
            let level = group.level.as_deref();
            // One small or degenerate group should not cost the analyst the others.
            let explain =
                |error: &_| note(format_args!("No fit for {}: {error}", group_name(level)));
            let fit = response
                .map(|response| group.fit_on(response, predictors).inspect_err(explain).ok());
            let pairs = if with_pairs { &group.pairs[..] } else { &[] };
            Group { level, figures: Figures { columns: &group.columns, pairs, fit } }
        });
        let pairs = if with_pairs { &report.pairs[..] } else { &[] };
        let overall = Figures { columns: &report.columns, pairs, fit };
        let shown = Shown { overall, groups: groups.collect() };
        terminal::print(&match self.json {
            true => escape_json(&serde_json::to_string_pretty(&shown).map_err(Failure::new)?),
            false => tables::all(&shown),
        })
    }
}

fn group_name(level: Option<&str>) -> String {
    level.map_or("the rows with no level".into(), |level| format!("group {level:?}"))
}
