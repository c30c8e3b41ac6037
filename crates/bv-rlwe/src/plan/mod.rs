//! The ways to get a parameter set: planned by rehearsing, by name, or by hand.

mod builder;
mod complete;
mod custom;
pub(crate) mod named;
mod recrypting;
mod refusal;
mod search;
mod shape;
mod uneven;
mod workload;

pub use builder::Builder;
pub use custom::Custom;
