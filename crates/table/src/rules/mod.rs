//! What is checked of the rows below the header. It all runs on cells, for every format.

mod census;
mod marks;
mod sieve;
mod summary;

pub(crate) use census::Tally;
pub use census::{Census, Kind, Spot};
pub(crate) use marks::{check_marks, check_marks_alone, settle_thousands};
pub(crate) use sieve::{Sieve, Survey};
pub(crate) use summary::Watch;
