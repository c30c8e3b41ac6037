//! Keys that are made later, and what an evaluator says of its own.

use bv_rlwe::prelude::*;
use bv_rlwe::{Error, Evaluator, KeyOptions, KeyUse, Result, SecretKey};

use crate::support::{Bench, tiny};

fn bench_with(modulus: u64, uses: &[KeyUse]) -> Bench {
    Bench::new(tiny(modulus).keys(uses.iter().cloned().collect()).build_insecure().unwrap())
}

#[test]
fn a_stored_secret_makes_a_forgotten_key_for_a_stored_evaluator() -> Result<()> {
    let bench = bench_with(257, &[KeyUse::Multiply]);
    let x = bench.encrypt(&[2, 3, 4]);
    let mut evaluator = Evaluator::from_bytes_insecure(&bench.evaluator.to_bytes())?;
    let square = evaluator.mul(&x, &x)?;
    let refusal = evaluator.rotate(&square, 2).unwrap_err().to_string();
    assert!(["Rotate(2)", "generate_evaluator", "add_keys"].iter().all(|it| refusal.contains(it)));

    let secret = SecretKey::from_bytes_insecure(&bench.secret.to_bytes())?;
    let options = KeyOptions::from_iter([KeyUse::Multiply, KeyUse::Rotate(2)]);
    let further = secret.generate_evaluator(&options, &mut *bench.rng.borrow_mut())?;
    evaluator.add_keys(&Evaluator::from_bytes_insecure(&further.to_bytes())?)?;
    let evaluator = Evaluator::from_bytes_insecure(&evaluator.to_bytes())?;
    assert_eq!(evaluator.keys(), options);
    assert_eq!(evaluator.mul(&x, &x)?.to_bytes(), square.to_bytes());
    assert_eq!(evaluator.public_key().to_bytes(), bench.public.to_bytes());
    assert_eq!(bench.values(evaluator.rotate(&square, 2))[0], 16);

    let fives = bench.scheme.encode(&[5; 3])?;
    let y = further.public_key().encrypt(&fives, &mut *bench.rng.borrow_mut())?;
    assert_eq!(bench.values(further.mul(&x, &y)), [10, 15, 20]);
    Ok(())
}

#[test]
fn keys_of_another_secret_or_set_are_refused() -> Result<()> {
    let Bench { scheme, mut evaluator, rng, .. } = bench_with(257, &[]);
    let options = KeyOptions::none().with(KeyUse::Multiply);
    let (_, _, stranger) = scheme.generate_keys_with(&options, &mut rng.into_inner())?;
    assert!(matches!(evaluator.add_keys(&stranger), Err(Error::KeyMismatch { .. })));
    let other = bench_with(2, &[KeyUse::Multiply]).evaluator;
    assert!(matches!(evaluator.add_keys(&other), Err(Error::ParameterMismatch { .. })));
    assert_eq!(evaluator.keys(), KeyOptions::none());
    Ok(())
}

#[test]
fn the_list_of_keys_names_all_that_are_held() -> Result<()> {
    use KeyUse::*;
    let listed = |modulus, uses: &[KeyUse]| bench_with(modulus, uses).evaluator.keys();
    // A row has 32 slots.
    let expected = KeyOptions::from_iter([Rotate(3), Rotate(-1), SwapRows]);
    assert_eq!(listed(257, &[Rotate(3), Rotate(31), SwapRows]), expected);
    assert_eq!(listed(2, &[Unpack(5)]), KeyOptions::none().with(Unpack(8)));
    assert!(listed(257, &[MoveSlots]).contains(&MoveSlots));
    for key_use in [MoveSlots, Unpack(64), Rotate(16), Permute((0..40).rev().collect())] {
        let Bench { scheme, evaluator, .. } = bench_with(257, &[key_use]);
        let size = scheme.sizes(&evaluator.keys())?.evaluation_key;
        assert_eq!(size, evaluator.to_bytes().len() as u64);
    }
    Ok(())
}
