use quintet_traits::Result;
use quintet_traits::envelope::{FieldSource, FieldWriter};
use zeroize::Zeroizing;

use super::{BOXES, DIGIT_BITS, HALF, Squashing};
use crate::arith::Source;
use crate::ensure;

/// For each slot, the index of the number that it chooses in each box. It is as secret as the primes.
pub struct Selection(Zeroizing<Vec<[u32; BOXES]>>);

impl Selection {
    /// Chooses at random.
    pub fn generate(squashing: &Squashing, source: &mut Source) -> Self {
        let choose = |slot| {
            let offset = |index, source: &mut Source| {
                if index == 0 { slot } else { source.below(squashing.box_size) }
            };
            std::array::from_fn(|index| {
                (squashing.box_range(index).start + offset(index, source)) as u32
            })
        };
        Self(Zeroizing::new((0..squashing.slots).map(choose).collect()))
    }

    pub(super) fn chosen(&self, slot: usize) -> &[u32; BOXES] {
        &self.0[slot]
    }

    /// The parity of the integer nearest to `c/p` for one slot, from the `z_i`.
    pub(crate) fn quotient_parity(&self, slot: usize, digits: &[u8]) -> bool {
        let sum =
            self.0[slot].iter().fold(HALF, |sum, &index| sum.wrapping_add(digits[index as usize]));
        sum >> (DIGIT_BITS - 1) & 1 == 1
    }

    /// The bytes that [`write`](Self::write) writes.
    pub fn stored(squashing: &Squashing) -> u64 {
        (squashing.slots * size_of::<[u32; BOXES]>()) as u64
    }

    /// Stores the indices.
    pub fn write(&self, fields: &mut FieldWriter) {
        for &index in self.0.as_flattened() {
            fields.u32(index);
        }
    }

    /// Undoes [`write`](Self::write).
    pub fn read(fields: &mut FieldSource<'_>, squashing: &Squashing) -> Result<Self> {
        let mut chosen = Zeroizing::new(vec![[0; BOXES]; squashing.slots]);
        for (position, index) in chosen.as_flattened_mut().iter_mut().enumerate() {
            *index = fields.u32()?;
            ensure(
                squashing.box_range(position % BOXES).contains(&(*index as usize)),
                "its selection is not valid",
            )?;
        }
        Ok(Self(chosen))
    }
}
