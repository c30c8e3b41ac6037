//! The shape of recrypt's maps between slots and coefficients.
//!
//! The slot transform is log2 n layers of butterflies (Geelen, CiC 2024). Layer 0 pairs the two
//! rows of slots, and layer j pairs slots 2^(j-1) apart. A stage is a run of layers, as one matrix.

use std::ops::{Range, RangeInclusive};

/// A stage has up to twice 2 to this many diagonals.
pub(crate) const MOST_LAYERS: u8 = 8;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Stage {
    pub(crate) degree: usize,
    pub(crate) first: u32,
    pub(crate) last: u32,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Direction {
    /// The layers upwards, modulo t.
    ToCoefficients,
    /// Their inverses downwards, modulo t^2. Each leaves out its division by two.
    ToSlots,
}

/// One diagonal. It meets the slots after a swap of rows or not, and a baby step; a giant step follows.
#[derive(Clone, Copy)]
pub(crate) struct Step {
    pub(crate) swap: bool,
    /// In strides.
    pub(crate) baby: i64,
    /// In runs of all the baby steps.
    pub(crate) giant: i64,
}

impl Stage {
    /// The stages with so many layers each, from layer 0 up.
    pub(crate) fn all(degree: usize, layers: &[u8]) -> Vec<Self> {
        let next = |first: &mut u32, &count: &u8| {
            let stage = Self { degree, first: *first, last: *first + u32::from(count) - 1 };
            *first = stage.last + 1;
            Some(stage)
        };
        layers.iter().scan(0, next).collect()
    }

    pub(crate) fn layers(self) -> RangeInclusive<u32> {
        self.first..=self.last
    }

    pub(crate) fn swaps(self) -> bool {
        self.first == 0
    }

    /// The least distance that a slot moves along its row.
    pub(crate) fn stride(self) -> i64 {
        1 << self.first.saturating_sub(1)
    }

    /// The diagonals repeat after this many slots of a row.
    pub(crate) fn period(self) -> usize {
        1 << self.last
    }

    /// Whether one period is a whole row, so that a move to the right is one to the left.
    pub(crate) fn wraps(self) -> bool {
        2 * self.period() == self.degree
    }

    /// The moves, in strides.
    fn moves(self) -> Range<i64> {
        let span = self.period() as i64 / self.stride();
        if self.wraps() { 0..span } else { 1 - span..span }
    }

    /// How many baby steps take the fewest rotations, that of no distance included.
    pub(crate) fn babies(self) -> i64 {
        let rotations = |&babies: &i64| {
            babies * (1 + i64::from(self.swaps())) + self.giants_for(babies).count() as i64
        };
        let choices = (0..=self.moves().end.ilog2()).rev().map(|bits| 1 << bits);
        choices.min_by_key(rotations).unwrap_or(1)
    }

    fn giants_for(self, babies: i64) -> RangeInclusive<i64> {
        self.moves().start.div_euclid(babies)..=(self.moves().end - 1) / babies
    }

    pub(crate) fn giants(self) -> RangeInclusive<i64> {
        self.giants_for(self.babies())
    }

    /// The slots that one giant step moves by.
    pub(crate) fn giant_stride(self) -> i64 {
        self.babies() * self.stride()
    }

    /// Every diagonal, in the order of the giant steps.
    pub(crate) fn steps(self) -> Vec<Step> {
        let (babies, swaps) = (self.babies(), &[false, true][..=usize::from(self.swaps())]);
        let steps = |by: i64| {
            let (giant, baby) = (by.div_euclid(babies), by.rem_euclid(babies));
            swaps.iter().map(move |&swap| Step { swap, baby, giant })
        };
        self.moves().flat_map(steps).collect()
    }

    /// The baby steps that need a key, in slots.
    pub(crate) fn baby_rotations(self) -> impl Iterator<Item = i64> {
        (1..self.babies()).map(move |baby| baby * self.stride())
    }

    /// Those, and the giant step in each direction that is taken.
    pub(crate) fn rotations(self) -> impl Iterator<Item = i64> {
        let signs = [1, -1].into_iter().filter(move |sign| self.giants().contains(sign));
        self.baby_rotations().chain(signs.map(move |sign| sign * self.giant_stride()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_named_split_has_157_diagonals_and_38_switches() {
        let shape = |it: &Stage| {
            (
                it.stride(),
                it.steps().len(),
                it.babies(),
                it.giants().count(),
                it.rotations().count(),
            )
        };
        let shapes: Vec<_> = Stage::all(32_768, &[4, 5, 6]).iter().map(shape).collect();
        assert_eq!(shapes, [(1, 30, 4, 4, 5), (8, 63, 8, 8, 9), (256, 64, 8, 8, 8)]);
    }
}
