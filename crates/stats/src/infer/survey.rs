//! One pass over a table, which gathers all that a schema is made from.

use quintet_table::{Batch, Extent, Header, Number, Reader, Value};

use super::levels::Levels;
use crate::{Cancellation, Error, Result, RunError};

pub(super) struct Survey {
    /// One for each chosen column.
    pub(super) columns: Vec<Found>,
    pub(super) levels: Levels,
}

#[derive(Clone, Copy)]
pub(super) struct Found {
    pub(super) extent: Extent,
    /// The line of the first number that is past the limits.
    pub(super) overlong: Option<u64>,
}

impl Survey {
    pub(super) fn take(
        reader: &mut Reader,
        chosen: &[usize],
        by: Option<usize>,
        max_rows: Option<u64>,
        cancellation: &Cancellation,
    ) -> Result<Self> {
        let columns = vec![Found { extent: Extent::NONE, overlong: None }; chosen.len()];
        let mut survey = Self { columns, levels: Levels::default() };
        while reader.advance()? {
            crate::cancellation::check(cancellation)?;
            if let Some(limit) = max_rows.filter(|&limit| reader.rows() > limit) {
                return Err(Error::Run(RunError::TooManyRows { rows: reader.rows(), limit }));
            }
            let header = reader.header();
            for part in reader.map(|batch| survey.of_batch(batch, header, chosen, by))? {
                for (own, other) in survey.columns.iter_mut().zip(part.columns) {
                    own.extent.merge(other.extent);
                    own.overlong = own.overlong.or(other.overlong);
                }
                if let Some(by) = by {
                    survey.levels.merge(part.levels, &header.names()[by])?;
                }
            }
        }
        Ok(survey)
    }

    /// Starts from the extents so far, which few cells then widen.
    fn of_batch(
        &self,
        batch: &Batch,
        header: &Header,
        chosen: &[usize],
        by: Option<usize>,
    ) -> Result<Self> {
        let mut part = Self { columns: self.columns.clone(), levels: Levels::default() };
        for row in batch.rows() {
            for (found, &at) in part.columns.iter_mut().zip(chosen) {
                match row.cell(at).value() {
                    Value::Number(number) => found.extent.add(number),
                    Value::Boolean(_) => found.extent.add(Number::new(1, 0)),
                    Value::Overlong => found.overlong = found.overlong.or(Some(row.line())),
                    _ => {}
                }
            }
            by.map_or(Ok(()), |by| part.levels.add(row, by, header))?;
        }
        Ok(part)
    }
}
