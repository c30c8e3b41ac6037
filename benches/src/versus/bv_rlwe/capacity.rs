//! What the parameters give besides speed: depth, the bound's slack, and stored size.

use anyhow::{Context, Result, ensure};
use bv_rlwe::prelude::*;
use bv_rlwe::{BvRlwe, Error, KeyOptions, KeyUse};
use serde::Deserialize;
use serde_json::json;

use super::cases::{Operands, PLAIN_MODULUS, product};
use super::ours::{Ours, named_set};
use crate::versus::run::Run;
use crate::versus::seal;

/// The last has no named set, so the planner's deepest stands in.
pub(super) const DEGREES: [usize; 4] = [4096, 8192, 16384, 32768];

/// How many squarings SEAL decrypts correctly, and its size on its default primes.
#[derive(Deserialize)]
struct Capacity {
    bgv_default: usize,
    bgv_best: usize,
    bfv: usize,
    ciphertext_bytes: usize,
}

pub(super) fn print(run: &Run, degree: usize) -> Result<()> {
    let request = json!({"request": "capacity", "degree": degree, "plain_modulus": PLAIN_MODULUS});
    let theirs: Capacity = seal::search(&mut seal::start(run.scratch())?, run.scratch(), &request)?;
    let scheme = if degree == DEGREES[3] { deepest_set(degree)? } else { named_set(degree)? };
    let operands = Operands::random(degree);
    let mut ours = Ours::under(scheme, &KeyOptions::none().with(KeyUse::Multiply), &operands)?;
    let gaps = noise_gaps(&ours)?;
    eprintln!("\n{}", ours.scheme);
    eprintln!(
        "  squarings: {} guaranteed; SEAL decrypts correctly {} in BFV, {} in BGV on its default \
         primes, and {} in BGV on its best",
        gaps.len() - 1,
        theirs.bfv,
        theirs.bgv_default,
        theirs.bgv_best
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

fn deepest_set(degree: usize) -> Result<BvRlwe> {
    let plan = |depth| BvRlwe::builder().modulus(PLAIN_MODULUS as u64).slots(degree).depth(depth);
    let sets = (1..).map_while(|depth| plan(depth).build().ok());
    sets.take_while(|set| set.ring_degree() == degree).last().context("the planner gives no set")
}

/// Squares until the bound refuses, checking each result.
pub(super) fn noise_gaps(ours: &Ours) -> Result<Vec<f64>> {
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
