//! What the guard found, in words.

use std::collections::BTreeSet;

use super::region::Region;
use super::tally::Few;
use crate::{Disclosure, Remedy, Schema};

/// Too few of one column's cells in one region of a group. The plainest findings sort first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Finding {
    pub(super) region: Region,
    pub(super) few: Few,
    pub(super) group: usize,
    pub(super) column: usize,
}

/// What to tell of the plainest of `findings`.
pub(super) fn disclosure(
    schema: &Schema,
    findings: impl Iterator<Item = Finding> + Clone,
) -> Option<Disclosure> {
    let first = findings.clone().min_by_key(|&it| (matches!(it.few, Few::Apart(_)), it))?;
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
    Some(Disclosure {
        rows: first.describe(schema),
        least: schema.min_rows(),
        columns: columns.map(|at| schema.columns()[at].name().into()).collect(),
        remedies: remedies.into_iter().filter_map(|(it, fits)| fits.then_some(it)).collect(),
    })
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
            Few::Apart(rows) => format!(
                "the {rows} row(s){group} with {cells} where these part ways, since their sum or difference is the same in all others"
            ),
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
