//! Why a study cannot go on.

use std::io;
use std::path::PathBuf;

use quintet_folder::Wait;

use crate::plan::PlanError;
use crate::rows::RowsError;

/// What the steps of a study return.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a study cannot go on.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// Nothing is wrong, but the next step cannot be done yet.
    #[error(transparent)]
    Waiting(Wait),
    /// The folder's plan does not load.
    #[error("the study's plan: {0}")]
    Plan(#[from] PlanError),
    /// The plan is too large for this many sites.
    #[error(transparent)]
    Design(#[from] quintet_analysis::Flaw),
    /// A site's table does not fit the plan.
    #[error("the table of {site:?}: {error}")]
    Table {
        /// The site.
        site: String,
        /// What is wrong.
        error: RowsError,
    },
    /// Of two sites, each could subtract its own totals and see the other's.
    #[error("a study needs three tables, and this one has {0}. {advice}", advice = few_sites(*.0))]
    TooFewSites(usize),
    /// A table that is given twice would count twice, and pass for two sites.
    #[error("the site {0:?} is given twice")]
    SameSite(String),
    /// The rows differ from those that the site approved with.
    #[error(
        "the table of {0:?} has changed since the study began; put the earlier one back, or start a \
         new study"
    )]
    TableChanged(String),
    /// A site must answer, and has no table to answer from.
    #[error("{0:?} joined with a table, and needs it in every run until the study ends")]
    TableMissing(String),
    /// The sites were fixed when all had joined.
    #[error("{0:?} joined without a table, so it cannot add one; start a new study")]
    NotASite(String),
    /// The folder or the state is for something else, such as `keygen`.
    #[error("{} is not for a study", .0.display())]
    NotAStudy(PathBuf),
    /// Parties on different releases might ask different questions.
    #[error(
        "{party:?} runs release {release:?} of Quintet, and this is {}; all need the same",
        crate::RELEASE
    )]
    OtherRelease {
        /// Who joined with it.
        party: String,
        /// What it says that it runs.
        release: String,
    },
    /// There is no report yet.
    #[error("the study in {} has not finished; run this party until it has", .0.display())]
    Unfinished(PathBuf),
    /// A report's file would replace one that no earlier report wrote, or that was edited since.
    #[error("{} exists, and is not from an earlier report", .0.display())]
    WouldReplace(PathBuf),
    /// The folder, a state or a message is at fault. This never holds a wait.
    #[error(transparent)]
    Exchange(quintet_holders::Error),
    /// The pooled totals do not fit the plan.
    #[error(transparent)]
    Totals(#[from] quintet_analysis::Error),
    /// No parameters fit, or what was opened is not sound.
    #[error(transparent)]
    Scheme(#[from] bv_rlwe::Error),
    /// A site's cluster did not do its task.
    #[error("the site's cluster failed: {0}")]
    Cluster(String),
    /// The caller asked a [site](crate::Site::cancellation) to stop.
    #[error("cancelled")]
    Cancelled,
    /// The system refused to write a report, or a temporary file.
    #[error("{}: {error}", path.display())]
    Io {
        /// The file or directory.
        path: PathBuf,
        /// The system's reason.
        error: io::Error,
    },
}

fn few_sites(sites: usize) -> &'static str {
    match sites {
        2 => {
            "Each of two sites would learn the other's totals: add a site, or accept that with \
             `allow = [\"two_sites\"]` in the plan"
        }
        _ => "Two are enough with `allow = [\"two_sites\"]` in the plan",
    }
}

impl From<quintet_holders::Error> for Error {
    fn from(error: quintet_holders::Error) -> Self {
        match error {
            quintet_holders::Error::Waiting(wait) => Self::Waiting(wait),
            other => Self::Exchange(other),
        }
    }
}

impl From<quintet_folder::Error> for Error {
    fn from(error: quintet_folder::Error) -> Self {
        quintet_holders::Error::from(error).into()
    }
}
