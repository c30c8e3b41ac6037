//! Turns rows into integer totals, and pooled totals into the figures of a paper.

mod batch;
mod check;
mod design;
mod error;
mod exchange;
mod findings;
pub mod limits;

pub use batch::{Batch, MISSING};
pub use design::{Analysis, Design, Kind, Scale, Term, Variable};
pub use error::{Error, Flaw};
pub use exchange::{Answer, Load, Outlook, Pooled, Question};
pub use findings::{
    AtRisk, Bin, Coefficient, Curve, Described, Description, Failure, FailureKind, Figures,
    Finding, Findings, Group, Loss, Model, Point, Quantile, Ratio, Summary, Survival, Test,
    Withheld,
};
