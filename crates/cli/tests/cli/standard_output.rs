//! `--out -`.

use std::io;

use crate::harness::{Folder, assert_has};
use crate::outputs::WRITERS;

#[test]
fn every_output_can_go_to_standard_output() {
    let folder = Folder::with_uploads();
    for (writer, kind) in WRITERS.iter().zip(["schema", "upload", "result", "scores"]) {
        let before = folder.contents();
        let output = folder.command(&format!("{writer} --out -")).output().unwrap();
        assert!(output.status.success() && folder.contents() == before, "{writer}");
        assert_has(&String::from_utf8_lossy(&output.stderr), &["Wrote to standard output"]);
        folder.write("sent", output.stdout);
        assert_has(folder.ok("inspect sent").stdout.lines().next().unwrap(), &[kind]);
    }
    folder.refuses("keygen --schema schema.toml --out -", &["standard output", "folder"]);
}

#[test]
fn a_refused_table_sends_nothing() {
    let folder = Folder::with_uploads();
    folder.write("late.csv", "mass,length\n1,1\n2,2\n3,1000\n");
    folder.refuses("encrypt late.csv --key keys/public.key --out -", &["late.csv: "]);
}

#[test]
fn an_output_that_does_not_arrive_is_a_failure() {
    let folder = Folder::with_uploads();
    for writer in WRITERS {
        let (_, closed) = io::pipe().unwrap();
        let output = folder.command(&format!("{writer} --out -")).stdout(closed).output().unwrap();
        assert_eq!(output.status.code(), Some(1), "{writer}");
        assert_has(&String::from_utf8_lossy(&output.stderr), &["error: standard output: "]);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_terminal_gets_only_text() {
    let folder = Folder::with_uploads();
    for (writer, status) in WRITERS.iter().zip([0, 1, 1, 1]) {
        let Ok(terminal) = std::fs::File::options().write(true).open("/dev/ptmx") else {
            return eprintln!("skipped: this system gives no terminal");
        };
        let mut command = folder.command(&format!("{writer} --out -"));
        let output = command.stdout(terminal).output().unwrap();
        assert_eq!(output.status.code(), Some(status), "{writer}");
        assert_eq!(String::from_utf8_lossy(&output.stderr).contains("a terminal"), status == 1);
    }
}
