//! `params` on the schemes that need GMP, with and without it.

use std::process::Command;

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
