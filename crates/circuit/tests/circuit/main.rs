//! Building, reading, planning and running circuits.

mod aes;
mod bristol;
mod building;
mod memory;
mod outputs;
mod planning;
mod ranges;
mod recrypts;
mod residues;

use std::path::PathBuf;

use chacha20::ChaCha8Rng;
use quintet_circuit::{Circuit, Plan};
use quintet_traits::{BigInt, HomomorphicScheme};
use rand::SeedableRng;

fn seeded() -> ChaCha8Rng {
    ChaCha8Rng::seed_from_u64(8)
}

/// A file of outside test material, if that is at hand.
fn outside(name: &str) -> Option<String> {
    let Some(folder) = std::env::var_os("QUINTET_TEST_DATA") else {
        eprintln!("skipped: QUINTET_TEST_DATA is not set");
        return None;
    };
    Some(std::fs::read_to_string(PathBuf::from(folder).join(name)).unwrap())
}

fn outside_circuit(name: &str) -> Option<Circuit> {
    Some(Circuit::from_bristol(outside(&format!("circuits/{name}.txt"))?.as_bytes()).unwrap())
}

/// Makes keys, runs the plan and decrypts.
fn run<S: HomomorphicScheme, T: Clone + Into<BigInt>>(
    plan: &Plan<S>,
    instances: &[impl AsRef<[T]>],
) -> Vec<Vec<BigInt>> {
    let rng = &mut seeded();
    let (secret, public, evaluator) = plan.generate_keys(rng).unwrap();
    let outputs = plan.run(&evaluator, plan.encrypt(&public, instances, rng).unwrap()).unwrap();
    plan.decrypt(&secret, &outputs).unwrap()
}
