//! The payloads of stored objects. `docs/formats.md` lays them out.

mod ciphertext;
mod keys;
mod params;
