//! A full disk or a signal leaves no half-written key or result.

use std::fs::{self, File};
use std::io::Write;
use std::os::unix::process::ExitStatusExt;
use std::process::{Command, Stdio};

use crate::harness::{Folder, assert_has};
use crate::outputs::WRITERS;

/// Lets a secret key be written whole, and stops every larger file partway.
const LITTLE_ROOM: &str = "ulimit -c 0; ulimit -f 200";
const SIGXFSZ: i32 = 25;

/// Every command that writes a large file, over an old file, a new name and an existing folder.
fn large_writes(folder: &Folder) -> Vec<(String, &'static str)> {
    folder.write("old", "an earlier output");
    fs::create_dir(folder.path("empty")).unwrap();
    let files = WRITERS[1..].iter().flat_map(|&writer| [(writer, "old"), (writer, "new")]);
    let keys = ["new", "empty"].map(|out| ("keygen --schema schema.toml", out));
    files.chain(keys).map(|(writer, out)| (format!("{writer} --out {out}"), out)).collect()
}

#[test]
fn a_write_that_fails_midway_names_the_output_and_changes_nothing() {
    let folder = Folder::with_uploads();
    let (writes, before) = (large_writes(&folder), folder.contents());
    for (arguments, out) in writes {
        let output = folder.run_under(&format!("trap '' XFSZ; {LITTLE_ROOM}"), &arguments);
        assert_eq!(output.status.code(), Some(1), "{arguments}");
        let message = format!("error: {out}: File too large");
        assert_has(&String::from_utf8_lossy(&output.stderr), &[&message]);
        assert!(folder.contents() == before, "{arguments} changed the folder");
    }
}

#[test]
fn a_command_killed_in_the_middle_of_a_write_changes_nothing() {
    let folder = Folder::with_uploads();
    let (writes, before) = (large_writes(&folder), folder.contents());
    for (arguments, _) in writes {
        let status = folder.run_under(LITTLE_ROOM, &arguments).status;
        assert_eq!(status.signal(), Some(SIGXFSZ), "{arguments}");
        assert!(folder.contents() == before, "{arguments} changed the folder");
    }
}

#[test]
fn an_interrupted_command_keeps_the_earlier_output() {
    let folder = Folder::with_uploads();
    let (upload, before) = (folder.read("a.upload"), folder.contents());
    let mut command = folder.command("aggregate /dev/stdin --key keys/evaluation.key --out a.csv");
    let mut child = command.stdin(Stdio::piped()).spawn().unwrap();
    // This is more than a pipe holds, so the command is at work once it has been taken.
    let mut pipe = child.stdin.take().unwrap();
    pipe.write_all(&upload[..upload.len() - 1]).unwrap();
    let signal = format!("kill -TERM {}", child.id());
    assert!(Command::new("sh").args(["-c", &signal]).status().unwrap().success());
    assert_eq!(child.wait().unwrap().signal(), Some(15));
    assert!(folder.contents() == before);
}

#[test]
fn a_result_that_cannot_be_printed_is_a_failure() {
    let folder = Folder::with_uploads();
    folder.ok(&format!("{} --out result", WRITERS[2]));
    folder.ok(&format!("{} --out scores", WRITERS[3]));
    let decrypt = ["result", "scores"].map(|it| format!("decrypt {it} --key keys/secret.key"));
    for arguments in [&decrypt[0], &decrypt[1], "stats a.csv --json", "inspect a.upload"] {
        let full = File::options().write(true).open("/dev/full").unwrap();
        let output = folder.command(arguments).stdout(full).output().unwrap();
        assert_eq!(output.status.code(), Some(1), "{arguments}");
        assert_has(&String::from_utf8_lossy(&output.stderr), &["No space left"]);
    }
}
