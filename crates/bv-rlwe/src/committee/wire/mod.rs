//! The stored forms of a committee's messages and shares. `docs/formats.md` lays them out.

mod messages;
mod shares;
