//! One state-wise round of AES on our fastest set, beside what the paper's counts cost the baseline.

use anyhow::Result;
use batch_dghv::BatchDghv;
use batch_dghv::prelude::*;
use quintet_circuit::Plan;
use quintet_circuit::aes::Layout;
use rand::RngExt;

use super::{Side, side};
use crate::seeded_rng;

/// A tenth of the paper's counts for all ten rounds.
const PRODUCTS: f64 = 5120.0 / 10.0;
const RECRYPTS: f64 = 2448.0 / 10.0;

/// Our side. The state is as noisy as in the middle of the cipher, so every S-box takes all its recrypts.
pub(super) fn ours(scheme: &BatchDghv, threads: usize) -> Result<Side<'static>> {
    let (circuit, rng) = (Layout::StateWise.rounds(1, scheme.slots())?, &mut seeded_rng());
    let (secret, public, evaluator) = scheme.generate_keys(rng)?;
    let instances: Vec<[u128; 2]> = (0..scheme.slots()).map(|_| rng.random()).collect();
    let expected = circuit.evaluate(&instances)?;
    let plan = Plan::for_inputs(&circuit, scheme, vec![scheme.rehearsal().input(); 256])?;
    eprintln!("one round: {:?}", plan.counts());
    let inputs = plan.encrypt(&public, &instances, rng)?;
    let plan = std::sync::Arc::new(plan);
    let runner = plan.clone();
    Ok(side(
        threads,
        move || Ok(runner.run(&evaluator, inputs.clone())?),
        move |outputs| Ok(plan.decrypt(&secret, &outputs)? == expected),
    ))
}

/// The baseline's side: a measured product and recrypt, times the paper's counts.
pub(super) fn estimate<'a>(mut product: Side<'a>, mut recrypt: Side<'a>) -> Side<'a> {
    let median = crate::versus::race::median;
    Box::new(move || Ok(vec![PRODUCTS * median(product()?)? + RECRYPTS * median(recrypt()?)?]))
}
