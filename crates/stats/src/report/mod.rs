//! What the analyst gets from a result.

mod figures;
mod fit;
mod moments;
mod totals;
mod view;

pub use figures::{ColumnReport, GroupReport, PairReport, Report};
pub use fit::{Estimate, Fit};
pub(crate) use totals::{INCONSISTENT, from_totals};
pub use view::{Figures, GroupFigures, View};
