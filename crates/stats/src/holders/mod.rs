//! Shared keys: holders make them, check and release a result, and open it with enough releases.

mod digest;
mod key;
mod opening;
mod record;
mod release;
mod repeat;

pub use key::ShareKey;
pub use release::Release;
pub(crate) use release::plan_of_release;
pub use repeat::Repeat;
