//! A study of three sites, from their files to the figures, beside the same analyses in the clear.

mod agreement;
mod memory;
mod tables;

use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Context, Result};
use quintet_study::{Plan, Site, simulate};
use rayon::ThreadPoolBuilder;
use serde::Deserialize;
use serde_json::{Value, json};

use super::install::Program;
use super::race::race;
use super::run::Run;
use crate::seeded_rng;
pub(super) use memory::{CHILD_COMMAND, serve_child};

const PEER: &str = "pandas + statsmodels + lifelines";
const ROWS: u64 = 3_000_000;
const THREADS: usize = 2;
const ROUNDS: usize = 3;

pub(super) fn compare(run: &mut Run) -> Result<()> {
    if run.selects("study") {
        let (ours, theirs) = beside_peer(run)?;
        run.print_row("study", THREADS, ours, PEER, theirs)?;
    }
    if run.selects_by_name("memory") {
        memory::print(run.scratch())?;
    }
    Ok(())
}

#[derive(Deserialize)]
struct Answer {
    seconds: f64,
    figures: Value,
}

/// Does all that `quintet study simulate` does, up to the figures.
fn ours(paths: &[PathBuf]) -> Result<Answer> {
    let pool = ThreadPoolBuilder::new().num_threads(THREADS).build()?;
    let start = Instant::now();
    let report = pool.install(|| -> Result<_> {
        let plan = Plan::parse(include_str!("plan.toml"))?;
        let sites = tables::SITES.into_iter().zip(paths).map(|(name, path)| Site::new(name, path));
        Ok(simulate(&plan, &sites.collect::<Vec<_>>(), &mut seeded_rng())?)
    })?;
    Ok(Answer { seconds: start.elapsed().as_secs_f64(), figures: serde_json::to_value(report)? })
}

fn beside_peer(run: &Run) -> Result<(f64, f64)> {
    let mut peer = Program::Python("statsmodels", "study.py").start(PEER, run.scratch())?;
    let paths = tables::write(run.scratch(), ROWS)?;
    let mut theirs = |side_by_side: bool| {
        peer.ask::<Answer>(
            &json!({"paths": paths, "threads": THREADS, "side_by_side": side_by_side}),
        )
    };
    let (in_turn, together) = (theirs(false)?, theirs(true)?);
    eprintln!(
        "{PEER}: {:.3} s with the analyses in turn, {:.3} s with two at a time",
        in_turn.seconds, together.seconds
    );
    let side_by_side = together.seconds < in_turn.seconds;

    let (mut figures, mut compared) = ([Value::Null, in_turn.figures], 0);
    let medians = race(2, ROUNDS, |side| {
        let answer = if side == 0 { ours(&paths)? } else { theirs(side_by_side)? };
        figures[side] = answer.figures;
        compared = agreement::check(&figures[0], &figures[1]).context("the figures differ")?;
        Ok(vec![answer.seconds])
    })?;
    eprintln!("{compared} figures agree; Quintet took {} rounds", figures[0]["rounds"]);
    Ok((medians[0], medians[1]))
}
