//! The keys at the top of a plan.

use super::entry::{Entry, Result, Section};
use super::limits;

const VERSION: u64 = 1;
pub(crate) const DEFAULT_MIN_CELL: u64 = 5;
const DEFAULT_MAX_ROWS: u64 = 1_000_000_000;

const KEYS: [&str; 10] = [
    "version",
    "title",
    "min_cell",
    "allow",
    "missing",
    "max_rows",
    "complete_rows",
    "variables",
    "sites",
    "analyses",
];

/// A disclosure that the sites accept.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Allowance {
    TwoSites,
    SmallBins,
    Overlaps,
}

const ALLOWANCES: [(&str, Allowance); 3] = [
    ("two_sites", Allowance::TwoSites),
    ("small_bins", Allowance::SmallBins),
    ("overlaps", Allowance::Overlaps),
];

#[derive(Clone, Debug)]
pub(super) struct Settings {
    pub(super) title: String,
    pub(super) min_cell: u64,
    pub(super) max_rows: u64,
    pub(super) allowed: Vec<Allowance>,
    pub(super) missing: Vec<String>,
    pub(super) complete_rows: bool,
}

impl Settings {
    pub(super) fn load(root: &Section) -> Result<Self> {
        // A later version may have other keys, so its number is read first.
        root.read("version", |entry| match entry.count(1..=u32::MAX.into())? {
            VERSION => Ok(()),
            other => Err(entry.mistake(format!(
                "the plan has version {other}, but this release reads version {VERSION}"
            ))),
        })?;
        root.allow("a plan", &KEYS)?;
        root.need("a plan", "version")?;
        let list = |key, most| root.get(key).map_or(Ok(Vec::new()), |it| it.list(most));
        let allowed = list("allow", 16)?.into_iter().map(|it| it.choice("allowance", &ALLOWANCES));
        let missing = list("missing", limits::MISSING_CODES)?.into_iter().map(Entry::spelling);
        let count = |key, most| root.read(key, |it| it.count(1..=most));
        Ok(Self {
            title: root.read("title", |it| it.name(it.text()?.trim()))?.unwrap_or("Study".into()),
            min_cell: count("min_cell", limits::MIN_CELL.into())?.unwrap_or(DEFAULT_MIN_CELL),
            max_rows: count("max_rows", limits::ROWS)?.unwrap_or(DEFAULT_MAX_ROWS),
            allowed: allowed.collect::<Result<_>>()?,
            missing: missing.collect::<Result<_>>()?,
            complete_rows: root.read("complete_rows", Entry::flag)?.unwrap_or(false),
        })
    }

    pub(super) fn allowances(&self) -> Vec<String> {
        let allowed = ALLOWANCES.into_iter().filter(|it| self.allowed.contains(&it.1));
        let mut words = Vec::from_iter(allowed.map(|(key, allowance)| {
            let meaning = match allowance {
                Allowance::TwoSites => {
                    "The study may have only two tables, and then each site learns the other's totals"
                }
                Allowance::SmallBins => {
                    "Histograms and survival curves may show a single patient's value or event time"
                }
                Allowance::Overlaps => {
                    "Two analyses may differ by a few rows, whose values then follow by subtraction"
                }
            };
            format!("{meaning} ({key}).")
        }));
        words.extend(match self.min_cell {
            1 => Some("Nothing is withheld, even a figure of one patient (min_cell = 1).".into()),
            few @ ..DEFAULT_MIN_CELL => {
                Some(format!("Figures of as few as {few} patients are opened (min_cell = {few})."))
            }
            _ => None,
        });
        words
    }
}
