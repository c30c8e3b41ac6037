//! Changing how many values a ciphertext holds.

use std::ops::Range;

use quintet_traits::{Error, Evaluate, MoveSlots, Result};

use super::{Evaluator, Operand};
use crate::keys::Diagonals;
use crate::rlwe::content::{Content, Encoding};

impl<V: Operand> Evaluator<V> {
    /// The values, and then zeros up to `count` in all. The zeros join the range.
    ///
    /// It is free, unless the unused slots must be cleared by a product with a plaintext.
    pub fn pad(&self, a: &V, count: usize) -> Result<V> {
        let (from, operation) = (&self.accept(a)?.content, "padding");
        if from.is_an_integer() {
            return Err(Error::Unsupported { operation, reason: "an integer is one value" });
        }
        let (least, most) = (from.count, self.params().degree());
        if !(least..=most).contains(&count) {
            return Err(Error::WrongLength {
                what: "the padded vector",
                found: count,
                least,
                most,
            });
        }
        let padded = self.padded(a, count)?.into_owned();
        let content =
            Content { count, range: from.range_over(count), ..padded.bound().content.clone() };
        self.declared(padded, content, operation)
    }

    /// The values at these places. It takes one rotation, or none if they start at 0.
    ///
    /// The others stay in the unused slots, like the partial sums of [`sum_slots`](Self::sum_slots):
    /// re-randomise a result if the key holder must not see them.
    pub fn slice(&self, a: &V, places: Range<usize>) -> Result<V> {
        let (from, row, operation) = (&self.accept(a)?.content, self.row_length(), "a slice");
        from.require(&Encoding::Slots, operation)?;
        Error::check_length("the slice", places.len(), from.count)?;
        check_place(places.end - 1, from, operation)?;
        let Range { start, end } = places;
        if start > 0 && start < row && end > row {
            return self.gather(a, &Vec::from_iter(start..end));
        }
        let mut moved = self.whole(a.clone());
        if start >= row {
            moved = self.swap_rows(&moved)?;
        }
        if start % row > 0 {
            moved = self.rotate(&moved, (start % row) as i64)?;
        }
        let count = end - start;
        let clean = from.clean && count == from.count;
        self.declared(moved, Content { count, clean, ..from.clone() }, operation)
    }

    /// Gives slot `i` the value at `sources[i]`. Places may repeat or be left out.
    ///
    /// It takes a product with a plaintext for each of the d distances that values move, and about
    /// `2 sqrt(d)` rotations.
    pub fn gather(&self, a: &V, sources: &[usize]) -> Result<V> {
        let (from, degree, operation) =
            (&self.accept(a)?.content, self.params().degree(), "gathering");
        from.require(&Encoding::Slots, operation)?;
        Error::check_length("the list of places", sources.len(), degree)?;
        sources.iter().try_for_each(|&place| check_place(place, from, operation))?;
        let content = Content { count: sources.len(), clean: true, ..from.clone() };
        let entry = |row: usize, column| i64::from(sources[row] == column);
        self.apply_matrix(a, &Diagonals::of_sources(sources, degree), content, entry)
    }

    /// All the values, `copies` times over: one value becomes a vector of `copies`.
    ///
    /// It takes one or two rotations for each doubling. Past one row of slots it costs as much as
    /// [`gather`](Self::gather), unless the length is a power of two.
    pub fn replicate(&self, a: &V, copies: usize) -> Result<V> {
        let (from, row, operation) = (&self.accept(a)?.content, self.row_length(), "replicating");
        from.require(&Encoding::Slots, operation)?;
        let (length, count) = (from.count, from.count.saturating_mul(copies));
        Error::check_length("the replicated vector", count, 2 * row)?;
        if copies == 1 {
            return Ok(a.clone());
        }
        if count > row && !length.is_power_of_two() {
            return self.gather(a, &Vec::from_iter((0..length).cycle().take(count)));
        }
        let one = self.whole(self.relinearize(&*self.padded(a, count)?)?);
        let (to_a_row, mut all) = (copies.min(row / length), one.clone());
        for bit in (0..to_a_row.ilog2()).rev() {
            let so_far = length * (to_a_row >> (bit + 1));
            all = self.add(&all, &self.rotate(&all, -(so_far as i64))?)?;
            if to_a_row >> bit & 1 == 1 {
                all = self.add(&one, &self.rotate(&all, -(length as i64))?)?;
            }
        }
        if count > row {
            all = self.add(&all, &self.swap_rows(&all)?)?;
        }
        let clean = count <= row || count == 2 * row;
        self.declared(all, Content { count, clean, ..from.clone() }, operation)
    }

    /// Counts every slot as a residue in use, so that moves take the unused ones as they are.
    fn whole(&self, value: V) -> V {
        self.relabel(value, |it| *it = Content::new(Encoding::Slots, self.params().degree(), None))
    }

    /// [Relabels](Self::relabel) a result, if the plaintext modulus holds its range.
    pub(super) fn declared(
        &self,
        value: V,
        content: Content,
        operation: &'static str,
    ) -> Result<V> {
        content.check(value.bound().t, operation)?;
        Ok(self.relabel(value, |it| *it = content))
    }
}

fn check_place(place: usize, from: &Content, operation: &'static str) -> Result<()> {
    let reason = "a place lies past the last value; `pad` the vector first";
    if place < from.count { Ok(()) } else { Err(Error::Unsupported { operation, reason }) }
}
