//! Where a table's cells are missing, and whether pairwise totals would then give rows away.
//!
//! Covariance reveals a column's totals over the rows that have another column too. Taking those
//! from its own totals leaves the totals of the rows that lack the other column.

use std::collections::BTreeMap;

use crate::schema::groups::LevelKey;
use crate::{Groups, Job, Schema, Warning, WarningKind, limits};

/// A sum and a sum of squares give away this many values.
const RECOVERABLE_ROWS: u64 = 2;
const WARNINGS_SHOWN: usize = 5;

/// The rows of one block, by their level and the columns that they lack.
pub(super) type Patterns = BTreeMap<Option<LevelKey>, BTreeMap<Vec<usize>, u64>>;

/// The counts for one group.
struct Tally {
    rows: u64,
    /// For each pair of columns, the rows that lack both.
    lacking: Vec<Vec<u64>>,
}

pub(super) struct Gaps {
    columns: usize,
    groups: BTreeMap<Option<LevelKey>, Tally>,
}

impl Gaps {
    /// Counts nothing for a table so wide that its pairs would take much time and memory.
    pub(super) fn new(columns: usize) -> Option<Self> {
        (columns <= limits::COLUMNS).then(|| Self { columns, groups: BTreeMap::new() })
    }

    pub(super) fn add(&mut self, patterns: Patterns) {
        for (level, patterns) in patterns {
            let empty = || Tally { rows: 0, lacking: vec![vec![0; self.columns]; self.columns] };
            let tally = self.groups.entry(level).or_insert_with(empty);
            for (absent, rows) in patterns {
                tally.rows += rows;
                for &a in &absent {
                    absent.iter().for_each(|&b| tally.lacking[a][b] += rows);
                }
            }
        }
    }

    /// `places` has the place in the table of each of the schema's columns.
    pub(super) fn few_cells(&self, schema: &Schema, places: &[usize]) -> Option<Warning> {
        let counts = self.groups.iter().filter(|(_, tally)| tally.rows >= schema.min_rows());
        schema.few_cells(counts.map(|(level, Tally { rows, lacking })| {
            let cells = places.iter().map(|&at| rows - lacking[at][at]).collect();
            (group_name(schema, level), cells)
        }))
    }

    /// The rows that pairwise totals would single out. `places` is as above.
    pub(super) fn warnings(&self, schema: &Schema, places: &[usize]) -> Vec<Warning> {
        let few = 1..=RECOVERABLE_ROWS.max(schema.min_rows() - 1);
        let columns = || schema.columns().iter().map(|it| it.name()).zip(places.iter().copied());
        let mut warnings = Vec::new();
        for (level, Tally { rows, lacking }) in &self.groups {
            let within = group_name(schema, level);
            for (absent, b) in columns() {
                let exposed = columns().filter(|&(_, a)| a != b).find_map(|(present, a)| {
                    let only_b = lacking[b][b] - lacking[a][b];
                    let both = rows - lacking[a][a] - only_b;
                    if few.contains(&only_b) {
                        Some(format!("{only_b} row(s){within} with {present:?} but no {absent:?}"))
                    } else {
                        (only_b > 0 && few.contains(&both)).then(|| {
                            format!("{both} row(s){within} with both {present:?} and {absent:?}")
                        })
                    }
                });
                warnings.extend(
                    exposed.map(|rows| format!("pairwise totals would single out the {rows}")),
                );
            }
        }
        if let Some(more @ 1..) = warnings.len().checked_sub(WARNINGS_SHOWN) {
            warnings.truncate(WARNINGS_SHOWN);
            warnings
                .push(format!("pairwise totals would single out {more} more such set(s) of rows"));
        }
        if let Some(last) = warnings.last_mut() {
            *last += REMEDY;
        }
        warnings.into_iter().map(|text| Warning::new(WarningKind::Disclosure, text)).collect()
    }
}

const REMEDY: &str = "; use complete rows only, or leave covariance out of `jobs`";

impl Schema {
    /// A warning, if tables under this schema could have missing cells that let pairwise totals
    /// single out a row.
    pub(crate) fn disclosure_warning(&self) -> Option<Warning> {
        let has_gaps = self.columns.iter().any(|column| column.allows_missing());
        (has_gaps && self.columns.len() > 1 && self.serves(Job::Covariance)).then(|| {
            let risk = "where few rows lack a cell, pairwise totals can single out those rows";
            Warning::new(WarningKind::Disclosure, format!("{risk}{REMEDY}"))
        })
    }
}

fn group_name(schema: &Schema, level: &Option<LevelKey>) -> String {
    Groups::within(schema.groups(), schema.groups().map_or(0, |it| it.position(level.as_ref())))
}
