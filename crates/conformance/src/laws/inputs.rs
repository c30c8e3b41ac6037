use quintet_traits::prelude::*;
use quintet_traits::{BigInt, Error, PlaintextSpace};

use crate::Suite;
use crate::suite::seeded;

/// Decryption gives the values and the length that were put in, both ends of the range included.
pub fn values_round_trip<S: HomomorphicScheme>(suite: &Suite<S>) {
    let (party, rng) = (&suite.own, &mut seeded(1));
    let inputs = party.scheme.space().inputs();
    for length in party.edge_lengths() {
        let ends = [inputs.start(), inputs.end()].map(|end| vec![end.clone(); length]);
        for values in ends.into_iter().chain([party.sample(length, rng)]) {
            let plaintext = party.scheme.encode_big(&values).expect("valid inputs encode");
            assert!(party.scheme.decode(&plaintext) == values, "decode does not undo encode");
            party.encrypt(&values, rng);
        }
    }
}

/// No values, too many and exact values outside the range are errors. Residues are reduced
/// or refused.
pub fn bad_inputs_are_refused<S: HomomorphicScheme>(suite: &Suite<S>) {
    let (party, rng) = (&suite.own, &mut seeded(2));
    let scheme = &party.scheme;
    for length in [0, scheme.slots() + 1] {
        let error = scheme.encode_big(&party.sample(length, rng)).err();
        assert!(
            matches!(error, Some(Error::WrongLength { found, .. }) if found == length),
            "encoding {length} values gave {error:?}"
        );
    }
    let error = party.evaluator.sum_of_products(&[]).err();
    assert!(matches!(error, Some(Error::WrongLength { .. })), "an empty sum gave {error:?}");

    let inputs = scheme.space().inputs();
    let far: BigInt = (inputs.magnitude() + 1) << 200;
    for outside in [inputs.start() - 1, inputs.end() + 1, -&far, far + 1] {
        let mut values = party.sample(scheme.slots() - 1, rng);
        values.push(outside);
        let error = scheme.encode_big(&values).err();
        if error.is_some() || matches!(scheme.space(), PlaintextSpace::Exact(_)) {
            assert!(
                matches!(error, Some(Error::ValueOutOfRange { index, .. }) if index + 1 == values.len()),
                "a value outside the declared range gave {error:?}"
            );
        } else {
            party.encrypt(&values, rng);
        }
    }
}

/// A bound comes from the declaration: it is the same whatever the values are.
pub fn bounds_hide_the_values<S: HomomorphicScheme>(suite: &Suite<S>) {
    let (party, rng) = (&suite.own, &mut seeded(3));
    let (scheme, rehearsal) = (&party.scheme, party.scheme.rehearsal());
    let input = rehearsal.input();
    let bounds = [0, 1, i64::MIN, i64::MAX].map(|value| {
        let value = party.filled(value, rng);
        assert_eq!(value.rehearsed, input, "a fresh bound depends on the values");
        let plaintext = scheme.encode_big(&value.clear).expect("valid inputs encode");
        [S::Rehearsal::add_plain, S::Rehearsal::sub_plain, S::Rehearsal::mul_plain]
            .map(|operation| operation(&rehearsal, &input, &plaintext).ok())
    });
    assert!(bounds.iter().all(|it| *it == bounds[0]), "a bound depends on a plaintext's values");
}

/// Two encryptions of one plaintext differ.
pub fn encryption_is_randomised<S: HomomorphicScheme>(suite: &Suite<S>) {
    let (party, rng) = (&suite.own, &mut seeded(4));
    for value in [0, 1] {
        let [first, second] = [(); 2].map(|()| party.filled(value, rng).ciphertext.to_bytes());
        assert!(first != second, "two encryptions of {value} are equal");
    }
}
