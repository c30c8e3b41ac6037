//! Input past a stated limit is refused, under caps that reading it all would break.

use std::fs::File;

use crate::harness::{Folder, assert_has};

/// 512 MiB of address space and 20 seconds of processor time. Threads reserve address space.
const CAPS: &str = "ulimit -c 0; ulimit -v 524288; ulimit -t 20; \
                    export RAYON_NUM_THREADS=2 MALLOC_ARENA_MAX=1";

/// Far more than the caps allow for. The file system stores none of it.
const ENDLESS: u64 = 1 << 40;

impl Folder {
    fn write_endless(&self, name: &str, start: impl AsRef<[u8]>) {
        self.write(name, start);
        File::options().write(true).open(self.path(name)).unwrap().set_len(ENDLESS).unwrap();
    }

    #[track_caller]
    fn refuses_under_caps(&self, arguments: &str, phrase: &str) {
        let output = self.run_under(CAPS, arguments);
        let stderr = String::from_utf8_lossy(&output.stderr);
        assert_eq!(output.status.code(), Some(1), "{arguments}\n{stderr}");
        assert_has(&stderr, &[phrase]);
        assert!(!self.path("out").exists());
    }
}

fn table(columns: usize) -> String {
    let names: Vec<_> = (0..columns).map(|column| format!("c{column}")).collect();
    names.join(",") + &format!("\n{}", vec!["1"; columns].join(",")).repeat(2)
}

#[test]
fn columns_are_taken_up_to_each_limit_and_no_further() {
    let folder = Folder::new();
    for (limit, arguments) in [
        (16_384, "schema t.csv --columns c0 --force --out schema.toml"),
        (256, "schema t.csv --force --out schema.toml"),
    ] {
        folder.write("t.csv", table(limit));
        folder.ok(arguments);
        folder.ok("inspect schema.toml");
        folder.write("t.csv", table(limit + 1));
        folder.refuses_under_caps(arguments, &limit.to_string());
    }
    folder.write("t.csv", table(65));
    folder.refuses_under_caps("stats t.csv --covariance", "at most 64 columns");
}

#[test]
fn wide_cells_and_many_levels_are_refused() {
    let folder = Folder::new();
    for cell in ["9".repeat(39), "9".repeat(500_000), "1e999999999".into(), "1e-999999999".into()] {
        folder.write("t.csv", format!("x\n{cell}\n"));
        folder.refuses_under_caps("stats t.csv", "38 digits");
    }
    folder.write_endless("t.csv", "x\n1\n");
    folder.refuses_under_caps("stats t.csv", "1048576 bytes");
    folder.write_endless("t.csv", "x\n1\n\"");
    folder.refuses_under_caps("stats t.csv", "not closed");
    let rows: String = (0..100_000).map(|level| format!("g{level},1\n")).collect();
    folder.write("t.csv", format!("g,x\n{rows}"));
    folder.refuses_under_caps("stats t.csv --by g", "64 levels");
}

#[test]
fn rows_without_end_are_refused() {
    let folder = Folder::with_uploads();
    let feed = "mkfifo pipe; ( (echo mass,length; yes 1,2) >pipe 2>/dev/null & )";
    let encrypt = "encrypt pipe --key keys/public.key --out out";
    let output = folder.run_under(&format!("{CAPS}; {feed}"), encrypt);
    assert_has(&String::from_utf8_lossy(&output.stderr), &["too many rows"]);
    assert!(!folder.path("out").exists());
}

#[test]
fn files_without_end_are_refused() {
    let folder = Folder::with_uploads();
    folder.write_endless("zeros", "");
    folder.write_endless("long.key", folder.read("keys/public.key"));
    folder.write_endless("long.upload", folder.read("a.upload"));
    for (arguments, phrase) in [
        ("keygen --schema zeros --out out", "1048576 bytes"),
        ("score a.upload --model zeros --key keys/evaluation.key --out out", "1048576 bytes"),
        ("circuit zeros --plan", "16 MiB"),
        ("inspect zeros", "not a Quintet file"),
        ("inspect long.key", "follow its end"),
        ("encrypt a.csv --key long.key --out out", "follow its end"),
        ("aggregate long.upload --key keys/evaluation.key --out out", "follow its end"),
    ] {
        folder.refuses_under_caps(arguments, phrase);
    }
}

