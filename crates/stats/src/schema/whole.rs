use super::{Column, Groups, Weights, check_count};
use crate::{Error, Job, Result, limits, names};

const DEFAULT_MAX_UPLOADS: u64 = 1000;

/// The columns that all owners' tables share, how many rows they may hold together, and what will
/// be computed. Every party sees it.
///
/// ```
/// use quintet_stats::{Column, Groups, Job, Schema};
///
/// let mass = Column::new("mass", 0.into(), 250.into(), 1)?.allow_missing(true);
/// let schema = Schema::new(vec![mass], 50_000)?
///     .with_jobs([Job::Variance])?
///     .with_groups(Groups::new("arm", ["drug", "placebo"])?)?;
/// assert_eq!(Schema::from_toml(&schema.to_toml())?, schema);
/// # Ok::<(), quintet_stats::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Schema {
    pub(super) columns: Vec<Column>,
    pub(super) groups: Option<Groups>,
    pub(super) weights: Weights,
    pub(super) max_rows: u64,
    pub(super) min_rows: u64,
    pub(super) max_uploads: u64,
    pub(super) complete_rows: bool,
    /// Of the jobs that end in totals.
    widest_job: Job,
    pub(super) serves_scores: bool,
}

impl Schema {
    /// What [`min_rows`](Self::min_rows) is unless it is set.
    pub const DEFAULT_MIN_ROWS: u64 = 5;

    /// A schema for up to 1000 uploads. It serves sums, variance and, for up to
    /// [`limits::COVARIANCE_COLUMNS`] columns, covariance, but no scores. Its `min_rows` is 5.
    pub fn new(columns: Vec<Column>, max_rows: u64) -> Result<Self> {
        check_count("the number of columns", columns.len() as u64, limits::COLUMNS as u64)?;
        for (index, column) in columns.iter().enumerate() {
            if columns[..index].iter().any(|earlier| earlier.name() == column.name()) {
                return Err(Error::schema(format!("column {:?} is listed twice", column.name())));
            }
        }
        let is_narrow = columns.len() <= limits::COVARIANCE_COLUMNS;
        let schema = Self {
            columns,
            groups: None,
            weights: Weights::default(),
            max_rows,
            min_rows: Self::DEFAULT_MIN_ROWS,
            max_uploads: DEFAULT_MAX_UPLOADS,
            complete_rows: false,
            widest_job: if is_narrow { Job::Covariance } else { Job::Variance },
            serves_scores: false,
        };
        schema.with_max_rows(max_rows)
    }

    /// Serves just `jobs` and those that they include. Fewer jobs give smaller keys and uploads.
    pub fn with_jobs(self, jobs: impl IntoIterator<Item = Job>) -> Result<Self> {
        let jobs: Vec<_> = jobs.into_iter().collect();
        if jobs.is_empty() {
            return Err(Error::schema("`jobs` is empty".into()));
        }
        let widest_job = Job::TOTALS.into_iter().rfind(|it| jobs.contains(it)).unwrap_or(Job::Sum);
        if widest_job == Job::Covariance && self.columns.len() > limits::COVARIANCE_COLUMNS {
            return Err(Error::schema(format!(
                "covariance takes at most {} columns, but there are {}; choose fewer",
                limits::COVARIANCE_COLUMNS,
                self.columns.len()
            )));
        }
        Ok(Self { widest_job, serves_scores: jobs.contains(&Job::Score), ..self })
    }

    /// Gives every figure for each of `groups` too. With k groups, uploads are k times as large.
    pub fn with_groups(self, groups: Groups) -> Result<Self> {
        if self.columns.iter().any(|column| column.name() == groups.column()) {
            let name = groups.column();
            return Err(Error::schema(format!("{name:?} is both a column and the groups' column")));
        }
        Ok(Self { groups: Some(groups), ..self }.without_needless_masks())
    }

    /// Sets what a model's weights may be.
    #[must_use]
    pub fn with_weights(self, weights: Weights) -> Self {
        Self { weights, ..self }
    }

    /// Sets how many rows one result may cover.
    pub fn with_max_rows(self, max_rows: u64) -> Result<Self> {
        check_count("`max_rows`", max_rows, limits::ROWS)?;
        let min_rows = self.min_rows;
        Self { max_rows, ..self }.with_min_rows(min_rows)
    }

    /// Has owners refuse to encrypt a table whose totals would single out fewer rows: a group, a
    /// column's cells, the rows that lack a cell, or those with a rare value. 1 refuses nothing.
    pub fn with_min_rows(self, min_rows: u64) -> Result<Self> {
        // The default is neither refused nor lowered for a small `max_rows`, which may be raised.
        check_count("`min_rows`", min_rows, self.max_rows.max(Self::DEFAULT_MIN_ROWS))?;
        Ok(Self { min_rows, ..self })
    }

    /// Sets how many uploads one result may cover.
    pub fn with_max_uploads(self, max_uploads: u64) -> Result<Self> {
        check_count("`max_uploads`", max_uploads, limits::UPLOADS)?;
        Ok(Self { max_uploads, ..self })
    }

    /// Has owners drop every row that lacks a cell, so that no column has missing cells.
    #[must_use]
    pub fn with_complete_rows(self) -> Self {
        Self { complete_rows: true, ..self }.without_needless_masks()
    }

    /// The columns, in the order of the report.
    pub fn columns(&self) -> &[Column] {
        &self.columns
    }

    /// The groups, if figures are given per group.
    pub fn groups(&self) -> Option<&Groups> {
        self.groups.as_ref()
    }

    /// What a model's weights may be.
    pub fn weights(&self) -> &Weights {
        &self.weights
    }

    /// How many rows one result may cover, over all owners.
    pub fn max_rows(&self) -> u64 {
        self.max_rows
    }

    /// The fewest rows that the totals of an owner's table may single out.
    pub fn min_rows(&self) -> u64 {
        self.min_rows
    }

    /// How many uploads one result may cover.
    pub fn max_uploads(&self) -> u64 {
        self.max_uploads
    }

    /// Whether owners drop the rows that lack a cell.
    pub fn complete_rows(&self) -> bool {
        self.complete_rows
    }

    /// Whether the keys serve `job`.
    pub fn serves(&self, job: Job) -> bool {
        if job == Job::Score { self.serves_scores } else { self.widest_job.includes(job) }
    }

    /// Every job that the keys serve.
    pub fn jobs(&self) -> impl Iterator<Item = Job> {
        Job::ALL.into_iter().filter(|&job| self.serves(job))
    }

    /// The job whose totals include those of all the others.
    pub(crate) fn widest_job(&self) -> Job {
        self.widest_job
    }

    /// Without groups, all rows are in one.
    pub(crate) fn group_count(&self) -> usize {
        self.groups.as_ref().map_or(1, Groups::count)
    }

    pub(crate) fn find_column(&self, name: &str) -> Option<usize> {
        names::find(self.columns.iter().map(Column::name), name.trim())
    }

    /// The last line of a table on which a row can be scored.
    pub(crate) fn max_line(&self) -> u64 {
        (10 * self.max_rows).max(u32::MAX.into())
    }

    fn without_needless_masks(mut self) -> Self {
        if self.complete_rows {
            self.columns = self.columns.into_iter().map(|it| it.allow_missing(false)).collect();
            self.groups = self.groups.map(|groups| groups.allow_missing(false));
        }
        self
    }
}
