//! The baby and giant steps that reach a matrix's diagonals, which decide the keys that it needs.

use std::collections::BTreeSet;

use super::KeyName;

/// One diagonal: the slots move by `giant + baby`, after a swap of rows or not.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Move {
    pub(crate) giant: usize,
    pub(crate) swap: bool,
    pub(crate) baby: usize,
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

    /// For the map that gives slot `i` the value of slot `sources[i]`, which may repeat.
    pub(crate) fn of_sources(sources: &[usize], degree: usize) -> Self {
        let row = degree / 2;
        let step =
            |(to, &from): (usize, &usize)| (to / row != from / row, (from + degree - to) % row);
        Self::new(sources.iter().enumerate().map(step).collect(), degree)
    }

    pub(crate) fn babies(&self, swap: bool) -> Vec<i64> {
        let steps = self.moves.iter().filter(|it| it.swap == swap).map(|it| it.baby as i64);
        steps.collect::<BTreeSet<_>>().into_iter().collect()
    }

    pub(crate) fn by_giant(&self) -> impl Iterator<Item = &[Move]> {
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
    pub(crate) fn entries(
        &self,
        of: Move,
        size: [usize; 2],
        entry: impl Fn(usize, usize) -> i64,
    ) -> Vec<i64> {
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
