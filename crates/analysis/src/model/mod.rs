//! What the three regressions share: their rows, cells and columns, and Newton's method.

mod columns;
mod failure;
mod newton;
mod products;
mod regression;

use num_bigint::BigInt;

pub(crate) use columns::{Column, has_contrasts};
pub(crate) use failure::Stop;
pub(crate) use newton::{Evaluation, Newton, Progress, Standard, Trend};
pub(crate) use products::Products;
pub(crate) use regression::Regression;

use crate::probe::{Asking, Replies, RowSet};
use crate::{Design, Figures, Load, Model, Term};

/// The rows and columns of a model.
pub(crate) struct Sample {
    pub(crate) set: RowSet,
    pub(crate) terms: Vec<Term>,
    /// A number, or 0 and 1 for an event.
    pub(crate) outcome: Column,
    /// Without the intercept.
    pub(crate) columns: Vec<Column>,
    /// Known after the first round.
    pub(crate) rows: u64,
    pub(crate) events: u64,
}

/// One kind of regression. Its first round only counts, so that a model with too few rows for its
/// coefficients opens no products, from which those rows could be solved for.
pub(crate) trait Family: Send + Sync {
    const HAS_EVENTS: bool;
    const METHOD: &'static str;
    /// What it opens after the first round.
    const OPENS: &'static [&'static str];

    fn figures(model: Model) -> Figures;

    /// A model of times to an event has no intercept.
    fn time(&self) -> Option<usize> {
        None
    }

    /// Asks for more totals in the first round.
    fn survey(&self, _: &Design, _: &Sample, _: &mut Asking) {}

    /// Takes them, once the columns are known.
    fn begin(&mut self, _: &Sample, _: &mut Replies) -> Result<(), Stop> {
        Ok(())
    }

    /// Asks for one run of totals.
    fn ask(&self, sample: &Sample, asking: &mut Asking);

    /// Takes them, and fills in the model's terms once it is fitted.
    fn accept(&mut self, sample: &Sample, totals: &[BigInt], model: &mut Model)
    -> Result<(), Stop>;

    /// The most that it can ask in each round after the first.
    fn forecast(&self, sample: &Sample, rows: u64) -> Vec<Load>;
}
