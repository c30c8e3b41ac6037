use std::fmt;

use quintet_table::quoting::list_some;

/// Rows that a table's totals would single out. It prints as a sentence that quotes no value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Disclosure {
    pub(crate) rows: String,
    pub(crate) least: u64,
    pub(crate) columns: Vec<String>,
    pub(crate) remedies: Vec<Remedy>,
}

/// A change to the schema that may let a table pass. A lower `min_rows` is always one more.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Remedy {
    /// Do without the [columns](Disclosure::columns) at fault.
    LeaveOut,
    /// Drop the rows that lack a cell.
    CompleteRows,
    /// Leave covariance out of the jobs.
    NoCovariance,
    /// Join levels, or do without groups.
    FewerLevels,
}

impl Disclosure {
    /// The columns at fault: first that of the rows described, then those with a like fault.
    pub fn columns(&self) -> &[String] {
        &self.columns
    }

    /// The ways out that fit the case.
    pub fn remedies(&self) -> &[Remedy] {
        &self.remedies
    }
}

impl fmt::Display for Disclosure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { rows, least, columns, remedies } = self;
        let quoted = |names: &[String]| list_some(names.iter().map(|name| format!("{name:?}")));
        write!(f, "the totals would single out {rows}, and the schema's `min_rows` is {least}")?;
        if columns.len() > 1 {
            write!(f, " (likewise for {})", quoted(&columns[1..]))?;
        }
        f.write_str("; ")?;
        for remedy in remedies {
            match remedy {
                Remedy::LeaveOut => write!(f, "leave out {}, ", quoted(columns)),
                Remedy::CompleteRows => f.write_str("use complete rows only, "),
                Remedy::NoCovariance => f.write_str("leave covariance out of `jobs`, "),
                Remedy::FewerLevels => f.write_str("agree on fewer levels, "),
            }?;
        }
        f.write_str("add rows, or lower `min_rows`")
    }
}
