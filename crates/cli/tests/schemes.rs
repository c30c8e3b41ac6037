//! `params` on the schemes that need GMP, with and without it, and `inspect` on a weak set.

use std::process::Command;

use bv_rlwe::BvRlwe;
use quintet_traits::prelude::*;

#[test]
fn a_scheme_over_the_integers_is_listed_or_names_its_feature() {
    for scheme in ["dghv", "batch-dghv", "leveled-integer", "scale-invariant"] {
        let output = Command::new(env!("CARGO_BIN_EXE_quintet"))
            .args(["params", "--scheme", scheme])
            .output()
            .unwrap();
        let (status, text, expected) = match cfg!(feature = "gmp") {
            true => (0, output.stdout, "insecure-"),
            false => (1, output.stderr, "--features gmp"),
        };
        assert_eq!(output.status.code(), Some(status));
        assert!(String::from_utf8(text).unwrap().contains(expected), "{scheme}");
    }
}

#[test]
fn the_files_of_a_weak_set_are_described() {
    let scheme = BvRlwe::named("insecure-paper-mean").unwrap();
    let (secret, public, evaluator) = scheme.generate_keys(&mut rand::rng()).unwrap();
    let file = tempfile::NamedTempFile::new().unwrap();
    for bytes in [scheme.to_bytes(), secret.to_bytes(), public.to_bytes(), evaluator.to_bytes()] {
        std::fs::write(&file, bytes).unwrap();
        let mut command = Command::new(env!("CARGO_BIN_EXE_quintet"));
        let output = command.arg("inspect").arg(file.path()).output().unwrap();
        let rating = scheme.security().to_string();
        assert!(String::from_utf8_lossy(&output.stdout).contains(&rating), "{output:?}");
    }
}
