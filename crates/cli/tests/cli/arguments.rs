use crate::committee::{Committee, approval, together};
use crate::harness::{CLINIC, Folder, assert_has};

const COMMANDS: [&str; 10] = [
    "stats",
    "schema",
    "keygen",
    "encrypt",
    "aggregate",
    "score",
    "decrypt",
    "inspect",
    "params",
    "circuit",
];

fn examples(text: &str) -> impl Iterator<Item = &str> {
    text.lines().filter_map(|line| line.trim_start().strip_prefix("quintet "))
}

fn is_shared(example: &str) -> bool {
    example.contains("--holders") || example.contains("share.key")
}

fn with_tables() -> Folder {
    let folder = Folder::new();
    for name in ["clinic.csv", "north.csv", "south.csv"] {
        folder.write(name, CLINIC);
    }
    folder
}

#[test]
fn every_help_has_an_example_that_runs() {
    let folder = with_tables();
    folder.write("adder8.txt", include_str!("../../../../examples/data/adder8.txt"));
    folder.write("risk.toml", "intercept = 1\n[weights]\nage = 2");
    for command in [""].into_iter().chain(COMMANDS) {
        let help = folder.ok(&format!("{command} --help")).stdout;
        assert!(examples(&help).any(|it| it.starts_with(command)), "no example in:\n{help}");
        if command == "keygen" {
            std::fs::rename(folder.path("keys"), folder.path("first")).unwrap();
        }
        for example in examples(&help).filter(|it| !is_shared(it) && !it.starts_with("study")) {
            // The examples share names, and a file that exists is not replaced.
            if let Some(out) = example.split(' ').skip_while(|&it| it != "--out").nth(1) {
                let _ = std::fs::remove_file(folder.path(out));
            }
            folder.ok(example);
        }
        if command == "encrypt" {
            folder.ok("encrypt south.csv --key keys/public.key --force --out south.upload");
        }
    }
}

#[test]
fn bad_arguments_exit_with_2_and_name_the_fault() {
    let folder = Folder::new();
    for (arguments, phrase) in [
        ("", "Usage"),
        ("stat t.csv", "stats"),
        ("stats", "TABLE"),
        ("stats t.csv --covariants", "--covariance"),
        ("stats t.csv --decimal-mark dash", "point"),
        ("schema t.csv", "--out"),
        ("schema t.csv --out s --max-rows 0", "--max-rows"),
        ("schema t.csv --out s --max-rows 9999999999999", "--max-rows"),
        ("aggregate --key k --out r", "FILE"),
        ("params --scheme rot13", "bv-rlwe"),
    ] {
        let printed = folder.exits(2, arguments);
        assert_has(&printed.stderr, &[phrase]);
        assert_eq!(printed.stdout, "");
    }
}

#[test]
fn the_examples_for_a_shared_key_run_for_each_holder() {
    let (folder, names) = (Committee::new(3).folder, ["north", "south", "east"]);
    let help = ["keygen", "release", "decrypt"].map(|it| folder.ok(&format!("{it} --help")).stdout);
    let shared: Vec<_> =
        help.iter().flat_map(|it| examples(it)).filter(|it| is_shared(it)).collect();
    let [join, approve, release, decrypt] = shared[..] else { panic!("{shared:?}") };
    let by = |name: &str, example: &str| {
        let example = example.replace("--as north", &format!("--as {name}")).replace("keys", name);
        example.replace("--out north.", &format!("--out {name}."))
    };
    let [.., last] = names.map(|name| folder.exits(3, &by(name, join)));
    let approve = approve.replace("--approve FINGERPRINT", &approval(&last));
    together(&folder, names.map(|name| by(name, &approve)));
    for (table, name) in names.iter().enumerate() {
        folder.ok(&format!("encrypt {table}.csv --key {name}/public.key --out {name}.upload"));
    }
    folder.ok("aggregate north.upload south.upload east.upload --key east/evaluation.key --out totals.result");
    names.iter().for_each(|name| drop(folder.ok(&by(name, release))));
    assert_has(&folder.ok(&by("south", decrypt)).stdout, &["39.1"]);
}
