//! `circuit`, as a user runs it.

use std::path::PathBuf;
use std::process::Command;

/// Two values of two bits: their AND, and whether the first is 3.
const SMALL: &str = "3 7\n2 2 2\n2 2 1\n2 1 0 2 4 AND\n2 1 1 3 5 AND\n2 1 0 1 6 AND\n";

fn on_file(file: &PathBuf, arguments: &str) -> (Option<i32>, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_quintet"));
    let output = command.arg("circuit").arg(file).args(arguments.split(' ')).output().unwrap();
    let text = if output.status.success() { output.stdout } else { output.stderr };
    (output.status.code(), String::from_utf8(text).unwrap())
}

fn on_text(text: &str, arguments: &str) -> (Option<i32>, String) {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("circuit.txt"), text).unwrap();
    on_file(&folder.path().join("circuit.txt"), arguments)
}

fn assert_says(found: (Option<i32>, String), status: i32, expected: &str) {
    assert!(
        found.0 == Some(status) && found.1.contains(expected),
        "{expected:?} is not in {found:?}"
    );
}

#[test]
fn outputs_are_hexadecimal_lines() {
    for inputs in ["--input 3 --input 0x2", "--input 0X03 2"] {
        assert_eq!(
            on_text(SMALL, &format!("--scheme BV-RLWE {inputs}")),
            (Some(0), "2\n1\n".into())
        );
    }
}

#[test]
fn a_plan_makes_no_keys_and_needs_no_inputs() {
    assert_says(on_text(SMALL, "--scheme bv-rlwe --plan"), 0, "128 bits");
    for scheme in ["bv-rlwe", "dghv", "batch-dghv", "leveled-integer", "bgn2"] {
        assert_says(on_text(SMALL, "--plan --insecure"), 0, scheme);
    }
}

#[test]
fn each_mistake_is_named() {
    assert_says(on_text(SMALL, "--scheme bv-rlwe --input 3"), 1, "takes 2 --input, not 1");
    assert_says(
        on_text(SMALL, "--scheme bv-rlwe --input 3 --input 4"),
        1,
        "input 2 has more than its 2 bits",
    );
    assert_says(on_text(SMALL, "--scheme bv-rlwe --input 3 --input xyz"), 2, "hexadecimal");
    assert_says(on_text(SMALL, "--input 3 --input 1"), 2, "--scheme");
    assert_says(on_text(SMALL, "--scheme bv-rlwe --plan --params n5"), 1, "n4096");
    assert_says(on_text(SMALL, "--scheme bv-rlwe --plan --params n4096"), 1, "modulo 65537");
    assert_says(on_text(&SMALL.replace("5 AND", "5 OR"), "--plan"), 1, "circuit.txt: line 5");
    let weak = on_text(SMALL, "--scheme dghv --params toy --input 3 1");
    assert_says(weak, 1, if cfg!(feature = "gmp") { "--insecure" } else { "--features gmp" });
}

#[cfg(feature = "gmp")]
#[test]
fn the_published_circuits_run() {
    let Some(data) = std::env::var_os("QUINTET_TEST_DATA") else {
        return eprintln!("skipped: QUINTET_TEST_DATA is not set");
    };
    let [zero, adder] =
        ["zero_equal", "adder64"].map(|it| PathBuf::from(&data).join(format!("circuits/{it}.txt")));
    for scheme in ["dghv", "batch-dghv", "leveled-integer", "scale-invariant", "bv-rlwe"] {
        for (input, expected) in [("0", "1\n"), ("100000000", "0\n")] {
            assert_says(
                on_file(&zero, &format!("--scheme {scheme} --insecure --input {input}")),
                0,
                expected,
            );
        }
    }
    assert_says(on_file(&zero, "--scheme bgn2 --input 0"), 1, "degree");
    assert_says(on_file(&zero, "--scheme dghv --input 0"), 1, "--insecure");
    for scheme in ["dghv", "batch-dghv"] {
        let sum = on_file(
            &adder,
            &format!("--scheme {scheme} --insecure --input ffffffffffffffff --input 2"),
        );
        assert_says(sum, 0, "0000000000000001\n");
    }
}
