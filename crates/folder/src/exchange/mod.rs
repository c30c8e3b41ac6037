//! Signed, write-once messages between parties who share a folder.

mod error;
mod files;
mod fingerprint;
mod folder;
mod identity;
mod member;
mod message;
mod names;
mod outbox;
mod party;
mod private;
mod roster;
mod seal;
mod session;
mod state;
mod terms;

pub use error::{Error, Fault, Result, Wait};
pub use fingerprint::Fingerprint;
pub use folder::{Folder, Stamp};
pub use member::Member;
pub use names::FIRST_ROUND;
pub use party::{Assembly, Party};
pub use roster::Roster;
pub use session::Session;
pub use state::State;
pub use terms::Terms;
