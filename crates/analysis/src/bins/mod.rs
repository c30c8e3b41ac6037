//! Bins of a number, and their joining until none is small.

mod binning;
mod grid;

pub(crate) use binning::{Binning, join};
pub(crate) use grid::Grid;
