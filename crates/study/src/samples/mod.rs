//! Plans and tables for tests. The fuzzer starts from the same files.

use std::io::Read;

use quintet_analysis::{Batch, MISSING};
use quintet_table::Table;

use crate::{Plan, Reading, RowsError, rows};

pub(crate) const SMALL_PLAN: &str = include_str!("small.toml");
pub(crate) const FULL_PLAN: &str = include_str!("full.toml");
pub(crate) const TABLE: &str = include_str!("table.csv");
pub(crate) const NA: i64 = MISSING;

/// A plan with these variables, from line 3 on, that describes `x`.
pub(crate) fn declaring(variables: &str) -> String {
    format!(
        "version = 1\n[variables]\n{variables}\n\
         [[analyses]]\nname = 'A'\nkind = 'describe'\nvariables = ['x']\n"
    )
}

#[track_caller]
pub(crate) fn plan(text: &str) -> Plan {
    Plan::parse(text).unwrap_or_else(|error| panic!("{error}\nin\n{text}"))
}

/// Each row's values. They are in order if the table is one batch.
pub(crate) fn read(
    plan: &Plan,
    site: &str,
    table: Table<impl Read>,
) -> Result<(Vec<Vec<i64>>, Reading), RowsError> {
    let add = |rows: &mut Vec<Vec<i64>>, batch: &Batch| {
        let row = |at: usize| batch.columns.iter().map(|column| column[at]).collect();
        rows.extend((0..batch.columns[0].len()).map(row));
    };
    rows::fold(plan, site, table, Vec::new, add, |rows, others| rows.extend(others))
}

/// The values of `x`, or the message.
pub(crate) fn values(plan: &Plan, site: &str, table: &str) -> Result<Vec<i64>, String> {
    let at = plan.design().variables.iter().position(|it| it.name == "x").unwrap();
    let (rows, _) = read(plan, site, Table::new(table.as_bytes())).map_err(|it| it.to_string())?;
    Ok(rows.iter().map(|row| row[at]).collect())
}

#[track_caller]
pub(crate) fn assert_says(message: &str, parts: &[&str]) {
    for part in parts {
        assert!(message.contains(part), "{part:?} is not in: {message}");
    }
}
