//! Holding a table to the schema's `min_rows`.

use super::Schema;
use crate::error::list_some;
use crate::{Error, Result, Warning, WarningKind};

impl Schema {
    /// Refuses a table, or a group that is not empty, with too few rows.
    pub(crate) fn check_sizes(&self, rows: u64, dropped_rows: u64, groups: &[u64]) -> Result<()> {
        let least = self.min_rows;
        if rows < least {
            return Err(Error::TooFewRows { rows, dropped_rows, least });
        }
        let small = groups.iter().position(|size| (1..least).contains(size));
        small.zip(self.groups()).map_or(Ok(()), |(group, named)| {
            let (level, rows) = (named.levels().get(group).cloned(), groups[group]);
            Err(Error::SmallGroup { level, rows, least })
        })
    }

    /// Missing cells can leave a column with too few among enough rows. Each group comes with its
    /// name for a message, and each column's count.
    pub(crate) fn few_cells(
        &self,
        groups: impl Iterator<Item = (String, Vec<u64>)>,
    ) -> Option<Warning> {
        let mut places = Vec::new();
        for (within, counts) in groups {
            let columns = self.columns.iter().zip(counts);
            let few = columns.filter(|(_, cells)| (1..self.min_rows).contains(cells));
            places.extend(few.map(|(it, cells)| format!("{cells} in {:?}{within}", it.name())));
        }
        (!places.is_empty()).then(|| {
            let text = format!(
                "totals would cover fewer cells than `min_rows`: {}; leave those cells out",
                list_some(places.into_iter())
            );
            Warning::new(WarningKind::Disclosure, text)
        })
    }
}
