use quintet_traits::prelude::*;
use quintet_traits::{Error, KeyUse};

use crate::Suite;
use crate::operation::Operation::{self, *};
use crate::suite::seeded;

/// With its key, recrypt allows one product after another, under a bound that does not grow.
pub fn recrypt_keeps_a_computation_going<S: HomomorphicScheme>(suite: &Suite<S>) {
    let (party, rng) = (&suite.own, &mut seeded(20));
    let fresh = party.filled(1, rng);
    let Some(mut value) = party.attempt(&Recrypt, &[&fresh], rng) else {
        assert!(!party.options.contains(&KeyUse::Recrypt), "recrypt was refused despite its key");
        return;
    };
    let noise = value.ciphertext.noise_bits();
    for _ in 0..6 {
        let square = party.attempt(&Mul, &[&value, &value], rng).expect("a product after recrypt");
        value = party.attempt(&Recrypt, &[&square], rng).expect("a recrypt after one product");
        assert_eq!(value.ciphertext.noise_bits(), noise, "recrypt's bound depends on its operand");
    }
}

/// Rotations and permutations are right at every length, those with a key of their own are not
/// short of one, and a list that is no permutation is refused.
pub fn slots_move_as_told<S: HomomorphicScheme>(suite: &Suite<S>) {
    let (party, rng) = (&suite.own, &mut seeded(21));
    let slots = party.scheme.slots();
    let keyed = Operation::keyed_moves(party, slots);
    let Some(mover) = party.evaluator.as_move_slots() else {
        assert!(keyed.is_empty(), "there are keys for moving slots, but no way to use them");
        return;
    };
    let row = mover.row_length();
    assert!(row > 0 && slots.is_multiple_of(row), "{slots} slots do not form rows of {row}");

    for length in party.edge_lengths() {
        let value = party.encrypt(&party.sample(length, rng), rng);
        let rotations = [0, 1, -1, row as i64, row as i64 + 1, i64::MIN].map(Rotate);
        for operation in rotations.into_iter().chain([Operation::shuffle(length, rng)]) {
            party.attempt(&operation, &[&value], rng);
        }
    }

    let value = party.fresh(rng);
    for operation in &keyed {
        let outcome = operation.run(&party.scheme, &party.evaluator, &[&value.ciphertext], rng);
        assert!(
            !matches!(outcome, Some(Err(Error::MissingKey(_)))),
            "{} lacks its key",
            operation.name()
        );
        party.attempt(operation, &[&value], rng);
    }

    let mut bad_lists = vec![vec![], (1..=slots).collect(), (0..=slots).collect()];
    bad_lists.extend((slots > 1).then(|| vec![0; slots]));
    for sources in bad_lists {
        let error = mover.permute(&value.ciphertext, &sources).err();
        assert!(
            matches!(
                error,
                Some(
                    Error::NotAPermutation { .. }
                        | Error::WrongLength { .. }
                        | Error::Unsupported { .. }
                )
            ),
            "a list that is no permutation gave {error:?}"
        );
    }
}

/// Re-randomising keeps the values and gives new bytes each time, even for `c - c`.
pub fn rerandomising_changes_only_the_bytes<S: HomomorphicScheme>(suite: &Suite<S>) {
    let (party, rng) = (&suite.own, &mut seeded(22));
    let value = party.fresh(rng);
    let difference = party.attempt(&Sub, &[&value, &value], rng);
    let product = party.attempt(&MulConstant(0), &[&value], rng);
    for value in [value].iter().chain(&difference).chain(&product) {
        let mut hide = || Some(party.attempt(&Rerandomize, &[value], rng)?.ciphertext.to_bytes());
        if let (Some(first), Some(second)) = (hide(), hide()) {
            let before = value.ciphertext.to_bytes();
            assert!(
                first != second && first != before,
                "re-randomising left the bytes as they were"
            );
        }
    }
}
