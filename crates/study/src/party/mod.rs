//! One party of a study, among others with whom it shares only a folder.

mod consent;
mod records;
mod rounds;
mod run;
mod status;
mod terms;

pub use records::report;
pub use run::Participant;
pub use status::{Stage, Status, status};
pub use terms::init;
