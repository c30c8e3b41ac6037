//! With no option given, no result gives a person away and no table counts twice.

use std::io::Write;
use std::process::Stdio;

use crate::harness::{Folder, assert_has};

fn table(header: &str, row: impl Fn(usize) -> String) -> String {
    (0..106).fold(format!("{header}\n"), |table, at| table + &row(at) + "\n")
}

#[test]
fn schema_warns_of_what_encrypt_refuses_and_each_way_out_is_one_option() {
    let rare = table("age,perfor", |at| format!("{at},{}", u8::from(at == 9)));
    let gap = table("age,bmi", |at| if at == 9 { "9,".into() } else { format!("{at},{at}") });
    let lone = table("age,arm", |at| format!("{at},{}", if at == 9 { "" } else { "a" }));
    for (table, by, fault, options) in [
        (rare, "", "\"perfor\"", &["--columns age"][..]),
        (gap, "", "\"bmi\"", &["--columns age", "--complete-rows", "--jobs variance"]),
        (lone, "--by arm", "\"arm\"", &[]),
    ] {
        let folder = Folder::new();
        folder.write("t.csv", table);
        folder.ok(&format!("stats t.csv --covariance {by}"));
        let mut phrases = vec![fault, "1 row(s)", "--min-rows 1"];
        phrases.extend(options.iter().filter_map(|option| option.split(' ').next()));
        assert_has(&folder.ok(&format!("schema t.csv {by} --out s")).stderr, &phrases);
        folder.ok("keygen --schema s --out keys");
        folder.refuses("encrypt t.csv --key keys/public.key --out u", &phrases);
        for (at, option) in options.iter().chain(&["--min-rows 1"]).enumerate() {
            let printed = folder.ok(&format!("schema t.csv {by} {option} --out s{at}"));
            assert!(!printed.stderr.contains("would refuse"), "{}", printed.stderr);
            folder.ok(&format!("keygen --schema s{at} --out k{at}"));
            folder.ok(&format!("encrypt t.csv --key k{at}/public.key --out u{at}"));
        }
    }
}

#[test]
fn scores_must_be_asked_for_by_every_owner() {
    let folder = Folder::new();
    folder.write("t.csv", table("age", |at| at.to_string()));
    folder.write("m.toml", "intercept = 0\n[weights]\nage = 1\n");
    folder.ok("schema t.csv --out usual.toml");
    folder.ok("schema t.csv --jobs variance,score --out asked.toml");
    let merge = "schema --merge asked.toml usual.toml --jobs score --out s";
    folder.refuses(merge, &["usual.toml: ", "may not add"]);
    folder.exits(2, "schema t.csv --jobs median --out s");
    folder.ok("keygen --schema usual.toml --out keys");
    folder.ok("encrypt t.csv --key keys/public.key --out u");
    folder.refuses("score u --model m.toml --key keys/evaluation.key --out s", &["--jobs"]);
}

#[test]
fn keygen_inspect_and_encrypt_print_one_fingerprint() {
    let folder = Folder::with_uploads();
    let made = folder.ok("keygen --schema schema.toml --out new").stderr;
    let fingerprint = made.split_once("Fingerprint ").unwrap().1.split_once(':').unwrap().0;
    assert_has(&folder.ok("inspect new/public.key").stdout, &[fingerprint]);
    assert_has(&folder.ok("encrypt a.csv --key new/public.key --out u").stderr, &[fingerprint]);
    assert!(!folder.ok("inspect keys/public.key").stdout.contains(fingerprint));
}

#[test]
fn a_table_that_is_encrypted_twice_is_refused() {
    let folder = Folder::with_uploads();
    let aggregate = |files| format!("aggregate {files} --key keys/evaluation.key --out r");
    folder.write("a.csv", "mass,length\n1,2\n");
    folder.ok("encrypt keys/../a.csv --key keys/public.key --out corrected");
    folder.refuses(&aggregate("a.upload corrected"), &["corrected: ", "two owners", "--name"]);
    folder.ok("encrypt a.csv --name south --key keys/public.key --out south");
    folder.ok(&aggregate("a.upload south"));
    folder.ok("encrypt b.csv --name south --key keys/public.key --out again");
    folder.refuses(&aggregate("south again"), &["given twice"]);
}

#[cfg(unix)]
#[test]
fn all_unnamed_pipes_share_a_name() {
    let folder = Folder::with_uploads();
    for (table, path) in [("a.csv", "/dev/stdin"), ("b.csv", "/dev/fd/0")] {
        let mut command =
            folder.command(&format!("encrypt {path} --key keys/public.key --out {table}.piped"));
        let mut child = command.stdin(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        child.stdin.take().unwrap().write_all(&folder.read(table)).unwrap();
        assert!(child.wait().unwrap().success());
    }
    let aggregate = "aggregate a.csv.piped b.csv.piped --key keys/evaluation.key --out r";
    folder.refuses(aggregate, &["given twice", "pipes"]);
}
