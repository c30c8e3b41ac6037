//! Turns rows into integer totals, and pooled totals into the figures of a paper.
//!
//! A [`Design`] names variables and analyses. An [`Inquiry`] poses one [`Question`] in each round.
//! Every site answers it from its own rows, the answers are pooled, and every party accepts the
//! result. Small cells are found before any total is asked for. This crate knows nothing of keys or
//! files: pooling the answers unseen is the caller's job.
//!
//! ```
//! use quintet_analysis::*;
//!
//! let scale = Scale::Number { min: 0, max: 120, decimals: 0, step: None };
//! let kind = Kind::Describe { variables: vec![0], by: None };
//! let design = Design {
//!     variables: vec![Variable { name: "age".into(), scale }],
//!     analyses: vec![Analysis { name: "Patients".into(), condition: None, kind }],
//!     min_cell: 5,
//!     allow_small_bins: false,
//!     allow_overlaps: false,
//!     max_rows: 1000,
//! };
//! let sites = [[61, 54, 70], [48, 66, 59], [73, 52, 57]];
//! let mut inquiry = Inquiry::new(&design, sites.len())?;
//! while inquiry.question().is_some() {
//!     let mut answers = Vec::new();
//!     for ages in sites {
//!         let mut tally = inquiry.tally();
//!         inquiry.add(&mut tally, &Batch { columns: vec![ages.into()], dropped: 0 });
//!         answers.push(inquiry.answer(tally)?);
//!     }
//!     inquiry.accept(&Pooled::in_clear(&answers, design.min_cell))?;
//! }
//! let Figures::Describe(table) = &inquiry.findings().analyses[0].figures else { unreachable!() };
//! assert_eq!(table.variables[0].groups[0].mean, Some(60.0));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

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
mod kinds;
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
