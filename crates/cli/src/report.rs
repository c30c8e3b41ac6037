//! Statistics as a table for people, or as JSON for programs.

use clap::Args;
use quintet_stats::Report;

use crate::failure::{Failure, Result};
use crate::terminal::Align::{Left, Point, Right};
use crate::terminal::{self, escape_json, grid};

const SIGNIFICANT_DIGITS: usize = 8;

#[derive(Args)]
pub(crate) struct Format {
    /// Print JSON, with every figure at full precision
    #[arg(long)]
    json: bool,
}

impl Format {
    pub(crate) fn print(&self, report: &Report) -> Result<()> {
        terminal::print(&match self.json {
            true => escape_json(&serde_json::to_string_pretty(report).map_err(Failure::new)?),
            false => tables(report),
        })
    }
}

fn tables(report: &Report) -> String {
    let columns = grid(
        [
            ("column", Left),
            ("count", Right),
            ("sum", Point),
            ("mean", Point),
            ("variance", Point),
            ("std_dev", Point),
        ],
        report.columns.iter().map(|it| {
            let [mean, variance, std_dev] = [it.mean, it.variance, it.std_dev].map(figure);
            [it.name.clone(), it.count.to_string(), it.sum.to_string(), mean, variance, std_dev]
        }),
    );
    if report.pairs.is_empty() {
        return columns;
    }
    let pairs = grid(
        [("a", Left), ("b", Left), ("count", Right), ("covariance", Point), ("correlation", Point)],
        report.pairs.iter().map(|it| {
            let [covariance, correlation] = [it.covariance, it.correlation].map(figure);
            [it.a.clone(), it.b.clone(), it.count.to_string(), covariance, correlation]
        }),
    );
    format!("{columns}\n\n{pairs}")
}

/// Rounds to the significant digits, but never to more than a whole number.
fn figure(value: Option<f64>) -> String {
    let Some(value) = value else { return "undefined".into() };
    let decimals = SIGNIFICANT_DIGITS - 1;
    let rounded: f64 = format!("{value:.decimals$e}").parse().unwrap_or(value);
    match rounded.abs() {
        0.0 => "0".into(),
        1e-5..1e8 => rounded.to_string(),
        1e8..1e15 => format!("{value:.0}"),
        _ => format!("{rounded:e}"),
    }
}

#[cfg(test)]
mod tests {
    use super::figure;

    #[test]
    fn figures_keep_eight_digits_at_any_size() {
        let cases = [
            (7.0 / 3.0, "2.3333333"),
            (-0.5, "-0.5"),
            (-0.0, "0"),
            (0.999_999_999, "1"),
            (0.000_123_456_789, "0.00012345679"),
            (1.234_567_89e-9, "1.2345679e-9"),
            (1_700_000_123.4, "1700000123"),
            (2.5e20, "2.5e20"),
        ];
        for (value, expected) in cases {
            assert_eq!(figure(Some(value)), expected);
        }
        assert_eq!(figure(None), "undefined");
    }
}
