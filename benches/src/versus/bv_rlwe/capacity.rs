//! What the parameters give besides speed: depth, the bound's slack, and stored size.

use anyhow::{Result, ensure};
use bv_rlwe::Error;
use bv_rlwe::prelude::*;
use serde::Deserialize;
use serde_json::json;

use super::cases::product;
use super::ours::Ours;
use crate::versus::peer::Peer;

#[derive(Deserialize)]
struct Capacity {
    squarings: usize,
    ciphertext_bytes: usize,
}

/// `seal` must be set up with its default primes.
pub(super) fn print(ours: &mut Ours, seal: &mut Peer) -> Result<()> {
    let theirs: Capacity = seal.ask(&json!({"request": "capacity"}))?;
    let gaps = noise_gaps(ours)?;
    eprintln!("\n{}", ours.scheme);
    eprintln!(
        "  squarings: {} guaranteed; {} decrypt correctly on SEAL's default",
        gaps.len() - 1,
        theirs.squarings
    );
    eprintln!("  bits from measured noise to the bound, fresh and after each squaring: {gaps:.1?}");
    let seeded = ours.secret.encrypt(&ours.scheme.encode(&ours.operands.a)?, &mut ours.rng)?;
    for (kind, ciphertext) in [("fresh", &ours.x), ("seeded", &seeded)] {
        let bytes = ciphertext.to_bytes().len();
        eprintln!(
            "  {kind} ciphertext: {bytes} bytes, {:.1}% of SEAL's uncompressed {}",
            100.0 * bytes as f64 / theirs.ciphertext_bytes as f64,
            theirs.ciphertext_bytes
        );
    }
    Ok(())
}

/// Squares until the bound refuses, checking each result.
fn noise_gaps(ours: &Ours) -> Result<Vec<f64>> {
    let (mut x, mut expected, mut gaps) = (ours.x.clone(), ours.operands.a.clone(), Vec::new());
    loop {
        let squarings = gaps.len();
        ensure!(ours.secret.decrypt(&x)?.values() == expected, "wrong after {squarings} squarings");
        let gap = x.noise_bits() - ours.secret.measure_noise_bits(&x)?;
        ensure!(gap >= 0.0, "the noise passed its bound after {squarings} squarings");
        gaps.push(gap);
        x = match ours.evaluator.mul(&x, &x) {
            Err(Error::NoiseExceeded { .. }) => return Ok(gaps),
            square => square?,
        };
        expected = product(&expected, &expected);
    }
}
