//! A committee's keys and shares, which holders on different releases must derive alike.

use bv_rlwe::BvRlwe;
use bv_rlwe::committee::Committee;
use quintet_traits::KeyUse;
use quintet_traits::prelude::*;

use crate::{Files, Result, rng};

/// 2 of 3 holders, on a set far too weak to use.
pub(crate) fn small() -> Result<Files> {
    let set = BvRlwe::custom(64, 257).inputs(-5..=5).primes_of(5, 30.0).special_primes_of(1, 30.0);
    let keys = [KeyUse::Multiply, KeyUse::Rotate(1)].into_iter().collect();
    let scheme = set.keys(keys).committee(Committee::new(3, 2)?).build_insecure()?;
    let rng = &mut rng();
    let (keys, public, evaluator) = scheme.generate_shared_keys(rng)?;
    let x = public.encrypt(&scheme.encode(&[3, -4, 5])?, rng)?;
    let square = evaluator.for_release(&evaluator.mul(&x, &x)?, 64)?;
    Ok(vec![
        ("share-0.key", keys[0].to_bytes()),
        ("share-2.key", keys[2].to_bytes()),
        ("evaluation.key", evaluator.to_bytes()),
        ("square", square.to_bytes()),
        ("answer-1", keys[1].share(&square, square.bound(), 64)?.to_bytes()),
    ])
}
