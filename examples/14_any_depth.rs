//! A computation deeper than any modulus, kept going by recrypt. It takes half a minute and 4 GB.

use bv_rlwe::prelude::*;
use bv_rlwe::{BvRlwe, KeyOptions, KeyUse, Result};

const STEPS: usize = 40;

/// Iterates x^2 + 3 in every slot.
fn iterate(scheme: &BvRlwe) -> Result<()> {
    let (mut rng, t) = (rand::rng(), scheme.plaintext_modulus() as i64);
    // These keys take gigabytes, so they are made only when asked for.
    let options = KeyOptions::none().with(KeyUse::Recrypt);
    let (secret, public, evaluator) = scheme.generate_keys_with(&options, &mut rng)?;
    let mut clear = Vec::from_iter(0..scheme.slots() as i64);
    let mut x = public.encrypt(&scheme.encode(&clear)?, &mut rng)?;

    let rehearsal = scheme.rehearsal();
    for step in 0..STEPS {
        // Recrypt spends some budget before it gives any back, so look one product ahead.
        let ahead = rehearsal.mul(x.bound(), x.bound());
        if !ahead.is_ok_and(|bound| rehearsal.can_recrypt(&bound)) {
            let before = x.budget_bits();
            x = evaluator.recrypt(&x)?;
            println!("step {step}: from {before:.0} bits of budget to {:.0}", x.budget_bits());
        }
        x = evaluator.add_constant(&evaluator.mul(&x, &x)?, 3)?;
        clear.iter_mut().for_each(|value| *value = (*value * *value + 3) % t);
    }
    assert_eq!(secret.decrypt(&x)?.values(), clear);
    println!("all {} values are right after {STEPS} products in a row", clear.len());
    Ok(())
}

fn main() -> Result<()> {
    let scheme = BvRlwe::named("n32768")?;
    println!("{scheme}, rated at {}", scheme.security());
    iterate(&scheme)
}

#[test]
fn runs_in_a_small_ring() -> Result<()> {
    iterate(&BvRlwe::custom(64, 65_537).primes_of(22, 30.0).recrypt(&[3, 3]).build_insecure()?)
}
