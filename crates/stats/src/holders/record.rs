//! The sets of uploads that a holder has released.
//!
//! Each is a file, numbered from 1 and never changed. Of two runs that want one number just one gets
//! it, and the other must then check its set again, so no lock is needed.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::Path;

use bv_rlwe::Id;
use bv_rlwe::envelope::{Envelope, Header};
use quintet_folder::{FileSet, Readers};

use super::ShareKey;
use crate::format::kinds::{APPLICATION, MAX_ENVELOPE_BYTES, RECORD};
use crate::{Error, ReleaseError, Result};

/// Each upload's identity and each chunk's mark, with the upload that it belongs to.
type Marks = BTreeMap<Id, Id>;

pub(super) struct Record<'a> {
    pub(super) directory: &'a Path,
    pub(super) key: &'a ShareKey,
}

impl Record<'_> {
    /// Refuses a set that overlaps another. Gives the number for its file, unless it has one.
    pub(super) fn check(&self, marks: &Marks) -> Result<Option<u64>> {
        let numbers = self.numbers().map_err(|error| unusable(self.directory, error))?;
        let last = numbers.into_iter().max().unwrap_or(0);
        let mut next = Some(u64::from(last) + 1);
        for number in 1..=last {
            let path = self.directory.join(number.to_string());
            let released = read(&path).map_err(|error| unusable(&path, error))?;
            if released.iter().eq(marks.keys()) {
                next = None;
            } else if let Some(&upload) = released.iter().find_map(|it| marks.get(it)) {
                return Err(ReleaseError::AlreadyReleased { upload }.into());
            }
        }
        Ok(next)
    }

    /// Checks the set, and has it on disk when it returns.
    pub(super) fn note(&self, marks: &Marks) -> Result<()> {
        let header = Header::new(APPLICATION, RECORD, self.key.plan().id(), self.key.id());
        let entry = Envelope::new(header, marks.keys().flat_map(|it| it.to_bytes()).collect());
        let mut taken = None;
        while let Some(number) = self.check(marks)? {
            let write = || {
                let mut set = FileSet::new(self.directory)?;
                entry
                    .write(set.add(&number.to_string(), Readers::Owner)?)
                    .map_err(io::Error::other)?;
                set.publish()
            };
            match write() {
                Err(error) if error.kind() == ErrorKind::AlreadyExists && taken != Some(number) => {
                    taken = Some(number);
                }
                outcome => return outcome.map_err(|error| unusable(self.directory, error)),
            }
        }
        Ok(())
    }

    fn numbers(&self) -> io::Result<Vec<u32>> {
        let entries = match fs::read_dir(self.directory) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
            entries => entries?,
        };
        let numbers = entries.map(|entry| entry.map(|it| it.file_name().to_str()?.parse().ok()));
        numbers.filter_map(io::Result::transpose).collect()
    }
}

fn read(path: &Path) -> bv_rlwe::Result<Vec<Id>> {
    let envelope = Envelope::read_whole(File::open(path)?, MAX_ENVELOPE_BYTES)?;
    let mut fields = envelope.open(APPLICATION, RECORD)?;
    (0..fields.remaining().div_ceil(size_of::<Id>())).map(|_| fields.id()).collect()
}

fn unusable(path: &Path, reason: impl ToString) -> Error {
    ReleaseError::Record { path: path.into(), reason: reason.to_string() }.into()
}
