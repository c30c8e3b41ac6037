//! How time and memory grow with the rows. Each run has its own process, and so its own peak.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;
use std::{env, fs, io};

use anyhow::{Context, Result};
use quintet_stats::Plan;
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::table::{self, COLUMNS, Totals};
use super::{ROWS, ours, pool};
use crate::versus::memory::peak_bytes;
use crate::versus::peer::Peer;
use crate::versus::race::race;

/// The argument that makes the benchmark's program do one run for its parent.
pub(in crate::versus) const CHILD_COMMAND: &str = "--one-stats-run";

const SIZES: [u64; 2] = [ROWS, 10 * ROWS];
const THREADS: usize = 2;
const ROUNDS: usize = 3;

#[derive(Deserialize, Serialize)]
struct Measured {
    seconds: f64,
    peak_bytes: u64,
    upload_bytes: u64,
}

pub(super) fn print(scratch: &Path, groups: usize) -> Result<()> {
    let paths = SIZES.map(|rows| scratch.join(format!("survey-{rows}.csv")));
    for (path, rows) in paths.iter().zip(SIZES) {
        let totals = table::write_file(path, rows, groups)?;
        fs::write(totals_path(path), serde_json::to_vec(&totals)?)?;
    }
    let (mut peaks, mut uploads) = ([0; 2], [0; 2]);
    let seconds = race(SIZES.len(), ROUNDS, |size| {
        let mut child =
            Peer::start("Quintet", Command::new(env::current_exe()?).arg(CHILD_COMMAND))?;
        let measured: Measured = child.ask(&json!((&paths[size], groups > 0)))?;
        peaks[size] = measured.peak_bytes.max(peaks[size]);
        uploads[size] = measured.upload_bytes;
        Ok(vec![measured.seconds])
    })?;
    for (size, rows) in SIZES.into_iter().enumerate() {
        fs::remove_file(&paths[size])?;
        fs::remove_file(totals_path(&paths[size]))?;
        eprintln!(
            "{rows} rows in {} group(s) on {THREADS} threads: {:.3} s, peak memory {:.1} MB, \
             {:.1} encrypted bytes per cell",
            groups.max(1),
            seconds[size],
            peaks[size] as f64 / 1e6,
            uploads[size] as f64 / (rows as f64 * COLUMNS.len() as f64),
        );
    }
    eprintln!(
        "{} times the rows: {:.2} times the time, {:.2} times the memory",
        SIZES[1] / SIZES[0],
        seconds[1] / seconds[0],
        peaks[1] as f64 / peaks[0] as f64,
    );
    Ok(())
}

fn totals_path(table: &Path) -> PathBuf {
    table.with_extension("json")
}

/// Does all that `quintet stats --covariance` does, to the table that standard input names.
pub(in crate::versus) fn serve_child() -> Result<()> {
    let (path, is_grouped): (PathBuf, bool) =
        serde_json::from_str(&io::stdin().lines().next().context("no request")??)?;
    let start = Instant::now();
    let (schema, report) = pool(THREADS)?.install(|| -> Result<_> {
        let schema = ours::infer(&path, is_grouped)?;
        ours::summarize(&path, &schema).map(|report| (schema, report))
    })?;
    let (seconds, peak_bytes) = (start.elapsed().as_secs_f64(), peak_bytes()?);
    serde_json::from_slice::<Totals>(&fs::read(totals_path(&path))?)?.check(&report, is_grouped)?;
    let upload_bytes = Plan::new(&schema)?.upload_size(report.columns[0].count);
    println!("{}", json!(Measured { seconds, peak_bytes, upload_bytes }));
    Ok(())
}
