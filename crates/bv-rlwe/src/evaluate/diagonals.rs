//! Linear maps on slots, diagonal by diagonal, in baby and giant steps (Halevi and Shoup).

use std::collections::BTreeSet;

use quintet_traits::{Error, Evaluate, Interval, MoveSlots, Result};

use super::{Evaluator, Operand};
use crate::Plaintext;
use crate::content::{Content, Encoding};
use crate::keys::KeyName;

/// One diagonal: the slots move by `giant + baby`, after a swap of rows or not.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Move {
    giant: usize,
    swap: bool,
    baby: usize,
}

/// The diagonals on which a matrix may have entries.
pub(crate) struct Diagonals {
    degree: usize,
    /// In order of their giant steps.
    moves: Vec<Move>,
}

impl Diagonals {
    /// Splits the steps at the power of two that takes the fewest rotations.
    fn new(steps: BTreeSet<(bool, usize)>, degree: usize) -> Self {
        let split = |bit: u32| {
            let split = |&(swap, step): &(bool, usize)| Move {
                giant: step >> bit << bit,
                swap,
                baby: step % (1 << bit),
            };
            let mut moves: Vec<_> = steps.iter().map(split).collect();
            moves.sort_unstable();
            Self { degree, moves }
        };
        let rotations =
            |it: &Self| it.babies(false).len() + it.babies(true).len() + it.by_giant().count();
        (0..degree.ilog2())
            .rev()
            .map(split)
            .min_by_key(rotations)
            .expect("a ring has rows of slots")
    }

    pub(crate) fn of_permutation(sources: &[usize], degree: usize) -> Self {
        let row = degree / 2;
        let step =
            |(to, &from): (usize, &usize)| (to / row != from / row, (from + degree - to) % row);
        Self::new(sources.iter().enumerate().map(step).collect(), degree)
    }

    fn of_matrix(rows: usize, columns: usize, degree: usize) -> Self {
        let row = degree / 2;
        let halves =
            |count: usize| [count.min(row), count.saturating_sub(row)].into_iter().enumerate();
        let mut steps = BTreeSet::new();
        for (to, height) in halves(rows).filter(|(_, height)| *height > 0) {
            for (from, width) in halves(columns).filter(|(_, width)| *width > 0) {
                steps.extend((row + 1 - height..row + width).map(|step| (to != from, step % row)));
            }
        }
        Self::new(steps, degree)
    }

    fn babies(&self, swap: bool) -> Vec<i64> {
        let steps = self.moves.iter().filter(|it| it.swap == swap).map(|it| it.baby as i64);
        steps.collect::<BTreeSet<_>>().into_iter().collect()
    }

    fn by_giant(&self) -> impl Iterator<Item = &[Move]> {
        self.moves.chunk_by(|a, b| a.giant == b.giant)
    }

    /// The keys with which every rotation takes one step.
    pub(crate) fn keys(&self) -> BTreeSet<KeyName> {
        let steps = self.moves.iter().flat_map(|it| [it.baby, it.giant]);
        let rotations = steps.map(|step| KeyName::rotation(step as i64, self.degree));
        rotations
            .chain(self.moves.iter().any(|it| it.swap).then(|| KeyName::swap(self.degree)))
            .collect()
    }

    /// A diagonal's entries, placed so that its giant step carries each to its row.
    fn entries(&self, of: Move, size: [usize; 2], entry: impl Fn(usize, usize) -> i64) -> Vec<i64> {
        let row = self.degree / 2;
        let turn = |slot: usize, steps| slot / row * row + (slot + steps) % row;
        let mut values = vec![0; self.degree];
        for to in 0..size[0] {
            let from = turn(to, of.giant + of.baby) ^ if of.swap { row } else { 0 };
            if from < size[1] {
                values[turn(to, of.giant)] = entry(to, from);
            }
        }
        values
    }
}

impl<V: Operand> Evaluator<V> {
    /// The product of a clear matrix and an encrypted vector: one value for each of `rows`.
    ///
    /// Each row has as many values as the vector. A matrix with d diagonals takes about
    /// `2 sqrt(d)` rotations, and as much noise as d products with a plaintext.
    pub fn matrix_vector(&self, rows: &[Plaintext], vector: &V) -> Result<V> {
        let (params, operation) = (self.params(), "a product with a matrix");
        let from = &self.accept(vector)?.content;
        from.require(&Encoding::Slots, operation)?;
        Error::check_length("the list of rows", rows.len(), params.degree())?;
        for row in rows {
            row.check_origin(params)?;
            row.content().require(&Encoding::Slots, operation)?;
            Error::check_count("a row of the matrix", row.content().count, from.count)?;
        }
        let entries =
            rows.iter().filter_map(|row| row.content().range.clone()).reduce(|a, b| a.hull(&b));
        let range = entries
            .zip(from.range.as_ref())
            .map(|(a, b): (Interval, _)| (&a * b).times(from.count));
        let content = Content::new(Encoding::Slots, rows.len(), range);
        content.check(params.t(), operation)?;
        let diagonals = Diagonals::of_matrix(rows.len(), from.count, params.degree());
        self.apply_matrix(vector, &diagonals, content, |row, column| rows[row].values()[column])
    }

    /// The product with the matrix of `entry(row, column)`, whose result is declared as `content`.
    pub(super) fn apply_matrix(
        &self,
        vector: &V,
        diagonals: &Diagonals,
        content: Content,
        entry: impl Fn(usize, usize) -> i64,
    ) -> Result<V> {
        let size = [content.count, vector.bound().content.count];
        // The diagonals are zero wherever they meet padding, so it need not be cleared.
        let whole = Content::new(Encoding::Slots, self.params().degree(), None);
        let vector = self.relabel(self.relinearize(vector)?, |it| *it = whole.clone());
        let steps = [false, true].map(|swap| diagonals.babies(swap));
        let mut babies = vec![self.rotations(&vector, &steps[0])?];
        if !steps[1].is_empty() {
            babies.push(self.rotations(&self.swap_rows(&vector)?, &steps[1])?);
        }
        let term = |&of: &Move| {
            let values = if V::IS_REAL { diagonals.entries(of, size, &entry) } else { Vec::new() };
            let half = usize::from(of.swap);
            let baby = &babies[half][steps[half].partition_point(|&step| step < of.baby as i64)];
            self.mul_plain(baby, &Plaintext::new(self.params(), whole.clone(), values))
        };
        let giant = |moves: &[Move]| {
            self.rotate(&self.sum_of(moves.iter().map(term))?, moves[0].giant as i64)
        };
        Ok(self.relabel(self.sum_of(diagonals.by_giant().map(giant))?, |it| *it = content))
    }
}
