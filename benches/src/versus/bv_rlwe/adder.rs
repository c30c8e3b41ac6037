//! Sums of 64-bit words, one in each slot, beside TFHE-rs's `FheUint64`.

use std::time::Instant;

use anyhow::{Result, ensure};
use bv_rlwe::prelude::*;
use bv_rlwe::{BvRlwe, Ciphertext, Evaluator, SecretKey};
use quintet_circuit::{Builder, Plan, Planner};
use rand::RngExt;
use serde::Deserialize;
use serde_json::json;

use crate::seeded_rng;
use crate::versus::install::Program;
use crate::versus::peer::Peer;
use crate::versus::race::race;
use crate::versus::run::Run;

pub(super) const NAME: &str = "adder64";

const PEER: &str = "TFHE-rs";
/// Its sets of 128 bits for two-bit blocks on one thread. The fastest gives the row.
const PEER_PARAMETERS: [&str; 3] = ["default", "gaussian", "ks32"];
const INSTANCES: usize = 32768;
const PEER_SUMS_IN_A_TURN: usize = 3;
const ROUNDS: usize = 3;

/// A run's seconds on our side, and each sum's on the peer's.
#[derive(Deserialize)]
struct Turn {
    times: Vec<f64>,
    sums: Vec<u64>,
}

struct Ours {
    plan: Plan<BvRlwe>,
    secret: SecretKey,
    evaluator: Evaluator,
    inputs: Vec<Ciphertext>,
}

impl Ours {
    fn new(pairs: &[[u64; 2]]) -> Result<Self> {
        let builder = Builder::new();
        builder.output(&builder.word(64) + &builder.word(64));
        let plan = Planner::new().instances(pairs.len()).plan::<BvRlwe>(&builder.finish()?)?;
        ensure!(plan.scheme().security().bits() >= 128.0, "not comparable: {}", plan.scheme());
        let mut rng = seeded_rng();
        let (secret, public, evaluator) = plan.generate_keys(&mut rng)?;
        let inputs = plan.encrypt(&public, pairs, &mut rng)?;
        Ok(Self { plan, secret, evaluator, inputs })
    }

    fn time(&self) -> Result<Turn> {
        let inputs = self.inputs.clone();
        let start = Instant::now();
        let outputs = self.plan.run(&self.evaluator, inputs)?;
        let times = vec![start.elapsed().as_secs_f64()];
        let outputs = self.plan.decrypt(&self.secret, &outputs)?;
        let sums = outputs.iter().flatten().map(u64::try_from).collect::<Result<_, _>>()?;
        Ok(Turn { times, sums })
    }
}

pub(super) fn compare(run: &mut Run) -> Result<()> {
    let mut rng = seeded_rng();
    let mut pairs: Vec<[u64; 2]> = (0..INSTANCES).map(|_| rng.random()).collect();
    // A carry that crosses the whole word.
    pairs[0] = [u64::MAX, 1];
    let start = |parameters| -> Result<Peer> {
        let mut peer = Program::Rust("tfhe").start(PEER, run.scratch())?;
        peer.ask::<()>(&json!({"request": "setup", "parameters": parameters}))?;
        Ok(peer)
    };
    let mut peers = PEER_PARAMETERS.into_iter().map(start).collect::<Result<Vec<_>>>()?;
    let ours = Ours::new(&pairs)?;
    eprintln!("Quintet: {}, with {:?}", ours.plan.scheme(), ours.plan.counts());

    let few = &pairs[..PEER_SUMS_IN_A_TURN];
    let request = json!({"request": "time", "pairs": few});
    let medians = race(1 + peers.len(), ROUNDS, |side| {
        let (name, pairs, turn) = match side.checked_sub(1) {
            None => ("Quintet", &pairs[..], ours.time()?),
            Some(index) => (PEER, few, peers[index].ask(&request)?),
        };
        let expected = pairs.iter().map(|[a, b]| a.wrapping_add(*b));
        ensure!(expected.eq(turn.sums), "{name} gave a wrong answer");
        Ok(turn.times)
    })?;
    eprintln!("{PEER}: {:.3?} s on the parameters {PEER_PARAMETERS:?}", &medians[1..]);
    let theirs = medians[1..].iter().copied().fold(f64::INFINITY, f64::min);
    run.print_row(NAME, 1, medians[0] / INSTANCES as f64, PEER, theirs)?;
    run.print_row("adder64_latency", 1, medians[0], PEER, theirs)
}
