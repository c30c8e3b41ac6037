//! Turns rows into integer totals, and pooled totals into the figures of a paper.

mod algebra;
mod batch;
mod bins;
mod check;
mod cox;
mod describe;
mod design;
mod distributions;
mod error;
pub mod exact;
mod exchange;
mod findings;
mod guard;
mod inquiry;
pub mod limits;
mod linear;
mod logistic;
mod method;
mod model;
mod outlook;
mod probe;
mod survival;
mod tally;

pub use batch::{Batch, MISSING};
pub use design::{Analysis, Design, Kind, Scale, Term, Variable};
pub use error::{Error, Flaw};
pub use exchange::{Answer, Load, Outlook, Pooled, Question};
pub use findings::{
    AtRisk, Bin, Coefficient, Curve, Described, Description, Failure, FailureKind, Figures,
    Finding, Findings, Group, Loss, Model, Point, Quantile, Ratio, Summary, Survival, Test,
    Withheld,
};
pub use inquiry::Inquiry;
pub use tally::Tally;
