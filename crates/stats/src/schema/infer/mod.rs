//! Works out a schema from one table.

mod extent;
mod levels;
mod survey;

use std::io::Read;

use super::{Job, Schema, check_count};
use crate::error::list_some;
use crate::table::{Census, Form, Reader};
use crate::{CellProblem, Error, Result, SkipReason, Table, TableSummary, Warning, limits, names};
use survey::Survey;

const DEFAULT_MAX_ROWS: u64 = 1_000_000;

/// Settings for [`Schema::infer`].
#[derive(Clone, Debug, Default)]
pub struct InferOptions {
    columns: Option<Vec<String>>,
    included: Vec<String>,
    by: Option<String>,
    max_rows: Option<u64>,
    min_rows: Option<u64>,
    complete_rows: bool,
    jobs: Option<Vec<Job>>,
    single_table: bool,
}

impl InferOptions {
    /// Every numeric column, the jobs of [`Schema::new`], and room for other owners' rows.
    pub fn new() -> Self {
        Self::default()
    }

    /// Takes just these columns, in this order. A word in any of them is an error.
    #[must_use]
    pub fn columns(self, names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { columns: Some(names.into_iter().map(Into::into).collect()), ..self }
    }

    /// Adds this column to a list of [`columns`](Self::columns) that lacks it.
    #[must_use]
    pub fn including(mut self, name: impl Into<String>) -> Self {
        self.included.push(name.into());
        self
    }

    /// Groups the rows by this column of text or whole numbers, which then gets no figures itself.
    #[must_use]
    pub fn by(self, column: impl Into<String>) -> Self {
        Self { by: Some(column.into()), ..self }
    }

    /// As [`Schema::with_complete_rows`].
    #[must_use]
    pub fn complete_rows(self) -> Self {
        Self { complete_rows: true, ..self }
    }

    /// As [`Schema::with_min_rows`].
    #[must_use]
    pub fn min_rows(self, min_rows: u64) -> Self {
        Self { min_rows: Some(min_rows), ..self }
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

    /// For a table whose holder is also the analyst. It leaves no room for other tables, which
    /// allows cheaper parameters, and its `min_rows` is 1.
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
    /// What to check before sharing the schema. The table has warnings of its own.
    pub warnings: Vec<Warning>,
}

impl Schema {
    /// Reads `table` once and makes a schema that it fits. Each range takes in zero and is rounded
    /// outward to powers of ten, so that it does not publish the extreme values.
    pub fn infer(table: Table<impl Read>, options: &InferOptions) -> Result<Inference> {
        let by = options.by.as_deref().map(str::trim);
        let listed = options.columns.as_deref().map(|it| options.distinct_names(it)).transpose()?;
        options.max_rows.map_or(Ok(()), |rows| check_count("`max_rows`", rows, limits::ROWS))?;
        let mut reader = Reader::open(table, listed.as_deref(), by)?;
        // Rows that will be dropped do not count towards the limit.
        let limit = options.max_rows.filter(|_| !options.complete_rows);
        let Survey { extents, levels } = Survey::take(&mut reader, limit)?;

        let censuses = reader.censuses();
        let unused = |place: usize| {
            (listed.is_none() && place < extents.len()).then(|| skip_reason(&censuses[place]))?
        };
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
        let mut schema = options.apply(Self::new(columns.collect::<Result<_>>()?, max_rows)?)?;
        let mut warnings = Vec::new();
        if let Some(name) = reader.label_name() {
            schema = schema.with_groups(levels.groups(name, &mut warnings)?)?;
        }
        Ok(Inference { schema, table, warnings })
    }
}

impl InferOptions {
    fn apply(&self, mut schema: Schema) -> Result<Schema> {
        if self.single_table {
            schema = schema.with_max_uploads(1)?.with_min_rows(1)?;
        }
        if let Some(jobs) = &self.jobs {
            schema = schema.with_jobs(jobs.iter().copied())?;
        }
        if self.complete_rows {
            schema = schema.with_complete_rows();
        }
        self.min_rows.into_iter().try_fold(schema, Schema::with_min_rows)
    }

    /// The columns to read, given those that were listed.
    fn distinct_names<'a>(&'a self, listed: &'a [String]) -> Result<Vec<&'a str>> {
        let mut names: Vec<_> = listed.iter().map(|name| name.trim()).collect();
        for name in self.included.iter().map(|name| name.trim()) {
            if names::find(names.iter().copied(), name).is_none() {
                names.push(name);
            }
        }
        if let Some(at) =
            self.by.as_ref().and_then(|by| names::find(names.iter().copied(), by.trim()))
        {
            names.remove(at);
            if names.is_empty() {
                return Err(Error::Schema(
                    "list a column besides the one that forms the groups".into(),
                ));
            }
        }
        check_count("the number of columns", names.len() as u64, limits::COLUMNS as u64)?;
        match (0..names.len()).find(|&at| names[..at].contains(&names[at])) {
            Some(at) => Err(Error::Schema(format!("column {:?} is listed twice", names[at]))),
            None => Ok(names),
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
