//! Fheanor's side of `versus bv-rlwe recrypt`. The benchmarks' README defines the case.

#![feature(allocator_api)]

mod bench;
mod maps;
mod setup;
mod slots;

use anyhow::{Context, Result};
use serde::Deserialize;
use serde_json::json;

use bench::Bench;
use setup::Setup;

#[derive(Deserialize)]
#[serde(tag = "request", rename_all = "snake_case")]
enum Request {
    /// Makes keys, and encrypts `values`.
    Setup { setup: Setup, values: Vec<i64> },
    /// Takes x to x² + 3 so many times, bootstraps, and keeps the result as the next x.
    Time { squarings: usize },
}

fn main() -> Result<()> {
    let mut bench = None;
    for line in std::io::stdin().lines() {
        let reply = match serde_json::from_str(&line?)? {
            Request::Setup { setup, values } => {
                json!(bench.insert(Bench::new(&setup, &values)?).moduli())
            }
            Request::Time { squarings } => {
                let bench = bench.as_mut().context("no setup came first")?;
                (0..squarings).for_each(|_| bench.square_and_add(3));
                let seconds = bench.bootstrap();
                json!({
                    "seconds": seconds,
                    "values": bench.decrypt(),
                    "budget_bits": bench.budget_bits(),
                })
            }
        };
        println!("{reply}");
    }
    Ok(())
}
