//! A synthetic table of a health and income survey, and its exact totals.

use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use quintet_stats::{ColumnReport, PairReport, Report};
use rand::{Rng, RngExt};
use serde::{Deserialize, Serialize};

use crate::seeded_rng;

/// Each column's name and decimals.
pub(super) const COLUMNS: [(&str, u32); 8] = [
    ("age", 0),
    ("height_cm", 1),
    ("weight_kg", 1),
    ("systolic_mmhg", 0),
    ("glucose_mmol_l", 2),
    ("outdoor_celsius", 1),
    ("income", 2),
    ("balance", 2),
];

/// The column that assigns each row at random to one of the groups.
pub(super) const ARM: &str = "arm";

const RELATIVE_TOLERANCE: f64 = 1e-12;

/// Values count in units of their column's last decimal.
#[derive(Debug, Deserialize, PartialEq, Serialize)]
pub(super) struct Totals {
    rows: i128,
    sums: Vec<i128>,
    /// In the order of [`pairs`].
    products: Vec<i128>,
    /// The same for each level of [`ARM`], if the table has that column.
    #[serde(default)]
    groups: Vec<Totals>,
}

/// Each column with itself and with every later one.
fn pairs() -> impl Iterator<Item = (usize, usize)> {
    (0..COLUMNS.len()).flat_map(|a| (a..COLUMNS.len()).map(move |b| (a, b)))
}

fn unit(column: usize) -> f64 {
    f64::from(10u32.pow(COLUMNS[column].1))
}

fn random_row(rng: &mut impl Rng) -> [f64; COLUMNS.len()] {
    let age = rng.random_range(18.0..90.0);
    // Bell-shaped, with deviation 1, and never past 3.
    let mut spread = || (0..3).map(|_| rng.random_range(-1.0..1.0)).sum::<f64>();
    let height = 170.0 + 9.5 * spread();
    let weight = 76.0 + 0.8 * (height - 170.0) + 9.0 * spread();
    let systolic = 100.0 + 0.5 * age + 12.0 * spread();
    let glucose = 3.5 + 0.025 * weight + 0.7 * spread();
    let outdoor = 11.0 + 9.0 * spread();
    let income = 42_000.0 * (0.7 * spread()).exp();
    let balance = 0.05 * income + 6_000.0 * spread();
    [age, height, weight, systolic, glucose, outdoor, income, balance]
}

/// With no `groups`, the table has no column for them.
pub(super) fn write_file(path: &Path, rows: u64, groups: usize) -> Result<Totals> {
    fs::create_dir_all(path.parent().context("the table needs a folder")?)?;
    write(BufWriter::new(File::create(path)?), rows, groups)
}

fn write(mut out: impl Write, rows: u64, groups: usize) -> Result<Totals> {
    let mut rng = seeded_rng();
    let mut totals =
        Totals { groups: (0..groups).map(|_| Totals::empty()).collect(), ..Totals::empty() };
    let names = (groups > 0).then_some(ARM).into_iter().chain(COLUMNS.map(|(name, _)| name));
    writeln!(out, "{}", names.collect::<Vec<_>>().join(","))?;
    for _ in 0..rows {
        let row = random_row(&mut rng);
        let scaled = std::array::from_fn(|column| (row[column] * unit(column)).round() as i128);
        totals.add(&scaled);
        if groups > 0 {
            let group = rng.random_range(0..groups);
            totals.groups[group].add(&scaled);
            write!(out, "arm {group:02},")?;
        }
        for (column, &(_, decimals)) in COLUMNS.iter().enumerate() {
            let end = if column + 1 < COLUMNS.len() { ',' } else { '\n' };
            write!(out, "{:.*}{end}", decimals as usize, scaled[column] as f64 / unit(column))?;
        }
    }
    out.flush()?;
    Ok(totals)
}

impl Totals {
    fn empty() -> Self {
        let (sums, products) = (vec![0; COLUMNS.len()], vec![0; pairs().count()]);
        Self { rows: 0, sums, products, groups: Vec::new() }
    }

    fn add(&mut self, row: &[i128; COLUMNS.len()]) {
        self.rows += 1;
        self.sums.iter_mut().zip(row).for_each(|(sum, value)| *sum += value);
        self.products.iter_mut().zip(pairs()).for_each(|(sum, (a, b))| *sum += row[a] * row[b]);
    }

    /// Checks the overall figures, and those of as many groups as the report should have.
    pub(super) fn check(&self, report: &Report, is_grouped: bool) -> Result<()> {
        let groups = if is_grouped { &self.groups[..] } else { &[] };
        ensure!(report.groups.len() == groups.len(), "Quintet's number of groups is wrong");
        for (totals, group) in groups.iter().zip(&report.groups) {
            totals.check_figures(&group.columns, &group.pairs)?;
        }
        self.check_figures(&report.columns, &report.pairs)
    }

    /// A report holds its sums exactly, and its products as rounded variances and covariances.
    fn check_figures(&self, columns: &[ColumnReport], covariances: &[PairReport]) -> Result<()> {
        for (column, (name, decimals)) in COLUMNS.into_iter().enumerate() {
            let found = columns.get(column).context("a column is missing")?;
            let sum = format!("{}e-{decimals}", self.sums[column]).parse()?;
            ensure!(
                found.name == name && i128::from(found.count) == self.rows && found.sum == sum,
                "Quintet's count or sum of {name} is wrong"
            );
        }
        for ((a, b), product) in pairs().zip(&self.products) {
            let (first, second) = (COLUMNS[a].0, COLUMNS[b].0);
            let found = if a == b {
                columns[a].variance
            } else {
                let pair = covariances.iter().find(|pair| pair.a == first && pair.b == second);
                pair.and_then(|pair| pair.covariance)
            };
            let exact = (self.rows * product - self.sums[a] * self.sums[b]) as f64
                / ((self.rows * (self.rows - 1)) as f64 * unit(a) * unit(b));
            ensure!(
                found.is_some_and(|x| (x - exact).abs() <= RELATIVE_TOLERANCE * exact.abs()),
                "Quintet's covariance of {first} and {second} is {found:?}, not {exact}"
            );
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::versus::stats::ours;

    #[test]
    fn the_check_passes_our_report_and_notices_a_changed_total() {
        let file = tempfile::NamedTempFile::new().unwrap();
        let mut totals = write_file(file.path(), 30, 2).unwrap();
        let report =
            ours::summarize(file.path(), &ours::infer(file.path(), true).unwrap()).unwrap();
        totals.check(&report, true).unwrap();

        totals.products[1] += 1;
        assert!(totals.check(&report, true).unwrap_err().to_string().contains("age and height_cm"));
        totals.products[1] -= 1;
        totals.groups[1].sums[6] += 1;
        assert!(totals.check(&report, true).unwrap_err().to_string().contains("sum of income"));
    }
}
