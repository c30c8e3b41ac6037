//! Works out a schema from one table.

use std::io::Read;

use super::{Column, Job, Schema, check_count};
use crate::error::list_some;
use crate::table::number::POWERS_OF_TEN;
use crate::table::{Cell, Census, Form, Reader, Sink};
use crate::{CellProblem, Decimal, Error, Result, SkipReason, Table, TableSummary, limits};

const DEFAULT_MAX_ROWS: u64 = 1_000_000;

/// Settings for [`Schema::infer`].
#[derive(Clone, Debug, Default)]
pub struct InferOptions {
    columns: Option<Vec<String>>,
    max_rows: Option<u64>,
    jobs: Option<Vec<Job>>,
    single_table: bool,
}

impl InferOptions {
    /// Every numeric column, every job, and room for other owners' rows.
    pub fn new() -> Self {
        Self::default()
    }

    /// Takes just these columns, in this order. A word in any of them is an error.
    #[must_use]
    pub fn columns(self, names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { columns: Some(names.into_iter().map(Into::into).collect()), ..self }
    }

    /// Sets the row limit. By default it is the first power of ten that is at least a million and
    /// at least ten times the table's rows.
    #[must_use]
    pub fn max_rows(self, max_rows: u64) -> Self {
        Self { max_rows: Some(max_rows), ..self }
    }

    /// Sets the jobs, as [`Schema::with_jobs`] does.
    #[must_use]
    pub fn jobs(self, jobs: impl IntoIterator<Item = Job>) -> Self {
        Self { jobs: Some(jobs.into_iter().collect()), ..self }
    }

    /// Leaves no room for other tables, which allows cheaper parameters.
    #[must_use]
    pub fn single_table(self) -> Self {
        Self { single_table: true, ..self }
    }
}

/// What [`Schema::infer`] found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Inference {
    /// A schema that the table fits.
    pub schema: Schema,
    /// What was read, and which columns were skipped.
    pub table: TableSummary,
}

impl Schema {
    /// Reads `table` once and makes a schema that it fits. Each range takes in zero and is rounded
    /// outward to powers of ten, so that it does not publish the extreme values.
    pub fn infer(table: Table<impl Read>, options: &InferOptions) -> Result<Inference> {
        let listed = options.columns.as_deref().map(distinct_names).transpose()?;
        options.max_rows.map_or(Ok(()), |rows| check_count("`max_rows`", rows, limits::ROWS))?;
        let mut reader = Reader::open(table, listed.as_deref())?;
        let extents = measure(&mut reader, options.max_rows)?;

        let censuses = reader.censuses();
        let unused = |place: usize| listed.is_none().then(|| skip_reason(&censuses[place]))?;
        let used: Vec<_> = (0..extents.len()).filter(|&place| unused(place).is_none()).collect();
        let faults =
            used.iter().flat_map(|&at| faults(&censuses[at]).map(move |fault| (fault, at)));
        if let Some(((line, problem), place)) = faults.min_by_key(|&((line, _), _)| line) {
            return Err(reader.cell_error(line, place, problem));
        }
        let table = reader.finish(unused)?;
        if used.is_empty() {
            let skipped = list_some(table.skipped().iter().map(ToString::to_string));
            return Err(Error::NoNumbers { skipped });
        }

        let columns = used.iter().map(|&place| {
            let has_missing = censuses[place].count(&[Form::Empty, Form::Missing]) > 0;
            Ok(extents[place].column(reader.name(place))?.allow_missing(has_missing))
        });
        let max_rows = options.max_rows.unwrap_or(match options.single_table {
            true => table.rows(),
            false => 10u64.pow((10 * table.rows() - 1).ilog10() + 1).max(DEFAULT_MAX_ROWS),
        });
        let mut schema = Self::new(columns.collect::<Result<_>>()?, max_rows)?;
        if options.single_table {
            schema = schema.with_max_uploads(1)?;
        }
        if let Some(jobs) = &options.jobs {
            schema = schema.with_jobs(jobs.iter().copied())?;
        }
        Ok(Inference { schema, table })
    }
}

