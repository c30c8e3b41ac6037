//! The peers, and the primes that each is given.

use std::path::Path;

use anyhow::{Result, ensure};
use serde::Deserialize;
use serde_json::json;

use super::cases::{Operands, PLAIN_MODULUS, Size};
use crate::versus::install::Program;
use crate::versus::peer::Peer;
use crate::versus::run::Run;
use crate::versus::seal;

pub(super) const LATTIGO: (&str, Program) = ("Lattigo", Program::Go("lattigo"));
const OTHERS: [(&str, Program); 3] = [
    LATTIGO,
    ("fhe.rs", Program::Rust("fhe")),
    ("OpenFHE", Program::Python("openfhe", "operations.py")),
];

/// Names the only peers to run, with commas between them.
const SELECTION: &str = "QUINTET_PEERS";
const MODULUS_TOLERANCE_BITS: f64 = 10.0;

/// A peer's process. SEAL has two, since HEXL is faster for each prime below 2^50.
pub(super) struct Entrant {
    pub(super) peer: Peer,
    is_narrow: bool,
}

impl Entrant {
    /// `None` where narrow primes would be the widest ones again.
    pub(super) fn prime_bits(&self, size: &Size) -> Option<&'static [u32]> {
        if self.is_narrow {
            (size.prime_bits != size.wide_prime_bits).then_some(size.prime_bits)
        } else {
            Some(size.wide_prime_bits)
        }
    }
}

pub(super) fn start(run: &Run) -> Result<Vec<Entrant>> {
    let mut entrants = Vec::new();
    for name in selected(&std::env::var(SELECTION).unwrap_or_default())? {
        match start_one(name, run.scratch()) {
            Ok(started) => entrants.extend(started),
            Err(error) => eprintln!("warning: {name} is left out: {error:#}"),
        }
    }
    ensure!(!entrants.is_empty(), "no peer could be set up");
    Ok(entrants)
}

fn selected(list: &str) -> Result<Vec<&'static str>> {
    let mut names: Vec<_> = [seal::NAME].into_iter().chain(OTHERS.map(|(name, _)| name)).collect();
    if !list.is_empty() {
        for name in list.split(',') {
            ensure!(names.contains(&name), "{SELECTION} takes {}, not {name:?}", names.join(", "));
        }
        names.retain(|&name| list.split(',').any(|listed| listed == name));
    }
    Ok(names)
}

fn start_one(name: &'static str, scratch: &Path) -> Result<Vec<Entrant>> {
    if let Some((_, program)) = OTHERS.iter().find(|other| other.0 == name) {
        return Ok(vec![Entrant { peer: program.start(name, scratch)?, is_narrow: false }]);
    }
    let mut peer = seal::start(scratch)?;
    seal::print_build(&mut peer)?;
    let narrow = Entrant { peer: seal::start(scratch)?, is_narrow: true };
    Ok(vec![Entrant { peer, is_narrow: false }, narrow])
}

pub(super) fn set_up(
    peer: &mut Peer,
    size: &Size,
    prime_bits: &[u32],
    operands: &Operands,
) -> Result<()> {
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

pub(super) fn check_modulus(side: &str, bits: f64, size: &Size) -> Result<()> {
    let default: u32 = size.prime_bits.iter().sum();
    ensure!(
        (bits - f64::from(default)).abs() <= MODULUS_TOLERANCE_BITS,
        "{side}'s modulus has {bits:.1} bits, too far from SEAL's default of {default}"
    );
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn peers_are_chosen_by_name() {
        assert_eq!(selected("").unwrap().len(), 4);
        assert_eq!(selected("fhe.rs,SEAL+HEXL").unwrap(), ["SEAL+HEXL", "fhe.rs"]);
        assert_eq!(
            selected("SEAL").unwrap_err().to_string(),
            "QUINTET_PEERS takes SEAL+HEXL, Lattigo, fhe.rs, OpenFHE, not \"SEAL\""
        );
    }
}
