//! The server's running sums of products, slot by slot.

use std::io::Write;

use bv_rlwe::Ciphertext;
use bv_rlwe::prelude::*;
use rayon::prelude::*;

use super::in_order::InOrder;
use super::kept::Kept;
use super::spill::{Extent, Held, Spill};
use crate::format::kinds::SECTION_OBJECTS;
use crate::format::section::SectionWriter;
use crate::plan::memory::Memory;
use crate::plan::packs::Pack;
use crate::plan::work::Place;
use crate::terms::{Factor, Term};
use crate::{Error, EvaluationKey, Job, Options, Progress, Result, RunError};

pub(super) struct Sums<'a> {
    pub(super) key: &'a EvaluationKey,
    options: Options<'a>,
    kept: Kept<'a>,
    /// One for each of the work's sums, from the first time that anything is added to it.
    running: Vec<Option<Held>>,
    /// Where they are, once they and the chunks have outgrown the memory.
    spill: Option<Spill>,
    memory: Memory,
    /// The most bytes that the system was found to have room for.
    granted: u64,
}

/// Some running sums, and the places on disk that they came from.
type Taken = (Vec<Option<Ciphertext>>, Vec<Option<Extent>>);

impl<'a> Sums<'a> {
    /// `reserve` is the memory that the caller needs for itself meanwhile.
    pub(super) fn new(
        key: &'a EvaluationKey,
        job: Job,
        options: &Options<'a>,
        reserve: u64,
    ) -> Result<Self> {
        let work = key.plan().work(job);
        let memory = Memory::new(key.plan(), &work, options, reserve);
        let (running, kept) = (work.sums.iter().map(|_| None).collect(), Kept::new(key, work));
        let mut sums =
            Self { key, options: *options, kept, running, spill: None, memory, granted: 0 };
        sums.make_room(1, false).map(|()| sums)
    }

    fn has_sums(&self) -> bool {
        self.running.iter().any(Option::is_some)
    }

    /// Moves to the disk if `chunks`, and perhaps the running sums, are too much for the memory.
    /// Fails now if going on would end in an abort.
    fn make_room(&mut self, chunks: usize, with_sums: bool) -> Result<()> {
        let (memory, has_sums) = (&self.memory, self.has_sums());
        let stays = self.spill.is_none() && memory.fits(chunks, with_sums || has_sums);
        let needed =
            if stays { memory.at_peak(chunks, with_sums || has_sums) } else { memory.with_disk() };
        if needed > self.granted {
            memory.probe(needed, memory.at_rest(self.kept.len(), has_sums))?;
            self.granted = needed;
        }
        if !stays && self.spill.is_none() {
            let spill = self.spill.insert(Spill::new()?);
            self.running.iter_mut().flatten().try_for_each(|sum| sum.move_to(spill))?;
        }
        if stays { Ok(()) } else { self.kept.move_to_disk() }
    }

    pub(super) fn add_chunk(&mut self, rows: u64, inputs: Vec<Ciphertext>) -> Result<()> {
        let is_due = |it: &Self| it.kept.len() >= it.memory.chunks_per_fold(it.spill.is_some());
        self.kept.push(rows, inputs);
        self.make_room(self.kept.len(), is_due(self))?;
        if is_due(self) { self.fold() } else { Ok(()) }
    }

    /// Adds the kept chunks to the running sums: on disk, to one tile of them at a time.
    fn fold(&mut self) -> Result<()> {
        self.kept.derive()?;
        let sums = self.kept.work.in_blocks();
        let tile = if self.spill.is_some() { self.key.plan().sums_per_tile() } else { sums.len() };
        for tile in sums.chunks(tile) {
            let (mut running, extents) = self.take(tile)?;
            self.kept.add_to(tile, &mut running)?;
            self.put_back(tile, (running, extents))?;
            self.options.check_cancellation()?;
        }
        self.kept.clear();
        Ok(())
    }

    /// Adds another aggregation's sums, and ignores those that this job does not need.
    pub(super) fn add_sums(&mut self, others: Vec<(Place<Term>, Ciphertext)>) -> Result<()> {
        self.make_room(self.kept.len(), true)?;
        for (sum, other) in others {
            if self.kept.work.sums.binary_search(&sum).is_ok() {
                let (mut running, extents) = self.take(&[sum])?;
                match &mut running[0] {
                    Some(running) => self.key.lane(sum.lane).add_assign(running, &other)?,
                    empty => *empty = Some(other),
                }
                self.put_back(&[sum], (running, extents))?;
            }
        }
        Ok(())
    }

