//! Nothing is lost or half-written.

use std::fs;

use crate::harness::Folder;

pub(crate) const WRITERS: [&str; 4] = [
    "schema a.csv",
    "encrypt a.csv --key keys/public.key",
    "aggregate a.upload --key keys/evaluation.key",
    "score a.upload --model model.toml --key keys/evaluation.key",
];

#[test]
fn no_command_overwrites_a_key_whatever_its_name_or_state() {
    let folder = Folder::with_uploads();
    folder.ok("keygen --schema schema.toml --out other");
    let secret = folder.read("keys/secret.key");
    folder.write("backup", &secret);
    folder.write("cut", &secret[..100]);
    for writer in WRITERS {
        for key in ["keys/secret.key", "backup", "other/public.key", "other/evaluation.key"] {
            folder.refuses(&format!("{writer} --force --out {key}"), &[key, "never overwritten"]);
        }
        folder.refuses(&format!("{writer} --force --out cut"), &["cut: ", "might be a key"]);
    }
}

#[test]
fn keygen_writes_all_three_keys_or_none() {
    let folder = Folder::with_uploads();
    folder.refuses("keygen --schema schema.toml --out keys", &["secret.key", "never overwritten"]);
    folder.refuses("keygen --schema schema.toml --out a.csv", &["a.csv: ", "folder"]);
    for name in ["keys/secret.key", "keys/public.key"] {
        fs::remove_file(folder.path(name)).unwrap();
    }
    folder.refuses("keygen --schema schema.toml --out keys", &["evaluation.key", "exists"]);

    for (out, new_entries) in [(".", 3), ("new/deeper/", 5)] {
        let before = folder.contents().len();
        folder.ok(&format!("keygen --schema schema.toml --out {out}"));
        assert_eq!(folder.contents().len(), before + new_entries);
        folder.ok(&format!("inspect {out}/secret.key"));
    }
}

#[test]
fn no_output_replaces_an_input() {
    let folder = Folder::with_uploads();
    folder.ok("aggregate a.upload --partial --key keys/evaluation.key --out a.partial");
    for arguments in [
        "schema a.csv --out a.csv",
        "encrypt a.csv --key keys/public.key --out keys/../a.csv",
        "encrypt a.csv --key keys/public.key --out ./keys/public.key",
        "aggregate b.upload a.partial --key keys/evaluation.key --out a.partial",
    ] {
        folder.refuses(&format!("{arguments} --force"), &["would replace the input", "--out"]);
    }
}

#[test]
fn only_a_result_or_scores_are_replaced_unasked_and_only_by_their_like() {
    let folder = Folder::with_uploads();
    let partial = "aggregate a.upload --partial --key keys/evaluation.key";
    for (writer, out) in [(partial, "partial"), (WRITERS[2], "result"), (WRITERS[3], "scores")] {
        folder.ok(&format!("{writer} --out {out}"));
    }
    folder.write("empty", "");
    for old in ["b.csv", "schema.toml", "b.upload", "partial", "empty", "result", "scores"] {
        for writer in WRITERS.iter().chain([&partial]) {
            let (contents, arguments) = (folder.read(old), format!("{writer} --out x.result"));
            folder.write("x.result", &contents);
            if matches!(old, "result" | "scores") && WRITERS[2..].contains(writer) {
                folder.ok(&arguments);
            } else {
                folder.refuses(&arguments, &["x.result: ", "--force"]);
                folder.ok(&format!("{arguments} --force"));
            }
            assert!(folder.read("x.result") != contents, "{writer} kept {old}");
        }
    }
}

#[test]
fn an_output_needs_a_file_name_in_a_folder_that_exists() {
    let folder = Folder::with_uploads();
    for writer in WRITERS {
        folder.refuses(&format!("{writer} --out keys"), &["keys: ", "folder"]);
        folder.refuses(&format!("{writer} --out new/"), &["new/: ", "folder"]);
        folder.refuses(&format!("{writer} --out new/x"), &["new/x: ", "does not exist"]);
    }
}

#[cfg(unix)]
mod unix {
    use std::os::unix::fs::{PermissionsExt, symlink};
    use std::process::Command;

    use super::*;
    use crate::harness::assert_has;

    #[test]
    fn the_secret_key_is_for_its_owner_alone_under_any_umask() {
        let folder = Folder::with_uploads();
        let mode = |name: String| fs::metadata(folder.path(name)).unwrap().permissions().mode();
        for out in ["new", "."] {
            let keygen = format!("keygen --schema schema.toml --out {out}");
            assert!(folder.run_under("umask 0", &keygen).status.success());
            assert_eq!(mode(format!("{out}/secret.key")) & 0o777, 0o600);
            assert_eq!(mode(format!("{out}/public.key")) & 0o777, 0o666);
        }
    }

    #[test]
    fn links_are_followed() {
        let folder = Folder::with_uploads();
        for (link, target) in [("key", "keys/secret.key"), ("input", "a.csv"), ("nowhere", "gone")]
        {
            symlink(target, folder.path(link)).unwrap();
        }
        folder.refuses("schema a.csv --out key", &["never overwritten"]);
        folder.refuses("schema a.csv --out input", &["would replace the input"]);
        folder.refuses("schema input --out a.csv", &["would replace the input"]);
        folder.refuses("schema a.csv --out nowhere", &["not a regular file"]);

        symlink("schema.toml", folder.path("current")).unwrap();
        folder.ok("schema a.csv --max-rows 77 --force --out current");
        assert_has(&String::from_utf8_lossy(&folder.read("schema.toml")), &["max_rows = 77"]);
    }

    #[test]
    fn a_pipe_is_read_once_and_never_replaced() {
        let folder = Folder::with_uploads();
        assert!(Command::new("mkfifo").arg(folder.path("pipe")).status().unwrap().success());
        folder.refuses("schema a.csv --out pipe", &["pipe: ", "not a regular file"]);
        folder.refuses("inspect pipe", &["pipe: ", "twice"]);
        let encrypt = "encrypt pipe --key keys/public.key --out piped";
        assert!(folder.run_under("(cat a.csv > pipe &)", encrypt).status.success());
        assert_eq!(folder.read("piped").len(), folder.read("a.upload").len());
    }
}

#[test]
fn a_wildcard_after_a_forgotten_name_costs_nothing() {
    let folder = Folder::with_uploads();
    folder.ok("aggregate a.upload --partial --key keys/evaluation.key --out a.partial");
    for (arguments, phrase) in [
        ("encrypt --key keys/public.key --out a.csv b.csv", "a.csv: this file exists"),
        ("schema --out a.csv b.csv", "a.csv: this file exists"),
        ("aggregate --key keys/evaluation.key --out a.upload b.upload", "holds an upload"),
        ("aggregate --key keys/evaluation.key --out a.partial b.upload", "holds a partial result"),
    ] {
        folder.refuses(arguments, &[phrase]);
    }
}
