//! Exact statistics on a table that stays encrypted while a server adds it up.
//!
//! Owners hold rows of one table and encrypt them under the analyst's [`PublicKey`]. A server
//! computes the sums and products with an [`EvaluationKey`], and sees no value. The analyst's
//! [`SecretKey`] turns the server's result into a [`Report`]. A public [`Schema`] says what the
//! columns may hold, and the parameters are planned from it.
//!
//! ```
//! use quintet_stats::{Column, Options, Plan, Schema, Table};
//!
//! let (mut rng, options) = (rand::rng(), Options::new());
//! let schema = Schema::new(vec![Column::new("mass", 0.into(), 100.into(), 1)?], 1000)?;
//! let (secret, public, evaluation) = Plan::new(&schema)?.generate_keys(&mut rng)?;
//!
//! let mut aggregator = evaluation.aggregator(&options)?;
//! for table in ["mass\n3.5\n4\n2\n6\n7\n", "id;Mass\na;5,0\nb;1,5\nc;8\nd;3\ne;5,5\n"] {
//!     let mut upload = Vec::new();
//!     public.encrypt(Table::new(table.as_bytes()), &mut upload, &options, &mut rng)?;
//!     aggregator = aggregator.add(&upload[..])?;
//! }
//! let mut result = Vec::new();
//! aggregator.finish(&mut result, &mut rng)?;
//!
//! let mass = &secret.decrypt(&result[..])?.columns[0];
//! assert_eq!((mass.count, mass.sum.to_string()), (10, "45.5".into()));
//! assert_eq!(mass.variance, Some(4.525));
//! # Ok::<(), quintet_stats::Error>(())
//! ```
//!
//! A schema may sort the rows into [`Groups`], a report gives a least-squares [`fit`](Report::fit),
//! and the server can [`score`](EvaluationKey::score) each row under a [`Model`] of its own,
//! if the schema's jobs include [`Job::Score`].
//!
//! The analyst's key would open an upload or a partial result, so it suits someone who may see all
//! the rows anyway. For several owners, use a [shared plan](Plan::shared): each holder then has a
//! [`ShareKey`], and nobody decrypts alone.
//!
//! [`encrypt`](PublicKey::encrypt) refuses a table whose totals would single out fewer than
//! five rows, unless the schema [says otherwise](Schema::with_min_rows). Give each upload a
//! [name](Options::name), so that a table which is encrypted again cannot count twice.
//!
//! Parallel work runs on the caller's rayon pool, and one seed gives the same bytes on any number
//! of threads.

mod cancellation;
mod decimal;
#[cfg(test)]
mod decimal_tests;
mod disclosure;
mod error;
mod files;
mod fingerprint;
mod format;
mod holders;
mod infer;
mod inspect;
mod job;
mod keys;
pub mod limits;
mod options;
mod plan;
mod reading;
mod report;
mod roles;
mod schema;
mod score_terms;
mod scoring;
mod table;
mod terms;
mod toml_file;
mod warning;

use quintet_table::names;

pub use bv_rlwe::committee::Committee;
pub use bv_rlwe::{self, BigInt, Id, Security, rand_core};
pub use decimal::{Decimal, ParseDecimalError};
pub use error::{
    CellProblem, Disclosure, Error, FileError, FitError, ReleaseError, Remedy, Result, RowsError,
    RunError, SchemaError,
};
pub use fingerprint::Fingerprint;
pub use holders::{Release, Repeat, ShareKey};
pub use infer::{InferOptions, Inference};
pub use inspect::{Description, inspect};
pub use job::{Job, ParseJobError};
pub use keys::{EvaluationKey, PublicKey, SecretKey};
pub use options::{Options, Progress};
pub use plan::{KeySizes, Plan};
pub use quintet_holders;
pub use quintet_table::{self, Cancellation, DecimalMark, Table};
pub use reading::{SkipReason, Skipped, TableSummary};
pub use report::{
    ColumnReport, Estimate, Figures, Fit, GroupFigures, GroupReport, PairReport, Report, View,
};
pub use roles::{Aggregator, Decrypted, summarize};
pub use schema::{Column, Groups, MergeOptions, Merged, Schema, Weights};
pub use scoring::{Model, Score, Scores};
pub use warning::{Warning, WarningKind};
