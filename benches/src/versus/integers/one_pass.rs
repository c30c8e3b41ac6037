//! One pass through a published set, to stand beside the paper's table.

use std::time::Instant;

use anyhow::{Result, ensure};
use quintet_agcd::{Construction, Resources, Scheme};
use quintet_traits::prelude::*;

use crate::seeded_rng;
use crate::versus::memory::peak_bytes;
use crate::versus::run::Run;

/// The same for every set, and less than the larger ones' expanded keys, which then stream.
const MEMORY: u64 = 12 << 30;

fn timed<T>(step: &str, call: impl FnOnce() -> quintet_traits::Result<T>) -> Result<T> {
    let start = Instant::now();
    let output = call()?;
    eprintln!("  {step}: {:.4} s", start.elapsed().as_secs_f64());
    Ok(output)
}

/// Runs `pass/SET` for each set that is asked for by that full name. It uses every core.
pub(super) fn run_named<C: Construction>(run: &mut Run, sets: &[&str]) -> Result<()> {
    for set in sets {
        if run.selects_by_name(&format!("pass/{set}")) {
            one_pass(&Scheme::<C>::named(&format!("insecure-{set}"))?)?;
        }
    }
    Ok(())
}

fn one_pass<C: Construction>(scheme: &Scheme<C>) -> Result<()> {
    let (rng, options) = (&mut seeded_rng(), scheme.key_options());
    let sizes = scheme.sizes(&options)?;
    eprintln!("{scheme}: {}, on {} threads", scheme.security(), rayon::current_num_threads());
    eprintln!(
        "  public and evaluation key: {:.2} MB",
        (sizes.public_key + sizes.evaluation_key) as f64 / 1e6
    );
    let resources = Resources::default().memory(MEMORY);
    let (secret, public, evaluator) =
        timed("keygen", || scheme.generate_keys_within(&options, resources, rng))?;
    let bits: Vec<_> = (0..scheme.slots()).map(|slot| slot % 3 != 1).collect();
    let plaintext = scheme.encode_bits(&bits)?;
    // The first use of a key also expands as much of it as the memory allows.
    timed("first encrypt", || public.encrypt(&plaintext, rng))?;
    let fresh = timed("encrypt", || public.encrypt(&plaintext, rng))?;
    let quiet = timed("first recrypt", || evaluator.recrypt(&fresh))?;
    let product = timed("AND", || evaluator.mul(&quiet, &quiet.clone()))?;
    timed("expand", || evaluator.expand(&product))?;
    let result = timed("recrypt, with expand", || evaluator.recrypt(&product))?;
    ensure!(timed("decrypt", || secret.decrypt(&result))?.bits() == bits, "the answer is wrong");
    eprintln!("  peak memory: {:.0} MB", peak_bytes()? as f64 / 1e6);
    Ok(())
}
