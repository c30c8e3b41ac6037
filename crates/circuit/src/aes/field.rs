//! AES in the clear, as far as deriving its circuit and its round keys needs.

use zeroize::Zeroizing;

use super::{Block, ROUNDS};

pub(super) const AFFINE_CONSTANT: u8 = 0x63;

/// The product in AES's field.
pub(super) fn mul(a: u8, b: u8) -> u8 {
    (0..8).rev().fold(0, |high: u8, bit| (high << 1) ^ ((high >> 7) * 0x1b) ^ (a * (b >> bit & 1)))
}

pub(super) fn pow(base: u8, exponent: u8) -> u8 {
    (0..exponent).fold(1, |power, _| mul(power, base))
}

/// The linear part of the S-box's last step.
pub(super) fn mix(byte: u8) -> u8 {
    (0..5).fold(0, |sum, turn| sum ^ byte.rotate_left(turn))
}

pub(super) fn sbox(byte: u8) -> u8 {
    mix(pow(byte, 254)) ^ AFFINE_CONSTANT
}

pub(super) fn round_keys(key: &Block) -> Zeroizing<[Block; ROUNDS + 1]> {
    let mut keys = Zeroizing::new([*key; ROUNDS + 1]);
    for round in 1..=ROUNDS {
        for index in 0..16 {
            let addend = match index {
                0..4 => sbox(keys[round - 1][12 + (index + 1) % 4]),
                _ => keys[round][index - 4],
            };
            let constant = if index == 0 { pow(2, round as u8 - 1) } else { 0 };
            keys[round][index] = keys[round - 1][index] ^ addend ^ constant;
        }
    }
    keys
}
