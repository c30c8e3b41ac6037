//! The public description of a table, from which the keys are planned.

mod column;
mod file;
mod infer;

use std::fmt;

pub use column::Column;
pub use infer::{InferOptions, Inference};

use crate::{Error, Result, limits};

const DEFAULT_MAX_UPLOADS: u64 = 1000;

/// Figures that keys can be made to serve. Each job includes those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Job {
    /// Count, sum and mean. These need no multiplication.
    Sum,
    /// Variance and standard deviation.
    Variance,
    /// Covariance and correlation of every pair of columns.
    Covariance,
}

impl Job {
    pub(crate) const ALL: [Self; 3] = [Self::Sum, Self::Variance, Self::Covariance];

    /// The stored form: one bit for each job that is included, so that others can join them.
    pub(crate) fn code(self) -> u32 {
        match self {
            Self::Sum => 0b001,
            Self::Variance => 0b011,
            Self::Covariance => 0b111,
        }
    }

    pub(crate) fn from_code(code: u32) -> Result<Self> {
        let job = Self::ALL.into_iter().find(|job| job.code() == code);
        job.ok_or(Error::Damaged("it names a job that this release does not know"))
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Sum => "sum",
            Self::Variance => "variance",
            Self::Covariance => "covariance",
        }
    }
}

impl fmt::Display for Job {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// The columns that all owners' tables share, how many rows they may hold together, and what will
/// be computed. Every party sees it.
///
/// ```
/// use quintet_stats::{Column, Job, Schema};
///
/// let mass = Column::new("mass", 0.into(), 250.into(), 1)?.allow_missing(true);
/// let schema = Schema::new(vec![mass], 50_000)?.with_jobs([Job::Variance])?;
/// assert_eq!(Schema::from_toml(&schema.to_toml())?, schema);
/// # Ok::<(), quintet_stats::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Schema {
    columns: Vec<Column>,
    max_rows: u64,
    max_uploads: u64,
    jobs: Vec<Job>,
}

impl Schema {
    /// A schema for up to 1000 uploads. It serves every job, except covariance where there are
    /// more than [`limits::COVARIANCE_COLUMNS`] columns.
    pub fn new(columns: Vec<Column>, max_rows: u64) -> Result<Self> {
        check_count("the number of columns", columns.len() as u64, limits::COLUMNS as u64)?;
        check_count("`max_rows`", max_rows, limits::ROWS)?;
        for (index, column) in columns.iter().enumerate() {
            if columns[..index].iter().any(|earlier| earlier.name() == column.name()) {
                return Err(Error::Schema(format!("column {:?} is listed twice", column.name())));
            }
        }
        let is_narrow = columns.len() <= limits::COVARIANCE_COLUMNS;
        Self { columns, max_rows, max_uploads: DEFAULT_MAX_UPLOADS, jobs: Vec::new() }
            .with_jobs([if is_narrow { Job::Covariance } else { Job::Variance }])
    }

    /// Serves just `jobs` and those that they include. Fewer jobs give smaller keys and uploads.
    pub fn with_jobs(self, jobs: impl IntoIterator<Item = Job>) -> Result<Self> {
        let Some(last) = jobs.into_iter().max() else {
            return Err(Error::Schema("`jobs` is empty".into()));
        };
        if last == Job::Covariance && self.columns.len() > limits::COVARIANCE_COLUMNS {
            return Err(Error::Schema(format!(
                "covariance takes at most {} columns, but there are {}; choose fewer",
                limits::COVARIANCE_COLUMNS,
                self.columns.len()
            )));
        }
        Ok(Self { jobs: Job::ALL.into_iter().filter(|&job| job <= last).collect(), ..self })
    }

    /// Sets how many uploads one result may cover.
    pub fn with_max_uploads(self, max_uploads: u64) -> Result<Self> {
        check_count("`max_uploads`", max_uploads, limits::UPLOADS)?;
        Ok(Self { max_uploads, ..self })
    }

    /// The columns, in the order of the report.
    pub fn columns(&self) -> &[Column] {
        &self.columns
    }

    /// How many rows one result may cover, over all owners.
    pub fn max_rows(&self) -> u64 {
        self.max_rows
    }

    /// How many uploads one result may cover.
    pub fn max_uploads(&self) -> u64 {
        self.max_uploads
    }

    /// Whether the keys serve `job`.
    pub fn serves(&self, job: Job) -> bool {
        self.jobs.contains(&job)
    }

    /// The job that includes all the others.
    pub(crate) fn widest_job(&self) -> Job {
        self.jobs.last().copied().unwrap_or(Job::Sum)
    }
}

fn check_count(what: &str, count: u64, most: u64) -> Result<()> {
    if (1..=most).contains(&count) {
        Ok(())
    } else {
        Err(Error::Schema(format!("{what} is {count}, but must be from 1 to {most}")))
    }
}
