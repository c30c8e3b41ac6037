//! A table's cells as the scaled integers that a schema declares.

mod rows;
mod scaled;
#[cfg(test)]
mod tests;

pub(crate) use rows::{Batch, Rows};
pub(crate) use scaled::MISSING;
