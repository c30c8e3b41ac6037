//! Write a computation once: rehearse it to get parameters and keys, then run it.

use bv_rlwe::prelude::*;
use bv_rlwe::{BvRlwe, Evaluator, Operand, Result};

/// The squared distance between two points. `V` is a ciphertext, or just its bound.
fn distance<V: Operand>(evaluator: &Evaluator<V>, a: &V, b: &V) -> Result<V> {
    let difference = evaluator.sub(a, b)?;
    evaluator.dot(&difference, &difference)
}

fn main() -> Result<()> {
    let scheme = BvRlwe::builder().inputs(-50..=50).build_for(|rehearsal| {
        let point = rehearsal.input_like(&rehearsal.scheme().encode(&[0; 3])?)?;
        distance(rehearsal, &point, &point).map(drop)
    })?;

    // All of this is known before any key is made.
    let options = scheme.key_options();
    println!("{scheme}, rated at {}", scheme.security());
    println!("keys for {:?}", options.uses().collect::<Vec<_>>());
    println!("{:#?}", scheme.sizes(&options)?);

    let mut rng = rand::rng();
    let (secret, public, evaluator) = scheme.generate_keys(&mut rng)?;
    let a = public.encrypt(&scheme.encode(&[1, 2, 3])?, &mut rng)?;
    let b = public.encrypt(&scheme.encode(&[4, -2, 15])?, &mut rng)?;
    let squared = secret.decrypt(&distance(&evaluator, &a, &b)?)?;
    println!("the squared distance is {}", squared.values()[0]);
    assert_eq!(squared.values(), [169]);
    Ok(())
}

#[test]
fn runs() -> Result<()> {
    main()
}
