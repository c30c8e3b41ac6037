//! A full disk or a signal leaves no half-written key or result.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::Write;
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::Stdio;

use nix::sys::signal::Signal::{SIGHUP, SIGINT, SIGKILL, SIGTERM};
use nix::sys::signal::kill;
use nix::unistd::Pid;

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
    let force = |out| if out == "old" { "--force" } else { "" };
    let write = |(writer, out)| (format!("{writer} --out {out} {}", force(out)), out);
    files.chain(keys).map(write).collect()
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
    let arguments = "aggregate /dev/stdin --key keys/evaluation.key --force --out a.csv";
    let mut child = folder.command(arguments).stdin(Stdio::piped()).spawn().unwrap();
    // This is more than a pipe holds, so the command is at work once it has been taken.
    let mut pipe = child.stdin.take().unwrap();
    pipe.write_all(&upload[..upload.len() - 1]).unwrap();
    kill(Pid::from_raw(child.id() as i32), SIGTERM).unwrap();
    assert_eq!(child.wait().unwrap().signal(), Some(15));
    assert!(folder.contents() == before);
}

#[test]
fn a_table_put_at_the_output_during_the_work_is_spared() {
    let folder = Folder::with_uploads();
    let mut command = folder.command("aggregate /dev/stdin --key keys/evaluation.key --out late");
    let mut child = command.stdin(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let mut pipe = child.stdin.take().unwrap();
    pipe.write_all(&folder.read("a.upload")).unwrap();
    folder.write("late", "a\n1\n");
    drop(pipe);
    assert_eq!(child.wait().unwrap().code(), Some(1));
    assert_eq!(folder.read("late"), b"a\n1\n");
}

#[test]
fn an_ignored_hangup_stays_ignored() {
    let folder = Folder::with_uploads();
    // `cat` ends only once the command is reading.
    let feed = "trap '' HUP; mkfifo pipe; ({ cat a.upload; kill -HUP $$; sleep 0.1; } > pipe &)";
    let output = folder.run_under(feed, "aggregate pipe --key keys/evaluation.key --out result");
    assert!(output.status.success(), "{output:?}");
}

#[test]
fn keygen_stopped_as_its_first_name_appears_hides_no_key() {
    let folder = Folder::with_uploads();
    for (round, signal) in [SIGINT, SIGTERM, SIGHUP, SIGKILL].repeat(5).into_iter().enumerate() {
        let parent = folder.path(round.to_string());
        fs::create_dir(&parent).unwrap();
        let mut command =
            folder.command(&format!("keygen --schema schema.toml --out {round}/keys"));
        let mut child = command.stderr(Stdio::null()).spawn().unwrap();
        while child.try_wait().unwrap().is_none() {
            if !names(&parent).is_empty() {
                kill(Pid::from_raw(child.id() as i32), signal).unwrap();
                break;
            }
        }
        child.wait().unwrap();

        assert_eq!(names(&parent), ["keys"]);
        let (keys, all) =
            (names(&parent.join("keys")), ["evaluation.key", "public.key", "secret.key"]);
        let lost = if signal == SIGKILL { all.len() - keys.len() } else { 0 };
        assert_eq!(keys, all[lost..], "after {signal}");
    }
}

fn names(folder: &Path) -> Vec<OsString> {
    let mut names: Vec<_> =
        fs::read_dir(folder).unwrap().map(|it| it.unwrap().file_name()).collect();
    names.sort();
    names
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
