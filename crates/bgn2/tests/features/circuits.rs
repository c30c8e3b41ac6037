//! The paper's circuits, on all their inputs.

use bgn2::prelude::*;
use bgn2::{Bn254, Ciphertext, Evaluator, Group, Result};

use crate::{Party, builder};

type Bit = Ciphertext<Bn254>;
type Gates = Evaluator<Bn254>;

/// Runs `circuit` on every input of `width` bits, the lowest first, and reads its outputs likewise.
fn check(
    width: u32,
    level: u32,
    circuit: impl Fn(&Gates, &[Bit]) -> Result<Vec<Bit>>,
    expected: impl Fn(i64) -> i64,
) {
    let mut party = Party::new(builder(), width.into());
    for input in 0..1 << width {
        let bits: Vec<_> =
            (0..width).map(|at| party.encrypt(Group::Both, input >> at & 1)).collect();
        let outputs = circuit(&party.evaluator, &bits).unwrap();
        assert_eq!(outputs.iter().map(Bit::level).max(), Some(level));
        let found = outputs.iter().rev().fold(0, |high, bit| 2 * high + party.decrypt(bit));
        assert_eq!(found, expected(input), "on input {input:#b}");
    }
}

fn not(e: &Gates, a: &Bit) -> Result<Bit> {
    e.add_constant(a, 1)
}

fn or(e: &Gates, a: &Bit, b: &Bit) -> Result<Bit> {
    e.sum([&e.mul(a, b)?, a, b])
}

#[test]
fn single_gates() {
    check(1, 1, |e, x| Ok(vec![not(e, &x[0])?]), |x| 1 - x);
    check(2, 1, |e, x| Ok(vec![e.sum(x)?, not(e, &e.sum(x)?)?]), |x| [2, 1, 1, 2][x as usize]);
    let and_or = |e: &Gates, x: &[Bit]| Ok(vec![e.mul(&x[0], &x[1])?, or(e, &x[0], &x[1])?]);
    check(2, 2, and_or, |x| [0, 2, 2, 3][x as usize]);
}

#[test]
fn multiplexers() {
    let of_two = |e: &Gates, x: &[Bit]| Ok(vec![e.add(&e.mul(&e.sum(&x[..2])?, &x[2])?, &x[0])?]);
    check(3, 2, of_two, |x| x >> (x >> 2) & 1);

    let of_four = |e: &Gates, x: &[Bit]| {
        let (low, high) = ([not(e, &x[4])?, x[4].clone()], [not(e, &x[5])?, x[5].clone()]);
        let chosen = (0..4).map(|index| e.mul(&low[index % 2], &high[index / 2]));
        let chosen = chosen.collect::<Result<Vec<_>>>()?;
        Ok(vec![e.sum_of_products(&x.iter().zip(&chosen).collect::<Vec<_>>())?])
    };
    check(6, 3, of_four, |x| x >> (x >> 4) & 1);
}

#[test]
fn equality_of_four_bits() {
    let equal = |e: &Gates, x: &[Bit]| {
        let same = |at: usize| not(e, &e.add(&x[at], &x[at + 4])?);
        Ok(vec![e.mul(&e.mul(&same(0)?, &same(1)?)?, &e.mul(&same(2)?, &same(3)?)?)?])
    };
    check(8, 4, equal, |x| (x & 15 == x >> 4).into());
}

#[test]
fn adder_of_four_bits() {
    let adder = |e: &Gates, x: &[Bit]| {
        let passes = (0..4).map(|at| e.add(&x[at], &x[at + 4])).collect::<Result<Vec<_>>>()?;
        let makes = (0..3).map(|at| e.mul(&x[at], &x[at + 4])).collect::<Result<Vec<_>>>()?;
        let second = e.add(&makes[1], &e.mul(&passes[1], &makes[0])?)?;
        let both_pass = e.mul(&passes[2], &passes[1])?;
        let passed = e.sum_of_products(&[(&passes[2], &makes[1]), (&both_pass, &makes[0])])?;
        let top = e.sum([&passes[3], &makes[2], &passed])?;
        Ok(vec![passes[0].clone(), e.add(&passes[1], &makes[0])?, e.add(&passes[2], &second)?, top])
    };
    check(8, 4, adder, |x| (x + (x >> 4)) & 15);
}

/// The client sends three bits of L + 31 and L + 5, and the server flips bit 5 of a lower-case L.
#[test]
fn text_turns_to_upper_case() -> Result<()> {
    let mut party = Party::new(builder(), 9);
    for letter in 0..=255u8 {
        let (x, y) = (i64::from(letter) + 31, i64::from(letter) + 5);
        let (x8, x9) = (party.encrypt(Group::G1, x >> 7), party.encrypt(Group::G2, x >> 8));
        let y8 = party.encrypt(Group::G1, y >> 7);
        let case_bit = party.encrypt(Group::G1, (letter >> 5).into());
        let e = &party.evaluator;
        let is_lower = e.mul(&e.mul(&x8, &not(e, &x9)?)?, &not(e, &y8)?)?;
        let flipped = e.add(&case_bit, &is_lower)?;
        assert_eq!((flipped.level(), flipped.pairs()), (3, 1));
        assert_eq!(
            letter & !32 | (party.decrypt(&flipped) as u8) << 5,
            letter.to_ascii_uppercase()
        );
    }
    Ok(())
}
