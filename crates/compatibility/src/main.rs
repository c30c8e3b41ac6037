//! Makes an object of every kind from fixed seeds, and prints each one's digest.
//!
//! Given a new folder, it also stores the small ones there, as the samples of a format version.

mod committee;
mod packed;
mod schemes;
mod stats;

use std::error::Error;
use std::path::PathBuf;
use std::{env, fs};

use chacha20::ChaCha20Rng;
use quintet_traits::rand_core::SeedableRng;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// The files made under one set of keys, by name.
type Files = Vec<(&'static str, Vec<u8>)>;

fn rng() -> ChaCha20Rng {
    ChaCha20Rng::seed_from_u64(1)
}

fn main() -> Result<()> {
    let mut small = schemes::small()?;
    small.push(("bv-rlwe-committee", committee::small()?));
    small.push(("stats", stats::small()?));
    let [stored, too_large] = packed::results()?;
    small.extend([("bv-rlwe-packed", packed::totals()?), ("stats-packed", stored)]);
    let mut large = schemes::large()?;
    large.push(("stats-study", stats::large()?));
    large.push(("stats-packed", too_large));
    for (set, files) in small.iter().chain(&large) {
        for (name, bytes) in files {
            println!("{} {set}/{name}", &blake3::hash(bytes).to_hex()[..32]);
        }
    }
    let Some(folder) = env::args_os().nth(1).map(PathBuf::from) else { return Ok(()) };
    // This fails on a folder that exists, so a released version's files are never replaced.
    fs::create_dir(&folder)?;
    for (set, files) in small {
        fs::create_dir(folder.join(set))?;
        files.iter().try_for_each(|(name, bytes)| fs::write(folder.join(set).join(name), bytes))?;
    }
    Ok(())
}
