//! Three holders, each of whom is a process.

use std::process::Stdio;
use std::time::Duration;

use crate::harness::{Folder, Printed};

pub(crate) const HOLDERS: [&str; 3] = ["a", "b", "c"];

const SCHEMA: &str = "version = 1\nmax_rows = 40\nmin_rows = 2\njobs = ['variance']\n\
    [[columns]]\nname = 'mass'\nmin = -100\nmax = 100\ndecimals = 1\nmissing = true\n";
const TABLES: [&str; 4] = ["3.5\n4\nNA\n", "-1.5\n9\n", "20\n7.1\n-3\n", "1\n2\n"];

/// A holder's keys go to a folder of its own name.
pub(crate) struct Committee {
    pub(crate) folder: Folder,
    threshold: usize,
}

impl Committee {
    /// With a schema, and the tables `0.csv` to `3.csv`.
    pub(crate) fn new(threshold: usize) -> Self {
        let folder = Folder::new();
        folder.write("schema.toml", SCHEMA);
        for (number, rows) in TABLES.iter().enumerate() {
            folder.write(&format!("{number}.csv"), format!("mass\n{rows}"));
        }
        Self { folder, threshold }
    }

    /// With keys, and the uploads `0` to `3`.
    pub(crate) fn with_uploads(threshold: usize) -> Self {
        let committee = Self::new(threshold);
        committee.finish(&committee.join());
        (0..4).for_each(|it| committee.encrypt(it));
        committee
    }

    pub(crate) fn keygen(&self, holder: &str, more: &str) -> String {
        let threshold = if self.threshold == 3 { "" } else { "--threshold 2" };
        format!(
            "keygen --schema schema.toml --holders a,b,c {threshold} --as {holder} --folder exchange \
             --out {holder} {more}"
        )
    }

    /// Gives the option that approves the fingerprint.
    pub(crate) fn join(&self) -> String {
        let [.., last] = ["c", "a", "b"].map(|it| self.folder.exits(3, &self.keygen(it, "")));
        approval(&last)
    }

    pub(crate) fn finish(&self, approval: &str) {
        together(&self.folder, HOLDERS.map(|it| self.keygen(it, &format!("{approval} --wait"))));
    }

    pub(crate) fn encrypt(&self, table: usize) {
        self.folder.ok(&format!("encrypt {table}.csv --key c/public.key --out {table} --force"));
    }

    pub(crate) fn aggregate(&self, uploads: &str, result: &str) -> Printed {
        self.folder.ok(&format!("aggregate {uploads} --key b/evaluation.key --out {result}"))
    }

    /// The command that writes `RESULT.HOLDER`.
    pub(crate) fn release(&self, holder: &str, result: &str, uploads: &str) -> String {
        format!(
            "release {result} --key {holder}/share.key --from {uploads} --out {result}.{holder}"
        )
    }

    /// Takes the first two tables through the keys, and checks the figures.
    pub(crate) fn assert_keys_work(&self) {
        (0..2).for_each(|it| self.encrypt(it));
        self.aggregate("0 1", "r");
        HOLDERS.iter().for_each(|it| drop(self.folder.ok(&self.release(it, "r", "0 1"))));
        let report = self.folder.json("decrypt r --key a/share.key --release r.a r.b r.c");
        assert_eq!(report["columns"][0]["sum"], "15");
    }
}

pub(crate) fn approval(printed: &Printed) -> String {
    format!("--approve {}", printed.stdout.strip_prefix("fingerprint: ").unwrap().trim())
}

/// Runs commands that wait for each other. If one fails, the others are stopped.
pub(crate) fn together(folder: &Folder, commands: [String; 3]) {
    let start =
        |it: String| folder.command(&it).stdout(Stdio::null()).stderr(Stdio::piped()).spawn();
    let mut children = commands.map(|it| start(it).unwrap());
    loop {
        let ends = children.each_mut().map(|it| it.try_wait().unwrap());
        if ends.iter().all(Option::is_some) || ends.iter().flatten().any(|it| !it.success()) {
            break;
        }
        std::thread::sleep(Duration::from_millis(20));
    }
    children.iter_mut().for_each(|it| it.kill().unwrap());
    let outputs = children.map(|it| it.wait_with_output().unwrap());
    assert!(outputs.iter().all(|it| it.status.success()), "{outputs:#?}");
}
