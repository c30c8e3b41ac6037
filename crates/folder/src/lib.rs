//! Writing files so that nothing is lost or left half-written, and exchanging them through a folder.
//!
//! # Whole files
//!
//! A [`Draft`] takes its name only once it is whole and on disk, and the files of a [`FileSet`]
//! take theirs together. Dropping either leaves the folder as it was. Neither lists the folder,
//! so both work in one that may only be written.
//!
//! ```
//! use std::io::{self, Write};
//!
//! use quintet_folder::{Draft, Readers};
//!
//! # let folder = tempfile::tempdir()?;
//! let path = folder.path().join("minutes.txt");
//! let mut draft = Draft::new(&path, Readers::Anyone)?;
//! draft.write_all(b"agreed")?;
//! assert!(!path.exists());
//! draft.publish()?;
//!
//! let refusal = Draft::new(&path, Readers::Anyone)?.publish().unwrap_err();
//! assert_eq!(refusal.kind(), io::ErrorKind::AlreadyExists);
//! assert_eq!(std::fs::read(&path)?, b"agreed");
//! # Ok::<(), io::Error>(())
//! ```
//!
//! On Linux a draft has no name at all, so even a killed process leaves nothing of it. Elsewhere,
//! and on file systems without such files, its name starts with `.quintet-`. A program should also
//! call [`defer_signals`].
//!
//! # Messages
//!
//! Parties who share a [`Folder`] need no server. One of them writes the [`Terms`]. Each
//! [enters](Party::enter) with a private [`State`], and sends a first message that holds its public
//! keys. People compare the [`Fingerprint`] of all that by another route. Approving it opens a
//! [`Session`] of signed rounds.
//!
//! A program does every step from the start each time that it runs, until one gives
//! [`Error::Waiting`]. Repeating a step is safe, and no step ever sends two different messages.
//!
//! ```
//! use quintet_folder::{Error, Fingerprint, Folder, Party, Result, Terms, Wait};
//!
//! # let root = tempfile::tempdir().unwrap();
//! let folder = Folder::new(root.path().join("exchange"));
//! let run = |name: &str, vote: u8, approved: Option<Fingerprint>| -> Result<u8> {
//!     let (state, mut rng) = (root.path().join(name), rand::rng());
//!     let terms = Terms::new("vote", &["Ada", "Ben"], b"Shall we?", &mut rng)?;
//!     let party = Party::enter(&folder, &state, name, Some(&terms), &mut rng)?;
//!     party.join(b"")?;
//!     let assembly = party.assemble(0)?;
//!     let session = party.approve(&assembly, approved)?;
//!     session.send("votes", &[vote])?;
//!     Ok(session.collect("votes", 0..2, 1)?.concat().iter().sum())
//! };
//!
//! assert!(matches!(run("Ada", 1, None), Err(Error::Waiting(Wait::Messages { .. }))));
//! let Err(Error::Waiting(Wait::Approval(fingerprint))) = run("Ben", 1, None) else { panic!() };
//! assert!(run("Ada", 1, Some(fingerprint)).is_err());
//! assert_eq!(run("Ben", 1, Some(fingerprint))?, 2);
//! assert_eq!(run("Ada", 1, None)?, 2);
//! # Ok::<(), Error>(())
//! ```
//!
//! Messages are signed with Ed25519. A [`Member`] can also seal a payload to some of the others,
//! with HPKE over X-Wing, which is ML-KEM-768 and X25519 together.

mod exchange;
mod whole;

pub use exchange::{
    Assembly, Error, FIRST_ROUND, Fault, Fingerprint, Folder, Member, Party, Result, Roster,
    Session, Stamp, State, Terms, Wait,
};
pub use whole::{Draft, FileSet, Readers, defer_signals};