    fn slot(&mut self, sum: &Place<Term>) -> &mut Option<Held> {
        &mut self.running[self.kept.work.sums.partition_point(|earlier| earlier < sum)]
    }

    fn take(&mut self, sums: &[Place<Term>]) -> Result<Taken> {
        let take = |sum| {
            let (running, extent) = self.slot(sum).take().map(Held::take).transpose()?.unzip();
            Ok((running, extent.flatten()))
        };
        sums.iter().map(take).collect()
    }

    fn put_back(&mut self, sums: &[Place<Term>], (running, extents): Taken) -> Result<()> {
        for ((sum, running), extent) in sums.iter().zip(running).zip(extents) {
            let held = running.map(|it| Held::new(it, self.spill.as_ref(), extent));
            *self.slot(sum) = held.transpose()?;
        }
        Ok(())
    }

    /// Writes the body of a partial result: the sums, or the chunks if that is all there is.
    pub(super) fn write(mut self, out: &mut SectionWriter<impl Write>) -> Result<()> {
        let (plan, work) = (self.key.plan(), &self.kept.work);
        if !self.has_sums() && self.kept.len() as u64 * plan.chunk_size() < plan.sums_size(work) {
            return self.kept.write(out);
        }
        // Sums are too large to wait for their turn in memory. They are on disk already, or are
        // no larger than the chunks there.
        if self.kept.is_on_disk() {
            self.fold()?;
        }
        let store = |_, _: &Pack, sum: Vec<Ciphertext>| Ok(sum[0].to_bytes());
        let singles = Vec::from_iter(self.kept.work.singles().into_iter().enumerate());
        self.drain(
            &singles,
            SECTION_OBJECTS,
            store,
            InOrder::new(SECTION_OBJECTS, |it| out.sums(&it)),
        )
    }

    /// Completes the sums of a result. `prepare` runs on its numbered packs in parallel, and `take`
    /// gets the outputs in order, one section at a time.
    pub(super) fn complete<T: Send>(
        self,
        prepare: impl Fn(usize, &Pack, Vec<Ciphertext>) -> Result<T> + Sync,
        take: impl FnMut(Vec<T>) -> Result<()>,
    ) -> Result<()> {
        let (plan, section) = (self.key.plan(), self.key.plan().packs_per_tile());
        let mut packs = Vec::from_iter(plan.packs(&self.kept.work).into_iter().enumerate());
        let mut per_tile = section;
        // In their stored order, nearly every single total would fetch a factor of its own.
        if self.kept.is_on_disk() && plan.totals_per_ciphertext() == 1 {
            packs.sort_by_key(|(_, pack)| (pack[0].band(), pack[0].what.1.map(Factor::block)));
            per_tile = plan.sums_per_tile();
        }
        self.drain(&packs, per_tile, prepare, InOrder::new(section, take))
    }

    /// Goes tile by tile, so that the sums of a short table never exist all at once.
    fn drain<T: Send>(
        mut self,
        packs: &[(usize, Pack)],
        per_tile: usize,
        prepare: impl Fn(usize, &Pack, Vec<Ciphertext>) -> Result<T> + Sync,
        mut out: InOrder<T, impl FnMut(Vec<T>) -> Result<()>>,
    ) -> Result<()> {
        self.kept.derive()?;
        let (of, mut done) = (self.running.len() as u64, 0);
        for tile in packs.chunks(per_tile) {
            let sums = Vec::from_iter(tile.iter().flat_map(|(_, pack)| pack).copied());
            let (mut running, _) = self.take(&sums)?;
            self.kept.add_to(&sums, &mut running)?;
            let mut running = running.into_iter();
            let gather = |(_, pack): &(_, Pack)| running.by_ref().take(pack.len()).collect();
            let gathered: Option<Vec<Vec<_>>> = tile.iter().map(gather).collect();
            let tasks = tile.par_iter().zip(gathered.ok_or(Error::Run(RunError::NoUploads))?);
            let prepare =
                |((at, pack), sums): (&(_, Pack), _)| Ok((*at, prepare(*at, pack, sums)?));
            out.add(tasks.with_max_len(1).map(prepare).collect::<Result<_>>()?)?;
            done += sums.len() as u64;
            self.options.report(Progress::Totals { done, of })?;
        }
        out.finish()
    }
}

#[cfg(test)]
mod tests;
