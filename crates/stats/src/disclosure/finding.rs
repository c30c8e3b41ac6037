//! What the guard found, in words.

use std::collections::BTreeSet;
use std::fmt;

use super::region::Region;
use super::tally::Few;
use crate::Schema;
use crate::error::list_some;

/// Too few of one column's cells in one region of a group. The plainest findings sort first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Finding {
    pub(super) region: Region,
    pub(super) few: Few,
    pub(super) group: usize,
    pub(super) column: usize,
}

/// Rows that a table's totals would single out. It prints as a sentence that quotes no value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Disclosure {
    rows: String,
    least: u64,
    columns: Vec<String>,
    remedies: Vec<Remedy>,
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

    pub(super) fn of(
        schema: &Schema,
        findings: impl Iterator<Item = Finding> + Clone,
    ) -> Option<Self> {
        let first = findings.clone().min()?;
        let is_like = |it: &Finding| it.region.columns().count() == first.region.columns().count();
        let others: BTreeSet<_> = findings.filter(is_like).map(Finding::culprit).collect();
        let others = others.into_iter().filter(|&column| column != first.culprit());
        let columns = [first.culprit()].into_iter().chain(others);
        let remedies = [
            (Remedy::LeaveOut, schema.columns().len() > 1),
            // The complete rows are among those with both cells, so they are too few as well.
            (Remedy::CompleteRows, !matches!(first.region, Region::All | Region::With(_))),
            (Remedy::NoCovariance, first.region != Region::All),
            (Remedy::FewerLevels, schema.group_count() > 1),
        ];
        Some(Self {
            rows: first.describe(schema),
            least: schema.min_rows(),
            columns: columns.map(|at| schema.columns()[at].name().into()).collect(),
            remedies: remedies.into_iter().filter_map(|(it, fits)| fits.then_some(it)).collect(),
        })
    }
}

impl Finding {
    /// The column whose missing cells mark the rows out, or else the one that is totalled.
    fn culprit(self) -> usize {
        self.region.columns().last().unwrap_or(self.column)
    }

    fn describe(self, schema: &Schema) -> String {
        let name = |at: usize| format!("{:?}", schema.columns()[at].name());
        let own = name(self.column);
        let group = schema.groups().map_or(String::new(), |it| match it.levels().get(self.group) {
            Some(level) => format!(" of group {level:?}"),
            None => format!(" of the group with no {:?}", it.column()),
        });
        let cells = match self.region {
            Region::All => own.clone(),
            Region::With(a) => format!("both {own} and {}", name(a)),
            Region::Without(a) => format!("{own} but no {}", name(a)),
            Region::OneOf(a, b) => format!("{own} and just one of {} and {}", name(a), name(b)),
            Region::BothOrNeither(a, b) => {
                format!("{own} and both or neither of {} and {}", name(a), name(b))
            }
        };
        match self.few {
            Few::Cells(rows) => format!("the {rows} row(s){group} with {cells}"),
            Few::Exceptions(rows) => {
                let among = match self.region {
                    Region::All => String::new(),
                    _ => format!(" among the rows with {cells}"),
                };
                format!(
                    "the {rows} row(s){group} where {own} differs from its commonest value{among}"
                )
            }
        }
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
