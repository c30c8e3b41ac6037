//! One pass over a site's table, which gives its rows as the plan's variables.

mod cells;
mod error;
mod fault;
mod faults;
mod mapping;
mod reading;
#[cfg(test)]
mod tests;
mod worker;

use std::convert::Infallible;
use std::io::Read;
use std::sync::{Mutex, PoisonError};

use quintet_analysis::Batch;
use quintet_table::{Header, Reader, Table};

use self::cells::Declared;
pub use self::error::{Mistakes, RowsError};
use self::faults::Faults;
use self::mapping::Mapping;
pub(crate) use self::reading::Counts;
pub use self::reading::Reading;
use self::worker::Worker;
use crate::plan::Plan;

/// Reads `table` as that of `site`, in flat memory and on the caller's rayon pool. Each thread
/// `start`s about one total and `add`s batches to it, in no set order; a batch may have no rows.
/// Trust no row until this returns `Ok`.
pub(crate) fn fold<T: Send>(
    plan: &Plan,
    site: &str,
    table: Table<impl Read>,
    start: impl Fn() -> T + Sync,
    add: impl Fn(&mut T, &Batch) + Sync,
    merge: impl Fn(&mut T, T) + Sync,
) -> Result<(T, Reading), RowsError> {
    Rows::open(plan, &[plan.named_site(site)], table)?.fold(start, add, merge)
}

/// The positions of the columns that are read, in a table of `site` that has these `names`.
pub(crate) fn columns_used(
    plan: &Plan,
    site: Option<&str>,
    names: &[String],
) -> Result<Vec<usize>, RowsError> {
    let header = Header::of_names(names);
    let mapping = Mapping::best(plan, &[site], &header)?;
    Faults::default().verdict(None, &mapping, &header)?;
    let mut positions = mapping.positions().concat();
    positions.sort_unstable();
    Ok(positions)
}

/// A table whose header has been read.
pub(crate) struct Rows<'a> {
    reader: Reader<'a>,
    mapping: Mapping<'a>,
}

impl<'a> Rows<'a> {
    /// The table is from one of `sites`, where `None` is any that the plan does not name.
    pub(crate) fn open(
        plan: &'a Plan,
        sites: &[Option<&'a str>],
        table: Table<impl Read + 'a>,
    ) -> Result<Self, RowsError> {
        let table = table.missing(plan.missing_codes());
        let reader = table.read(&mapping::shared_names(plan, sites))?;
        let mapping = Mapping::best(plan, sites, reader.header())?;
        Ok(Self { reader, mapping })
    }

    /// The named site whose settings apply.
    pub(crate) fn site(&self) -> Option<&'a str> {
        self.mapping.site
    }

    /// As [`fold`]. It reads on past a mistake, to find the others and what may have caused it.
    pub(crate) fn fold<T: Send>(
        self,
        start: impl Fn() -> T + Sync,
        add: impl Fn(&mut T, &Batch) + Sync,
        merge: impl Fn(&mut T, T),
    ) -> Result<(T, Reading), RowsError> {
        let (plan, site) = (self.mapping.plan, self.site());
        let (total, counts) = self.fold_part(start, add, merge)?;
        Ok((total, counts.reading(plan, site)?))
    }

    /// The same, for rows that need not be the whole table.
    pub(crate) fn fold_part<T: Send>(
        self,
        start: impl Fn() -> T + Sync,
        add: impl Fn(&mut T, &Batch) + Sync,
        merge: impl Fn(&mut T, T),
    ) -> Result<(T, Counts), RowsError> {
        let Self { mut reader, mapping } = self;
        let (plan, most) = (mapping.plan, mapping.plan.design().max_rows);
        let declared = Declared {
            knows_decimal_mark: reader.knows_decimal_mark(),
            joins_spellings: reader.joins_spellings(),
        };
        let (idle, mut faults) = (Mutex::new(Vec::new()), Faults::default());
        let lock = || idle.lock().unwrap_or_else(PoisonError::into_inner);
        let ending = loop {
            match reader.advance() {
                Ok(true) if reader.rows() > most => return Err(RowsError::TooManyRows(most)),
                Ok(true) => {}
                other => break other,
            }
            let is_sound = faults.is_empty() && mapping.lacks.is_empty();
            let Ok(found) = reader.map(|rows| {
                let free = lock().pop();
                let (mut worker, mut total) = free.unwrap_or_else(|| (Worker::new(plan), start()));
                let found = worker.read(rows, &mapping, declared);
                if is_sound && found.is_empty() {
                    add(&mut total, worker.batch(plan, rows.len()));
                }
                lock().push((worker, total));
                Ok::<_, Infallible>(found)
            });
            found.into_iter().for_each(|it| faults.append(it));
        };
        let [numbers, others] = mapping.positions();
        let ending = ending.and_then(|_| reader.finish(&numbers, &others));
        faults.verdict(ending.err(), &mapping, reader.header())?;

        let (workers, totals): (Vec<_>, Vec<_>) = lock().drain(..).unzip();
        let mut totals = totals.into_iter();
        let mut total = totals.next().unwrap_or_else(start);
        totals.for_each(|other| merge(&mut total, other));
        Ok((total, Counts::new(&reader, &mapping, &workers)))
    }
}
