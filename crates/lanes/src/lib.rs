//! Exact integers of any width on [`bv_rlwe`], carried under several plaintext moduli.

mod lanes;
mod moduli;
mod streams;

pub use lanes::{LaneKeys, Lanes};
pub use moduli::{MODULUS_BITS, next_modulus};
pub use streams::Streams;
