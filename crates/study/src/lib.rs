//! Studies over several sites' tables.

mod check;
mod draft;
mod nearest;
mod plan;
mod rows;
#[cfg(test)]
mod samples;

pub use check::{Checked, check};
pub use draft::{DraftError, draft};
pub use plan::{Plan, PlanError, limits};
pub use rows::{Mistakes, Reading, RowsError};
