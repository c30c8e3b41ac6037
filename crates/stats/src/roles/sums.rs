//! The server's arithmetic: running sums of products, slot by slot.

use std::io::Write;

use bv_rlwe::prelude::*;
use bv_rlwe::rand_core::CryptoRng;
use bv_rlwe::{Ciphertext, Evaluator, Total};
use quintet_lanes::Streams;
use rayon::prelude::*;

use crate::format::kinds::SECTION_OBJECTS;
use crate::format::section::SectionWriter;
use crate::plan::memory::Memory;
use crate::plan::work::{self, Place, Work};
use crate::terms::{Factor, Term};
use crate::{Error, EvaluationKey, Job, Options, Progress, Result, RunError};

pub(super) struct Sums<'a> {
    kept: Kept<'a>,
    /// One for each of the work's sums, from the first time that anything is added to it.
    running: Vec<Option<Ciphertext>>,
    memory: Memory,
    /// The most bytes that the system was found to have room for.
    granted: u64,
}

/// Chunks that are not in the running sums yet. Products of many at once share their reductions.
struct Kept<'a> {
    key: &'a EvaluationKey,
    work: Work,
    chunks: Vec<Chunk>,
}

struct Chunk {
    rows: u64,
    inputs: Vec<Ciphertext>,
    derived: Vec<Ciphertext>,
}

impl<'a> Sums<'a> {
    /// `reserve` is the memory that the caller needs for itself meanwhile.
    pub(super) fn new(key: &'a EvaluationKey, job: Job, reserve: u64) -> Result<Self> {
        let work = key.plan().work(job);
        let (memory, running) =
            (Memory::new(key.plan(), &work, reserve), vec![None; work.sums.len()]);
        let kept = Kept { key, work, chunks: Vec::new() };
        let mut sums = Self { kept, running, memory, granted: 0 };
        sums.make_room(1, false).map(|()| sums)
    }

    /// Fails now if holding `chunks`, and perhaps the running sums, would end in an abort.
    fn make_room(&mut self, chunks: usize, with_sums: bool) -> Result<()> {
        let has_sums = self.running.iter().any(Option::is_some);
        let needed = self.memory.at_peak(chunks, with_sums || has_sums);
        if needed > self.granted {
            self.memory.probe(needed, self.memory.at_rest(self.kept.chunks.len(), has_sums))?;
            self.granted = needed;
        }
        Ok(())
    }

    pub(super) fn add_chunk(&mut self, rows: u64, inputs: Vec<Ciphertext>) -> Result<()> {
        self.kept.chunks.push(Chunk { rows, inputs, derived: Vec::new() });
        let is_due = self.kept.chunks.len() >= self.memory.chunks_per_fold;
        self.make_room(self.kept.chunks.len(), is_due)?;
        if !is_due {
            return Ok(());
        }
        self.kept.derive()?;
        let sums = self.running.par_iter_mut().zip(&self.kept.work.sums).with_max_len(1);
        sums.try_for_each(|(running, &sum)| self.kept.add_to(running, sum))?;
        self.kept.chunks.clear();
        Ok(())
    }

    /// Adds another aggregation's sums, and ignores those that this job does not need.
    pub(super) fn add_sums(&mut self, others: Vec<(Place<Term>, Ciphertext)>) -> Result<()> {
        self.make_room(self.kept.chunks.len(), true)?;
        for (sum, other) in others {
            let Ok(index) = self.kept.work.sums.binary_search(&sum) else { continue };
            match &mut self.running[index] {
                Some(running) => self.kept.key.lane(sum.lane).add_assign(running, &other)?,
                empty => *empty = Some(other),
            }
        }
        Ok(())
    }

    /// Turns each sum into a re-randomised total. `prepare` runs on them in parallel, and `take`
    /// gets its outputs in order.
    pub(super) fn finish<T: Send, R: CryptoRng + ?Sized>(
        self,
        options: &Options,
        rng: &mut R,
        prepare: impl Fn(Place<Term>, Total) -> Result<T> + Sync,
        take: impl FnMut(Vec<T>) -> Result<()>,
    ) -> Result<()> {
        let (key, streams) = (self.kept.key, Streams::new(rng));
        let total = |index: usize, sum: Place<Term>, running: Ciphertext| {
            let (evaluator, mut rng) = (key.lane(sum.lane), streams.get(index as u64));
            let running = own_slots(evaluator, sum, running)?;
            prepare(sum, evaluator.total(&running, key.plan().revealed(), &mut rng)?)
        };
        self.drain(options, total, take)
    }

