//! A private lookup by key: the server never learns the key, nor the client any other entry.
//!
//! The directory is synthetic. Its size is public, and each slot tests one of its entries.

use bv_rlwe::prelude::*;
use bv_rlwe::{BvRlwe, Evaluator, Operand, Plaintext, Result};
use rand::CryptoRng;

/// Staff numbers, and their telephone extensions. No extension is 0, which means "not listed".
const DIRECTORY: [(u16, i64); 6] =
    [(1_017, 4410), (52_300, 7021), (52_301, 1188), (9, 9305), (65_535, 2764), (30_482, 5050)];

/// One plaintext for each bit of a key, with one key to a slot. Bits compare in the least depth.
fn encode_keys(scheme: &BvRlwe, keys: [u16; DIRECTORY.len()]) -> Result<Vec<Plaintext>> {
    (0..u16::BITS).map(|bit| scheme.encode(&keys.map(|key| i64::from(key >> bit & 1)))).collect()
}

/// The server's part.
fn look_up<V: Operand>(evaluator: &Evaluator<V>, key: &[V], rng: &mut dyn CryptoRng) -> Result<V> {
    let scheme = evaluator.scheme();
    let keys = encode_keys(scheme, DIRECTORY.map(|(key, _)| key))?;
    let extensions = scheme.encode_in(&DIRECTORY.map(|(_, extension)| extension), 1..=9_999)?;
    let found = evaluator.dot_plain(&evaluator.equals_digits(key, &keys)?, &extensions)?;
    // The noise and the unused slots tell of the other entries, until they are drowned.
    evaluator.shrink(&evaluator.rerandomize(&found, rng)?)
}

fn main() -> Result<()> {
    let query = |scheme: &BvRlwe, key| encode_keys(scheme, [key; DIRECTORY.len()]);
    let scheme = BvRlwe::builder().inputs(0..=1).build_for(|rehearsal| {
        let bits = query(rehearsal.scheme(), 0)?;
        let key = bits.iter().map(|bit| rehearsal.input_like(bit)).collect::<Result<Vec<_>>>()?;
        look_up(rehearsal, &key, &mut rand::rng()).map(drop)
    })?;
    println!("{scheme}");

    let mut rng = rand::rng();
    let (secret, _, evaluator) = scheme.generate_keys(&mut rng)?;
    for (number, expected) in [(52_301, 1188), (52_302, 0)] {
        let bits = query(&scheme, number)?;
        let key =
            bits.iter().map(|bit| secret.encrypt(bit, &mut rng)).collect::<Result<Vec<_>>>()?;
        let reply = secret.decrypt(&look_up(&evaluator, &key, &mut rng)?)?;
        println!("staff number {number}: extension {}", reply.values()[0]);
        assert_eq!(reply.values(), [expected]);
    }
    Ok(())
}

#[test]
fn runs() -> Result<()> {
    main()
}
