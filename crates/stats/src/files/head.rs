//! What a file says of itself before its body.

use std::io::{Read, Write};

use bv_rlwe::Id;
use bv_rlwe::envelope::{Envelope, FieldWriter};

use crate::format::kinds::{PARTIAL, RESULT, SCORES, UPLOAD, check_kind};
use crate::format::section::{SectionReader, SectionWriter};
use crate::{Error, FileError, Job, Plan, Result};

pub(crate) struct Head {
    pub(crate) plan: Plan,
    pub(crate) key: Id,
    /// Random, unless it is a named upload's or a shared key's result. By an upload's identity a repeat is caught.
    pub(crate) id: Id,
    pub(crate) contents: Contents,
}

pub(crate) enum Contents {
    /// Chunks. They are written as the table is read, so the rows are not known in advance.
    Upload,
    /// Running sums or, where those would be larger, the chunks themselves.
    Partial { job: Job, rows: u64, uploads: Vec<Id> },
    /// Totals, which are re-randomised unless the key is shared.
    Result { job: Job, rows: u64 },
    /// Re-randomised scores for each chunk of one upload.
    Scores { upload: Id, is_logistic: bool },
}

impl Head {
    pub(crate) fn write<W: Write>(&self, out: W) -> Result<SectionWriter<W>> {
        let mut fields = FieldWriter::default();
        fields.id(self.id).bytes(self.plan.stored());
        let kind = match &self.contents {
            Contents::Upload => UPLOAD,
            Contents::Partial { job, rows, uploads } => {
                fields.u32(job.code()).u64(*rows).u64(uploads.len() as u64);
                uploads.iter().fold(&mut fields, |fields, &upload| fields.id(upload));
                PARTIAL
            }
            Contents::Result { job, rows } => {
                fields.u32(job.code()).u64(*rows);
                RESULT
            }
            Contents::Scores { upload, is_logistic } => {
                fields.id(*upload);
                // Scores that say nothing of their model are read as logistic.
                if !is_logistic {
                    fields.bool(false);
                }
                SCORES
            }
        };
        let mut writer = SectionWriter::new(out, self.plan.id(), self.key);
        writer.write(kind, &fields.into_bytes(), &[])?;
        Ok(writer)
    }

    /// Opens a file that must be of one of `kinds`, and under the key `key` of `plan`.
    pub(crate) fn read<R: Read>(
        file: R,
        kinds: &[&str],
        expected: &'static str,
        (plan, key): (&Plan, Id),
    ) -> Result<(Self, SectionReader<R>)> {
        let (reader, first) = SectionReader::start(file)?;
        check_kind(first.header(), kinds, expected)?;
        if first.header().key() != key {
            return Err(Error::File(FileError::OtherKey {
                expected: key,
                found: first.header().key(),
            }));
        }
        Ok((Self::open(first, Some(plan))?, reader))
    }

    /// `first` is of one of the four kinds. A `known` plan is compared in place of being loaded.
    pub(crate) fn open(first: Envelope, known: Option<&Plan>) -> Result<Self> {
        const INCONSISTENT: Error = Error::damaged("its head does not fit its schema");
        let key = first.header().key();
        let section = SectionReader::<&[u8]>::head(first)?;
        let mut fields = section.fields();
        let (id, stored) = (fields.id()?, fields.bytes()?);
        let plan = known.cloned().map_or_else(|| Plan::from_stored(stored), Ok)?;
        if plan.stored() != stored {
            return Err(INCONSISTENT);
        }
        let contents = if section.kind() == UPLOAD {
            Contents::Upload
        } else if section.kind() == SCORES && plan.schema().serves(Job::Score) {
            let upload = fields.id()?;
            Contents::Scores { upload, is_logistic: fields.remaining() == 0 || fields.bool()? }
        } else if section.kind() == SCORES {
            return Err(INCONSISTENT);
        } else {
            let (job, rows) = (Job::from_code(fields.u32()?).ok_or(INCONSISTENT)?, fields.u64()?);
            if !plan.schema().serves(job) || !(1..=plan.schema().max_rows()).contains(&rows) {
                return Err(INCONSISTENT);
            }
            if section.kind() == RESULT {
                Contents::Result { job, rows }
            } else {
                let uploads = (0..fields.u64()?).map(|_| fields.id());
                Contents::Partial { job, rows, uploads: uploads.collect::<Result<_, _>>()? }
            }
        };
        fields.finish()?;
        Ok(Self { plan, key, id, contents })
    }
}
