//! One pass over a table, which gathers all that a schema is made from.

use std::io::Read;

use super::extent::Extent;
use super::gaps::{Gaps, Patterns};
use super::levels::Levels;
use crate::table::{Form, Reader, Row, Sink};
use crate::{CellProblem, Error, Result};

pub(super) struct Survey {
    /// One for each chosen column but the groups'.
    pub(super) extents: Vec<Extent>,
    pub(super) levels: Levels,
    pub(super) gaps: Option<Gaps>,
}

impl Survey {
    pub(super) fn take(
        reader: &mut Reader<impl Read>,
        max_rows: Option<u64>,
        counts_gaps: bool,
    ) -> Result<Self> {
        let columns = reader.value_columns();
        let gaps = Gaps::new(columns).filter(|_| counts_gaps);
        let mut survey =
            Self { extents: vec![Extent::NONE; columns], levels: Levels::default(), gaps };
        loop {
            let blocks = reader.read(|_| Block {
                extents: survey.extents.clone(),
                levels: Levels::default(),
                patterns: survey.gaps.is_some().then(Patterns::new),
                absent: Vec::new(),
            })?;
            if let Some(limit) = max_rows.filter(|&limit| reader.rows() > limit) {
                return Err(Error::TooManyRows { rows: reader.rows(), limit });
            } else if blocks.is_empty() {
                return Ok(survey);
            }
            for Block { extents, levels, patterns, .. } in blocks {
                survey.extents.iter_mut().zip(extents).for_each(|(own, other)| own.merge(other));
                if let Some(name) = reader.label_name() {
                    survey.levels.merge(levels, name)?;
                }
                if let Some((gaps, patterns)) = survey.gaps.as_mut().zip(patterns) {
                    gaps.add(patterns);
                }
            }
        }
    }
}

struct Block {
    extents: Vec<Extent>,
    levels: Levels,
    patterns: Option<Patterns>,
    absent: Vec<usize>,
}

impl Sink for Block {
    #[inline]
    fn push(&mut self, row: Row) -> Result<(), (usize, CellProblem)> {
        let (values, label) = row.cells.split_at(self.extents.len());
        self.extents.iter_mut().zip(values).for_each(|(extent, cell)| extent.add(cell));
        let level = match label.first() {
            Some(cell) => self.levels.add(row.label, cell).map_err(|it| (values.len(), it))?,
            None => &None,
        };
        if let Some(patterns) = &mut self.patterns {
            let is_absent = |&at: &usize| matches!(values[at].form, Form::Empty | Form::Missing);
            self.absent.clear();
            self.absent.extend((0..values.len()).filter(is_absent));
            match patterns.get_mut(level).and_then(|it| it.get_mut(&self.absent)) {
                Some(rows) => *rows += 1,
                None => {
                    patterns.entry(level.clone()).or_default().insert(self.absent.clone(), 1);
                }
            }
        }
        Ok(())
    }
}
