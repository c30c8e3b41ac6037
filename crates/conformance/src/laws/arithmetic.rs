use std::cell::Cell;

use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};
use quintet_traits::prelude::*;

use crate::Suite;
use crate::operation::Operation::{self, *};
use crate::program::Program;
use crate::suite::seeded;

/// Where a chain of products stops if the scheme never refuses.
const MOST_PRODUCTS: usize = 64;

/// Random programs of every operation agree with the same programs in the clear.
pub fn random_programs_are_right_or_refused<S: HomomorphicScheme>(suite: &Suite<S>) {
    let config = Config {
        cases: suite.cases,
        failure_persistence: None,
        max_shrink_iters: 64,
        ..Config::default()
    };
    let rng = TestRng::deterministic_rng(RngAlgorithm::ChaCha);
    let accepted = Cell::new(0);
    let outcome = TestRunner::new_with_rng(config, rng).run(&Program::strategy(), |program| {
        accepted.set(accepted.get() + program.run(&suite.own));
        Ok(())
    });
    outcome.unwrap_or_else(|failure| panic!("{failure}"));
    assert!(accepted.get() > 0, "no step of any program was accepted");
}

/// Each operation, whatever the random programs drew, on operands from both ends of the range.
pub fn every_operation_is_right_on_extreme_inputs<S: HomomorphicScheme>(suite: &Suite<S>) {
    let (party, rng) = (&suite.own, &mut seeded(10));
    let inputs = party.scheme.space().inputs();
    let slots = party.scheme.slots();
    let [low, high] =
        [inputs.start(), inputs.end()].map(|end| party.encrypt(&vec![end.clone(); slots], rng));
    let mut operations = Operation::all(party, slots, rng);
    for constant in [0, 1, -1, i64::MIN, i64::MAX] {
        operations.extend([AddConstant(constant), MulConstant(constant)]);
    }
    let mut accepted = 0;
    for operation in &operations {
        for operands in [[&low, &high, &high, &low], [&high; 4]] {
            accepted +=
                party.attempt(operation, &operands[..operation.arity()], rng).iter().count();
        }
    }
    assert!(accepted > 0, "no operation was accepted");
}

/// Multiplying by a fresh one, again and again, is right until it is refused, and the refusal
/// leaves both operands usable.
pub fn products_by_one_are_right_until_refused<S: HomomorphicScheme>(suite: &Suite<S>) {
    let (party, rng) = (&suite.own, &mut seeded(11));
    let mut product = party.filled(1, rng);
    for _ in 0..MOST_PRODUCTS {
        let one = party.filled(1, rng);
        let Some(next) = party.attempt(&Mul, &[&product, &one], rng) else {
            party.verify(&product, "a refused product");
            party.verify(&one, "a refused product");
            party.attempt(&Add, &[&product, &one], rng);
            return;
        };
        product = next;
    }
}

/// Squaring, scaling and doubling stop before the noise or the value wraps, and so does
/// 4 (x^2 + 1)(x + 1)^2 at 6.
pub fn growth_is_refused_before_it_wraps<S: HomomorphicScheme>(suite: &Suite<S>) {
    let (party, rng) = (&suite.own, &mut seeded(12));
    // Large steps first and small ones last, to end right at the limit.
    let stages = [(Mul, 12), (MulConstant(-0x7fff_fff1), 64), (MulConstant(31), 8), (Add, 16)];
    for first in 0..stages.len() {
        let mut value = party.fresh(rng);
        for (operation, most) in &stages[first..] {
            for _ in 0..*most {
                let operands = &[&value, &value][..operation.arity()];
                let Some(next) = party.attempt(operation, operands, rng) else { break };
                value = next;
            }
        }
    }

    let x = party.filled(6, rng);
    let mut polynomial = || {
        let square = party.attempt(&Mul, &[&x, &x], rng)?;
        let left = party.attempt(&AddConstant(1), &[&square], rng)?;
        let next = party.attempt(&AddConstant(1), &[&x], rng)?;
        let right = party.attempt(&Mul, &[&next, &next], rng)?;
        let product = party.attempt(&Mul, &[&left, &right], rng)?;
        party.attempt(&MulConstant(4), &[&product], rng)
    };
    polynomial();
}

/// Values that have been through different numbers of products combine, in either order.
pub fn levels_are_aligned<S: HomomorphicScheme>(suite: &Suite<S>) {
    let (party, rng) = (&suite.own, &mut seeded(13));
    let mut levels = vec![party.fresh(rng)];
    for below in 0..3 {
        let factor = party.fresh(rng);
        let Some(next) = party.attempt(&Mul, &[&levels[below], &factor], rng) else { break };
        levels.push(next);
    }
    for a in &levels {
        for b in &levels {
            for operation in [Add, Sub, Mul] {
                if party.attempt(&operation, &[a, b], rng).is_none() {
                    party.check_short_of_room(&operation, &[a, b], rng);
                }
            }
        }
    }
}