fn distinct_names(names: &[String]) -> Result<Vec<&str>> {
    check_count("the number of columns", names.len() as u64, limits::COLUMNS as u64)?;
    let names: Vec<_> = names.iter().map(|name| name.trim()).collect();
    match (0..names.len()).find(|&at| names[..at].contains(&names[at])) {
        Some(at) => Err(Error::Schema(format!("column {:?} is listed twice", names[at]))),
        None => Ok(names),
    }
}

fn measure(reader: &mut Reader<impl Read>, max_rows: Option<u64>) -> Result<Vec<Extent>> {
    let mut extents = vec![Extent::NONE; reader.censuses().len()];
    loop {
        let blocks = reader.read(|_| extents.clone())?;
        if let Some(limit) = max_rows.filter(|&limit| reader.rows() > limit) {
            return Err(Error::TooManyRows { rows: reader.rows(), limit });
        } else if blocks.is_empty() {
            return Ok(extents);
        }
        for block in blocks {
            extents.iter_mut().zip(block).for_each(|(extent, other)| extent.merge(other));
        }
    }
}

fn skip_reason(census: &Census) -> Option<SkipReason> {
    match (census.count(&Form::NUMBERS), census.count(&[Form::Word])) {
        (0, 0) => Some(SkipReason::Empty),
        (numbers, words) if words > numbers => Some(SkipReason::Text),
        _ => None,
    }
}

/// The first cell of each kind that a numeric column cannot hold, with its line.
fn faults(census: &Census) -> impl Iterator<Item = (u64, CellProblem)> {
    let word = census.first(Form::Word);
    let word = word.map(|spot| (spot.line, CellProblem::NotANumber { text: spot.text.clone() }));
    word.into_iter()
        .chain(census.first(Form::TooLong).map(|spot| (spot.line, CellProblem::TooManyDigits)))
}

/// The decimals of a column, and the powers of ten that bound it above and below zero.
#[derive(Clone, Copy)]
struct Extent {
    decimals: i32,
    powers: [i32; 2],
}

impl Extent {
    /// The power on a side of zero that has no values.
    const UNSEEN: i32 = i32::MIN / 2;
    const NONE: Self = Self { decimals: 0, powers: [Self::UNSEEN; 2] };

    #[inline(always)]
    fn add(&mut self, cell: &Cell) {
        let room = self.powers[usize::from(cell.digits < 0)] - cell.exponent;
        let bound = usize::try_from(room)
            .map_or(0, |room| POWERS_OF_TEN[room.min(POWERS_OF_TEN.len() - 1)].unsigned_abs());
        if cell.digits.unsigned_abs() > bound || -cell.exponent > self.decimals {
            self.widen(cell.reduced());
        }
    }

    fn widen(&mut self, Cell { digits, exponent, .. }: Cell) {
        self.decimals = self.decimals.max(-exponent);
        if digits != 0 {
            let length = (digits.unsigned_abs() - 1).checked_ilog10().map_or(0, |log| log + 1);
            let power = &mut self.powers[usize::from(digits < 0)];
            *power = (*power).max(length as i32 + exponent);
        }
    }

    fn merge(&mut self, other: Self) {
        self.decimals = self.decimals.max(other.decimals);
        self.powers = [0, 1].map(|side| self.powers[side].max(other.powers[side]));
    }

    fn column(&self, name: &str) -> Result<Column> {
        let end = |sign: i128, power: i32| match power {
            Self::UNSEEN => Decimal::from(0),
            _ => Decimal::scientific(sign, power),
        };
        let [above, below] =
            if self.powers == Self::NONE.powers { [0, Self::UNSEEN] } else { self.powers };
        Column::new(name, end(-1, below), end(1, above), self.decimals.unsigned_abs())
    }
}

impl Sink for Vec<Extent> {
    #[inline]
    fn push(&mut self, row: &[Cell]) -> Result<(), (usize, CellProblem)> {
        self.iter_mut().zip(row).for_each(|(extent, cell)| extent.add(cell));
        Ok(())
    }
}
