use std::fmt;
use std::str::FromStr;

use quintet_table::quoting::excerpt;

/// What keys can be made to serve. Each of the first three includes those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Job {
    /// Count, sum and mean. These need no multiplication, and all keys serve them.
    Sum,
    /// Variance and standard deviation.
    Variance,
    /// Covariance and correlation of every pair of columns, and least-squares fits.
    Covariance,
    /// Each row's score under a linear [`Model`](crate::Model). Scores can show every row's values,
    /// so keys serve them only if they are asked for by name.
    Score,
}

impl Job {
    pub(crate) const ALL: [Self; 4] = [Self::Sum, Self::Variance, Self::Covariance, Self::Score];
    /// The jobs that end in totals.
    pub(crate) const TOTALS: [Self; 3] = [Self::Sum, Self::Variance, Self::Covariance];

    pub(crate) fn includes(self, other: Self) -> bool {
        self.code() & other.code() == other.code()
    }

    /// The stored form: one bit for each job that is included.
    pub(crate) fn code(self) -> u32 {
        match self {
            Self::Sum => 0b0001,
            Self::Variance => 0b0011,
            Self::Covariance => 0b0111,
            Self::Score => 0b1000,
        }
    }

    /// One of [`TOTALS`](Self::TOTALS).
    pub(crate) fn from_code(code: u32) -> Option<Self> {
        Self::TOTALS.into_iter().find(|job| job.code() == code)
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Sum => "sum",
            Self::Variance => "variance",
            Self::Covariance => "covariance",
            Self::Score => "score",
        }
    }
}

impl fmt::Display for Job {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A name that is no [`Job`]'s.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not a job; the jobs are {jobs}", jobs = Job::ALL.map(Job::name).join(", "))]
pub struct ParseJobError(String);

impl FromStr for Job {
    type Err = ParseJobError;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        let found = Self::ALL.into_iter().find(|job| job.name().eq_ignore_ascii_case(name.trim()));
        found.ok_or_else(|| ParseJobError(excerpt(name.trim().as_bytes())))
    }
}
