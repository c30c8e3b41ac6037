//! The three parties: owners encrypt, a server aggregates, and the analyst decrypts.

mod aggregate;
mod decrypt;
mod encrypt;
mod kept;
mod spill;
mod summarize;
mod sums;
mod totals;

pub use aggregate::Aggregator;
pub use decrypt::Decrypted;
pub use summarize::summarize;