/// The dot product of (2, 4, 3) and (2, 1, 2) takes one call, and signed weights are exact.
pub fn weighted_sums_are_exact<S: HomomorphicScheme>(suite: &Suite<S>) {
    let (party, rng) = (&suite.own, &mut seeded(17));
    let values = [2, 2, 4, 1, 3, 2].map(|value| party.filled(value, rng));
    let operands = values.each_ref();
    if party.attempt(&SumOfProducts(3), &operands, rng).is_none() {
        party.check_short_of_room(&SumOfProducts(3), &operands, rng);
    }

    let weighted = values.iter().zip([125, -30, 7]);
    let terms: Vec<_> = weighted
        .filter_map(|(value, weight)| party.attempt(&MulConstant(weight), &[value], rng))
        .collect();
    let mut score = party.fresh(rng);
    for term in &terms {
        score = party.attempt(&Add, &[&score, term], rng).unwrap_or(score);
    }
}

/// One value fewer than the slots, as many, and one more all add up to the right total.
pub fn totals_ignore_the_padding<S: HomomorphicScheme>(suite: &Suite<S>) {
    let (party, rng) = (&suite.own, &mut seeded(18));
    let (slots, space) = (party.scheme.slots(), party.scheme.space());
    for length in [(slots - 1).max(1), slots, slots + 1] {
        let values = party.sample(length, rng);
        let chunks: Vec<_> = values.chunks(slots).map(|chunk| party.encrypt(chunk, rng)).collect();
        let sum = chunks.into_iter().reduce(|a, b| {
            party.attempt(&Add, &[&a, &b], rng).expect("a sum of two inputs was refused")
        });
        let plaintext = party.secret.decrypt(&sum.expect("one chunk at least").ciphertext);
        let found = party.scheme.decode(&plaintext.expect("a sum decrypts"));
        let [found, expected] = [found, values].map(|all| space.reduce(0, &all.iter().sum()));
        assert_eq!(found, expected, "wrong total of {length} values");
    }
}

/// `c - c` is accepted and is zero, and so is a product with zero.
pub fn a_value_minus_itself_is_zero<S: HomomorphicScheme>(suite: &Suite<S>) {
    let (party, rng) = (&suite.own, &mut seeded(14));
    let value = party.fresh(rng);
    let zero = party.attempt(&Sub, &[&value, &value], rng).expect("c - c was refused");
    for operation in [Add, Mul] {
        party.attempt(&operation, &[&zero, &value], rng);
    }
    party.attempt(&MulConstant(0), &[&value], rng);
    party.attempt(&MulPlain(vec![party.nearest_input(0); value.clear.len()]), &[&value], rng);
}

/// -2 + -3 is -5 among exact integers, and the least non-negative residue otherwise.
pub fn negative_numbers_keep_their_sign<S: HomomorphicScheme>(suite: &Suite<S>) {
    let (party, rng) = (&suite.own, &mut seeded(15));
    let [a, b] = [-2, -3].map(|value| party.filled(value, rng));
    party.attempt(&Add, &[&a, &b], rng).expect("a sum of two inputs was refused");
    party.attempt(&Mul, &[&a, &b], rng);
    // These go below zero even where no input does.
    let [two, three] = [2, 3].map(|value| party.filled(value, rng));
    party.attempt(&Sub, &[&two, &three], rng);
    for operation in [Neg, AddConstant(-7), MulConstant(-7)] {
        party.attempt(&operation, &[&three], rng);
    }
}

/// Slots past a value's length count as zeros, even after a constant was added to the value.
/// A product of unequal lengths may be refused, but one of two short values may not.
pub fn short_operands_are_padded_with_zeros<S: HomomorphicScheme>(suite: &Suite<S>) {
    let (party, rng) = (&suite.own, &mut seeded(16));
    let full = party.filled(1, rng);
    for length in party.edge_lengths() {
        let short = party.encrypt(&party.sample(length, rng), rng);
        let shifted = party.attempt(&AddConstant(1), &[&short], rng);
        for short in [short].iter().chain(&shifted) {
            for operation in [Add, Sub, Mul] {
                party.attempt(&operation, &[short, &full], rng);
                party.attempt(&operation, &[&full, short], rng);
            }
            party.attempt(&AddPlain(full.clear.clone()), &[short], rng);
            for operation in [Mul, MulPlain(party.sample(length, rng))] {
                let operands = &[short, short][..operation.arity()];
                match party.attempt(&operation, operands, rng) {
                    Some(product) => drop(party.attempt(&Add, &[&product, &full], rng)),
                    None => party.check_short_of_room(&operation, operands, rng),
                }
            }
        }
        for operation in [AddPlain, SubPlain, MulPlain] {
            party.attempt(&operation(party.sample(length, rng)), &[&full], rng);
        }
    }
}
