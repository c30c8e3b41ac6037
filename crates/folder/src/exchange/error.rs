//! Why a step was not done.

use std::io;
use std::path::{Path, PathBuf};

use super::fingerprint::Fingerprint;

/// What the steps of an exchange return.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a step was not done.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// Nothing is wrong, but the step cannot be done yet.
    #[error(transparent)]
    Waiting(#[from] Wait),
    /// A file in the folder is not what its name says.
    #[error("{}: {fault}; remove it, and have its sender run again", path.display())]
    Refused {
        /// The file.
        path: PathBuf,
        /// What is wrong with it.
        fault: Fault,
    },
    /// Terms, a round or a record cannot be as given.
    #[error("{0}")]
    Invalid(String),
    /// The terms that were proposed are not those that hold.
    #[error("{} is for {held}; give the same, or start a new run elsewhere", path.display())]
    OtherTerms {
        /// The folder or the state that holds the terms.
        path: PathBuf,
        /// How they differ.
        held: String,
    },
    /// The folder and the state are not of one run.
    #[error(
        "{} and {} belong to different runs; to start again, everyone needs a new place for each",
        folder.display(),
        state.display()
    )]
    OtherRun {
        /// The folder.
        folder: PathBuf,
        /// The state.
        state: PathBuf,
    },
    /// The name is not among the terms' parties.
    #[error("{name:?} is not one of {}", parties.join(", "))]
    NotAParty {
        /// The name that was given.
        name: String,
        /// The names that there are.
        parties: Vec<String>,
    },
    /// The state is another party's.
    #[error("{} belongs to {owner}; each party needs its own", state.display())]
    OtherParty {
        /// The state.
        state: PathBuf,
        /// Whose it is.
        owner: String,
    },
    /// The party has joined, but not with this state.
    #[error("{name} has joined already, with private files other than {}: see {}", state.display(), path.display())]
    NameTaken {
        /// The party.
        name: String,
        /// The state that was given.
        state: PathBuf,
        /// The party's first message.
        path: PathBuf,
    },
    /// Secrets would be written where the others can read them.
    #[error("{} is inside the shared folder; keep private files elsewhere", .0.display())]
    StateInFolder(PathBuf),
    /// The directory holds no party's state.
    #[error("{} holds no party's state", .0.display())]
    NoState(PathBuf),
    /// A private file cannot be read back.
    #[error("{}: {fault}", path.display())]
    DamagedState {
        /// The file.
        path: PathBuf,
        /// What is wrong with it.
        fault: Fault,
    },
    /// The fingerprint that was approved is not the folder's.
    #[error(
        "the folder's fingerprint is {found}, not {given}; send nothing until all see the same"
    )]
    OtherFingerprint {
        /// What was approved.
        given: Fingerprint,
        /// What the folder gives.
        found: Fingerprint,
    },
    /// A message or a record differs from the one that an earlier run made.
    #[error("{0:?} would differ from what an earlier run made; use that run's inputs")]
    Changed(String),
    /// Randomness was asked for after [`State::erase_seed`](crate::State::erase_seed).
    #[error("the seed in {} was erased when its work was done", .0.display())]
    SeedErased(PathBuf),
    /// The system refused to read or write.
    #[error("{}: {error}", path.display())]
    Io {
        /// The file or directory.
        path: PathBuf,
        /// The system's reason.
        error: io::Error,
    },
}

impl Error {
    pub(super) fn io(path: &Path) -> impl FnOnce(io::Error) -> Self {
        move |error| Self::Io { path: path.into(), error }
    }

    pub(super) fn refused(path: &Path) -> impl FnOnce(Fault) -> Self {
        move |fault| Self::Refused { path: path.into(), fault }
    }
}

/// What a party waits for.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Wait {
    /// The folder has no terms, or only their beginning.
    #[error("waiting for the terms to arrive in the folder")]
    Terms,
    /// Messages are missing, or have not arrived whole.
    #[error("waiting for {} (round {round})", parties.join(", "))]
    Messages {
        /// The round.
        round: String,
        /// Their senders.
        parties: Vec<String>,
    },
    /// Everyone has joined, and this party has yet to approve.
    #[error("waiting for the fingerprint to be approved")]
    Approval(Fingerprint),
}

impl Wait {
    /// Whether a file that arrives in the folder could end it.
    pub fn is_for_files(&self) -> bool {
        matches!(self, Self::Terms | Self::Messages { .. })
    }
}

/// What is wrong with a message.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Fault {
    /// It is damaged, too large, or something else altogether.
    #[error(transparent)]
    Unreadable(#[from] quintet_traits::Error),
    /// It is a directory, a pipe or a device.
    #[error("it is not a regular file")]
    NotAFile,
    /// It is bound to other terms or another fingerprint.
    #[error("it is from another run")]
    OtherRun,
    /// It is a message of another round, or from another party.
    #[error("it is another round's message, or another party's")]
    Misplaced,
    /// Its signature is not its sender's.
    #[error("it was altered, or signed by someone outside the roster")]
    Forged,
    /// It is not the message that was sent, or approved, under this name.
    #[error("it is not the message that was here before")]
    Replaced,
    /// It has no key for this party.
    #[error("it is not sealed to this party")]
    NotAddressed,
    /// Its seal does not open.
    #[error("its seal is broken")]
    BrokenSeal,
}

impl Fault {
    pub(super) fn damaged(reason: &'static str) -> Self {
        Self::Unreadable(quintet_traits::Error::Damaged(reason))
    }
}
