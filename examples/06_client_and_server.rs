//! Two parties that share only bytes, and how to keep those few.

use bv_rlwe::prelude::*;
use bv_rlwe::{BvRlwe, Evaluator, KeyUse, Result};

/// Loaders refuse anything larger than this before they allocate.
const LIMIT: u64 = 16 << 20;

fn server(key: &[u8], upload: &[u8]) -> Result<Vec<u8>> {
    // A key carries its parameters, so the server needs nothing else.
    let evaluator = Evaluator::load(key, LIMIT)?;
    let x = evaluator.scheme().load_ciphertext(upload, LIMIT)?;
    let cube = evaluator.mul(&evaluator.mul(&x, &x)?, &x)?;
    Ok(evaluator.short_reply(&cube)?.to_bytes())
}

fn main() -> Result<()> {
    let mut rng = rand::rng();
    let scheme = BvRlwe::builder().inputs(-9..=9).depth(2).key(KeyUse::ShortReply).build()?;
    let (secret, public, evaluator) = scheme.generate_keys(&mut rng)?;

    // Whoever holds the secret key can encrypt with it, and send half the bytes.
    let plaintext = scheme.encode(&[2, -3, 9])?;
    let upload = secret.encrypt(&plaintext, &mut rng)?.to_bytes();
    let under_public_key = public.encrypt(&plaintext, &mut rng)?.to_bytes();
    println!("upload: {} bytes, against {}", upload.len(), under_public_key.len());

    let reply = server(&evaluator.to_bytes(), &upload)?;
    println!("reply: {} bytes", reply.len());

    let reply = scheme.load_reply(&reply[..], LIMIT)?;
    assert_eq!(secret.decrypt_reply(&reply)?.values(), [8, -27, 729]);
    Ok(())
}

#[test]
fn runs() -> Result<()> {
    main()
}
