//! One module for each subcommand.

mod aggregate;
mod circuit;
mod decrypt;
mod encrypt;
mod holders;
mod inspect;
mod keygen;
mod layout;
mod params;
mod release;
mod schema;
mod score;
mod stats;
mod study;
mod table;

use chacha20::ChaCha20Rng;
use clap::Subcommand;
use rand::SeedableRng;
use rand::rngs::SysRng;

use crate::failure::{Failure, Result};

#[derive(Subcommand)]
pub(crate) enum Command {
    #[command(subcommand)]
    Study(study::Study),
    Stats(stats::Stats),
    Schema(schema::WriteSchema),
    Keygen(keygen::Keygen),
    Encrypt(encrypt::Encrypt),
    Aggregate(aggregate::Aggregate),
    Score(score::Score),
    Release(release::Release),
    Decrypt(decrypt::Decrypt),
    Inspect(inspect::Inspect),
    Params(params::Params),
    Circuit(circuit::RunCircuit),
}

impl Command {
    pub(crate) fn run(&self) -> Result<()> {
        match self {
            Self::Study(command) => command.run(),
            Self::Stats(command) => command.run(),
            Self::Schema(command) => command.run(),
            Self::Keygen(command) => command.run(),
            Self::Encrypt(command) => command.run(),
            Self::Aggregate(command) => command.run(),
            Self::Score(command) => command.run(),
            Self::Release(command) => command.run(),
            Self::Decrypt(command) => command.run(),
            Self::Inspect(command) => command.run(),
            Self::Params(command) => command.run(),
            Self::Circuit(command) => command.run(),
        }
    }
}

/// A generator that the operating system seeds, and that is wiped on drop.
fn generator() -> Result<ChaCha20Rng> {
    ChaCha20Rng::try_from_rng(&mut SysRng)
        .map_err(|error| Failure::new(format_args!("the system gave no random seed: {error}")))
}
