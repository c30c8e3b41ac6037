//! A first sum: plan, make keys, encrypt, add, decrypt.

use bv_rlwe::prelude::*;
use bv_rlwe::{BvRlwe, Result};

fn main() -> Result<()> {
    let mut rng = rand::rng();

    // Say what the computation is, and get parameters rated at 128 bits.
    let scheme = BvRlwe::builder().inputs(0..=500).terms(3).build()?;
    println!("{scheme}: {} values to a ciphertext", scheme.slots());

    // One key for each role. Only the first is secret.
    let (secret, public, evaluator) = scheme.generate_keys(&mut rng)?;

    // Three shops each encrypt four quarters of sales.
    let mut uploads = Vec::new();
    for sales in [[120, 80, 95, 300], [15, 0, 40, 60], [500, 410, 380, 455]] {
        uploads.push(public.encrypt(&scheme.encode(&sales)?, &mut rng)?);
    }

    // The server adds them quarter by quarter, and sees none of them.
    let sum = evaluator.sum(&uploads)?;

    let quarters = secret.decrypt(&sum)?;
    println!("all shops together: {:?}", quarters.values());
    assert_eq!(quarters.values(), [635, 490, 515, 815]);
    Ok(())
}

#[test]
fn runs() -> Result<()> {
    main()
}
