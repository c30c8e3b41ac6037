//! The report's tables as CSV, with one kind of figure in each column.

mod analyses;
mod study;
mod writer;

pub(crate) use analyses::analysis;
pub(crate) use study::{absent, rows};
