//! Refuses a table whose totals would single out fewer than `min_rows` rows.
//!
//! Each group is judged on its own, since the totals of all rows are just those of the groups
//! added up. Within a group, each column is judged over each [`Region`] that the analyst can total
//! it over.

mod finding;
mod region;
mod tally;
mod twins;
mod window;

use std::io::Read;

use crate::table::{Batch, Rows};
use crate::{Error, Options, Plan, Progress, Result, RowsError, Schema, Table, TableSummary};
use finding::Finding;
use region::Region;
use tally::Tally;
use twins::Twins;
use window::Window;

/// Rows are looked at this many at a time. Most tables pass every test within the first of them.
const WINDOW_ROWS: usize = 8192;

impl Plan {
    /// Reads `table`, and fails wherever [`encrypt`](crate::PublicKey::encrypt) would refuse it:
    /// for a fault in the table, or because its totals would single out fewer rows than the
    /// schema's [`min_rows`](Schema::min_rows). It needs no keys.
    pub fn check_table(&self, table: Table<impl Read>, options: &Options) -> Result<TableSummary> {
        let mut done = 0;
        let (mut rows, mut guard) = (Rows::open(table, self.schema())?, Guard::new(self.schema()));
        loop {
            let batch = rows.next(WINDOW_ROWS)?;
            if batch.len() == 0 {
                return guard.judge(rows.finish()?);
            }
            guard.add(&batch);
            done += batch.len() as u64;
            options.report(Progress::Rows(done))?;
        }
    }
}

/// Follows a table's rows, in memory that does not grow with them.
pub(crate) struct Guard<'a> {
    schema: &'a Schema,
    /// Empty if the guard is off.
    groups: Vec<Group>,
}

#[derive(Clone)]
struct Group {
    rows: u64,
    /// The regions in which some column has yet to pass.
    watched: Vec<Watch>,
    /// The pairs of columns that have yet to pass.
    twins: Vec<Twins>,
}

#[derive(Clone)]
struct Watch {
    region: Region,
    /// The columns that have yet to pass, from the time that the region has a row.
    tallies: Option<Vec<(usize, Tally)>>,
}

impl<'a> Guard<'a> {
    pub(crate) fn new(schema: &'a Schema) -> Self {
        let watched = Region::all(schema).map(|region| Watch { region, tallies: None }).collect();
        let count = if schema.min_rows() > 1 { schema.group_count() } else { 0 };
        Self {
            schema,
            groups: vec![Group { rows: 0, watched, twins: Twins::all(schema).collect() }; count],
        }
    }

    pub(crate) fn add(&mut self, batch: &Batch) {
        if self.groups.is_empty() {
            return;
        }
        for start in (0..batch.len()).step_by(WINDOW_ROWS) {
            let span = start..batch.len().min(start + WINDOW_ROWS);
            let window = Window::new(self.schema, batch, span);
            for (at, group) in self.groups.iter_mut().enumerate() {
                group.rows += window.rows(at) as u64;
                group.watched.retain_mut(|watch| watch.add(self.schema, &window, at));
                group.twins.retain_mut(|twins| twins.add(&window, at, self.schema.min_rows()));
            }
        }
    }

    /// Gives back the summary of a table that was read to its end, if the table passes.
    pub(crate) fn judge(self, table: TableSummary) -> Result<TableSummary> {
        let (schema, least) = (self.schema, self.schema.min_rows());
        if table.rows() < least {
            let (rows, dropped_rows) = (table.rows(), table.dropped_rows());
            return Err(Error::Rows(RowsError::TooFewRows {
                rows,
                dropped_rows,
                least,
                most: schema.max_rows(),
            }));
        }
        let small = self.groups.iter().position(|group| (1..least).contains(&group.rows));
        if let Some((at, groups)) = small.zip(schema.groups()) {
            let (column, level) = (groups.column().into(), groups.levels().get(at).cloned());
            return Err(Error::Rows(RowsError::SmallGroup {
                column,
                level,
                rows: self.groups[at].rows,
                least,
            }));
        }
        let findings = self.groups.iter().enumerate().flat_map(|(at, group)| {
            let twins = group.twins.iter().filter_map(
                move |&Twins { columns: [column, other], ref tally, .. }| {
                    Some(Finding {
                        group: at,
                        region: Region::With(other),
                        column,
                        few: tally.too_few_apart(least)?,
                    })
                },
            );
            group.watched.iter().flat_map(move |watch| watch.findings(at, least)).chain(twins)
        });
        match finding::disclosure(schema, findings) {
            Some(disclosure) => Err(Error::Rows(RowsError::Disclosure(disclosure.into()))),
            None => Ok(table),
        }
    }
}

impl Watch {
    /// Counts the rows that `group` has in `window`, and says whether to go on watching.
    fn add(&mut self, schema: &Schema, window: &Window, group: usize) -> bool {
        let (region, least) = (self.region, schema.min_rows());
        let rows = region.rows(window, group);
        if rows.iter().all(|&word| word == 0) {
            return true;
        }
        let tallies = self.tallies.get_or_insert_with(|| {
            let columns = (0..schema.columns().len()).filter(|&column| region.concerns(column));
            columns.map(|column| (column, Tally::default())).collect()
        });
        tallies.retain_mut(|(column, tally)| {
            let mut values = window.cells(*column, group).within(&rows);
            !values.any(|(value, count)| tally.add(value, count) >= least)
        });
        tallies.shrink_to_fit();
        !tallies.is_empty()
    }

    fn findings(&self, group: usize, least: u64) -> impl Iterator<Item = Finding> + Clone {
        self.tallies.iter().flatten().filter_map(move |&(column, ref tally)| {
            Some(Finding { group, region: self.region, column, few: tally.too_few(least)? })
        })
    }
}
