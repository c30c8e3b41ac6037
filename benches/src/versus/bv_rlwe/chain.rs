//! Encrypting, squaring as often as both sides can, and decrypting.

use anyhow::{Result, ensure};
use serde::Deserialize;
use serde_json::{Value, json};

use super::cases::{Operands, PLAIN_MODULUS, Size, product};
use super::ours::Ours;
use super::{TURN, Turn, capacity, peers};
use crate::versus::race::race;
use crate::versus::run::Run;
use crate::versus::seal;

#[derive(Deserialize)]
struct Search {
    squarings: usize,
    plans: Vec<Plan>,
}

/// SEAL's primes, and how many of them it keeps for each squaring.
#[derive(Deserialize)]
struct Plan {
    prime_bits: Vec<u32>,
    schedule: Value,
}

pub(super) fn compare(run: &mut Run, case: &str, size: &Size) -> Result<()> {
    let operands = Operands::random(size.degree);
    let mut ours = Ours::new(&operands)?;
    peers::check_modulus("Quintet", ours.scheme.modulus_bits(), size)?;
    let request = json!({
        "request": "plan_chain",
        "degree": size.degree,
        "plain_modulus": PLAIN_MODULUS,
        "prime_bits": size.prime_bits,
        "special_bits": size.special_bits,
        "squarings": capacity::noise_gaps(&ours)?.len() - 1,
    });
    let Search { squarings, plans } =
        seal::search(&mut seal::start(run.scratch())?, run.scratch(), &request)?;
    let mut entrants = Vec::new();
    for Plan { prime_bits, schedule } in plans {
        eprintln!("{case}: {squarings} squarings; SEAL on {prime_bits:?} bits, with {schedule}");
        let mut peer = seal::start(run.scratch())?;
        peers::set_up(&mut peer, size, &prime_bits, &operands)?;
        let seconds = TURN.as_secs_f64();
        let request = json!({
            "request": "time", "operation": "chain", "seconds": seconds, "schedule": schedule,
        });
        entrants.push((peer, request));
    }

    let expected = (0..squarings).fold(operands.a.clone(), |x, _| product(&x, &x));
    let medians = race(1 + entrants.len(), size.rounds, |side| {
        let (name, turn): (_, Turn) = match side.checked_sub(1) {
            None => ("Quintet", ours.time_chain(squarings, TURN)?),
            Some(index) => {
                let (peer, request) = &mut entrants[index];
                (seal::NAME, peer.ask(request)?)
            }
        };
        ensure!(turn.values == expected, "{name} gave a wrong answer");
        Ok(turn.times)
    })?;
    let theirs = medians[1..].iter().copied().fold(f64::INFINITY, f64::min);
    run.print_row(case, 1, medians[0], seal::NAME, theirs)
}
