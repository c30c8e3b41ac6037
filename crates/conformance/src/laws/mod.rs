//! The laws. Each panics, naming the step, if the scheme breaks it.

mod abilities;
mod arithmetic;
mod damage;
mod inputs;
mod keys;
mod planning;
mod storage;
mod strength;

pub use abilities::*;
pub use arithmetic::*;
pub use damage::*;
pub use inputs::*;
pub use keys::*;
pub use planning::*;
pub use storage::*;
pub use strength::*;
