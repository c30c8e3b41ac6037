use std::path::PathBuf;

use bv_rlwe::Id;

/// Why a holder will not release a result, or releases do not open one.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's message describes its fields")]
pub enum ReleaseError {
    /// The result names other uploads, or counts other rows, than the holder was shown.
    #[error(
        "this result is not the sum of the {uploads} upload(s) given, which have {rows} row(s): it \
         was made from another set, of {claimed_rows} row(s); give the very uploads that it adds up"
    )]
    #[non_exhaustive]
    OtherUploads { uploads: u64, rows: u64, claimed_rows: u64 },

    /// The result's totals differ from the holder's own.
    #[error(
        "this result is not the sum of the uploads given, although it names them: it was altered, \
         or a table was encrypted again; check the uploads with their owners, and aggregate them again"
    )]
    NotTheSum,

    /// The totals would be one owner's.
    #[error("a result of one upload would show that owner's totals; it takes at least two uploads")]
    OneUpload,

    /// An upload is too small to hide another.
    #[error(
        "this upload has {rows} row(s), but the schema's `min_rows` is {least}, so `encrypt` did not \
         make it; leave it out"
    )]
    #[non_exhaustive]
    TooFewRows { rows: u64, least: u64 },

    /// An upload has rows of another, under a new identity.
    #[error("upload {upload} repeats rows of upload {original} under another name; leave it out")]
    #[non_exhaustive]
    CopiedUpload { upload: Id, original: Id },

    /// Two results would differ by some owners' totals.
    #[error(
        "upload {upload} is part of a result that was already released, over other uploads or other \
         versions of them, and the difference would show an owner's totals; to change the set, make \
         new keys and uploads, and mind that the figures can still be compared"
    )]
    #[non_exhaustive]
    AlreadyReleased { upload: Id },

    /// The holder cannot tell, or cannot note, what it has released.
    #[error("the record of releases at {path:?} cannot be kept ({reason}), so nothing is released")]
    #[non_exhaustive]
    Record { path: PathBuf, reason: String },

    /// A release is not a holder's own work.
    #[error("this release is not one of these holders': {0}")]
    Forged(String),

    /// Too few holders have released the result.
    #[error("it takes the releases of {needed} holders, but got {given}; there is none from {}", others.join(", "))]
    #[non_exhaustive]
    TooFewReleases { given: usize, needed: usize, others: Vec<String> },

    /// One holder's release was given twice.
    #[error("the release of {holder} was given twice; each must be from a different holder")]
    #[non_exhaustive]
    SameHolder { holder: String },

    /// A release answers other totals than these.
    #[error("the release of {holder} is for another result; have it release this one")]
    #[non_exhaustive]
    OtherResult { holder: String },
}
