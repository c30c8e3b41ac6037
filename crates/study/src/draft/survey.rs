//! One pass over a table, which gathers all that a draft is made from.

use std::collections::BTreeMap;
use std::convert::Infallible;

use quintet_table::{Batch, Cell, Extent, Reader, Result, Spelling, Value};

use crate::plan::dates;

/// A column with more spellings than these, or with a longer one, is no category.
const SPELLINGS: usize = 64;
const LEVEL_BYTES: usize = 40;

/// What one column has held.
#[derive(Clone)]
pub(super) struct Seen {
    pub(super) extent: Extent,
    /// Whether a number or a date is past the limits.
    pub(super) is_past_limits: bool,
    pub(super) dates: u64,
    /// Each spelling and its rows, while those could be levels.
    pub(super) spellings: Option<BTreeMap<Vec<u8>, (Spelling, u64)>>,
}

pub(super) fn survey(reader: &mut Reader) -> Result<Vec<Seen>> {
    let unseen = Seen {
        extent: Extent::NONE,
        is_past_limits: false,
        dates: 0,
        spellings: Some(BTreeMap::new()),
    };
    let mut columns = vec![unseen; reader.header().names().len()];
    while reader.advance()? {
        let survey = |batch: &Batch| {
            let parts = columns.iter().enumerate().map(|(at, it)| it.continued(batch, at));
            Ok::<_, Infallible>(Vec::from_iter(parts))
        };
        let Ok(batches) = reader.map(survey);
        for parts in batches {
            columns.iter_mut().zip(parts).for_each(|(column, part)| column.merge(part));
        }
    }
    Ok(columns)
}

impl Seen {
    /// What `batch` adds to this.
    fn continued(&self, batch: &Batch, column: usize) -> Self {
        let spellings = self.spellings.as_ref().map(|_| BTreeMap::new());
        let (mut part, days) = (Self { dates: 0, spellings, ..*self }, dates::range());
        for cell in batch.rows().map(|row| row.cell(column)) {
            match cell.value() {
                Value::Number(number) => part.extent.add(number),
                Value::Overlong => part.is_past_limits = true,
                Value::Date(date) => {
                    part.dates += 1;
                    part.is_past_limits |= !days.contains(&date.days().into());
                }
                _ => {}
            }
            part.count(cell);
        }
        part
    }

    fn count(&mut self, cell: Cell) {
        let Some(spellings) = &mut self.spellings else { return };
        if let Some((_, rows)) = spellings.get_mut(cell.spelling()) {
            *rows += 1;
        } else if spellings.len() < SPELLINGS
            && cell.spelling().len() <= LEVEL_BYTES
            && let Ok(spelling) = Spelling::of_cell(cell)
        {
            spellings.insert(cell.spelling().into(), (spelling, 1));
        } else {
            self.spellings = None;
        }
    }

    fn merge(&mut self, other: Self) {
        self.extent.merge(other.extent);
        self.is_past_limits |= other.is_past_limits;
        self.dates += other.dates;
        self.spellings =
            self.spellings.take().zip(other.spellings).and_then(|(mut own, others)| {
                for (text, (spelling, rows)) in others {
                    own.entry(text).or_insert((spelling, 0)).1 += rows;
                }
                (own.len() <= SPELLINGS).then_some(own)
            });
    }
}
