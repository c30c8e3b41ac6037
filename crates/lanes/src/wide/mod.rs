//! Wide integers as a scheme of their own.

mod builder;
mod evaluate;
mod keys;
mod params;
mod plan;
mod scheme;
mod sizes;
mod value;
mod wire;

pub use builder::Builder;
pub use evaluate::{Evaluator, Rehearsal};
pub use keys::{KeySet, PublicKey, SecretKey};
pub use params::{Plaintext, Wide};
pub use value::{Bound, Ciphertext, Value};
