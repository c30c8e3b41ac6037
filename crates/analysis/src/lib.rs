//! Turns rows into integer totals, and pooled totals into the figures of a paper.

mod batch;
mod design;

pub use batch::{Batch, MISSING};
pub use design::{Analysis, Design, Kind, Scale, Term, Variable};
