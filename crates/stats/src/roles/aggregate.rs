//! The server's part.

use std::collections::BTreeSet;
use std::fmt;
use std::io::{Read, Write};

use bv_rlwe::rand_core::CryptoRng;
use bv_rlwe::{Id, Save, Total};

use super::sums::Sums;
use crate::files::{Body, Contents, Head, Piece};
use crate::format::kinds::{PARTIAL, UPLOAD};
use crate::plan::packs::Pack;
use crate::{Error, EvaluationKey, Job, Options, Progress, Result, RunError};

/// Adds up uploads and partial results. Its memory grows with the rows, up to what
/// [`Plan::server_memory`](crate::Plan::server_memory) says. A large job keeps the rest in
/// [temporary files](Options::spill_above).
pub struct Aggregator<'a> {
    key: &'a EvaluationKey,
    options: Options<'a>,
    job: Job,
    sums: Sums<'a>,
    rows: u64,
    uploads: BTreeSet<Id>,
}

impl EvaluationKey {
    /// Starts an aggregation.
    pub fn aggregator<'a>(&'a self, options: &Options<'a>) -> Result<Aggregator<'a>> {
        self.aggregator_of(options.job(self.plan().schema())?, options)
    }

    pub(crate) fn aggregator_of<'a>(
        &'a self,
        job: Job,
        options: &Options<'a>,
    ) -> Result<Aggregator<'a>> {
        let (sums, uploads) = (Sums::new(self, job, options, 0)?, BTreeSet::new());
        Ok(Aggregator { key: self, options: *options, job, sums, rows: 0, uploads })
    }
}

impl Aggregator<'_> {
    /// Adds an upload or a partial result.
    ///
    /// A file can prove damaged when half of it is added, so an error ends the aggregation.
    #[expect(clippy::should_implement_trait, reason = "this can fail, and takes any reader")]
    pub fn add(mut self, file: impl Read) -> Result<Self> {
        self.add_file(file, &[UPLOAD, PARTIAL], "an upload or a partial result").map(|_| self)
    }

    /// Gives the file's identity, and under a shared key a mark of each of its chunks.
    pub(crate) fn add_file(
        &mut self,
        file: impl Read,
        kinds: &[&str],
        expected: &'static str,
    ) -> Result<(Id, Vec<Id>)> {
        let key = self.key;
        let (head, reader) = Head::read(file, kinds, expected, (key.plan(), key.id()))?;
        match &head.contents {
            Contents::Partial { job, .. } if !job.includes(self.job) => {
                return Err(Error::Run(RunError::PartialLacksJob(self.job)));
            }
            Contents::Partial { rows, uploads, .. } => {
                self.count_uploads(uploads)?;
                self.count_rows(*rows)?;
            }
            _ => self.count_uploads(&[head.id])?,
        }
        let is_upload = matches!(head.contents, Contents::Upload);
        let mut body = Body::new(head, reader, Some(key.lane_ids()));
        while let Some(piece) = body.next()? {
            match piece {
                Piece::Chunk { rows, ciphertexts } => {
                    if is_upload {
                        self.count_rows(rows)?;
                    }
                    self.sums.add_chunk(rows, ciphertexts)?;
                }
                Piece::Sums(sums) => self.sums.add_sums(sums)?,
                Piece::Totals(_) => return Err(Error::damaged("it holds finished totals")),
            }
            self.options.report(Progress::Rows(self.rows))?;
        }
        Ok((body.head().id, body.into_marks()))
    }

    /// The rows added so far.
    pub fn rows(&self) -> u64 {
        self.rows
    }

    /// The uploads added so far, those inside partial results included.
    pub fn uploads(&self) -> u64 {
        self.uploads.len() as u64
    }

    /// Writes the result for the analyst: the number of rows, and each total, re-randomised.
    ///
    /// Under a shared key it draws no randomness, and the same uploads give the same bytes in any
    /// order and through any partial results. The holders [repeat](crate::ShareKey::repeat) it.
    pub fn finish<R: CryptoRng + ?Sized>(self, out: impl Write, rng: &mut R) -> Result<()> {
        let is_shared = self.key.plan().committee().is_some();
        let id = if is_shared { self.uploads_id() } else { Id::random(rng) };
        let contents = Contents::Result { job: self.job, rows: self.rows };
        let mut writer = self.head(contents, id)?.write(out)?;
        let store = |_: &Pack, total: Total| Ok(total.to_bytes());
        let write = |totals: Vec<_>| writer.totals(&totals);
        match is_shared {
            true => self.finish_bare(store, write)?,
            false => self.sums.finish(rng, store, write)?,
        }
        writer.finish()
    }

    /// `prepare` runs on a shared key's totals in parallel, and `take` gets its outputs in order.
    pub(crate) fn finish_bare<T: Send>(
        self,
        prepare: impl Fn(&Pack, Total) -> Result<T> + Sync,
        take: impl FnMut(Vec<T>) -> Result<()>,
    ) -> Result<()> {
        self.sums.finish_bare(prepare, take)
    }

    /// The identity of the set of uploads, and so of a shared key's result.
    pub(crate) fn uploads_id(&self) -> Id {
        Id::of("stats result", &Vec::from_iter(self.uploads.iter().flat_map(|it| it.to_bytes())))
    }

    /// Writes a partial result, for another aggregation to [`add`](Self::add). Like an upload, it
    /// must not reach the analyst.
    pub fn finish_partial<R: CryptoRng + ?Sized>(self, out: impl Write, rng: &mut R) -> Result<()> {
        let uploads = self.uploads.iter().copied().collect();
        let contents = Contents::Partial { job: self.job, rows: self.rows, uploads };
        let mut writer = self.head(contents, Id::random(rng))?.write(out)?;
        self.sums.write(&mut writer)?;
        writer.finish()
    }

    fn head(&self, contents: Contents, id: Id) -> Result<Head> {
        if self.uploads.is_empty() {
            return Err(Error::Run(RunError::NoUploads));
        }
        Ok(Head { plan: self.key.plan().clone(), key: self.key.id(), id, contents })
    }

    fn count_uploads(&mut self, uploads: &[Id]) -> Result<()> {
        if let Some(&upload) = uploads.iter().find(|&&upload| !self.uploads.insert(upload)) {
            return Err(Error::Run(RunError::DuplicateUpload { upload }));
        }
        let limit = self.key.plan().schema().max_uploads();
        if self.uploads() > limit {
            Err(Error::Run(RunError::TooManyUploads { limit }))
        } else {
            Ok(())
        }
    }

    fn count_rows(&mut self, rows: u64) -> Result<()> {
        self.rows += rows;
        let limit = self.key.plan().schema().max_rows();
        if self.rows > limit {
            Err(Error::Run(RunError::TooManyRows { rows: self.rows, limit }))
        } else {
            Ok(())
        }
    }
}

impl fmt::Debug for Aggregator<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Aggregator")
            .field("rows", &self.rows)
            .field("uploads", &self.uploads())
            .finish_non_exhaustive()
    }
}
