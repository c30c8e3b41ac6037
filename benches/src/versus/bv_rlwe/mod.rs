//! `bv-rlwe` beside its peers, from single operations to whole circuits.

mod adder;
mod capacity;
mod cases;
mod chain;
mod fheanor;
mod matrix;
mod ours;
mod peers;
mod recrypt;
pub(super) mod shared_keys;

use std::time::Duration;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use serde_json::json;

use super::race::race;
use super::run::Run;
use cases::{Operands, Operation, SIZES, Size};
use ours::Ours;
use peers::{Entrant, LATTIGO, check_modulus};

const TURN: Duration = Duration::from_millis(4);

/// One turn: the seconds of each call, and the values that the last result decrypts to.
#[derive(Deserialize)]
struct Turn {
    times: Vec<f64>,
    values: Vec<i64>,
}

pub(super) fn compare(run: &mut Run) -> Result<()> {
    let mut selected = Vec::new();
    for operation in Operation::ALL {
        for size in &SIZES {
            let name = format!("{}/{}", operation.name(), size.degree);
            if run.selects(&name) {
                selected.push((name, operation, size));
            }
        }
    }
    let mut entrants = if selected.is_empty() { Vec::new() } else { peers::start(run)? };
    for (name, operation, size) in selected {
        let (ours, theirs) = time(operation, size, &mut entrants).context(name.clone())?;
        for times in theirs.chunk_by(|a, b| a.0 == b.0) {
            let best = times.iter().map(|it| it.1).fold(f64::INFINITY, f64::min);
            run.print_row(&name, 1, ours, times[0].0, best)?;
        }
    }
    if run.selects(matrix::NAME) {
        matrix::compare(run).context(matrix::NAME)?;
    }
    for size in &SIZES {
        let name = format!("chain/{}", size.degree);
        if run.selects(&name) {
            chain::compare(run, &name, size).context(name)?;
        }
    }
    for degree in capacity::DEGREES {
        let name = format!("capacity/{degree}");
        if run.selects(&name) {
            capacity::print(run, degree).context(name)?;
        }
    }
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build()?;
    if run.selects_by_name(recrypt::NAME) {
        pool.install(|| recrypt::compare(run)).context(recrypt::NAME)?;
    }
    if run.selects_by_name(adder::NAME) {
        pool.install(|| adder::compare(run)).context(adder::NAME)?;
    }
    Ok(())
}

/// Our median seconds, and each entrant's after its name.
fn time(
    operation: Operation,
    size: &Size,
    entrants: &mut [Entrant],
) -> Result<(f64, Vec<(&'static str, f64)>)> {
    let operands = Operands::random(size.degree);
    let mut ours = Ours::new(&operands)?;
    check_modulus("Quintet", ours.scheme.modulus_bits(), size)?;
    let mut ready = Vec::new();
    for entrant in entrants {
        if let Some(primes) = entrant.prime_bits(size) {
            peers::set_up(&mut entrant.peer, size, primes, &operands)?;
            ready.push(&mut entrant.peer);
        }
    }
    let expected = operands.expected(operation);
    let request =
        json!({"request": "time", "operation": operation.name(), "seconds": TURN.as_secs_f64()});
    let medians = race(1 + ready.len(), size.rounds, |side| {
        let (name, turn) = match side.checked_sub(1) {
            None => ("Quintet", ours.time(operation, TURN)?),
            Some(index) => (ready[index].name(), ready[index].ask(&request)?),
        };
        ensure!(turn.values == expected, "{name} gave a wrong answer");
        Ok(turn.times)
    })?;
    Ok((medians[0], ready.iter().map(|peer| peer.name()).zip(medians[1..].to_vec()).collect()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn our_side_gives_the_expected_answers() {
        let operands = Operands::random(SIZES[0].degree);
        let mut ours = Ours::new(&operands).unwrap();
        for operation in Operation::ALL {
            let turn = ours.time(operation, Duration::ZERO).unwrap();
            assert!(turn.values == operands.expected(operation), "{}", operation.name());
        }
        let chain = ours.time_chain(1, Duration::ZERO).unwrap();
        assert!(chain.values == cases::product(&operands.a, &operands.a));
    }

    #[test]
    fn every_modulus_is_near_seals_default() {
        for size in &SIZES {
            let ours = ours::named_set(size.degree).unwrap().modulus_bits();
            check_modulus("ours", ours, size).unwrap();
            let wide = f64::from(size.wide_prime_bits.iter().sum::<u32>());
            check_modulus("wide", wide, size).unwrap();
            assert!(check_modulus("short", wide - 11.0, size).is_err());
        }
    }
}
