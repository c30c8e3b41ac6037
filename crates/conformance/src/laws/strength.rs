use quintet_traits::prelude::*;
use quintet_traits::{Error, Requirements};

use crate::Suite;

const SECURE_BITS: u32 = 128;

/// Below 128 bits, every ordinary loader refuses parameters and keys, and names the one that does not.
/// A scheme is exempt if its planner says that it has nothing so strong.
pub fn weak_sets_load_only_by_an_insecure_name<S: HomomorphicScheme>(suite: &Suite<S>) {
    let party = &suite.own;
    let planned = S::plan(&Requirements::new(party.scheme.space()).with_security(SECURE_BITS));
    let has_a_choice = !matches!(planned, Err(Error::Insecure { .. }));
    let rating = party.scheme.security().bits();
    let weakness = (has_a_choice && rating < SECURE_BITS.into()).then_some(rating);
    check("parameter set", &party.scheme, weakness);
    check("secret key", &party.secret, weakness);
    check("public key", &party.public, weakness);
    check("evaluation key", &party.evaluator, weakness);
    planned.iter().flatten().for_each(|strong| check("planned set", strong, None));
}

fn check<T: Save + Load>(kind: &str, object: &T, weakness: Option<f64>) {
    let (envelope, bytes) = (object.to_envelope(), object.to_bytes());
    let refusals = [
        ("`from_envelope_insecure`", T::from_envelope(&envelope).err()),
        ("`load_insecure`", T::load(&bytes[..], u64::MAX).err()),
        ("`from_bytes_insecure`", T::from_bytes(&bytes).err()),
    ];
    for (name, refusal) in refusals {
        match weakness {
            None => assert!(refusal.is_none(), "the {kind} did not load: {refusal:?}"),
            Some(rating) => assert!(
                matches!(
                    &refusal,
                    Some(Error::Insecure { rated_bits, required_bits: SECURE_BITS, advice })
                        if *rated_bits == rating && advice.contains(name)
                ),
                "a weak {kind} gave {refusal:?} without {name}"
            ),
        }
    }
    assert!(T::from_bytes_insecure(&bytes).is_ok(), "the {kind} does not load by any name");
}
