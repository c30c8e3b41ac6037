use std::fmt;
use std::str::FromStr;

use crate::error::excerpt;
use crate::{Error, Result};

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
    pub(crate) fn from_code(code: u32) -> Result<Self> {
        let job = Self::TOTALS.into_iter().find(|job| job.code() == code);
        job.ok_or(Error::Damaged("it names a job that this release does not know"))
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

impl FromStr for Job {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let name = name.trim();
        Self::ALL.into_iter().find(|job| job.name().eq_ignore_ascii_case(name)).ok_or_else(|| {
            let (name, known) = (excerpt(name.as_bytes()), Self::ALL.map(Self::name).join(", "));
            Error::Schema(format!("{name:?} is not a job; the jobs are {known}"))
        })
    }
}
