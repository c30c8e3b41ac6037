//! From a schema to encryption parameters.

mod make;
pub(crate) mod memory;
pub(crate) mod packs;
mod planned;
mod search;
mod sizes;
mod wire;
pub(crate) mod work;

pub use planned::Plan;
pub use sizes::KeySizes;
