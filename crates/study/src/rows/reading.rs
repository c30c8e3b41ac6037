//! What is told of a table once it has been read.

use std::collections::{BTreeMap, BTreeSet};

use quintet_table::quoting::list_some;
use quintet_table::{Number, Reader};
use serde::{Deserialize, Serialize};

use super::RowsError;
use super::mapping::Mapping;
use super::worker::Worker;
use crate::nearest::quote;
use crate::plan::{Kind, Plan};

/// What one site's table held. It is for that site alone.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reading {
    /// The plan's named site whose settings applied.
    pub site: Option<String>,
    /// The rows of data, those that were dropped included.
    pub rows: u64,
    /// The rows that lacked a variable, under `complete_rows`.
    pub dropped: u64,
    /// Each variable that the plan declares, in its order, and how many of the rows lack it.
    pub missing: Vec<(String, u64)>,
    /// Sentences on what the table's owner should check.
    pub warnings: Vec<String>,
    /// The same for the same rows of values, in any order, format or spelling. It shows a change
    /// made by accident. It is no commitment and hides nothing, so it must stay at the site.
    pub digest: [u8; 16],
}

/// What some of a table's rows held.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Counts {
    header_line: u64,
    rows: u64,
    dropped: u64,
    /// For each declared slot.
    missing: Vec<u64>,
    digest: u64,
    /// The words that match a level only loosely, by the category's slot and the level.
    loose: BTreeMap<(usize, usize), BTreeSet<String>>,
}

impl Counts {
    pub(super) fn new(reader: &Reader, mapping: &Mapping, workers: &[Worker]) -> Self {
        let mut loose = BTreeMap::<_, BTreeSet<_>>::new();
        let columns = mapping.sources.iter().map(|it| it.column);
        for column in columns.filter(|it| mapping.plan.variables[it.slot].kind == Kind::Category) {
            for (level, text) in workers.iter().flat_map(|it| it.met[column.slot].levels()) {
                let is_word = Number::parse(&text.replace(',', ".")).is_none();
                if is_word && column.spellings.listed(text).is_none() {
                    loose.entry((column.slot, level)).or_default().insert(text.into());
                }
            }
        }
        let missing = |slot: usize| workers.iter().map(|it| it.missing[slot]).sum();
        Self {
            header_line: reader.header().line(),
            rows: reader.rows(),
            dropped: workers.iter().map(|it| it.dropped).sum(),
            missing: (0..mapping.plan.declared).map(missing).collect(),
            digest: workers.iter().fold(0, |sum, it| sum.wrapping_add(it.digest)),
            loose,
        }
    }

    /// Takes in other rows of the same table.
    pub(crate) fn merge(&mut self, other: Self) {
        self.rows += other.rows;
        self.dropped += other.dropped;
        self.missing.iter_mut().zip(other.missing).for_each(|(ours, theirs)| *ours += theirs);
        self.digest = self.digest.wrapping_add(other.digest);
        for (level, texts) in other.loose {
            self.loose.entry(level).or_default().extend(texts);
        }
    }

    /// Judges the whole table, which was read with the settings of `site`.
    pub(crate) fn reading(self, plan: &Plan, site: Option<&str>) -> Result<Reading, RowsError> {
        let Self { header_line, rows, dropped, .. } = self;
        let mut missing = Vec::from_iter(plan.variables.iter().zip(self.missing));
        missing.sort_by_key(|it| it.0.offset);
        let missing = Vec::from_iter(missing.into_iter().map(|it| (it.0.name.clone(), it.1)));
        if rows == 0 {
            return Err(quintet_table::Error::NoRows.into());
        } else if rows > plan.design().max_rows {
            return Err(RowsError::TooManyRows(plan.design().max_rows));
        } else if dropped == rows {
            let rarest = missing.into_iter().max_by_key(|it| it.1);
            return Err(RowsError::NoCompleteRows(rarest.unwrap_or_default().0));
        }

        let title = format!("the header is on line {header_line}; what is above it was left out");
        let mut warnings = Vec::from_iter((header_line > 1).then_some(title));
        let empty = missing.iter().filter(|it| it.1 == rows);
        warnings.extend(empty.map(|it| format!("{} is missing in every row", quote(&it.0))));
        warnings.extend(self.loose.iter().map(|(&(slot, level), texts)| {
            let (texts, variable) =
                (list_some(texts.iter().map(|it| quote(it))), &plan.variables[slot]);
            let [level, name] = [&variable.levels[level], &variable.name].map(|it| quote(it));
            format!("{texts} counted as the level {level} of {name}")
        }));
        let digest = (u128::from(rows) << 64 | u128::from(self.digest)).to_le_bytes();
        Ok(Reading { site: site.map(String::from), rows, dropped, missing, warnings, digest })
    }
}
