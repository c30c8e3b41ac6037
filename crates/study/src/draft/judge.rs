//! What a column can be declared as, without giving a patient away.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use quintet_table::quoting::is_active;
use quintet_table::{Census, Extent, Kind, Number, Spelling, Value, names};

use super::survey::Seen;
use crate::plan::{DEFAULT_MIN_CELL, Spellings, dates};

const MOST_LEVELS: usize = 16;
const MOST_WORDS: usize = 5;
const MOST_DIGITS: i32 = 12;
const MOST_DECIMALS: i32 = 6;

/// A column that has one of these words in its name, or is named one of the next, tells who it is.
const IDENTIFYING_WORDS: [&str; 16] = [
    "id",
    "identifier",
    "mrn",
    "ssn",
    "nhs",
    "name",
    "surname",
    "firstname",
    "lastname",
    "initials",
    "email",
    "phone",
    "address",
    "postcode",
    "zip",
    "zipcode",
];
const IDENTIFYING_NAMES: [&str; 11] = [
    "patient",
    "subject",
    "participant",
    "person",
    "record",
    "patientid",
    "subjectid",
    "patid",
    "pid",
    "subjid",
    "usubjid",
];

pub(super) enum Declaration {
    Number { range: [Number; 2], decimals: u32, rounds: bool, step: Option<Number> },
    Category(Vec<String>),
    Boolean,
    Date,
}

/// The declaration, or why there is none. No reason quotes a cell or counts rows.
pub(super) fn judge(
    name: &str,
    census: &Census,
    seen: &Seen,
    joins_spellings: bool,
) -> Result<Declaration, &'static str> {
    let is_odd_date = census.first_word().is_some_and(|it| dates::is_ambiguous(&it.text));
    // With no `T` beside it, `F` is more likely a sex.
    let is_f = census.first_word().is_some_and(|it| it.text.eq_ignore_ascii_case("f"));
    let truths = level_rows(seen, &Spellings::of_truths(), joins_spellings);
    match census.kind() {
        _ if is_identifying(name) => Err("may tell who a patient is"),
        _ if census.present() < DEFAULT_MIN_CELL => Err("has too few values"),
        _ if seen.is_past_limits => Err("has values past the limits"),
        _ if truths.is_some_and(|it| it.len() == 2 || !is_f) => Ok(Declaration::Boolean),
        _ if seen.dates == census.present() => Ok(Declaration::Date),
        Kind::Numbers if census.first_word().is_none() => number(seen.extent),
        _ if seen.dates > 0 || is_odd_date => {
            Err("has dates that need a format, as in { type = \"date\", format = \"%d/%m/%Y\" }")
        }
        Kind::Numbers => Err("has words or units among its numbers; add any code to `missing`"),
        _ => category(seen, joins_spellings),
    }
}

fn is_identifying(name: &str) -> bool {
    let name = names::fold(name);
    IDENTIFYING_NAMES.contains(&name.as_str())
        || name.split(|c: char| !c.is_alphanumeric()).any(|it| IDENTIFYING_WORDS.contains(&it))
}

fn number(extent: Extent) -> Result<Declaration, &'static str> {
    // A range below 1 would need decimals of its own.
    let range = extent.range().map(|it| Number::new(it.digits, it.exponent.max(0)));
    let power = range[0].exponent.max(range[1].exponent);
    if power > MOST_DIGITS {
        return Err("has numbers that are too long");
    }
    let decimals = extent.decimals().min(MOST_DECIMALS.min(MOST_DIGITS - power) as u32);
    let step = Some(Number::new(1, power - 1)).filter(|it| it.scaled(decimals).is_some());
    Ok(Declaration::Number { range, decimals, rounds: decimals < extent.decimals(), step })
}

fn category(seen: &Seen, joins_spellings: bool) -> Result<Declaration, &'static str> {
    const TEXT: &str = "has free text, or many levels";
    let mut spellings = Vec::from_iter(seen.spellings.as_ref().ok_or(TEXT)?.values());
    spellings.sort_by_key(|it| Reverse(it.1));
    let mut levels = BTreeMap::new();
    for (spelling, _) in spellings.into_iter().filter(|it| !is_missing(&it.0)) {
        levels.entry(spelling.key()).or_insert_with(|| spelling.name());
    }
    let levels = Vec::from_iter(levels.into_values());
    let is_text = |it: &String| it.contains(is_active) || it.split(' ').count() > MOST_WORDS;
    if levels.len() > MOST_LEVELS || levels.iter().any(is_text) {
        return Err(TEXT);
    }
    match level_rows(seen, &Spellings::of_levels(&levels), joins_spellings) {
        None => Err("has spellings that may be one level or two; list its levels yourself"),
        // One reason serves both, since that a lone level has a rare neighbour would tell.
        Some(rows) if levels.len() < 2 || rows.values().any(|&it| it < DEFAULT_MIN_CELL) => {
            Err("has too few rows of some level to name them; list the levels that may occur")
        }
        Some(_) => Ok(Declaration::Category(levels)),
    }
}

/// `None` may be an answer.
fn is_missing(spelling: &Spelling) -> bool {
    matches!(spelling.value, Value::Empty | Value::Missing)
        && !spelling.text.eq_ignore_ascii_case("none")
}

/// The rows of each level, if every cell fits `levels` beyond doubt.
fn level_rows(
    seen: &Seen,
    levels: &Spellings,
    joins_spellings: bool,
) -> Option<BTreeMap<usize, u64>> {
    let mut counts = BTreeMap::new();
    for (spelling, rows) in seen.spellings.as_ref()?.values() {
        if let Some(level) = levels.find(spelling, joins_spellings).ok()? {
            *counts.entry(level).or_default() += rows;
        }
    }
    Some(counts)
}
