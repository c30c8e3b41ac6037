//! Exact statistics on an encrypted table.

mod decimal;
mod error;
pub mod limits;
mod report;
mod schema;
mod table;
mod terms;

pub use decimal::{Decimal, ParseDecimalError};
pub use error::{CellProblem, Error, Result};
pub use report::{ColumnReport, PairReport, Report};
pub use schema::{Column, InferOptions, Inference, Job, Schema};
pub use table::{DecimalMark, SkipReason, Skipped, Table, TableSummary};
