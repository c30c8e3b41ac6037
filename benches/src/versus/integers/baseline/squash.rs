//! Squashed decryption, as both papers evaluate it.

use std::borrow::Borrow;

use chacha20::ChaCha20Rng;
use rug::Integer;

use super::{product, random};

pub(super) const BOXES: usize = 15;
const DIGIT_BITS: usize = 5;

/// The numbers `y_i`, times `2^kappa`.
pub(super) struct Hints {
    kappa: u32,
    numbers: Vec<Integer>,
}

impl Hints {
    /// The first index of each selection is solved for, and must be in no other.
    pub(super) fn new(
        count: usize,
        gamma: u32,
        secrets: &[(&Integer, &[usize])],
        rng: &mut ChaCha20Rng,
    ) -> Self {
        let kappa = gamma + 32;
        let mut numbers: Vec<_> = (0..count).map(|_| random(kappa + 1, rng)).collect();
        for (prime, selection) in secrets {
            let others: Integer = selection[1..].iter().map(|&index| &numbers[index]).sum();
            numbers[selection[0]] =
                ((Integer::from(1) << kappa) / *prime - others).keep_bits(kappa + 1);
        }
        Self { kappa, numbers }
    }

    /// Each `z_i`, in sixteenths modulo 32.
    pub(super) fn expand(&self, ciphertext: &Integer) -> Vec<u8> {
        let digit =
            |number| (Integer::from(ciphertext * number) >> (self.kappa - 5)).to_u8_wrapping() % 64;
        self.numbers.iter().map(|number| digit(number).div_ceil(2) % 32).collect()
    }
}

/// Squashed decryption in the clear.
pub(super) fn decrypt(ciphertext: &Integer, digits: &[u8], selection: &[usize]) -> bool {
    let sum: usize = selection.iter().map(|&index| usize::from(digits[index])).sum();
    ciphertext.is_odd() ^ ((sum + 8) % 32 >= 16)
}

/// Squashed decryption on `key_bit(i)`, the encrypted selection, whose boxes are consecutive.
pub(super) fn recrypt<K: Borrow<Integer>>(
    ciphertext: &Integer,
    digits: &[u8],
    key_bit: impl Fn(usize) -> K,
    x0: &Integer,
) -> Integer {
    let box_size = digits.len() / BOXES;
    let mut columns = vec![vec![Integer::new(); BOXES]; DIGIT_BITS];
    for (index, &digit) in digits.iter().enumerate() {
        let (bit, digit) = (key_bit(index), if index < box_size { digit + 8 } else { digit });
        for (_, column) in
            columns.iter_mut().enumerate().filter(|(place, _)| digit >> place & 1 == 1)
        {
            column[index / box_size] += bit.borrow();
        }
    }
    // Bit j of a column's sum is its elementary symmetric polynomial of degree 2^j.
    for place in 0..DIGIT_BITS - 1 {
        let carries = (DIGIT_BITS - 1 - place).min(columns[place].len().ilog2() as usize);
        let mut symmetric = vec![Integer::new(); 1 << carries];
        for (seen, bit) in columns[place].iter().enumerate() {
            for degree in (1..symmetric.len().min(seen + 1)).rev() {
                let term = product(&symmetric[degree - 1], bit, x0);
                symmetric[degree] += term;
            }
            symmetric[0] += bit;
        }
        (1..=carries)
            .for_each(|carry| columns[place + carry].push(symmetric[(1 << carry) - 1].clone()));
    }
    (columns[DIGIT_BITS - 1].iter().sum::<Integer>() + u32::from(ciphertext.is_odd())).modulo(x0)
}
