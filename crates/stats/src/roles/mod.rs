//! The three parties: owners encrypt, a server aggregates, and the analyst decrypts.

mod aggregate;
mod decrypt;
mod encrypt;
mod summarize;
mod sums;

pub use aggregate::Aggregator;
pub use decrypt::Decrypted;
pub use summarize::summarize;
