//! What is told of a table once it has been read.

use std::collections::BTreeSet;

use quintet_table::quoting::list_some;
use quintet_table::{Number, Reader};

use super::mapping::{Mapping, Source};
use super::worker::Worker;
use crate::nearest::quote;
use crate::plan::Kind;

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

impl Reading {
    pub(super) fn new(reader: &Reader, mapping: &Mapping, workers: &[Worker]) -> Self {
        let (plan, rows, header_line) = (mapping.plan, reader.rows(), reader.header().line());
        let mut slots = Vec::from_iter(0..plan.declared);
        slots.sort_by_key(|&slot| plan.variables[slot].offset);
        let count = |slot: usize| workers.iter().map(|it| it.missing[slot]).sum();
        let missing =
            slots.into_iter().map(|slot| (plan.variables[slot].name.clone(), count(slot)));
        let missing: Vec<(String, u64)> = missing.collect();

        let title = format!("the header is on line {header_line}; what is above it was left out");
        let mut warnings = Vec::from_iter((header_line > 1).then_some(title));
        let empty = missing.iter().filter(|it| it.1 == rows);
        warnings.extend(empty.map(|it| format!("{} is missing in every row", quote(&it.0))));
        warnings.extend(mapping.sources.iter().flat_map(|it| respellings(it, mapping, workers)));

        let sum = workers.iter().fold(0u64, |sum, it| sum.wrapping_add(it.digest));
        Self {
            site: mapping.site.map(String::from),
            rows,
            dropped: workers.iter().map(|it| it.dropped).sum(),
            missing,
            warnings,
            digest: (u128::from(rows) << 64 | u128::from(sum)).to_le_bytes(),
        }
    }
}

/// A warning for each level of a category that some words match only loosely.
fn respellings(source: &Source, mapping: &Mapping, workers: &[Worker]) -> Vec<String> {
    let (column, variable) = (source.column, &mapping.plan.variables[source.column.slot]);
    let mut loose = vec![BTreeSet::new(); variable.levels.len()];
    for (level, text) in workers.iter().flat_map(|it| it.met[column.slot].levels()) {
        let is_word = Number::parse(&text.replace(',', ".")).is_none();
        if variable.kind == Kind::Category && is_word && column.spellings.listed(text).is_none() {
            loose[level].insert(text);
        }
    }
    let warn = |(level, texts): (&String, BTreeSet<&str>)| {
        let texts = list_some(texts.into_iter().map(quote));
        format!("{texts} counted as the level {} of {}", quote(level), quote(&variable.name))
    };
    variable.levels.iter().zip(loose).filter(|it| !it.1.is_empty()).map(warn).collect()
}
