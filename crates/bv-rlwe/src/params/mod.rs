//! Checked parameter sets, as data.

mod derived;
mod limits;
pub(crate) mod primes;
pub(crate) mod security;
mod set;
pub(crate) mod settings;
pub(crate) mod slots;

pub(crate) use derived::{NAME, Params};
pub(crate) use limits::KeyLimits;
pub use set::BvRlwe;
