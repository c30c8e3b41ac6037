use std::path::PathBuf;

use bv_rlwe::Id;

use crate::Job;

/// Why rows or uploads could not be added up.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's message describes its fields")]
pub enum RunError {
    /// The totals might wrap around.
    #[error(
        "too many rows: there are at least {rows}, but the schema and its keys allow {limit}; \
         raise `max_rows` and make new keys"
    )]
    #[non_exhaustive]
    TooManyRows { rows: u64, limit: u64 },

    /// The noise might outgrow the parameters.
    #[error(
        "too many uploads: the schema and its keys allow {limit}; raise `max_uploads` and make \
         new keys"
    )]
    #[non_exhaustive]
    TooManyUploads { limit: u64 },

    /// An owner's rows would count twice.
    #[error(
        "upload {upload} was given twice, on its own or inside a partial result; uploads of one name \
         count as the same: if a table was corrected and encrypted again, give only its newest \
         upload, and if two owners used one name, have one encrypt again under another"
    )]
    #[non_exhaustive]
    DuplicateUpload { upload: Id },

    /// An aggregation was finished before any file was added.
    #[error("there is nothing to aggregate; add at least one upload")]
    NoUploads,

    /// A partial result lacks totals that the aggregation needs.
    #[error(
        "this partial result was made without {0}; make it again with {0}, or merge without it"
    )]
    PartialLacksJob(Job),

    /// The system will not give the memory that the totals take.
    #[error(
        "the totals need at least {} MB of memory, which the system will not give; allow more, use \
         fewer columns or groups, ask for complete rows, or do without covariance",
        bytes.div_ceil(1_000_000)
    )]
    #[non_exhaustive]
    OutOfMemory { bytes: u64 },

    /// Chunks and sums that outgrew the memory could not be kept on disk.
    #[error(
        "this job needs temporary files, and one in {directory:?} failed: {reason}; make room \
         there, or name another directory in TMPDIR"
    )]
    #[non_exhaustive]
    TemporaryFile { directory: PathBuf, reason: String },
}
