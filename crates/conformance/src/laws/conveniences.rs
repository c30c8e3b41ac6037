use quintet_traits::prelude::*;
use quintet_traits::{BigInt, Error, Interval, PlaintextSpace};

use crate::Suite;
use crate::checked::Checked;
use crate::operation::Operation;
use crate::suite::seeded;

/// Each name finds its own set in any letter case, and says `insecure` just where that is true.
pub fn named_sets_are_found_by_name<S: HomomorphicScheme>(_: &Suite<S>) {
    let refusal = S::named("no such set").expect_err("an unknown name").to_string();
    for (name, set) in S::named_sets() {
        assert_eq!(S::named(&name.to_uppercase()).expect(name).id(), set.id(), "{name}");
        assert_eq!(name.contains("insecure"), set.security().bits() < 128.0, "{name}");
        assert!(refusal.contains(name), "{refusal:?} leaves out {name}");
    }
}

/// A ciphertext is squared rightly as often as `depth` says, and no more. Only recrypt lifts the limit.
pub fn depth_counts_the_squarings<S: HomomorphicScheme>(suite: &Suite<S>) {
    let (party, rng) = (&suite.own, &mut seeded(70));
    let depth = party.scheme.depth();
    assert_eq!(depth.is_none(), party.evaluator.as_recrypt().is_some(), "the depth is {depth:?}");
    let Some(depth) = depth else { return };
    let (mut value, mut count) = (party.fresh(rng), 0);
    while let Some(square) = party.attempt(&Operation::Mul, &[&value, &value], rng) {
        (value, count) = (square, count + 1);
    }
    assert_eq!(count, depth, "the depth is not the number of squarings");
}

/// `sum` gives what adding in order does, and refuses no terms and a lone foreign one.
pub fn a_sum_equals_its_additions<S: HomomorphicScheme>(suite: &Suite<S>) {
    let (party, rng) = (&suite.own, &mut seeded(71));
    let terms = [(); 3].map(|()| party.fresh(rng));
    let mut expected = Some(party.fresh(rng));
    let mut summands = vec![expected.as_ref().expect("just made").ciphertext.clone()];
    for term in terms {
        let (Some(added), sum) = (&expected, party.evaluator.sum(&summands)) else { break };
        let ciphertext = sum.expect("a sum whose additions fit");
        let (rehearsed, clear) = (added.rehearsed.clone(), added.clear.clone());
        party.verify(&Checked { ciphertext, rehearsed, clear }, "sum");
        expected = party.attempt(&Operation::Add, &[added, &term], rng);
        summands.push(term.ciphertext);
    }
    let error = party.evaluator.sum([]).err();
    assert!(matches!(error, Some(Error::WrongLength { .. })), "an empty sum gave {error:?}");
    let error = suite.twin().evaluator.sum(&summands[..1]).err();
    assert!(matches!(error, Some(Error::KeyMismatch { .. })), "a foreign term gave {error:?}");
}

/// `shrink` keeps the values, agrees with its rehearsal and never takes more bytes.
pub fn shrinking_keeps_the_values<S: HomomorphicScheme>(suite: &Suite<S>) {
    let (party, rng) = (&suite.own, &mut seeded(72));
    let fresh = party.fresh(rng);
    let square = party.attempt(&Operation::Mul, &[&fresh, &fresh], rng);
    for Checked { ciphertext, rehearsed, clear } in square.into_iter().chain([fresh]) {
        let shrunk = party.evaluator.shrink(&ciphertext).expect("shrinking");
        assert!(shrunk.stored_size() <= ciphertext.stored_size(), "shrinking added bytes");
        let rehearsed = party.scheme.rehearsal().shrink(&rehearsed).expect("shrinking a bound");
        party.verify(&Checked { ciphertext: shrunk, rehearsed, clear }, "shrink");
    }
}

/// A range of one's own holds the values or refuses them, and residues have none.
pub fn a_declared_range_is_checked<S: HomomorphicScheme>(suite: &Suite<S>) {
    let (party, rng) = (&suite.own, &mut seeded(73));
    let (scheme, end) = (&party.scheme, party.scheme.space().inputs().end().clone());
    let range = Interval::new(&end - 1, &end + 5);
    let encode = |value: BigInt| scheme.encode_big_in(&[value], &range);
    if !matches!(scheme.space(), PlaintextSpace::Exact(_)) {
        return assert!(matches!(encode(end), Err(Error::Unsupported { .. })));
    }
    for outside in [&end - 2, &end + 1] {
        assert!(matches!(encode(outside), Err(Error::ValueOutOfRange { index: 0, .. })));
    }
    let plaintext = encode(end.clone()).expect("a value in its range");
    let ciphertext = party.public.encrypt(&plaintext, rng).expect("encryption");
    let rehearsed = scheme.rehearsal().input_like(&plaintext).expect("its rehearsal");
    party.verify(&Checked { ciphertext, rehearsed, clear: vec![end] }, "a declared range");
}
