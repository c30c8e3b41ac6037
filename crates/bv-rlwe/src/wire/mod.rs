//! The payloads of stored objects. `docs/formats.md` lays them out.

mod ciphertext;
mod compact;
mod keys;
mod matrix;
pub(crate) mod params;
pub(crate) mod poly;
mod reply;
mod total;

pub(crate) use ciphertext::open_ciphertext;
pub(crate) use keys::sizes;
