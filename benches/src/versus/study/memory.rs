//! How memory grows with the rows. Each run has its own process, and so its own peak.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, io};

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::{THREADS, ours, tables};
use crate::versus::memory::peak_bytes;
use crate::versus::peer::Peer;

/// The argument that makes the benchmark's program do one run for its parent.
pub(in crate::versus) const CHILD_COMMAND: &str = "--one-study-run";

const SIZES: [u64; 2] = [1_000_000, 10_000_000];

#[derive(Deserialize, Serialize)]
struct Measured {
    seconds: f64,
    peak_bytes: u64,
    rows: Option<u64>,
}

pub(super) fn print(scratch: &Path) -> Result<()> {
    let mut peaks = Vec::new();
    for rows in SIZES {
        let paths = tables::write(scratch, rows)?;
        let mut child =
            Peer::start("Quintet", Command::new(env::current_exe()?).arg(CHILD_COMMAND))?;
        let measured: Measured = child.ask(&json!(paths))?;
        paths.iter().try_for_each(fs::remove_file)?;
        ensure!(measured.rows == Some(rows), "Quintet's count of rows is wrong");
        let peak = measured.peak_bytes as f64 / 1e6;
        eprintln!(
            "{rows} rows on {THREADS} threads: {:.3} s, peak memory {peak:.1} MB",
            measured.seconds
        );
        peaks.push(peak);
    }
    eprintln!(
        "{} times the rows: {:.2} times the memory",
        SIZES[1] / SIZES[0],
        peaks[1] / peaks[0]
    );
    Ok(())
}

/// Runs the study on the tables that standard input names.
pub(in crate::versus) fn serve_child() -> Result<()> {
    let paths: Vec<PathBuf> =
        serde_json::from_str(&io::stdin().lines().next().context("no request")??)?;
    let answer = ours(&paths)?;
    let rows = answer.figures["rows"].as_u64();
    println!("{}", json!(Measured { seconds: answer.seconds, peak_bytes: peak_bytes()?, rows }));
    Ok(())
}
