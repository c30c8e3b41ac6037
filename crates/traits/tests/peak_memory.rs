//! Saving and loading a key keep no copy of it. A peak belongs to a whole process, so each measurement
//! runs in one of its own.
#![cfg(target_os = "linux")]

use std::fs::{self, File};
use std::process::Command;

use bv_rlwe::{BvRlwe, Evaluator};
use quintet_traits::envelope::Envelope;
use quintet_traits::prelude::*;
use quintet_traits::{KeyUse, Result};

const TEST: &str = "a_key_streams_where_an_envelope_copies_it";
const TASK: &str = "QUINTET_MEASURE";
const FILE: &str = concat!(env!("CARGO_TARGET_TMPDIR"), "/peak-memory.key");

fn status_bytes(field: &str) -> u64 {
    let status = fs::read_to_string("/proc/self/status").unwrap();
    let line = status.lines().find_map(|line| line.strip_prefix(field)).unwrap();
    line.trim_end_matches("kB").trim().parse::<u64>().unwrap() << 10
}

/// Prints what stays resident with the key, and the peak.
fn measure(task: &str) -> Result<()> {
    let uses = (1..=5).map(KeyUse::Rotate).chain([KeyUse::Multiply]).collect();
    let key = match task {
        "load" => Evaluator::load(File::open(FILE)?, u64::MAX)?,
        "load whole" => Evaluator::from_envelope(&Envelope::read(File::open(FILE)?, u64::MAX)?)?,
        _ => BvRlwe::named("n16384")?.generate_keys_with(&uses, &mut rand::rng())?.2,
    };
    let resident = status_bytes("VmRSS:");
    match task {
        "save" => key.save(File::create(FILE)?)?,
        "save whole" => key.to_envelope().write(File::create(FILE)?)?,
        _ => {}
    }
    eprint!("{resident} {}", status_bytes("VmHWM:"));
    Ok(())
}

#[test]
fn a_key_streams_where_an_envelope_copies_it() -> Result<()> {
    if let Ok(task) = std::env::var(TASK) {
        return measure(&task);
    }
    for task in ["save whole", "save", "load whole", "load"] {
        let mut child = Command::new(std::env::current_exe()?);
        let output = child.args([TEST, "--nocapture"]).env(TASK, task).output()?;
        let report = String::from_utf8_lossy(&output.stderr);
        let figures: Vec<u64> = report.split(' ').map(|it| it.parse().expect(&report)).collect();
        let (resident, peak, stored) = (figures[0], figures[1], fs::metadata(FILE)?.len());
        println!("{task}: {stored} bytes stored, {resident} resident, {peak} at the peak");
        let copies = peak.saturating_sub(resident) as f64 / stored as f64;
        assert!(if task.ends_with("whole") { copies > 0.7 } else { copies < 0.15 }, "{task}");
    }
    Ok(fs::remove_file(FILE)?)
}
