//! `inspect` and `params`.

use bv_rlwe::BvRlwe;
use bv_rlwe::prelude::*;
use chacha20::ChaCha20Rng;
use indicatif::DecimalBytes;
use rand::SeedableRng;

use crate::harness::{Folder, assert_has};

/// The first value that `inspect` gives under `label`.
#[track_caller]
fn fact(folder: &Folder, file: &str, label: &str) -> String {
    let text = folder.ok(&format!("inspect {file}")).stdout;
    let value = text.lines().find_map(|line| line.strip_prefix(label)?.strip_prefix("  "));
    value.unwrap_or_else(|| panic!("no {label} in:\n{text}")).trim().into()
}

#[test]
fn every_file_of_the_job_shows_its_kind_size_key_and_security() {
    let folder = Folder::with_uploads();
    folder.ok("aggregate a.upload --partial --key keys/evaluation.key --out a.partial");
    folder.ok("aggregate a.partial b.upload --key keys/evaluation.key --out result");
    let key = fact(&folder, "keys/public.key", "key");
    for (file, kind) in [
        ("keys/secret.key", "secret key"),
        ("keys/public.key", "public key"),
        ("keys/evaluation.key", "evaluation key"),
        ("a.upload", "upload"),
        ("a.partial", "partial result"),
        ("result", "result"),
    ] {
        let fact = |label| fact(&folder, file, label);
        assert_eq!([&fact("kind"), &fact("key")], [kind, &key]);
        assert_eq!(fact("size").replace(',', ""), format!("{} bytes", folder.read(file).len()));
        assert!(fact("security").split(' ').next().unwrap().parse::<u32>().unwrap() >= 128);
    }
    assert_eq!(fact(&folder, "result", "rows"), "5");
    assert_has(&fact(&folder, "a.partial", "uploads"), &[&fact(&folder, "a.upload", "upload")]);
}

#[test]
fn a_schema_shows_the_sizes_that_its_files_will_have() {
    let folder = Folder::with_uploads();
    for (label, file) in [("evaluation key", "keys/evaluation.key"), ("upload", "a.upload")] {
        let size = DecimalBytes(folder.read(file).len() as u64).to_string();
        assert_has(&fact(&folder, "schema.toml", label), &[&size]);
    }
    assert_has(&fact(&folder, "schema.toml", "server memory"), &["MB", "--covariance"]);
    folder.write("bad.toml", "version = 1\nmax_rows = many\n");
    folder.refuses("inspect bad.toml", &["bad.toml: ", "line 2"]);
    folder.refuses("inspect a.csv", &["a.csv: ", "not a Quintet file"]);
}

#[test]
fn a_schema_shows_the_servers_disk_only_if_it_needs_one() {
    let folder = Folder::new();
    for (file, columns) in [("narrow.toml", 2), ("wide.toml", 40)] {
        let column = |at| format!("{{ name = 'c{at}', min = 0, max = 9, missing = true }}");
        let columns = Vec::from_iter((0..columns).map(column)).join(", ");
        folder.write(file, format!("version = 1\nmax_rows = 200_000\ncolumns = [{columns}]\n"));
    }
    assert!(!folder.ok("inspect narrow.toml").stdout.contains("server disk"));
    assert_has(&fact(&folder, "wide.toml", "server disk"), &["GB of temporary", "--covariance"]);
}

#[test]
fn two_secret_keys_differ_only_in_their_public_identity() {
    let folder = Folder::with_uploads();
    folder.ok("keygen --schema schema.toml --out other");
    let scheme = BvRlwe::named("n4096").unwrap();
    let rng = &mut ChaCha20Rng::seed_from_u64(1);
    for name in ["first", "second"] {
        folder.write(name, scheme.generate_keys(rng).unwrap().0.to_bytes());
    }
    let anonymous = |file: &str| {
        folder.ok(&format!("inspect {file}")).stdout.replace(&fact(&folder, file, "key"), "")
    };
    assert_eq!(anonymous("keys/secret.key"), anonymous("other/secret.key"));
    assert_eq!(anonymous("first"), anonymous("second"));
    folder.refuses("schema a.csv --out first", &["never overwritten"]);
}

#[test]
fn a_schemes_own_objects_are_described() {
    let (folder, rng) = (Folder::new(), &mut ChaCha20Rng::seed_from_u64(2));
    let planned = BvRlwe::builder().inputs(-100..=100).depth(1).build().unwrap();
    for (scheme, is_named) in [(BvRlwe::named("n8192").unwrap(), true), (planned, false)] {
        let (secret, public, evaluator) = scheme.generate_keys(rng).unwrap();
        for (kind, bytes) in [
            ("parameter set", scheme.to_bytes()),
            ("secret key", secret.to_bytes()),
            ("public key", public.to_bytes()),
            ("evaluation key", evaluator.to_bytes()),
        ] {
            folder.write("object", bytes);
            let facts = ["kind", "settings", "security"].map(|it| fact(&folder, "object", it));
            assert_eq!(facts, [kind.into(), scheme.to_string(), scheme.security().to_string()]);
        }

        let ciphertext = public.encrypt(&scheme.encode(&[3, 4, 5]).unwrap(), rng).unwrap();
        folder.write("object", ciphertext.to_bytes());
        assert_eq!(fact(&folder, "object", "key"), public.key_id().to_string());
        if is_named {
            let budget = format!("{:.1} bits", ciphertext.budget_bits());
            assert_eq!(fact(&folder, "object", "budget left"), budget);
            folder.write("object", evaluator.total(&ciphertext, 1, rng).unwrap().to_bytes());
            assert_eq!(fact(&folder, "object", "named set"), "n8192");
        } else {
            assert_has(&fact(&folder, "object", "settings"), &["not a named set"]);
        }
    }
}

#[test]
fn params_lists_each_named_set_with_its_sizes_and_security() {
    let folder = Folder::new();
    let listing = folder.ok("params --scheme BV-RLWE").stdout;
    assert_eq!(listing.lines().count(), 1 + BvRlwe::named_sets().len());
    for (line, (name, set)) in listing.lines().skip(1).zip(BvRlwe::named_sets()) {
        let ciphertext = DecimalBytes(set.sizes(&set.key_options()).unwrap().ciphertext);
        assert_has(line, &[name, &ciphertext.to_string(), &set.security().to_string()]);
    }
    assert_has(&folder.ok("params").stdout, &["bv-rlwe", "n4096"]);
}

#[test]
fn a_model_is_told_from_a_schema() {
    assert_has(&Folder::with_uploads().ok("inspect model.toml").stdout, &["kind  model"]);
}
