//! Studies over several sites' tables, with no server, and nobody seeing one site's totals.
//!
//! A [`Plan`] names the variables and the analyses. Each site adds up its own rows and encrypts the
//! totals under a key that all parties share. Cells with few rows are found under encryption, and
//! what depends on them is never opened. Everyone gets the same [`Report`].
//!
//! ```
//! use quintet_study::{Plan, Site, simulate};
//!
//! let plan = Plan::parse(r#"
//! version = 1
//! [variables]
//! mass = { type = "number", min = 0, max = 200 }
//! [[analyses]]
//! name = "Baseline"
//! kind = "describe"
//! variables = ["mass"]
//! "#)?;
//!
//! let (folder, mut sites) = (tempfile::tempdir()?, Vec::new());
//! for (name, rows) in [("a", "61\n75\n80"), ("b", "58\n90\n66"), ("c", "70\n71\n59")] {
//!     let path = folder.path().join(name);
//!     std::fs::write(&path, format!("mass\n{rows}\n"))?;
//!     sites.push(Site::new(name, path));
//! }
//! let report = serde_json::to_value(simulate(&plan, &sites, &mut rand::rng())?)?;
//! assert_eq!(report["analyses"][0]["variables"][0]["groups"][0]["mean"], 70.0);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Parties who are apart share a [`Folder`]. One of them calls [`init`], and each runs its
//! [`Participant`] until that gives the report. Parallel work uses the caller's rayon pool, and a
//! site's rows may be spread over a [`Cluster`].

mod check;
mod cluster;
mod draft;
mod error;
mod kept;
mod nearest;
mod party;
mod plan;
mod pool;
mod publication;
mod rows;
#[cfg(test)]
mod samples;
mod setting;
mod simulate;
mod site;

pub use check::{Checked, check};
pub use cluster::{Cluster, Subtotal, Task};
pub use draft::{DraftError, draft};
pub use error::{Error, Result};
pub use party::{Participant, Stage, Status, init, report, status};
pub use plan::{Plan, PlanError, limits};
pub use publication::Publication;
pub use quintet_folder::{Fingerprint, Folder, Wait};
pub use quintet_report::Report;
pub use rows::{Mistakes, Reading, RowsError};
pub use setting::{Event, Watch};
pub use simulate::{simulate, simulate_watched};
pub use site::{Site, site_name, site_names};
pub use {quintet_analysis, quintet_table};

/// Every party of a study must run the same.
const RELEASE: &str = env!("CARGO_PKG_VERSION");
