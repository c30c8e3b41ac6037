use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use serde_json::Value;
use tempfile::TempDir;

pub(crate) const CLINIC: &str = include_str!("../../../../examples/data/clinic.csv");

const SCHEMA: &str = r#"
version = 1
max_rows = 5
min_rows = 1
jobs = ["covariance", "score"]

[[columns]]
name = "mass"
min = -100
max = 100
decimals = 1

[[columns]]
name = "length"
min = 0
max = 100
missing = true
"#;

/// A scratch folder in which commands run.
pub(crate) struct Folder(TempDir);

pub(crate) struct Printed {
    pub(crate) stdout: String,
    pub(crate) stderr: String,
}

impl Folder {
    pub(crate) fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// With `keys/` for up to five rows, and `a.upload` and `b.upload` of three rows and two.
    pub(crate) fn with_uploads() -> Self {
        let folder = Self::new();
        folder.write("schema.toml", SCHEMA);
        folder.write("model.toml", "intercept = 0\n[weights]\nmass = 1.5\n");
        folder.write("a.csv", "mass,length\n3.5,10\n4,NA\n5,13\n");
        folder.write("b.csv", "length;mass\n20;-1,5\n7;9\n");
        folder.ok("keygen --schema schema.toml --out keys");
        folder.ok("encrypt a.csv --key keys/public.key --out a.upload");
        folder.ok("encrypt b.csv --key keys/public.key --out b.upload");
        folder
    }

    pub(crate) fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.path(name), contents).unwrap();
    }

    pub(crate) fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    pub(crate) fn send(&self, name: &str, receiver: &Self) {
        let file_name = Path::new(name).file_name().unwrap();
        fs::copy(self.path(name), receiver.path(file_name)).unwrap();
    }

    /// `arguments` are split at spaces.
    pub(crate) fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_quintet"));
        command.args(arguments.split(' ').filter(|it| !it.is_empty())).current_dir(&self.0);
        command
    }

    /// Runs `quintet` after the shell command `setting`.
    #[cfg(unix)]
    pub(crate) fn run_under(&self, setting: &str, arguments: &str) -> Output {
        let script = format!("{setting}; exec \"$0\" {arguments}");
        let mut shell = Command::new("sh");
        shell.args(["-c", &script, env!("CARGO_BIN_EXE_quintet")]).current_dir(&self.0);
        shell.output().unwrap()
    }

    #[track_caller]
    pub(crate) fn exits(&self, status: i32, arguments: &str) -> Printed {
        let Output { status: found, stdout, stderr } = self.command(arguments).output().unwrap();
        let [stdout, stderr] = [stdout, stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert_eq!(found.code(), Some(status), "quintet {arguments}\n{stderr}");
        Printed { stdout, stderr }
    }

    #[track_caller]
    pub(crate) fn ok(&self, arguments: &str) -> Printed {
        self.exits(0, arguments)
    }

    #[track_caller]
    pub(crate) fn json(&self, arguments: &str) -> Value {
        serde_json::from_str(&self.ok(&format!("{arguments} --json")).stdout).unwrap()
    }

    /// Expects bad input: a message with all of `phrases`, no result, and no file changed or left.
    #[track_caller]
    pub(crate) fn refuses(&self, arguments: &str, phrases: &[&str]) {
        let before = self.contents();
        let printed = self.exits(1, arguments);
        assert_has(&printed.stderr, phrases);
        assert_eq!(printed.stdout, "");
        assert!(before == self.contents(), "quintet {arguments} failed, but changed the folder");
    }

    /// Every entry at any depth, with the bytes of those that are files.
    pub(crate) fn contents(&self) -> Vec<(PathBuf, Vec<u8>)> {
        let (mut contents, mut pending) = (Vec::new(), vec![self.path("")]);
        while let Some(path) = pending.pop() {
            if path.is_dir() {
                pending.extend(fs::read_dir(&path).unwrap().map(|entry| entry.unwrap().path()));
            }
            let bytes = if path.is_file() { fs::read(&path).unwrap() } else { Vec::new() };
            contents.push((path, bytes));
        }
        contents.sort();
        contents
    }
}

#[track_caller]
pub(crate) fn assert_has(text: &str, phrases: &[&str]) {
    for phrase in phrases {
        assert!(text.contains(phrase), "{phrase:?} is not in:\n{text}");
    }
}
