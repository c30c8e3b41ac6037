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
            folder.refuses(&format!("{writer} --out {key}"), &[key, "never overwritten"]);
        }
        folder.refuses(&format!("{writer} --out cut"), &["cut: ", "might be a key"]);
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
        folder.refuses(arguments, &["would replace the input", "--out"]);
    }
}

#[test]
fn an_output_replaces_an_earlier_one_but_a_result_spares_an_upload() {
    let folder = Folder::with_uploads();
    for (index, writer) in WRITERS.iter().enumerate() {
        let out = format!("out{index}");
        folder.write(&out, "old");
        folder.ok(&format!("{writer} --out {out}"));
        folder.ok(&format!("{writer} --out {out}"));
        folder.ok(&format!("inspect {out}"));
    }
    let forgotten = "aggregate --key keys/evaluation.key --out a.upload b.upload";
    folder.refuses(forgotten, &["a.upload: ", "holds an upload"]);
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
        folder.ok("schema a.csv --max-rows 77 --out current");
        assert_has(&String::from_utf8_lossy(&folder.read("schema.toml")), &["max_rows = 77"]);
    }

    #[test]
    fn a_pipe_is_read_once_and_never_replaced() {
        let folder = Folder::with_uploads();
        assert!(Command::new("mkfifo").arg(folder.path("pipe")).status().unwrap().success());
        folder.refuses("schema a.csv --out pipe", &["pipe: ", "not a regular file"]);
        folder.refuses("stats pipe", &["pipe: ", "twice"]);
        let encrypt = "encrypt pipe --key keys/public.key --out piped";
        assert!(folder.run_under("(cat a.csv > pipe &)", encrypt).status.success());
        assert_eq!(folder.read("piped").len(), folder.read("a.upload").len());
    }
}

#[test]
fn a_forgotten_name_does_not_cost_a_partial_result() {
    let folder = Folder::with_uploads();
    for _ in 0..2 {
        folder.ok("aggregate a.upload --partial --key keys/evaluation.key --out a.partial");
    }
    let forgotten = "aggregate --key keys/evaluation.key --out a.partial b.upload";
    folder.refuses(forgotten, &["a.partial", "holds a partial result"]);
}
