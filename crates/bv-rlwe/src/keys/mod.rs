//! The keys: making them, and encrypting and decrypting with them.

mod decrypt;
mod diagonals;
mod encrypt;
pub(crate) mod generate;
mod held;
pub(crate) mod memory;
mod names;
mod needs;

pub(crate) use diagonals::{Diagonals, Move};
pub(crate) use held::EvaluationKeys;
pub use held::{PublicKey, SecretKey};
pub(crate) use names::{KeyName, rotation_path};
