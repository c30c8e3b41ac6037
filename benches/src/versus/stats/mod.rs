//! The statistics job, from a CSV file to its totals: beside SEAL, on two threads, and by groups.

mod ours;
mod scaling;
mod table;

use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Result, ensure};
use quintet_stats::{Decimal, Plan, Schema};
use rayon::{ThreadPool, ThreadPoolBuilder};
use serde::Deserialize;
use serde_json::{Value, json};

use super::install::Program;
use super::race::race;
use super::run::Run;
pub(super) use scaling::{CHILD_COMMAND, serve_child};
use table::Totals;

const ROWS: u64 = 200_000;
const GROUPS: [usize; 4] = [2, 3, 8, 32];
const ROUNDS_WITH_SEAL: usize = 7;
const ROUNDS_ALONE: usize = 11;

pub(super) fn compare(run: &mut Run) -> Result<()> {
    if run.selects("stats") {
        let (ours, theirs) = beside_seal(run)?;
        run.print_row("stats", 1, ours, "SEAL", theirs)?;
    }
    if run.selects("stats_two_threads") {
        let (job, pools) = (Job::new(run, 0)?, [pool(2)?, pool(1)?]);
        let medians = race(2, ROUNDS_ALONE, |side| job.time(&pools[side]))?;
        run.print_row("stats_two_threads", 2, medians[0], "Quintet on one thread", medians[1])?;
    }
    for groups in GROUPS {
        let case = format!("groups/{groups}");
        if run.selects(&case) {
            let (grouped, pool) = (Job::new(run, groups)?, pool(1)?);
            let schemas = [&grouped.schema, &ours::infer(&grouped.path, false)?];
            let medians =
                race(2, ROUNDS_WITH_SEAL, |side| grouped.time_under(schemas[side], &pool))?;
            run.print_row(&case, 1, medians[0], "Quintet without groups", medians[1])?;
        }
    }
    for (case, groups) in [("scaling", 0), ("scaling_groups", 3)] {
        if run.selects(case) {
            scaling::print(run.scratch(), groups)?;
        }
    }
    Ok(())
}

fn pool(threads: usize) -> Result<ThreadPool> {
    Ok(ThreadPoolBuilder::new().num_threads(threads).build()?)
}

/// What both sides are given, and what they must find.
struct Job {
    path: PathBuf,
    schema: Schema,
    totals: Totals,
}

impl Job {
    fn new(run: &Run, groups: usize) -> Result<Self> {
        let path = run.scratch().join("survey.csv");
        let totals = table::write_file(&path, ROWS, groups)?;
        Ok(Self { schema: ours::infer(&path, groups > 0)?, path, totals })
    }

    fn time(&self, pool: &ThreadPool) -> Result<Vec<f64>> {
        self.time_under(&self.schema, pool)
    }

    fn time_under(&self, schema: &Schema, pool: &ThreadPool) -> Result<Vec<f64>> {
        let start = Instant::now();
        let report = pool.install(|| ours::summarize(&self.path, schema))?;
        let seconds = start.elapsed().as_secs_f64();
        self.totals.check(&report, schema.groups().is_some())?;
        Ok(vec![seconds])
    }

    fn declared_columns(&self) -> Result<Vec<Value>> {
        let columns = self.schema.columns().iter().map(|column| {
            let scaled = |bound: &Decimal| -> Result<i64> {
                Ok(format!("{bound}e{}", column.decimals()).parse::<f64>()? as i64)
            };
            Ok(json!({
                "name": column.name(),
                "decimals": column.decimals(),
                "low": scaled(&column.min())?,
                "high": scaled(&column.max())?,
            }))
        });
        columns.collect()
    }
}

fn beside_seal(run: &Run) -> Result<(f64, f64)> {
    #[derive(Deserialize)]
    struct Ready {
        parameters: Vec<String>,
    }
    #[derive(Deserialize)]
    struct Answer {
        seconds: f64,
        stages: Vec<(String, f64)>,
        totals: Totals,
    }

    let mut seal = Program::Python("seal", "totals.py").start("SEAL", run.scratch())?;
    let (job, pool) = (Job::new(run, 0)?, pool(1)?);
    Plan::new(&job.schema)?.parameter_sets().for_each(|set| eprintln!("Quintet: {set}"));
    eprintln!("searching for SEAL's best parameters");
    let ready: Ready = seal.ask(&json!({
        "request": "setup", "path": job.path, "rows": ROWS, "columns": job.declared_columns()?,
    }))?;
    ready.parameters.iter().for_each(|set| eprintln!("SEAL: {set}"));

    let mut stages = Vec::new();
    let medians = race(2, ROUNDS_WITH_SEAL, |side| {
        if side == 0 {
            return job.time(&pool);
        }
        let answer: Answer = seal.ask(&json!({"request": "run"}))?;
        ensure!(answer.totals == job.totals, "SEAL's totals are wrong");
        stages = answer.stages.iter().map(|(name, time)| format!("{name} {time:.3}")).collect();
        Ok(vec![answer.seconds])
    })?;
    eprintln!("SEAL's last run, in seconds: {}", stages.join(", "));
    Ok((medians[0], medians[1]))
}
