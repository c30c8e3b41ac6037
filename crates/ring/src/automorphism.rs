//! The maps `x -> x^g`, which permute the entries of a transformed row.

use crate::Row;
use crate::kernels::{self, LANES, Shuffle};

fn reverse(index: usize, length: usize) -> usize {
    index.reverse_bits() >> (usize::BITS - length.ilog2())
}

/// Where a transformed row keeps the value at the root's power `exponent`, which is odd.
pub fn position_of(exponent: usize, degree: usize) -> usize {
    reverse(exponent / 2, degree)
}

/// The inverse of [`position_of`].
pub fn exponent_at(position: usize, degree: usize) -> usize {
    2 * reverse(position, degree) + 1
}

/// `x -> x^g` for one odd g, under any prime.
pub struct Automorphism(Shuffle);

impl Automorphism {
    /// The map for an odd `g`.
    pub fn new(degree: usize, g: usize) -> Self {
        // The low bits of a position are the high bits of its exponent. Multiplying carries only
        // upwards, so whole vectors move together, and their lanes in one of eight ways.
        let source =
            |position| position_of((exponent_at(position, degree) * g) & (2 * degree - 1), degree);
        let lane = |first, lane| {
            reverse((reverse(first, LANES) + g * reverse(lane, LANES)) % LANES, LANES) as u32
        };
        Self(Shuffle {
            firsts: (0..degree).step_by(LANES).map(|position| source(position) as u32).collect(),
            lanes: std::array::from_fn(|first| std::array::from_fn(|index| lane(first, index))),
        })
    }

    /// The image of a transformed row.
    pub fn apply(&self, row: &Row) -> Row {
        let mut moved = Row::scratch(row.narrow().len());
        if row.narrow().len() == self.0.firsts.len() * LANES {
            kernels::permute(moved.narrow_mut(), row.narrow(), &self.0);
        } else {
            kernels::plain::permute(moved.wide_mut(), row.wide(), &self.0);
        }
        moved
    }
}
