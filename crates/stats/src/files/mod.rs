//! Uploads, partial results, results and scores: a head, a run of ciphertexts or totals, and an end.

mod body;
mod section;

use std::io::{Read, Write};

use bv_rlwe::Id;
use bv_rlwe::envelope::{Envelope, FieldWriter, Header, kind};

pub(crate) use body::{Body, Piece};
pub(crate) use section::{SectionReader, SectionWriter};

use crate::{Error, Job, Plan, Result};

/// Stands in an envelope where a scheme's name would.
pub(crate) const APPLICATION: &str = "stats";

pub(crate) const UPLOAD: &str = "upload";
pub(crate) const PARTIAL: &str = "partial result";
pub(crate) const RESULT: &str = "result";
pub(crate) const SCORES: &str = "scores";
const SCORED: &str = "scored chunk";
const CHUNK: &str = "chunk";
const SUMS: &str = "sums";
const TOTALS: &str = "totals";

/// Larger than any key that a plan leads to.
pub(crate) const MAX_ENVELOPE_BYTES: u64 = 1 << 30;
/// How many sums or totals a section holds at most.
pub(crate) const SECTION_OBJECTS: usize = 64;

const ID_BYTES: usize = 16;

/// What a file says of itself before its body.
pub(crate) struct Head {
    pub(crate) plan: Plan,
    pub(crate) key: Id,
    /// Random, unless it is a named upload's. By an upload's identity a repeat is caught.
    pub(crate) id: Id,
    pub(crate) contents: Contents,
}

pub(crate) enum Contents {
    /// Chunks. They are written as the table is read, so the rows are not known in advance.
    Upload,
    /// Running sums or, where those would be larger, the chunks themselves.
    Partial { job: Job, rows: u64, uploads: Vec<Id> },
    /// Re-randomised totals.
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
            return Err(Error::OtherKey { expected: key, found: first.header().key() });
        }
        Ok((Self::open(first, Some(plan))?, reader))
    }

    /// `first` is of one of the four kinds. A `known` plan is compared in place of being loaded.
    pub(crate) fn open(first: Envelope, known: Option<&Plan>) -> Result<Self> {
        const INCONSISTENT: Error = Error::Damaged("its head does not fit its schema");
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
            let (job, rows) = (Job::from_code(fields.u32()?)?, fields.u64()?);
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

impl<W: Write> SectionWriter<W> {
    pub(crate) fn chunk(&mut self, rows: u64, ciphertexts: &[Vec<u8>]) -> Result<()> {
        self.write(CHUNK, &rows.to_le_bytes(), ciphertexts)
    }

    pub(crate) fn scored(&mut self, rows: u64, ciphertexts: &[Vec<u8>]) -> Result<()> {
        self.write(SCORED, &rows.to_le_bytes(), ciphertexts)
    }

    pub(crate) fn sums(&mut self, ciphertexts: &[Vec<u8>]) -> Result<()> {
        self.write(SUMS, &[], ciphertexts)
    }

    pub(crate) fn totals(&mut self, totals: &[Vec<u8>]) -> Result<()> {
        self.write(TOTALS, &[], totals)
    }
}

pub(crate) fn check_kind(header: &Header, kinds: &[&str], expected: &'static str) -> Result<()> {
    let found = match (header.scheme(), header.kind()) {
        (APPLICATION, kind) if kinds.contains(&kind) => return Ok(()),
        (APPLICATION, CHUNK | SCORED | SUMS | TOTALS | section::END) => {
            return Err(Error::Damaged("its start is missing"));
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
    Err(Error::WrongFile { expected, found })
}

/// A key file, from the sizes of its lanes' keys.
pub(crate) fn key_size(plan: &Plan, lanes: impl Iterator<Item = u64>) -> u64 {
    let with_length = |bytes: u64| 8 + bytes;
    Envelope::OVERHEAD
        + with_length(plan.stored().len() as u64)
        + lanes.map(with_length).sum::<u64>()
}

/// A chunk of `ciphertexts` that take `bytes` together.
pub(crate) fn chunk_size(ciphertexts: usize, bytes: u64) -> u64 {
    section::size(8, ciphertexts) + bytes
}

/// An upload without its chunks.
pub(crate) fn upload_frame_size(plan: &Plan) -> u64 {
    section::size(ID_BYTES + 8 + plan.stored().len(), 0) + section::size(0, 0)
}

/// A result without the totals themselves.
pub(crate) fn result_frame_size(plan: &Plan, totals: usize) -> u64 {
    let more_sections = totals.div_ceil(SECTION_OBJECTS).saturating_sub(1) as u64;
    upload_frame_size(plan) + section::size(4 + 8, totals) + more_sections * section::size(0, 0)
}
