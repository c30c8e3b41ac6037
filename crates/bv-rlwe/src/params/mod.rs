//! Checked parameter sets, as data.

pub(crate) mod committee;
mod derived;
mod limits;
pub(crate) mod primes;
pub(crate) mod security;
mod set;
pub(crate) mod settings;
pub(crate) mod slots;
pub(crate) mod stage;

pub(crate) use derived::{MARGIN_BITS, NAME, Params};
pub(crate) use limits::DealerLimits;
pub use set::BvRlwe;
