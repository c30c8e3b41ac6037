//! One pass over a table, which gathers all that a schema is made from.

use std::io::Read;

use super::extent::Extent;
use super::levels::Levels;
use crate::table::{Reader, Row, Sink};
use crate::{CellProblem, Error, Result};

pub(super) struct Survey {
    /// One for each chosen column but the groups'.
    pub(super) extents: Vec<Extent>,
    pub(super) levels: Levels,
}

impl Survey {
    pub(super) fn take(reader: &mut Reader<impl Read>, max_rows: Option<u64>) -> Result<Self> {
        let columns = reader.value_columns();
        let mut survey = Self { extents: vec![Extent::NONE; columns], levels: Levels::default() };
        loop {
            let blocks = reader
                .read(|_| Block { extents: survey.extents.clone(), levels: Levels::default() })?;
            if let Some(limit) = max_rows.filter(|&limit| reader.rows() > limit) {
                return Err(Error::TooManyRows { rows: reader.rows(), limit });
            } else if blocks.is_empty() {
                return Ok(survey);
            }
            for Block { extents, levels } in blocks {
                survey.extents.iter_mut().zip(extents).for_each(|(own, other)| own.merge(other));
                if let Some(name) = reader.label_name() {
                    survey.levels.merge(levels, name)?;
                }
            }
        }
    }
}

struct Block {
    extents: Vec<Extent>,
    levels: Levels,
}

impl Sink for Block {
    #[inline]
    fn push(&mut self, row: Row) -> Result<(), (usize, CellProblem)> {
        let (values, label) = row.cells.split_at(self.extents.len());
        self.extents.iter_mut().zip(values).for_each(|(extent, cell)| extent.add(cell));
        if let Some(cell) = label.first() {
            self.levels.add(row.label, cell).map_err(|it| (values.len(), it))?;
        }
        Ok(())
    }
}
