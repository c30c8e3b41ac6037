//! The tables of a synthetic trial with three arms.

use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::Result;
use rand::{Rng, RngExt};

use crate::seeded_rng;

pub(super) const SITES: [&str; 3] = ["north", "south", "east"];

const HEADER: &str = "arm,sex,age,bmi,smoker,systolic,cholesterol,readmitted,days,died";

/// Shares `rows` among the sites, and returns the path of each one's table.
pub(super) fn write(folder: &Path, rows: u64) -> Result<Vec<PathBuf>> {
    fs::create_dir_all(folder)?;
    let (mut rng, sites) = (seeded_rng(), SITES.len() as u64);
    let table = |(site, name): (u64, &str)| -> Result<PathBuf> {
        let path = folder.join(format!("trial-{name}.csv"));
        let mut out = BufWriter::new(File::create(&path)?);
        writeln!(out, "{HEADER}")?;
        for _ in 0..(rows + site) / sites {
            writeln!(out, "{}", row(site as f64, &mut rng))?;
        }
        out.flush()?;
        Ok(path)
    };
    (0..).zip(SITES).map(table).collect()
}

/// Every term of every model has an effect, so no figure is near 0.
fn row(site: f64, rng: &mut impl Rng) -> String {
    let (arm, is_male, smokes) =
        (rng.random_range(0..3u8), rng.random_bool(0.52), rng.random_bool(0.22));
    let (dose, male, smoker) = (f64::from(arm), f64::from(is_male), f64::from(smokes));
    // Bell-shaped, with deviation 1, and never past 3.
    let mut spread = || (0..3).map(|_| rng.random_range(-1.0..1.0)).sum::<f64>();
    let age = 60.0 + 2.0 * site + 11.0 * spread();
    let bmi = 27.5 + 4.5 * spread();
    let cholesterol = 5.2 + spread();
    let (older, heavier) = (age - 60.0, bmi - 27.5);
    let systolic = 135.0 - 4.0 * dose
        + 0.4 * older
        + 3.0 * male
        + 0.7 * heavier
        + 2.5 * smoker
        + 14.0 * spread();
    let risk = -0.2 * dose + 0.03 * older + 0.25 * male + 0.03 * heavier;
    let odds = (risk - 1.8 + 0.15 * cholesterol).exp();
    let readmitted = u8::from(rng.random_bool(odds / (1.0 + odds)));
    let hazard = (risk + 0.5 * smoker + 0.1 * site).exp() / 3000.0;
    let death = -(1.0 - rng.random::<f64>()).ln() / hazard;
    let last_visit = rng.random_range(365.0..3650.0);
    let (days, died) = (death.min(last_visit).ceil().max(1.0), u8::from(death < last_visit));

    let mut or_missing =
        |chance: f64, cell: String| if rng.random_bool(chance) { String::new() } else { cell };
    format!(
        "{},{},{age:.0},{},{},{},{},{readmitted},{days},{died}",
        ["placebo", "low", "high"][usize::from(arm)],
        if is_male { "male" } else { "female" },
        or_missing(0.03, format!("{bmi:.1}")),
        or_missing(0.01, if smokes { "yes" } else { "no" }.into()),
        or_missing(0.01, format!("{systolic:.0}")),
        or_missing(0.05, format!("{cholesterol:.2}")),
    )
}
