//! How blocks lie in ciphertexts, and the rounds in each layout.

use quintet_traits::{BigInt, Error};

use super::Block;
use super::field::mul;
use super::sbox::{Tower, add, linear};
use crate::error::expect_length;
use crate::{Bit, Builder, Circuit, Result, Word};

/// The two ways that Cheon et al. (2013, section 6) slice AES.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Layout {
    /// A ciphertext for each of the state's 128 bits, and a block in each slot. It moves no slots, so any
    /// scheme on bits can run it.
    StateWise,
    /// A ciphertext for each of a byte's 8 bits, and a block in every 16 slots. It takes an eighth of
    /// the recrypts for a sixteenth of the blocks, and three permutation keys.
    ByteWise,
}

type Byte<'a> = [Bit<'a>; 8];

/// The byte that ShiftRows brings to `index`. A block's bytes go column by column.
fn shifted(index: usize) -> usize {
    (index + 4 * (index % 4)) % 16
}

/// The byte `steps` further down its column.
fn below(index: usize, steps: usize) -> usize {
    index / 4 * 4 + (index + steps) % 4
}

impl Layout {
    fn slots_per_block(self) -> usize {
        match self {
            Self::StateWise => 1,
            Self::ByteWise => 16,
        }
    }

    /// How many ciphertexts a state takes.
    pub fn wires(self) -> usize {
        128 / self.slots_per_block()
    }

    /// How many blocks fit in so many slots.
    pub fn blocks(self, slots: usize) -> usize {
        slots / self.slots_per_block()
    }

    /// Each wire's bits. Wire `8 i + j` has bit j of byte i; byte-wise, wire j has that of every byte.
    pub fn pack(self, blocks: &[Block]) -> Vec<Vec<i64>> {
        let bytes =
            |wire: usize| blocks.as_flattened().iter().skip(wire / 8).step_by(self.wires() / 8);
        (0..self.wires())
            .map(|wire| bytes(wire).map(|byte| i64::from(byte >> (wire % 8) & 1)).collect())
            .collect()
    }

    /// Undoes [`pack`](Self::pack), on decrypted values.
    pub fn unpack(self, wires: &[Vec<BigInt>]) -> Result<Vec<Block>> {
        expect_length("the list of wires", wires.len(), self.wires())?;
        wires.iter().try_for_each(|bits| {
            expect_length("a wire's list of bits", bits.len(), wires[0].len())
        })?;
        let mut blocks = vec![[0; 16]; self.blocks(wires[0].len())];
        for (wire, bits) in wires.iter().enumerate() {
            let bytes =
                blocks.as_flattened_mut().iter_mut().skip(wire / 8).step_by(self.wires() / 8);
            bytes.zip(bits).for_each(|(byte, bit)| *byte |= u8::from(bit.bit(0)) << (wire % 8));
        }
        Ok(blocks)
    }

    /// A circuit of `rounds` rounds on `blocks` blocks. It takes the state, to which the first key is already
    /// added, and then each round's key. The tenth round is AES's last, without MixColumns.
    pub fn rounds(self, rounds: usize, blocks: usize) -> Result<Circuit> {
        Error::check_length("the list of rounds", rounds, super::ROUNDS)?;
        Error::check_length("the list of blocks", blocks, 1 << 16)?;
        let (builder, tower) = (Builder::new(), Tower::new());
        let input = || builder.word(self.wires()).bits().as_chunks().0.to_vec();
        let mut state: Vec<Byte> = input();
        for round in 1..=rounds {
            state = state.into_iter().map(|byte| tower.sbox(byte)).collect();
            state = self.moved(&state, blocks, shifted);
            if round < super::ROUNDS {
                // 2 s0 + 3 s1 + s2 + s3 is 2 (s0 + s1) + s1 + (s2 + s3).
                let next = self.moved(&state, blocks, |index| below(index, 1));
                let pairs = sum(&state, &next);
                let doubled: Vec<_> =
                    pairs.iter().map(|pair| linear(pair, |it| mul(it, 2))).collect();
                state = sum(
                    &sum(&doubled, &next),
                    &self.moved(&pairs, blocks, |index| below(index, 2)),
                );
            }
            state = sum(&state, &input());
        }
        builder.output(Word::from_iter(state.into_flattened()));
        builder.finish()
    }

    /// Gives byte `i` of each block the value of its byte `source(i)`.
    fn moved<'a>(
        self,
        state: &[Byte<'a>],
        blocks: usize,
        source: impl Fn(usize) -> usize,
    ) -> Vec<Byte<'a>> {
        if self == Self::StateWise {
            return (0..16).map(|index| state[source(index)]).collect();
        }
        let sources: Vec<_> =
            (0..16 * blocks).map(|slot| slot / 16 * 16 + source(slot % 16)).collect();
        vec![state[0].map(|bit| bit.permute(&sources))]
    }
}

fn sum<'a>(a: &[Byte<'a>], b: &[Byte<'a>]) -> Vec<Byte<'a>> {
    a.iter().zip(b).map(|(&a, &b)| add(a, b)).collect()
}
