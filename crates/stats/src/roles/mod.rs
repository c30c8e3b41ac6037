//! The three parties: owners encrypt, a server aggregates, and the analyst decrypts.

mod aggregate;
mod decrypt;
mod encrypt;
mod in_order;
mod kept;
mod spill;
mod summarize;
mod sums;
mod totals;

pub use aggregate::Aggregator;
pub use decrypt::Decrypted;
pub use summarize::summarize;
