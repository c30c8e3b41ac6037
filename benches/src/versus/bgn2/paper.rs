//! The paper's Tables 7, 9 and 10 and its sizes, for bits. Its figures are quoted, not measured here.

use std::time::Duration;

use anyhow::{Result, ensure};
use bgn2::Group::{G1, G2};
use bgn2::prelude::*;
use bgn2::{Bgn2, Bn254};

use crate::seeded_rng;
use crate::versus::race::{race, repeat};

/// Prints the median time of `run` beside the paper's milliseconds, and gives its last result.
fn row<T>(name: &str, paper: f64, run: impl FnMut() -> bgn2::Result<T>) -> Result<T> {
    let (times, result) = repeat(Duration::from_millis(60), run)?;
    let ours = race(1, 1, |_| Ok(times.clone()))?[0];
    eprintln!("{name:<28}{:>10.4}{paper:>10.2}", 1000.0 * ours);
    Ok(result)
}

pub(super) fn print() -> Result<()> {
    let (scheme, rng) = (Bgn2::<Bn254>::named("insecure-bn254-bits")?, &mut seeded_rng());
    eprintln!("{:<28}{:>10}{:>10}", "milliseconds", "ours", "paper");
    let (secret, public, e) = row("keys", 0.95, || scheme.generate_keys(rng))?;
    let one = scheme.encode(&[1])?;
    let first = row("encrypt G1", 0.57, || public.encrypt_in(G1, &one, rng))?;
    let second = row("encrypt G2", 0.40, || public.encrypt_in(G2, &one, rng))?;
    let square = row("multiply to level 2", 5.27, || e.mul(&first, &second))?;
    let cube = row("multiply to level 3", 3.02, || e.mul(&first, &square))?;
    let other_cube = row("multiply to level 3 from G2", 2.45, || e.mul(&second, &square))?;
    let fourth = row("multiply to level 4", 2.02, || e.mul(&square, &square))?;
    ensure!(secret.decrypt(&other_cube)?.value() == 1, "a wrong product from G2");
    let levels = [
        // The paper's addition, decryption and bytes.
        ("G1", &first, Some(0.28), 0.70, 784),
        ("G2", &second, Some(0.22), 0.56, 1552),
        ("level 2", &square, Some(1.47), 5.03, 4624),
        ("level 3", &cube, Some(1.36), 9.26, 10_032),
        ("level 4", &fourth, None, 16.66, 13_872),
    ];
    for (name, value, add, decrypt, _) in levels {
        if let Some(add) = add {
            let sum = row(&format!("add {name}"), add, || e.add(value, value))?;
            ensure!(secret.decrypt(&sum)?.value() == 0, "a wrong sum in {name}");
        }
        let found = row(&format!("decrypt {name}"), decrypt, || secret.decrypt(value))?;
        ensure!(found.value() == 1, "a wrong value in {name}");
    }

    // The test for a lower-case letter L reads bits 8 and 9 of L + 31, and bit 8 of L + 5.
    let letter = i64::from(b'q');
    let bits = [(G1, (letter + 31) >> 7), (G2, (letter + 31) >> 8), (G1, (letter + 5) >> 7)];
    let inputs: Vec<_> = row("lower case: encrypt", 1.20, || {
        bits.iter().map(|(at, bit)| public.encrypt_in(*at, &scheme.encode(&[*bit])?, rng)).collect()
    })?;
    let is_lower = row("lower case: evaluate", 6.62, || {
        let not = |bit| e.add_constant(bit, 1);
        e.mul(&e.mul(&inputs[0], &not(&inputs[1])?)?, &not(&inputs[2])?)
    })?;
    let found = row("lower case: decrypt", 9.26, || secret.decrypt(&is_lower))?;
    ensure!(found.value() == 1, "the letter was not found to be lower case");

    eprintln!("{:<28}{:>10}{:>10}{:>10}", "bytes", "payload", "paper", "file");
    let keys =
        [("secret key", secret.to_envelope(), 1024), ("public key", public.to_envelope(), 4608)];
    for (name, stored, paper) in
        levels.map(|it| (it.0, it.1.to_envelope(), it.4)).iter().chain(&keys)
    {
        eprintln!(
            "{name:<28}{:>10}{paper:>10}{:>10}",
            stored.payload().len(),
            stored.stored_size()
        );
    }
    Ok(())
}
