//! What an envelope may hold.

use bv_rlwe::envelope::{Header, kind};

use crate::{Error, FileError, Result};

/// Stands in an envelope where a scheme's name would.
pub(crate) const APPLICATION: &str = "stats";

pub(crate) const UPLOAD: &str = "upload";
pub(crate) const PARTIAL: &str = "partial result";
pub(crate) const RESULT: &str = "result";
pub(crate) const SCORES: &str = "scores";
pub(crate) const RELEASE: &str = "release";
pub(crate) const RECORD: &str = "release record";
pub(crate) const SCORED: &str = "scored chunk";
pub(crate) const CHUNK: &str = "chunk";
pub(crate) const SUMS: &str = "sums";
pub(crate) const TOTALS: &str = "totals";
pub(crate) const END: &str = "end";

/// Larger than any key that a plan leads to.
pub(crate) const MAX_ENVELOPE_BYTES: u64 = 1 << 30;
/// How many sums or totals a section holds at most.
pub(crate) const SECTION_OBJECTS: usize = 64;

pub(crate) fn check_kind(header: &Header, kinds: &[&str], expected: &'static str) -> Result<()> {
    let found = match (header.scheme(), header.kind()) {
        (APPLICATION, kind) if kinds.contains(&kind) => return Ok(()),
        (APPLICATION, CHUNK | SCORED | SUMS | TOTALS | END) => {
            return Err(Error::damaged("its start is missing"));
        }
        (APPLICATION, UPLOAD) => {
            "an upload, which holds an owner's rows and is for the server".into()
        }
        (APPLICATION, PARTIAL) => "a partial result, which is for the server to finish".into(),
        (APPLICATION, RESULT) => "a finished result, which can only be decrypted".into(),
        (APPLICATION, SCORES) => "a file of scores, which can only be decrypted".into(),
        (APPLICATION, kind::EVALUATION_KEY) => "an evaluation key".into(),
        (APPLICATION, kind) => format!("a {kind}"),
        (scheme, kind) => format!("a {scheme} {kind}"),
    };
    Err(Error::File(FileError::WrongFile { expected, found }))
}
