//! Opening inputs, and writing outputs so that nothing is lost or left half-written.

mod holder_folder;
mod key_folder;
mod output;
mod replacing;

use std::fs::{self, File};
use std::path::Path;

pub(crate) use holder_folder::{HolderFolder, record_beside};
pub(crate) use key_folder::KeyFolder;
pub(crate) use output::Output;
pub(crate) use replacing::{Product, Replacing};

use crate::failure::{About, Failure, Result};

/// The most bytes that are read as one stored object.
pub(crate) const OBJECT_LIMIT: u64 = 1 << 32;

/// Whether `path` is `-`, which stands for standard input or standard output.
pub(crate) fn is_standard_stream(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// The length of an input, or `None` for a pipe.
pub(crate) fn length(path: &Path) -> Result<Option<u64>> {
    let metadata = fs::metadata(path).about(path)?;
    if metadata.is_dir() {
        return Err(Failure::at(path, "this is a folder; name a file in it"));
    }
    Ok(metadata.is_file().then_some(metadata.len()))
}

/// Refuses a pipe, for a command that goes through its input more than once.
pub(crate) fn require_file(path: &Path) -> Result<()> {
    let refusal = "this command reads its input twice, so it needs a file; save the data first";
    length(path)?.map(drop).ok_or_else(|| Failure::at(path, refusal))
}

/// Opens an input without a buffer, which would keep a copy of a secret key.
pub(crate) fn open(path: &Path) -> Result<File> {
    length(path)?;
    File::open(path).about(path)
}
