//! Each mistake has a message of its own, which names the file.

use crate::harness::Folder;

const TO_RESULT: &str = "--key keys/evaluation.key --out result";

#[test]
fn too_many_rows() {
    let folder = Folder::with_uploads();
    folder.write("long.csv", format!("mass,length\n{}", "1,2\n".repeat(6)));
    let message = |file| [file, "too many rows", "--max-rows"];
    folder.refuses("encrypt long.csv --key keys/public.key --out x", &message("long.csv: "));
    folder.refuses("schema long.csv --max-rows 5 --out x", &message("long.csv: "));

    folder.write("c.csv", "mass,length\n1,2\n");
    folder.ok("encrypt c.csv --key keys/public.key --out c.upload");
    folder.ok("aggregate a.upload b.upload --partial --key keys/evaluation.key --out ab.partial");
    for files in ["a.upload b.upload c.upload", "ab.partial c.upload"] {
        folder.refuses(&format!("aggregate {files} {TO_RESULT}"), &message("c.upload: "));
    }
}

#[test]
fn a_file_under_another_key() {
    let folder = Folder::with_uploads();
    folder.ok("keygen --schema schema.toml --out other");
    folder.ok("encrypt b.csv --key other/public.key --out foreign.upload");
    let arguments = format!("aggregate a.upload foreign.upload {TO_RESULT}");
    folder.refuses(&arguments, &["foreign.upload: ", "another key"]);
    folder.ok(&format!("aggregate a.upload {TO_RESULT}"));
    folder.refuses("decrypt result --key other/secret.key", &["result: ", "another key"]);
}

#[test]
fn one_upload_twice_even_renamed_or_inside_a_partial_result() {
    let folder = Folder::with_uploads();
    folder.write("copy.upload", folder.read("a.upload"));
    for partial in ["first.partial", "second.partial"] {
        folder
            .ok(&format!("aggregate a.upload --partial --key keys/evaluation.key --out {partial}"));
    }
    for [first, second] in [
        ["b.upload", "b.upload"],
        ["a.upload", "copy.upload"],
        ["first.partial", "a.upload"],
        ["a.upload", "first.partial"],
        ["first.partial", "second.partial"],
    ] {
        let arguments = format!("aggregate {first} {second} {TO_RESULT}");
        folder.refuses(&arguments, &[&format!("{second}: "), "given twice"]);
    }
}

#[test]
fn a_damaged_file_of_any_kind() {
    let folder = Folder::with_uploads();
    folder.ok("aggregate a.upload --partial --key keys/evaluation.key --out a.partial");
    folder.ok("aggregate a.upload --key keys/evaluation.key --out a.result");
    for (sound, arguments) in [
        ("keys/public.key", "encrypt a.csv --key bad --out x"),
        ("keys/evaluation.key", "aggregate a.upload --key bad --out x"),
        ("keys/secret.key", "decrypt a.result --key bad"),
        ("a.upload", "aggregate b.upload bad --key keys/evaluation.key --out x"),
        ("a.partial", "aggregate bad --key keys/evaluation.key --out x"),
        ("a.result", "decrypt bad --key keys/secret.key"),
    ] {
        let bytes = folder.read(sound);
        let mut flipped = bytes.clone();
        flipped[bytes.len() / 2] ^= 4;
        let extended = [&bytes[..], b"\n"].concat();
        for damaged in [&flipped, &bytes[..bytes.len() - 1], &extended, &[]] {
            folder.write("bad", damaged);
            folder.refuses(arguments, &["bad: ", "damaged"]);
            folder.refuses("inspect bad", &["bad: ", "damaged"]);
        }
    }
}

#[test]
fn decrypting_an_upload_or_a_partial_result() {
    let folder = Folder::with_uploads();
    folder.ok("aggregate a.upload --partial --key keys/evaluation.key --out a.partial");
    folder.refuses("decrypt a.upload --key keys/secret.key", &["a.upload: ", "this is an upload"]);
    folder.refuses("decrypt a.partial --key keys/secret.key", &["a.partial: ", "is a partial"]);
}

#[test]
fn a_file_of_the_wrong_kind() {
    let folder = Folder::with_uploads();
    folder.ok(&format!("aggregate a.upload {TO_RESULT}"));
    for (arguments, phrases) in [
        ("encrypt a.csv --key keys/secret.key --out x", ["keys/secret.key: ", "public key"]),
        ("aggregate a.upload --key keys/public.key --out x", ["public.key: ", "evaluation key"]),
        ("decrypt result --key keys/evaluation.key", ["evaluation.key: ", "secret key"]),
        ("aggregate result --key keys/evaluation.key --out x", ["result: ", "upload"]),
        ("aggregate a.csv --key keys/evaluation.key --out x", ["a.csv: ", "not a Quintet file"]),
        ("keygen --schema a.csv --out x", ["a.csv: ", "invalid schema"]),
        ("encrypt a.csv --key keys --out x", ["keys: ", "folder"]),
        ("stats absent.csv", ["absent.csv: ", "os error 2"]),
    ] {
        folder.refuses(arguments, &phrases);
    }
}

#[test]
fn a_partial_result_without_the_covariance() {
    let folder = Folder::with_uploads();
    folder.ok("aggregate a.upload --partial --key keys/evaluation.key --out a.partial");
    let arguments = format!("aggregate a.partial --covariance {TO_RESULT}");
    folder.refuses(&arguments, &["a.partial: ", "--covariance"]);
}

#[test]
fn a_cell_that_breaks_the_schema() {
    let folder = Folder::with_uploads();
    for (cell, cause) in [("101", "range"), ("1.25", "decimal"), ("", "missing"), ("ten", "ten")] {
        folder.write("t.csv", format!("length,mass\n1,2\n3,{cell}\n"));
        let arguments = "encrypt t.csv --key keys/public.key --force --out a.upload";
        folder.refuses(arguments, &["t.csv: line 3, column 2", cause]);
    }
}
