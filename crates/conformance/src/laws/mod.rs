//! The laws. Each panics, naming the step, if the scheme breaks it.

mod abilities;
mod arithmetic;
mod builders;
mod conveniences;
mod damage;
mod inputs;
mod keys;
mod planning;
mod storage;
mod streams;
mod strength;

pub use abilities::*;
pub use arithmetic::*;
pub use builders::*;
pub use conveniences::*;
pub use damage::*;
pub use inputs::*;
pub use keys::*;
pub use planning::*;
pub use storage::*;
pub use streams::*;
pub use strength::*;
