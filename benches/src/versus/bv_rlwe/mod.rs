//! `bv-rlwe` beside SEAL, Lattigo and fhe.rs, one operation at a time.

mod capacity;
mod cases;
mod matrix;
mod ours;
pub(super) mod shared_keys;

use std::time::Duration;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use serde_json::json;

use super::install::Program;
use super::peer::Peer;
use super::race::race;
use super::run::Run;
use cases::{CASES, Operands, Operation, PLAIN_MODULUS, SIZES, Size};
use ours::Ours;

const TURN: Duration = Duration::from_millis(4);
const MODULUS_TOLERANCE_BITS: f64 = 10.0;

const SEAL: (&str, Program) = ("SEAL", Program::Python("seal", "operations.py"));
const LATTIGO: (&str, Program) = ("Lattigo", Program::Go("lattigo"));
const PEERS: [(&str, Program); 3] = [SEAL, LATTIGO, ("fhe.rs", Program::Rust("fhe"))];

/// One turn: the seconds of each call, and the values that the last result decrypts to.
#[derive(Deserialize)]
struct Turn {
    times: Vec<f64>,
    values: Vec<i64>,
}

pub(super) fn compare(run: &mut Run) -> Result<()> {
    let mut selected = Vec::new();
    for case in CASES {
        for size in &SIZES {
            let name = format!("{}/{}", case.name(), size.degree);
            if run.selects(&name) {
                selected.push((name, case, size));
            }
        }
    }
    let mut peers = if selected.is_empty() { Vec::new() } else { start_peers(run)? };
    for (name, case, size) in selected {
        let primes = if case.wide { size.wide_prime_bits } else { size.prime_bits };
        let medians = time(case.operation, size, primes, &mut peers).context(name.clone())?;
        for (peer, &theirs) in peers.iter().zip(&medians[1..]) {
            run.print_row(&name, 1, medians[0], peer.name(), theirs)?;
        }
    }
    if run.selects(matrix::NAME) {
        matrix::compare(run).context(matrix::NAME)?;
    }
    for size in &SIZES {
        if run.selects(&format!("capacity/{}", size.degree)) {
            let operands = Operands::random(size.degree);
            let mut seal = SEAL.1.start(SEAL.0, run.scratch())?;
            set_up(&mut seal, size, size.prime_bits, &operands)?;
            capacity::print(&mut Ours::new(&operands)?, &mut seal)?;
        }
    }
    Ok(())
}

fn start_peers(run: &Run) -> Result<Vec<Peer>> {
    let mut peers = Vec::new();
    for (name, program) in PEERS {
        match program.start(name, run.scratch()) {
            Ok(peer) => peers.push(peer),
            Err(error) => eprintln!("warning: {name} is left out: {error:#}"),
        }
    }
    ensure!(!peers.is_empty(), "no peer could be set up");
    Ok(peers)
}

fn set_up(peer: &mut Peer, size: &Size, prime_bits: &[u32], operands: &Operands) -> Result<()> {
    #[derive(Deserialize)]
    struct Ready {
        modulus_bits: f64,
    }
    let ready: Ready = peer.ask(&json!({
        "request": "setup",
        "degree": size.degree,
        "plain_modulus": PLAIN_MODULUS,
        "prime_bits": prime_bits,
        "special_bits": size.special_bits,
        "a": operands.a,
        "b": operands.b,
    }))?;
    check_modulus(peer.name(), ready.modulus_bits, size)
}

fn check_modulus(side: &str, bits: f64, size: &Size) -> Result<()> {
    let default: u32 = size.prime_bits.iter().sum();
    ensure!(
        (bits - f64::from(default)).abs() <= MODULUS_TOLERANCE_BITS,
        "{side}'s modulus has {bits:.1} bits, too far from SEAL's default of {default}"
    );
    Ok(())
}

/// The median seconds of our side, and then of each peer.
fn time(operation: Operation, size: &Size, primes: &[u32], peers: &mut [Peer]) -> Result<Vec<f64>> {
    let operands = Operands::random(size.degree);
    let mut ours = Ours::new(&operands)?;
    check_modulus("Quintet", ours.scheme.modulus_bits(), size)?;
    for peer in peers.iter_mut() {
        set_up(peer, size, primes, &operands)?;
    }
    let expected = operands.expected(operation);
    let request =
        json!({"request": "time", "operation": operation.name(), "seconds": TURN.as_secs_f64()});
    race(1 + peers.len(), size.rounds, |side| {
        let (name, turn) = match side.checked_sub(1) {
            None => ("Quintet", ours.time(operation, TURN)?),
            Some(index) => (peers[index].name(), peers[index].ask(&request)?),
        };
        ensure!(turn.values == expected, "{name} gave a wrong answer");
        Ok(turn.times)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn our_side_gives_the_expected_answers() {
        let operands = Operands::random(SIZES[0].degree);
        let mut ours = Ours::new(&operands).unwrap();
        for case in CASES {
            let turn = ours.time(case.operation, Duration::ZERO).unwrap();
            assert!(turn.values == operands.expected(case.operation), "{}", case.name());
        }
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
