//! TFHE-rs's side of `versus bv-rlwe adder64`. The benchmarks' README defines the case.

use std::time::Instant;

use anyhow::{Context, Result, bail};
use serde::Deserialize;
use serde_json::{Value, json};
use tfhe::prelude::*;
use tfhe::shortint::parameters::{
    PARAM_MESSAGE_2_CARRY_2_KS_PBS_GAUSSIAN_2M128, PARAM_MESSAGE_2_CARRY_2_KS32_PBS_TUNIFORM_2M128,
};
use tfhe::{ClientKey, ConfigBuilder, FheUint64};

#[derive(Deserialize)]
#[serde(tag = "request", rename_all = "snake_case")]
enum Request {
    Setup { parameters: String },
    Time { pairs: Vec<(u64, u64)> },
}

fn set_up(parameters: &str) -> Result<ClientKey> {
    let config = match parameters {
        "default" => ConfigBuilder::default(),
        "gaussian" => {
            ConfigBuilder::with_custom_parameters(PARAM_MESSAGE_2_CARRY_2_KS_PBS_GAUSSIAN_2M128)
        }
        "ks32" => {
            ConfigBuilder::with_custom_parameters(PARAM_MESSAGE_2_CARRY_2_KS32_PBS_TUNIFORM_2M128)
        }
        _ => bail!("unknown parameters {parameters}"),
    };
    let (secret, server) = tfhe::generate_keys(config);
    tfhe::set_server_key(server);
    Ok(secret)
}

fn time(secret: &ClientKey, pairs: &[(u64, u64)]) -> Value {
    let add = |&(a, b): &(u64, u64)| -> (f64, u64) {
        let (mut sum, b) = (FheUint64::encrypt(a, secret), FheUint64::encrypt(b, secret));
        let start = Instant::now();
        sum += &b;
        (start.elapsed().as_secs_f64(), sum.decrypt(secret))
    };
    let (times, sums): (Vec<_>, Vec<_>) = pairs.iter().map(add).unzip();
    json!({"times": times, "sums": sums})
}

fn main() -> Result<()> {
    // TFHE-rs picks its way of carrying by the size of the pool.
    rayon::ThreadPoolBuilder::new().num_threads(1).use_current_thread().build_global()?;
    let mut secret = None;
    for line in std::io::stdin().lines() {
        let reply = match serde_json::from_str(&line?)? {
            Request::Setup { parameters } => {
                secret = Some(set_up(&parameters)?);
                Value::Null
            }
            Request::Time { pairs } => {
                time(secret.as_ref().context("no setup came first")?, &pairs)
            }
        };
        println!("{reply}");
    }
    Ok(())
}
