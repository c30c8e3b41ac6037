//! A finished report in all its forms, and writing it to a folder.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::Path;

use quintet_folder::{Draft, Readers};
use quintet_report::Report;
use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};

/// Lists the files that reports have written to a folder, each with the hash of its contents.
const LIST: &str = ".quintet-report";

/// A report as text. A party keeps this, so that any later release shows the very same.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Publication {
    /// Every figure, for programs.
    pub json: String,
    /// For a terminal.
    pub text: String,
    /// `report.html`, each table as CSV and each plot as SVG, with their names.
    pub files: Vec<(String, String)>,
}

impl From<&Report> for Publication {
    fn from(report: &Report) -> Self {
        let json = serde_json::to_string_pretty(report).expect("a report's keys are all text");
        Self { json, text: report.to_string(), files: report.files() }
    }
}

fn entry(name: &str, hash: blake3::Hash) -> String {
    format!("{hash} {name}\n")
}

fn entry_on_disk(name: &str, file: File) -> io::Result<String> {
    Ok(entry(name, blake3::Hasher::new().update_reader(file)?.finalize()))
}

fn put(path: &Path, contents: &str, check: impl Fn(File) -> io::Result<()>) -> io::Result<()> {
    let mut draft = Draft::new(path, Readers::Anyone)?;
    draft.write_all(contents.as_bytes())?;
    draft.publish_over(check)
}

impl Publication {
    /// Writes the files, each whole or not at all. They take the place of an earlier report's, whose
    /// other files are removed. Anything else, and anything edited since, is replaced only with `force`.
    pub fn write(&self, folder: &Path, force: bool) -> Result<()> {
        let at = |path: &Path| {
            let path = path.to_owned();
            move |error: io::Error| match error.kind() {
                ErrorKind::AlreadyExists => Error::WouldReplace(path),
                _ => Error::Io { path, error },
            }
        };
        fs::create_dir_all(folder).map_err(|error| Error::Io { path: folder.into(), error })?;
        let list = folder.join(LIST);
        let earlier = match fs::read_to_string(&list) {
            Err(error) if error.kind() == ErrorKind::NotFound => String::new(),
            read => read.map_err(at(&list))?,
        };
        let own = self.files.iter().map(|(name, text)| entry(name, blake3::hash(text.as_bytes())));
        let own: String = own.collect();
        let both = format!("{earlier}{own}");
        let known: BTreeSet<_> = both.split_inclusive('\n').collect();
        let is_known = |name: &str, old| entry_on_disk(name, old).map(|it| known.contains(&*it));
        let check = |name: &str, old| match force || is_known(name, old)? {
            true => Ok(()),
            false => Err(io::Error::from(ErrorKind::AlreadyExists)),
        };

        for (name, path) in self.files.iter().map(|(name, _)| (name, folder.join(name))) {
            if path.is_file() {
                File::open(&path).and_then(|old| check(name, old)).map_err(at(&path))?;
            } else if path.exists() {
                return Err(Error::WouldReplace(path));
            }
        }
        // The list goes first, so that a run which is stopped halfway can be repeated.
        put(&list, &both, |_| Ok(())).map_err(at(&list))?;
        for (name, contents) in &self.files {
            let path = folder.join(name);
            put(&path, contents, |old| check(name, old)).map_err(at(&path))?;
        }
        for found in fs::read_dir(folder).map_err(at(folder))? {
            let path = found.map_err(at(folder))?.path();
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            let is_stale = earlier.contains(&*name) && self.files.iter().all(|it| it.0 != name);
            if is_stale
                && path.is_file()
                && File::open(&path).and_then(|old| is_known(&name, old)).map_err(at(&path))?
            {
                fs::remove_file(&path).map_err(at(&path))?;
            }
        }
        put(&list, &own, |_| Ok(())).map_err(at(&list))
    }
}
