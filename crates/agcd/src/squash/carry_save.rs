//! The top bit of a sum of fifteen 5-bit numbers, through full adders.

use rayon::prelude::*;
use rug::Integer;

use super::{BOXES, DIGIT_BITS, Squashing};
use crate::arith::Modulus;
use crate::{Magnitude, NoiseBound};

/// Wires by index, the quietest last. With only two, it is a half adder.
type Adder = Vec<usize>;

/// Each column's adders. A column's wires are the boxes' bits, the carries into it and its adders' sums.
struct Circuit {
    columns: Vec<Vec<Adder>>,
    noise: Magnitude,
}

impl Circuit {
    /// Always adds the quietest wires, which keeps the result as quiet as grade-school addition's.
    fn new(squashing: &Squashing) -> Self {
        let box_noise =
            |index| Magnitude::of(squashing.box_range(index).len() as u64) * squashing.key_noise();
        let inputs = || (0..BOXES).map(box_noise);
        let (mut columns, mut carries) = (Vec::new(), Vec::new());
        for _ in 1..DIGIT_BITS {
            let mut wires: Vec<_> = inputs().chain(carries.drain(..)).collect();
            let (mut open, mut adders): (Vec<_>, _) = ((0..wires.len()).collect(), Vec::new());
            while open.len() > 1 {
                open.sort_by(|&a, &b| wires[b].bits().total_cmp(&wires[a].bits()));
                // An even column needs one half adder, which does least harm at the start.
                let adder = open.split_off(open.len() - 2 - open.len() % 2);
                let (a, b) = (wires[adder[0]], wires[adder[1]]);
                carries.push(
                    adder.get(2).map_or(a * b, |&c| (a + wires[c]) * (b + wires[c]) + wires[c]),
                );
                open.push(wires.len());
                wires.push(adder.iter().map(|&wire| wires[wire]).sum());
                adders.push(adder);
            }
            columns.push(adders);
        }
        Self { columns, noise: inputs().chain(carries).sum() }
    }
}

pub(super) fn noise(squashing: &Squashing) -> Magnitude {
    Circuit::new(squashing).noise
}

/// Takes each box's five encrypted bits.
pub(super) fn top_bit(
    squashing: &Squashing,
    boxes: Vec<Vec<Integer>>,
    modulus: &Modulus,
) -> Integer {
    let mut boxes: Vec<_> = boxes.into_iter().map(Vec::into_iter).collect();
    let mut next_bits = || boxes.iter_mut().filter_map(Iterator::next).collect::<Vec<_>>();
    let mut carries = Vec::new();
    for (column, adders) in Circuit::new(squashing).columns.iter().enumerate() {
        let mut wires = next_bits();
        wires.append(&mut carries);
        // Sums need no product, so all of a column's products are independent.
        for adder in &adders[..adders.len() - 1] {
            wires.push(adder.iter().map(|&wire| &wires[wire]).sum());
        }
        // The majority of a, b and c is (a + c)(b + c) + c, modulo 2.
        let unreduced = |adder: &Adder| match adder[..] {
            [a, b, c] => {
                let [left, right] = [a, b].map(|wire| Integer::from(&wires[wire] + &wires[c]));
                modulus.unreduced(&[(&left, &right)]) + &wires[c]
            }
            _ => modulus.unreduced(&[(&wires[adder[0]], &wires[adder[1]])]),
        };
        carries = if column + 2 < DIGIT_BITS {
            adders.par_iter().map(|adder| modulus.reduce(unreduced(adder))).collect()
        } else {
            // The last carries are only summed, so they share one reduction.
            vec![adders.par_iter().map(unreduced).reduce(Integer::new, |a, b| a + b)]
        };
    }
    modulus.reduce(next_bits().iter().chain(&carries).sum())
}