#[test]
fn an_object_is_refused_by_the_length_in_its_header() {
    const LENGTH_AT: usize = 74;
    let folder = Folder::with_uploads();
    let mut header = folder.read("keys/public.key")[..LENGTH_AT].to_vec();
    header.extend((ENDLESS / 2).to_le_bytes());
    let check = blake3::hash(&header);
    header.extend(&check.as_bytes()[..6]);
    folder.write_endless("huge.key", header);
    for arguments in ["inspect huge.key", "encrypt a.csv --key huge.key --out out"] {
        folder.refuses_under_caps(arguments, "limit");
    }
}

#[test]
fn a_schema_too_large_to_serve_is_refused_before_any_key_is_made() {
    let folder = Folder::new();
    let column = |it| format!("[[columns]]\nname = 'c{it}'\nmin = 0\nmax = 1e18\nmissing = true\n");
    let columns: String = (0..64).map(column).collect();
    for (rows, phrase) in [(1_000_000_000_001u64, "max_rows"), (1_000_000_000, "GiB")] {
        folder.write("schema.toml", format!("version = 1\nmax_rows = {rows}\n{columns}"));
        folder.refuses_under_caps("keygen --schema schema.toml --out out", phrase);
    }
}

#[test]
fn totals_that_outgrow_the_memory_are_an_error() {
    let folder = Folder::new();
    let row = |row: usize| {
        let cell =
            |at: usize| if row == at { "NA".into() } else { (row * at * 1_000_003).to_string() };
        (0..64).map(cell).collect::<Vec<_>>().join(",") + "\n"
    };
    folder.write("t.csv", table(64) + "\n" + &(0..64).map(row).collect::<String>());
    folder.refuses_under_caps("stats t.csv --covariance", "MB of memory");

    folder.write("u.csv", table(64));
    folder.ok("schema u.csv --min-rows 1 --out u.toml");
    folder.ok("keygen --schema u.toml --out keys");
    let mut aggregate = String::from("aggregate --covariance --key keys/evaluation.key --out out");
    for name in 0..12 {
        folder.ok(&format!("encrypt u.csv --name {name} --key keys/public.key --out u{name}"));
        aggregate += &format!(" u{name}");
    }
    folder.refuses_under_caps(&aggregate, "MB of memory");
}

#[test]
fn a_schema_that_keygen_would_refuse_draws_a_warning_at_once() {
    let folder = Folder::new();
    let row = |cell| format!("\n{}", vec![cell; 64].join(","));
    folder.write("t.csv", table(64) + &row("1e24") + &row("NA"));
    for arguments in ["schema t.csv --out s.toml", "schema --merge s.toml --out merged.toml"] {
        assert_has(&folder.ok(arguments).stderr, &["`keygen` would refuse", "lower `max_rows`"]);
    }
    folder.refuses("keygen --schema s.toml --out keys", &["lower `max_rows`"]);
}

#[test]
fn circuits_past_the_limits_are_refused() {
    let folder = Folder::new();
    for sizes in ["4194305 3", "1 4194305", "99999999999 99999999999"] {
        folder.write("c.txt", format!("{sizes}\n1 2\n1 1\n\n2 1 0 1 2 AND\n"));
        folder.refuses_under_caps("circuit c.txt --plan", "at most 4194304 gates");
    }
    // Every input wire is a ciphertext, and together they take over 1 GiB.
    folder.write("c.txt", "1 60001\n1 60000\n1 1\n\n2 1 0 1 60000 AND\n");
    folder.refuses_under_caps("circuit c.txt --scheme bv-rlwe --input 0 --memory 1", "--memory");
}
