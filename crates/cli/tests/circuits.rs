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
    for inputs in ["--input 3 --input 0x2", "--input 0X03 2", "--input 3 2 --params n16384"] {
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

/// `inputs` bits, each times the next, and the products all summed.
fn wide(inputs: usize) -> String {
    let product = |at: usize| format!("2 1 {at} {} {} AND\n", (at + 1) % inputs, inputs + at);
    let sum = |at: usize| {
        format!("2 1 {} {} {} XOR\n", inputs + at, 2 * inputs + at - 1, 2 * inputs + at)
    };
    let gates: String = (0..inputs).map(product).chain((0..inputs - 1).map(sum)).collect();
    format!("{} {}\n1 {inputs}\n1 1\n{gates}", 2 * inputs - 1, 3 * inputs - 1)
}

#[test]
fn too_many_inputs_are_refused_before_planning() {
    let declared = "1 4194304\n1 4194303\n1 1\n\n2 1 0 1 4194303 AND\n";
    let used = wide(70_000);
    for arguments in ["--scheme bv-rlwe --input 1", "--scheme bv-rlwe --plan"] {
        assert_says(on_text(declared, arguments), 1, "line 2: 4194303 input wires");
        let refusal = on_text(&used, &format!("{arguments} --memory 1"));
        assert_says(refusal, 1, "the encrypted inputs would take about");
    }
}

#[test]
fn a_run_past_the_limit_is_planned_but_not_started() {
    let copies: String = (0..200_000).map(|at| format!("1 1 0 {} EQW\n", at + 1)).collect();
    let circuit = format!("200000 200001\n1 1\n1 200000\n{copies}");
    assert_says(on_text(&circuit, "--scheme bv-rlwe --memory 1 --plan"), 0, " GB");
    assert_says(on_text(&circuit, "--scheme bv-rlwe --memory 1 --input 1"), 1, "a run would take");
}

#[cfg(target_os = "linux")]
#[test]
fn the_planned_memory_covers_the_measured_peak() {
    use nix::sys::resource::{UsageWho, getrusage};

    // The peak is that of all children, so this test runs again in a process of its own.
    const NAME: &str = "the_planned_memory_covers_the_measured_peak";
    if std::env::var_os(NAME).is_none() {
        let mut alone = Command::new(std::env::current_exe().unwrap());
        let output = alone.arg(NAME).env(NAME, "").env("RAYON_NUM_THREADS", "2").output().unwrap();
        return assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stdout));
    }
    let circuit = wide(2000);
    let (_, plan) = on_text(&circuit, "--scheme bv-rlwe --plan");
    let before_unit = plan.rsplit_once(" MB").unwrap().0;
    let planned: f64 = before_unit.rsplit(' ').next().unwrap().parse().unwrap();
    assert_eq!(on_text(&circuit, "--scheme bv-rlwe --input 3").0, Some(0));
    let peak = getrusage(UsageWho::RUSAGE_CHILDREN).unwrap().max_rss() as f64 * 1024.0 / 1e6;
    assert!(peak <= planned && planned <= 2.0 * peak, "{planned} MB planned, {peak} MB measured");
}
