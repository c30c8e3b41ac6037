//! Fheanor's build and its settings.

use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use bv_rlwe::modulus_limit;
use serde::Deserialize;
use serde_json::json;

use super::cases::PLAIN_MODULUS;
use crate::versus::peer::Peer;
use crate::versus::{install, seal};

/// How many it has room for between two bootstraps.
pub(super) const SQUARINGS: u32 = 1;

const NAME: &str = "Fheanor";
const FOLDER: &str = "fheanor";
/// Up to here, a secret of weight 32 rates 128 bits at n = 32768.
const SPARSE_LIMIT_BITS: f64 = 164.0;

/// Starts Fheanor with its keys and an encryption of `values`, which fill the slots.
pub(super) fn start(values: &[i64], scratch: &Path) -> Result<Peer> {
    #[derive(Deserialize)]
    struct Moduli {
        total_bits: f64,
        sparse_bits: f64,
    }
    let mut command = build(scratch).with_context(|| format!("cannot set up {NAME}"))?;
    // Left alone, glibc gives freed rows back, and faulting them in again takes a quarter of its time.
    command.env("MALLOC_MMAP_MAX_", "0").env("MALLOC_TRIM_THRESHOLD_", (1u64 << 40).to_string());
    let mut peer = Peer::start(NAME, &mut command)?;
    let limit = f64::from(modulus_limit(values.len(), 128));
    let setup = json!({
        "degree": values.len(),
        "plain_modulus": PLAIN_MODULUS,
        "modulus_bits": limit,
        "primes": 18,
        "rotation_digits": 6,
        "relinearization_digits": 4,
        "to_coefficients_levels": 3,
        "to_coefficients_primes": 4,
        "to_slots_levels": 3,
        // Below the true norm, which offsets an estimator that would drop primes too early.
        "secret_norm_bits": -3,
        "sparse_weight": 32,
        "sparse_primes": 3,
        "digit_bound": 15,
        "cache": scratch.join(FOLDER).join("maps"),
    });
    let Moduli { total_bits, sparse_bits } =
        peer.ask(&json!({"request": "setup", "setup": setup, "values": values}))?;
    eprintln!("{NAME}: {total_bits:.1} bits in all, and {sparse_bits:.1} under its sparse secret");
    ensure!(total_bits <= limit && sparse_bits <= SPARSE_LIMIT_BITS, "{NAME} rates below 128 bits");
    Ok(peer)
}

fn build(scratch: &Path) -> Result<Command> {
    let (headers, library) = seal::hexl(scratch)?;
    let mut cargo = Command::new("rustup");
    cargo.args(["run", "nightly", "cargo"]);
    cargo.env("HEXL_INCLUDE_DIR", headers).env("HEXL_LIB_DIR", library);
    install::rust(cargo, FOLDER, "rustup's nightly Rust, and the pinned crates", scratch)
}
