//! Chunks that are not in the running sums yet. Products of many at once share their reductions.

use std::collections::BTreeSet;
use std::io::Write;

use bv_rlwe::{Ciphertext, Save};
use rayon::prelude::*;

use super::spill::{Held, Spill};
use crate::format::section::SectionWriter;
use crate::plan::memory::FETCHED_BYTES;
use crate::plan::work::{self, Place, Work};
use crate::terms::{Factor, Term};
use crate::{EvaluationKey, Result};

pub(super) struct Kept<'a> {
    pub(super) key: &'a EvaluationKey,
    pub(super) work: Work,
    chunks: Vec<Chunk>,
    /// Where the chunks are, unless they are in memory.
    spill: Option<Spill>,
}

struct Chunk {
    rows: u64,
    /// The inputs and then, once they are there, what is derived from them.
    factors: Vec<Held>,
}

impl<'a> Kept<'a> {
    pub(super) fn new(key: &'a EvaluationKey, work: Work) -> Self {
        Self { key, work, chunks: Vec::new(), spill: None }
    }

    pub(super) fn len(&self) -> usize {
        self.chunks.len()
    }

    pub(super) fn is_on_disk(&self) -> bool {
        self.spill.is_some() && !self.chunks.is_empty()
    }

    pub(super) fn push(&mut self, rows: u64, inputs: Vec<Ciphertext>) {
        self.chunks.push(Chunk { rows, factors: inputs.into_iter().map(Held::Memory).collect() });
    }

    /// Drops the chunks, and their file with them.
    pub(super) fn clear(&mut self) {
        (self.chunks, self.spill) = Default::default();
    }

    pub(super) fn move_to_disk(&mut self) -> Result<()> {
        let spill = self.spill.take().map_or_else(Spill::new, Ok)?;
        let spill = self.spill.insert(spill);
        self.chunks.iter_mut().flat_map(|it| &mut it.factors).try_for_each(|it| it.move_to(spill))
    }

    /// Comes before [`add_to`](Self::add_to).
    pub(super) fn derive(&mut self) -> Result<()> {
        let (key, inputs) = (self.key, self.inputs());
        let (derived, spill) = (&self.work.derived, self.spill.as_ref());
        let underived = self.chunks.par_iter_mut().filter(|it| it.factors.len() == inputs.len());
        underived.try_for_each(|chunk| {
            let derive = |it: &Place<Factor>| {
                let source =
                    chunk.factors[work::position(inputs, it.with(it.what.source()))].get()?;
                Held::new(work::derive(key.lane(it.lane), it.what, &*source)?, spill, None)
            };
            let derived: Vec<_> = derived.par_iter().map(derive).collect::<Result<_>>()?;
            chunk.factors.extend(derived);
            Ok(())
        })
    }

    /// Adds every chunk to each of `sums`. From the disk, each factor is fetched once for them all.
    pub(super) fn add_to(
        &self,
        sums: &[Place<Term>],
        running: &mut [Option<Ciphertext>],
    ) -> Result<()> {
        let needed = sums.iter().flat_map(|&sum| sum.what.factors().map(move |it| (sum, it)));
        let needed = BTreeSet::from_iter(needed.map(|(sum, factor)| self.position(sum, factor)));
        let needed = Vec::from_iter(needed);
        let largest = self.key.plan().ciphertext_sizes().iter().max().unwrap_or(&1);
        let at_once = match self.spill {
            Some(_) => (FETCHED_BYTES / (largest * needed.len() as u64)) as usize,
            None => self.len(),
        };
        for chunks in self.chunks.chunks(at_once.max(1)) {
            let fetched =
                chunks.iter().flat_map(|it| needed.iter().map(|&at| it.factors[at].get()));
            let fetched = fetched.collect::<Result<Vec<_>>>()?;
            let add = |(running, &sum): (&mut Option<Ciphertext>, &Place<Term>)| {
                let place = |factor| needed.partition_point(|&it| it < self.position(sum, factor));
                let (first, second) = (place(sum.what.0), sum.what.1.map(place));
                let chunks = fetched.chunks(needed.len());
                let shares = chunks.map(|it| (&*it[first], second.map(|second| &*it[second])));
                work::accumulate(self.key.lane(sum.lane), running, shares)
            };
            running.par_iter_mut().zip(sums).with_max_len(1).try_for_each(add)?;
        }
        Ok(())
    }

    /// Writes the chunks as they came.
    pub(super) fn write(&self, out: &mut SectionWriter<impl Write>) -> Result<()> {
        self.chunks.iter().try_for_each(|chunk| {
            let inputs = chunk.factors[..self.inputs().len()].par_iter();
            let stored = inputs.map(|input| Ok(input.get()?.to_bytes()));
            out.chunk(chunk.rows, &stored.collect::<Result<Vec<_>>>()?)
        })
    }

    fn inputs(&self) -> &'a [Place<Factor>] {
        &self.key.plan().full_work().inputs
    }

    /// Where a chunk has this factor of `sum`.
    fn position(&self, sum: Place<Term>, factor: Factor) -> usize {
        match sum.what.degree() {
            ..3 => work::position(self.inputs(), sum.with(factor)),
            _ => self.inputs().len() + work::position(&self.work.derived, sum.with(factor)),
        }
    }
}
