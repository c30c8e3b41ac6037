//! The public description of a table, from which the keys are planned.

mod column;
mod count;
mod file;
mod groups;
mod merge;
mod weights;
mod whole;

pub use column::Column;
pub(crate) use count::check_count;
pub use groups::Groups;
pub use merge::{MergeOptions, Merged};
pub use weights::Weights;
pub use whole::Schema;
