use std::io;

use crate::harness::{Folder, assert_has};

const NAME: &str = "a\u{1b}[2J\u{7}\u{7f}\u{9b}\u{202e}\nz";

#[track_caller]
fn assert_inert(text: &str) {
    let is_active = |it: char| (it.is_control() && it != '\n') || it == '\u{202e}';
    assert!(!text.contains(is_active) && !text.contains("\nz"), "{text:?} can drive a terminal");
}

#[test]
fn column_names_stay_text() {
    let folder = Folder::new();
    folder.write("t.csv", format!("\"{NAME}\",b,\"text {NAME}\"\n1,2,x\n3,5,y\n"));
    folder.write("bad.csv", format!("\"{NAME}\",b\n1,2\n2,2\n\"{NAME}\",5\n"));
    for (status, arguments) in [
        (0, "stats t.csv --covariance"),
        (0, "stats t.csv --covariance --json"),
        (0, "schema t.csv --min-rows 1 --out schema.toml"),
        (0, "inspect schema.toml"),
        (0, "keygen --schema schema.toml --out keys"),
        (0, "encrypt t.csv --key keys/public.key --out upload"),
        (0, "inspect keys/public.key"),
        (1, "stats bad.csv"),
        (1, "stats t.csv --columns absent"),
    ] {
        let printed = folder.exits(status, arguments);
        assert_inert(&(printed.stdout + &printed.stderr));
    }
    assert_has(&folder.ok("stats t.csv").stdout, &[r"a\u{1b}[2J\u{7}\u{7f}\u{9b}\u{202e}\nz"]);
    assert_eq!(folder.json("stats t.csv")["columns"][0]["name"], NAME);
}

#[test]
fn file_names_stay_text() {
    let folder = Folder::new();
    assert_inert(&folder.exits(1, &format!("inspect {NAME}")).stderr);
    let one_line = NAME.replace('\n', "");
    assert_inert(&folder.exits(2, &format!("inspect first {one_line}")).stderr);
}

#[test]
fn a_closed_pipe_is_no_failure() {
    let folder = Folder::new();
    folder.write("t.csv", "a\n1\n2\n");
    for (arguments, status) in
        [("stats t.csv", 0), ("params", 0), ("--help", 0), ("stats absent", 1), ("stats", 2)]
    {
        let (_, closed) = io::pipe().unwrap();
        let mut command = folder.command(arguments);
        let found = command.stdout(closed.try_clone().unwrap()).stderr(closed).status().unwrap();
        assert_eq!(found.code(), Some(status), "quintet {arguments}");
    }
}
