//! Works out a schema from one table.

mod levels;
mod survey;

use std::io::Read;

use quintet_table::{Extent, Header, Kind, Problem};

use crate::schema::check_count;
use crate::{
    Cancellation, Column, Decimal, Error, Job, Result, RowsError, Schema, SchemaError, Table,
    TableSummary, Warning, limits, names,
};
use quintet_table::quoting::list_some;
use survey::Survey;

const DEFAULT_MAX_ROWS: u64 = 1_000_000;

/// Settings for [`Schema::infer`].
#[derive(Clone, Debug, Default)]
pub struct InferOptions {
    columns: Option<Vec<String>>,
    included: Vec<String>,
    by: Option<String>,
    levels: Option<Vec<String>>,
    max_rows: Option<u64>,
    min_rows: Option<u64>,
    complete_rows: bool,
    jobs: Option<Vec<Job>>,
    single_table: bool,
    cancellation: Cancellation,
}

impl InferOptions {
    /// Every numeric column, the jobs of [`Schema::new`], and room for other owners' rows.
    pub fn new() -> Self {
        Self::default()
    }

    /// Takes just these columns, in this order. A word in any of them is an error, and true
    /// and false count as 1 and 0.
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

    /// Groups the rows by this column, which then gets no figures itself.
    #[must_use]
    pub fn by(self, column: impl Into<String>) -> Self {
        Self { by: Some(column.into()), ..self }
    }

    /// Lists the groups' levels, in place of those that the table has. Spellings that are listed
    /// stay apart, and `NA` is a level if it is listed.
    #[must_use]
    pub fn levels(self, levels: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { levels: Some(levels.into_iter().map(Into::into).collect()), ..self }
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

    /// Has the reading stop once `cancellation` is used.
    #[must_use]
    pub fn cancellation(self, cancellation: &Cancellation) -> Self {
        Self { cancellation: cancellation.clone(), ..self }
    }

    /// For a table whose holder is also the analyst. It leaves no room for other tables, which
    /// allows cheaper parameters, and its `min_rows` is 1.
    #[must_use]
    pub fn single_table(self) -> Self {
        Self { single_table: true, ..self }
    }

    /// For [`summarize`](crate::summarize): a [single table](Self::single_table), and the least
    /// job that gives what is asked. To fit a `response`, that column is used and rows must be
    /// complete.
    #[must_use]
    pub fn for_summary(self, covariance: bool, response: Option<&str>) -> Self {
        let options = self.single_table();
        match response {
            Some(name) => options.including(name).complete_rows().jobs([Job::Covariance]),
            None => options.jobs([if covariance { Job::Covariance } else { Job::Variance }]),
        }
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
    /// outward to powers of ten, so that it does not publish the extreme values. Levels are
    /// published, so one with fewer rows than `min_rows` is refused.
    pub fn infer(table: Table<impl Read>, options: &InferOptions) -> Result<Inference> {
        options.max_rows.map_or(Ok(()), |rows| check_count("`max_rows`", rows, limits::ROWS))?;
        let listed = options.columns.iter().flat_map(|it| it.iter().chain(&options.included));
        let known: Vec<_> = listed.chain(&options.by).map(|name| name.trim()).collect();
        let mut reader = table.read(&known)?;
        let (chosen, by) = options.choose(reader.header())?;
        // Rows that will be dropped do not count towards the limit.
        let limit = options.max_rows.filter(|_| !options.complete_rows);
        let Survey { columns: found, levels } =
            Survey::take(&mut reader, &chosen, by, limit, &options.cancellation)?;

        let is_listed = options.columns.is_some();
        let is_included = |at: usize| {
            let header = reader.header();
            options
                .included
                .iter()
                .any(|it| header.find_all(&[it.trim()]).is_ok_and(|it| it == [at]))
        };
        let is_used = |&(at, _): &(usize, _)| {
            is_listed
                || reader.census(at).kind() == Kind::Numbers
                || (reader.census(at).kind() == Kind::Booleans && is_included(at))
        };
        let (used, found): (Vec<_>, Vec<_>) = chosen.into_iter().zip(found).filter(is_used).unzip();
        reader.finish(&used, by.as_slice())?;
        let (header, table) = (
            reader.header(),
            TableSummary::new(&reader, &[&used, by.as_slice()].concat(), is_listed),
        );
        if used.is_empty() {
            let skipped = list_some(table.skipped().iter().map(ToString::to_string));
            return Err(Error::Rows(RowsError::NoNumbers { skipped }));
        }

        let columns = used.iter().zip(found).map(|(&at, found)| {
            if let Some(line) = found.overlong {
                return Err(quintet_table::Error::Cell(
                    header.place(line, at),
                    Problem::TooManyDigits,
                )
                .into());
            }
            let has_missing = reader.census(at).present() < table.rows();
            Ok(column(&header.names()[at], found.extent)?.allow_missing(has_missing))
        });
        let max_rows = options.max_rows.unwrap_or(match options.single_table {
            true => table.rows(),
            false => 10u64.pow((10 * table.rows() - 1).ilog10() + 1).max(DEFAULT_MAX_ROWS),
        });
        let mut schema = options.apply(Self::new(columns.collect::<Result<_>>()?, max_rows)?)?;
        let mut warnings = Vec::new();
        if let Some(by) = by {
            let groups =
                levels.groups(&reader, by, options.levels.as_deref(), schema.min_rows())?;
            warnings = groups.respellings(levels.spellings());
            schema = schema.with_groups(groups)?;
        }
        Ok(Inference { schema, table, warnings })
    }
}

fn column(name: &str, extent: Extent) -> Result<Column> {
    let [min, max] = extent.range().map(|it| Decimal::scientific(it.digits, it.exponent));
    Column::new(name, min, max, extent.decimals()).map_err(|error| match error {
        Error::Schema(SchemaError::Invalid(reason)) if name.len() <= limits::NAME_BYTES => {
            Error::Rows(RowsError::ColumnTooWide(reason))
        }
        other => other,
    })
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

    /// The columns that may get figures, and the groups' column.
    fn choose(&self, header: &Header) -> Result<(Vec<usize>, Option<usize>)> {
        let listed = self.columns.as_ref().map(|pieces| header.rejoin(pieces));
        let mut names = listed.as_ref().map_or(Ok(vec![]), |it| self.distinct_names(it))?;
        names.extend(self.by.as_deref().map(str::trim));
        let mut chosen = header.find_all(&names)?;
        let by = self.by.as_ref().and_then(|_| chosen.pop());
        if listed.is_none() {
            chosen.extend(
                (0..header.names().len()).filter(|&at| header.is_named(at) && Some(at) != by),
            );
        }
        Ok((chosen, by))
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
                return Err(Error::schema(
                    "list a column besides the one that forms the groups".into(),
                ));
            }
        }
        check_count("the number of columns", names.len() as u64, limits::COLUMNS as u64)?;
        match (0..names.len()).find(|&at| names[..at].contains(&names[at])) {
            Some(at) => Err(Error::schema(format!("column {:?} is listed twice", names[at]))),
            None => Ok(names),
        }
    }
}
