//! Pasta-4 in the clear.

use shake::digest::{ExtendableOutput, Update, XofReader};
use shake::{Shake128, Shake128Reader};
use zeroize::Zeroizing;

pub(super) const MODULUS: u64 = 65_537;
pub(super) const WORD_BITS: u32 = 17;
/// The words in half of the state, and in a block of keystream.
pub(super) const HALF: usize = 32;
/// An affine layer follows the key and each of these. The last cubes, and the others are Feistel rounds.
pub(super) const ROUNDS: usize = 4;

pub(super) type Half = [u32; HALF];

/// Where an upload's keystream starts.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Start {
    pub(super) nonce: u64,
    pub(super) block: u64,
}

/// `a * b + c`.
pub(super) fn multiply_add(a: u32, b: u32, c: u32) -> u32 {
    ((u64::from(a) * u64::from(b) + u64::from(c)) % MODULUS) as u32
}

/// One affine layer, for each half of the state.
pub(super) struct Layer {
    pub(super) first_rows: [Half; 2],
    pub(super) constants: [Half; 2],
}

/// The rows of the matrix that starts with `first`.
pub(super) fn matrix(first: Half) -> impl Iterator<Item = Half> {
    let next = move |row: &Half| {
        let shifted = |at: usize| at.checked_sub(1).map_or(0, |before| row[before]);
        Some(std::array::from_fn(|at| multiply_add(first[at], row[HALF - 1], shifted(at))))
    };
    std::iter::successors(Some(first), next).take(HALF)
}

/// The public layers of one block.
pub(super) struct Layers(Shake128Reader);

impl Layers {
    /// Those of the block that lies `offset` past the start.
    pub(super) fn new(start: Start, offset: usize) -> Self {
        let mut hasher = Shake128::default();
        hasher.update(&start.nonce.to_be_bytes());
        hasher.update(&start.block.wrapping_add(offset as u64).to_be_bytes());
        Self(hasher.finalize_xof())
    }

    fn word(&mut self, least: u64) -> u32 {
        loop {
            let mut bytes = [0; 8];
            self.0.read(&mut bytes);
            let word = u64::from_be_bytes(bytes) % (1 << WORD_BITS);
            if (least..MODULUS).contains(&word) {
                return word as u32;
            }
        }
    }

    pub(super) fn draw(&mut self) -> Layer {
        let mut halves = |least| [(); 2].map(|()| std::array::from_fn(|_| self.word(least)));
        Layer { first_rows: halves(1), constants: halves(0) }
    }
}

pub(super) fn keystream(key: &[Half; 2], mut layers: Layers) -> Zeroizing<Half> {
    let (mut state, mut images) = (Zeroizing::new(*key), Zeroizing::new([[0; HALF]; 2]));
    for round in 0..=ROUNDS {
        let Layer { first_rows, constants } = layers.draw();
        for side in 0..2 {
            for (at, row) in matrix(first_rows[side]).enumerate() {
                let terms =
                    row.iter().zip(&state[side]).map(|(&a, &b)| u64::from(a) * u64::from(b));
                images[side][at] =
                    ((terms.sum::<u64>() + u64::from(constants[side][at])) % MODULUS) as u32;
            }
        }
        for (side, words) in state.iter_mut().enumerate() {
            let mixed = |at: usize| multiply_add(2, images[side][at], images[1 - side][at]);
            for (at, word) in words.iter_mut().enumerate() {
                let own = mixed(at);
                *word = match at.checked_sub(1).map(mixed) {
                    _ if round + 1 == ROUNDS => multiply_add(multiply_add(own, own, 0), own, 0),
                    Some(before) if round < ROUNDS => multiply_add(before, before, own),
                    _ => own,
                };
            }
        }
    }
    Zeroizing::new(state[0])
}
