//! Reads what follows a file's head, and checks that it is complete.

use std::io::Read;

use bv_rlwe::envelope::Envelope;
use bv_rlwe::{Bounded, BvRlwe, Ciphertext, HomomorphicScheme, Id, Rehearse, Total};
use rayon::prelude::*;

use super::{Contents, Head};
use crate::format::kinds::{CHUNK, SCORED, SECTION_OBJECTS, SUMS, TOTALS};
use crate::format::section::{Section, SectionReader, open_object};
use crate::plan::packs::Pack;
use crate::plan::work::Place;
use crate::terms::{Factor, Term};
use crate::{Error, Plan, Result, limits};

const UNEXPECTED: Error = Error::damaged("its parts do not match its head");

/// One section's worth of a body. Sums and totals come with their place.
pub(crate) enum Piece {
    Chunk { rows: u64, ciphertexts: Vec<Ciphertext> },
    Sums(Vec<(Place<Term>, Ciphertext)>),
    Totals(Vec<(Pack, Total)>),
}

pub(crate) struct Body<R> {
    head: Head,
    reader: SectionReader<R>,
    /// The identity of each lane's key, where the reader has the keys.
    keys: Option<Vec<Id>>,
    /// The sums or totals that the head announces, and how many were read.
    sums: Vec<Pack>,
    sums_read: usize,
    chunk_rows: u64,
    /// Under a shared key, a mark of each chunk that was read.
    marks: Vec<Id>,
    size: u64,
}

impl<R: Read> Body<R> {
    pub(crate) fn new(head: Head, reader: SectionReader<R>, keys: Option<Vec<Id>>) -> Self {
        let sums = match head.contents {
            Contents::Upload | Contents::Scores { .. } => Vec::new(),
            Contents::Partial { job, .. } => head.plan.work(job).singles(),
            Contents::Result { job, .. } => head.plan.packs(&head.plan.work(job)),
        };
        Self { head, reader, keys, sums, sums_read: 0, chunk_rows: 0, marks: Vec::new(), size: 0 }
    }

    pub(crate) fn head(&self) -> &Head {
        &self.head
    }

    /// The size of the whole file, once it is read.
    pub(crate) fn size(&self) -> u64 {
        self.size
    }

    pub(crate) fn into_marks(self) -> Vec<Id> {
        self.marks
    }

    /// Gives `None` only at the end of a complete file.
    pub(crate) fn next(&mut self) -> Result<Option<Piece>> {
        let section = self.reader.next()?;
        match (section.kind(), &self.head.contents) {
            (CHUNK, Contents::Upload | Contents::Partial { .. }) => {
                let inputs = &self.head.plan.full_work().inputs;
                self.chunk(&section, inputs.iter().map(|input| input.lane).collect()).map(Some)
            }
            (SCORED, Contents::Scores { .. }) => {
                self.chunk(&section, self.head.plan.reply_lanes()).map(Some)
            }
            (SUMS, Contents::Partial { .. }) => {
                let sums = self.next_sums(&section, open_ciphertext)?.into_iter();
                Ok(Some(Piece::Sums(sums.map(|(single, sum)| (single[0], sum)).collect())))
            }
            (TOTALS, Contents::Result { .. }) => {
                let totals = self.next_sums(&section, BvRlwe::open_total)?;
                let is_whole = totals.iter().all(|(pack, total)| total.value_count() == pack.len());
                if is_whole { Ok(Some(Piece::Totals(totals))) } else { Err(UNEXPECTED) }
            }
            _ if section.is_end() && self.is_complete() => {
                self.size = self.reader.finish()?;
                Ok(None)
            }
            _ => Err(UNEXPECTED),
        }
    }

    fn is_complete(&self) -> bool {
        match (&self.head.contents, self.chunk_rows) {
            (Contents::Upload | Contents::Scores { .. }, rows) => rows > 0,
            (_, 0) => self.sums_read == self.sums.len(),
            (Contents::Partial { rows, .. } | Contents::Result { rows, .. }, read) => {
                read == *rows && self.sums_read == 0
            }
        }
    }

    fn chunk(&mut self, section: &Section, lanes: Vec<usize>) -> Result<Piece> {
        let plan = &self.head.plan;
        let mut fields = section.fields();
        let rows = fields.u64()?;
        fields.finish()?;
        if !(1..=plan.rows_per_chunk() as u64).contains(&rows) {
            return Err(UNEXPECTED);
        }
        self.chunk_rows += rows;
        self.marks.extend(plan.committee().map(|_| section.mark()));
        let ciphertexts = self.open(section, &lanes, open_ciphertext)?;
        if self.head.plan.committee().is_some() {
            self.require_fresh(rows, &ciphertexts)?;
        }
        Ok(Piece::Chunk { rows, ciphertexts })
    }

    /// Holders' floods follow from bounds, so a chunk may state none but the plan's.
    fn require_fresh(&self, rows: u64, ciphertexts: &[Ciphertext]) -> Result<()> {
        let plan = &self.head.plan;
        for (ciphertext, input) in ciphertexts.iter().zip(&plan.full_work().inputs) {
            let count =
                if input.what == Factor::Member { limits::LEVELS + 1 } else { rows as usize };
            let set = plan.lane(input.lane);
            if *ciphertext.bound() != set.rehearsal().input_like(&set.encode(&vec![0; count])?)? {
                return Err(UNEXPECTED);
            }
        }
        Ok(())
    }

    fn next_sums<T: Send>(
        &mut self,
        section: &Section,
        open: fn(&BvRlwe, &Envelope) -> bv_rlwe::Result<T>,
    ) -> Result<Vec<(Pack, T)>> {
        let count =
            Some(section.object_count()).filter(|count| (1..=SECTION_OBJECTS).contains(count));
        let sums = count.and_then(|count| self.sums[self.sums_read..].get(..count));
        let sums = sums.ok_or(UNEXPECTED)?.to_vec();
        self.sums_read += sums.len();
        let lanes: Vec<_> = sums.iter().map(|it| it[0].lane).collect();
        Ok(sums.into_iter().zip(self.open(section, &lanes, open)?).collect())
    }

    /// Opens the section's objects, one for each of `lanes`.
    fn open<T: Send>(
        &mut self,
        section: &Section,
        lanes: &[usize],
        open: fn(&BvRlwe, &Envelope) -> bv_rlwe::Result<T>,
    ) -> Result<Vec<T>> {
        if section.object_count() != lanes.len() {
            return Err(UNEXPECTED);
        }
        let (plan, keys) = (&self.head.plan, &self.keys);
        let objects = self.reader.objects(section, object_limit(plan))?;
        let open = |(stored, &lane): (&Vec<u8>, &usize)| {
            let envelope = open_object(stored)?;
            match keys {
                Some(keys) if envelope.header().key() != keys[lane] => Err(UNEXPECTED),
                _ => Ok(open(plan.lane(lane), &envelope)?),
            }
        };
        objects.par_iter().zip(lanes).with_max_len(1).map(open).collect()
    }
}

fn open_ciphertext(lane: &BvRlwe, envelope: &Envelope) -> bv_rlwe::Result<Ciphertext> {
    lane.open_ciphertext(envelope)
}

/// The largest object is a product, which is half as large again as a fresh ciphertext.
fn object_limit(plan: &Plan) -> u64 {
    2 * plan.ciphertext_sizes().iter().max().unwrap_or(&0)
}
