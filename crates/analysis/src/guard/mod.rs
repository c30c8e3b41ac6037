//! Decides what may be opened, from tests that say only whether a set of rows is small.

mod cells;
mod gate;
mod ledger;
mod lineage;
mod overlaps;
mod sets;

pub(crate) use cells::{Needs, Part, variable_cells};
pub(crate) use gate::Gate;
pub(crate) use ledger::Ledger;
pub(crate) use lineage::check_binned;
