//! `bgn2` beside mcl's `she`, on BN254 and one thread each.

mod mcl;
mod paper;

use std::ops::RangeInclusive;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use bgn2::Group::{self, G1, G2, Gt};
use bgn2::prelude::*;
use bgn2::{Bgn2, Bn254, Keys};
use rand::RngExt;
use serde::Deserialize;
use serde_json::{Value, json};

use super::peer::Peer;
use super::race::{race, repeat};
use super::run::Run;
use crate::seeded_rng;
use Case::{Decryption, Dot, Encryption, Logarithm};

const TURN: Duration = Duration::from_millis(10);

#[derive(Clone, Copy)]
enum Case {
    Encryption(Group),
    Decryption(Group),
    /// Of this many terms.
    Dot(usize),
    Logarithm(Group),
}

const CASES: [(&str, Case); 11] = [
    ("encrypt/G1", Encryption(G1)),
    ("encrypt/G2", Encryption(G2)),
    ("encrypt/GT", Encryption(Gt)),
    ("decrypt/G1", Decryption(G1)),
    ("decrypt/G2", Decryption(G2)),
    ("decrypt/GT", Decryption(Gt)),
    ("mul", Dot(1)),
    ("dot", Dot(1000)),
    ("dlog", Logarithm(G1)),
    ("dlog/G2", Logarithm(G2)),
    ("dlog/GT", Logarithm(Gt)),
];

/// What both sides are given.
struct Job {
    inputs: RangeInclusive<i64>,
    values: Vec<i64>,
    /// The size of the table that `bgn2` takes for `inputs`.
    baby_steps: usize,
    rounds: usize,
}

/// One turn: the seconds of each call, and what the last one's results decrypt to.
#[derive(Deserialize)]
struct Turn {
    times: Vec<f64>,
    values: Vec<i64>,
}

pub(super) fn compare(run: &mut Run) -> Result<()> {
    #[cfg(target_arch = "x86_64")]
    eprintln!(
        "AVX-512 IFMA: {}",
        if is_x86_feature_detected!("avx512ifma") { "yes" } else { "no" }
    );
    rayon::ThreadPoolBuilder::new().num_threads(1).build()?.install(|| {
        let selected: Vec<_> = CASES.into_iter().filter(|(name, _)| run.selects(name)).collect();
        if !selected.is_empty() {
            let mut peer = mcl::start(run.scratch())?;
            for (name, case) in selected {
                let medians = time(name, case, &mut peer).context(name)?;
                run.print_row(name, 1, medians[0], peer.name(), medians[1])?;
            }
        }
        if run.selects("paper") { paper::print() } else { Ok(()) }
    })
}

impl Case {
    fn job(self) -> Job {
        let rng = &mut seeded_rng();
        let mut small = |count, top, rounds| {
            let values = (0..count).map(|_| rng.random_range(1..=top)).collect();
            Job { inputs: 0..=top, values, baby_steps: 1 << 10, rounds }
        };
        match self {
            Encryption(_) | Decryption(_) => small(1, 1000, 21),
            Dot(terms) => small(2 * terms, 15, if terms == 1 { 21 } else { 3 }),
            // A search takes as long as its value is far from zero, so these are evenly spread.
            Logarithm(_) => Job {
                inputs: i32::MIN.into()..=i32::MAX.into(),
                values: [1, -3, 5, -7].map(|eighths| (eighths << 28) + 12_345).into(),
                baby_steps: 1 << 16,
                rounds: 3,
            },
        }
    }
}

fn time(name: &str, case: Case, peer: &mut Peer) -> Result<Vec<f64>> {
    let Job { inputs, values, baby_steps, rounds } = case.job();
    let scheme = Bgn2::<Bn254>::builder().inputs(inputs).build_insecure()?;
    let keys = scheme.generate_keys(&mut seeded_rng())?;
    let expected = match case {
        Dot(_) => vec![values.chunks(2).map(|pair| pair[0] * pair[1]).sum()],
        _ => values.clone(),
    };
    let settings = [json!(name), json!(TURN.as_secs_f64()), json!(baby_steps)];
    let request: Value = settings.into_iter().chain(values.iter().map(|it| json!(it))).collect();
    race(2, rounds, |side| {
        let turn = if side == 0 { our_turn(case, &keys, &values)? } else { peer.ask(&request)? };
        ensure!(turn.values == expected, "{} gave a wrong answer", ["bgn2", peer.name()][side]);
        Ok(turn.times.iter().map(|seconds| seconds / expected.len() as f64).collect())
    })
}

fn our_turn(case: Case, keys: &Keys<Bgn2<Bn254>>, values: &[i64]) -> bgn2::Result<Turn> {
    let ((secret, public, evaluator), rng) = (keys, &mut seeded_rng());
    let mut encrypt =
        |group, value| public.encrypt_in(group, &public.scheme().encode(&[value])?, rng);
    let decrypt = |ciphertext: &_| secret.decrypt(ciphertext).map(|it| it.value());
    let (times, result) = match case {
        Encryption(group) => repeat(TURN, || encrypt(group, values[0]))?,
        Decryption(group) | Logarithm(group) => {
            let all = values.iter().map(|it| encrypt(group, *it)).collect::<Result<Vec<_>, _>>()?;
            let (times, values) = repeat(TURN, || all.iter().map(decrypt).collect())?;
            return Ok(Turn { times, values });
        }
        Dot(terms) => {
            let all = values.iter().zip([G1, G2].iter().cycle()).map(|(it, at)| encrypt(*at, *it));
            let all = all.collect::<Result<Vec<_>, _>>()?;
            let pairs: Vec<_> = all.chunks(2).map(|pair| (&pair[0], &pair[1])).collect();
            repeat(TURN, || match terms {
                1 => evaluator.mul(&all[0], &all[1]),
                _ => evaluator.sum_of_products(&pairs),
            })?
        }
    };
    Ok(Turn { times, values: vec![decrypt(&result)?] })
}
