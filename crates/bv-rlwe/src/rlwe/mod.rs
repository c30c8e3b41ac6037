//! Ring-LWE samples, gadgets and phases, and the public bounds on them.

mod added_noise;
pub(crate) mod bound;
mod ciphertext;
pub(crate) mod compact;
pub(crate) mod content;
mod diagonal;
mod encode;
pub(crate) mod flood;
mod gadget;
mod message;
mod parked;
mod phase;
mod plaintext;
pub(crate) mod reply;
pub(crate) mod sample;
pub(crate) mod secret;
pub(crate) mod sparse;
pub(crate) mod total;

pub use bound::Bound;
pub use ciphertext::Ciphertext;
pub use compact::Compact;
pub(crate) use diagonal::Diagonal;
pub(crate) use gadget::{Gadget, SwitchingKey};
pub use parked::Parked;
pub use plaintext::Plaintext;
pub use reply::Reply;
pub use total::Total;
