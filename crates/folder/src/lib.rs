//! Writing files so that nothing is lost or left half-written.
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

mod draft;
mod set;
mod signals;
mod staged;
mod system;

pub use draft::Draft;
pub use set::FileSet;
pub use signals::defer_signals;
pub use system::Readers;
