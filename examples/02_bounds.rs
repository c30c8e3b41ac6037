//! The two public bounds, and what happens at their limits.

use bv_rlwe::prelude::*;
use bv_rlwe::{BvRlwe, Error, Result};

fn main() -> Result<()> {
    let mut rng = rand::rng();

    // Exact integers carry a range. It follows what was declared, never the values.
    let scheme = BvRlwe::builder().inputs(-100..=100).depth(1).build()?;
    let (secret, public, evaluator) = scheme.generate_keys(&mut rng)?;
    let x = public.encrypt(&scheme.encode(&[3, -4])?, &mut rng)?;
    let square = evaluator.mul(&x, &x)?;
    println!("x lies in {:?}, and its square in {:?}", x.range(), square.range());

    // A cube could wrap around, so it is refused. Its operands stay usable.
    let refusal = evaluator.mul(&square, &x).expect_err("a cube was not planned");
    println!("{refusal}");
    assert!(matches!(refusal, Error::RangeExceeded { .. }));
    assert_eq!(secret.decrypt(&square)?.values(), [9, 16]);

    // Residues wrap because you ask for it, which leaves only the noise to run out.
    let scheme = BvRlwe::builder().modulus(65_537).depth(3).build()?;
    let (secret, public, evaluator) = scheme.generate_keys(&mut rng)?;
    let mut power = public.encrypt(&scheme.encode(&[2])?, &mut rng)?;
    let refusal = loop {
        let (primes, budget) = (power.bound().level(), power.budget_bits());
        println!("{:?}: {primes} primes, {budget:.0} bits left", secret.decrypt(&power)?.values());
        match evaluator.mul(&power, &power) {
            Ok(square) => power = square,
            Err(refusal) => break refusal,
        }
    };
    println!("{refusal}");
    assert!(matches!(refusal, Error::NoiseExceeded { .. }));
    Ok(())
}

#[test]
fn runs() -> Result<()> {
    main()
}