    /// The same under a shared key, whose holders add the floods.
    ///
    /// Each sum first takes the plan's bound. A total's bytes, and the width of its floods, then
    /// depend neither on the order of the additions nor on the noise that an upload claims.
    pub(super) fn finish_bare<T: Send>(
        self,
        options: &Options,
        prepare: impl Fn(Place<Term>, Total) -> Result<T> + Sync,
        take: impl FnMut(Vec<T>) -> Result<()>,
    ) -> Result<()> {
        let key = self.kept.key;
        let total = |_, sum: Place<Term>, running: Ciphertext| {
            let (evaluator, plan) = (key.lane(sum.lane), key.plan());
            let factors = if sum.what.0 == Factor::Member { 1 } else { sum.what.degree() };
            let running = evaluator.loosen(&running, &plan.widest_sum(sum.lane, factors)?)?;
            let running = own_slots(evaluator, sum, running)?;
            prepare(sum, evaluator.bare_total(&running, plan.revealed())?)
        };
        self.drain(options, total, take)
    }

    /// Writes the body of a partial result: the sums, or the chunks if that is all there is.
    pub(super) fn write(
        self,
        options: &Options,
        out: &mut SectionWriter<impl Write>,
    ) -> Result<()> {
        let plan = self.kept.key.plan();
        let chunks_size = self.kept.chunks.len() as u64 * plan.chunk_size();
        if self.running.iter().any(Option::is_some)
            || chunks_size >= plan.sums_size(&self.kept.work)
        {
            return self.drain(options, |_, _, sum| Ok(sum.to_bytes()), |sums| out.sums(&sums));
        }
        self.kept.chunks.iter().try_for_each(|chunk| {
            out.chunk(chunk.rows, &chunk.inputs.par_iter().map(Save::to_bytes).collect::<Vec<_>>())
        })
    }

    /// Completes the sums one by one, so that those of a short table never exist all at once.
    fn drain<T: Send>(
        mut self,
        options: &Options,
        prepare: impl Fn(usize, Place<Term>, Ciphertext) -> Result<T> + Sync,
        mut take: impl FnMut(Vec<T>) -> Result<()>,
    ) -> Result<()> {
        self.kept.derive()?;
        let (kept, of, mut done) = (&self.kept, self.running.len() as u64, 0);
        for section in self.running.chunks_mut(SECTION_OBJECTS) {
            let complete = |(offset, running): (usize, &mut Option<Ciphertext>)| {
                let sum = kept.work.sums[done + offset];
                kept.add_to(running, sum)?;
                prepare(done + offset, sum, running.take().ok_or(Error::Run(RunError::NoUploads))?)
            };
            let tasks = section.par_iter_mut().enumerate().with_max_len(1);
            take(tasks.map(complete).collect::<Result<_>>()?)?;
            done += section.len();
            options.report(Progress::Totals { done: done as u64, of })?;
        }
        Ok(())
    }
}

/// The groups' counts share one ciphertext, from which each group takes its slot.
fn own_slots(evaluator: &Evaluator, sum: Place<Term>, running: Ciphertext) -> Result<Ciphertext> {
    if sum.what.0 != Factor::Member {
        return Ok(running);
    }
    let own: Vec<_> = (0..running.value_count()).map(|at| i64::from(at == sum.group)).collect();
    Ok(evaluator.mul_plain(&running, &evaluator.scheme().encode(&own)?)?)
}

impl Kept<'_> {
    fn derive(&mut self) -> Result<()> {
        let derive = |chunk: &Chunk, it: &Place<Factor>| {
            work::derive(
                self.key.lane(it.lane),
                it.what,
                self.input(chunk, it.with(it.what.source())),
            )
        };
        let all = |chunk| self.work.derived.par_iter().map(|it| derive(chunk, it)).collect();
        let derived: Vec<_> = self.chunks.par_iter().map(all).collect::<bv_rlwe::Result<_>>()?;
        self.chunks.iter_mut().zip(derived).for_each(|(chunk, derived)| chunk.derived = derived);
        Ok(())
    }

    fn add_to(&self, running: &mut Option<Ciphertext>, sum: Place<Term>) -> Result<()> {
        let Term(first, second) = sum.what;
        let factor = |chunk, factor| match sum.what.degree() {
            ..3 => self.input(chunk, sum.with(factor)),
            _ => &chunk.derived[work::position(&self.work.derived, sum.with(factor))],
        };
        let share = |chunk| (factor(chunk, first), second.map(|second| factor(chunk, second)));
        Ok(work::accumulate(self.key.lane(sum.lane), running, self.chunks.iter().map(share))?)
    }

    fn input<'c>(&self, chunk: &'c Chunk, input: Place<Factor>) -> &'c Ciphertext {
        &chunk.inputs[work::position(&self.key.plan().full_work().inputs, input)]
    }
}
