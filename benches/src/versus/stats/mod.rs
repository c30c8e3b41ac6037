//! The statistics job, from a CSV file to its totals: beside SEAL, on two threads, and by groups.

mod ours;
mod scaling;
mod table;

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Result, ensure};
use quintet_stats::{Decimal, Plan, Schema};
use rayon::{ThreadPool, ThreadPoolBuilder};
use serde::Deserialize;
use serde_json::{Value, json};

use super::race::race;
use super::run::Run;
use super::seal;
pub(super) use scaling::{CHILD_COMMAND, serve_child};
use table::Totals;

const ROWS: u64 = 200_000;
const GROUPS: [usize; 4] = [2, 3, 8, 32];
const ROUNDS_WITH_SEAL: usize = 7;
const ROUNDS_ALONE: usize = 11;

pub(super) fn compare(run: &mut Run) -> Result<()> {
    for (case, has_roles) in [("stats", false), ("stats_roles", true)] {
        if run.selects(case) {
            let (ours, theirs) = beside_seal(run, has_roles)?;
            run.print_row(case, 1, ours, seal::NAME, theirs)?;
        }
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

    fn time_roles(&self, pool: &ThreadPool) -> Result<Vec<f64>> {
        let [upload, result] = ["upload", "result"].map(|kind| self.path.with_extension(kind));
        let start = Instant::now();
        let report =
            pool.install(|| ours::pass_files(&self.path, &self.schema, [&upload, &result]))?;
        let seconds = start.elapsed().as_secs_f64();
        [upload, result].into_iter().try_for_each(fs::remove_file)?;
        self.totals.check(&report, false)?;
        Ok(vec![seconds])
    }

    fn declared_columns(&self) -> Result<Vec<Value>> {
        let columns = self.schema.columns().iter().map(|column| {
            let scaled = |bound: &Decimal| -> Result<i64> {
                Ok(format!("{bound}e{}", column.decimals()).parse::<f64>()? as i64)
            };
            Ok(json!({"low": scaled(&column.min())?, "high": scaled(&column.max())?}))
        });
        columns.collect()
    }
}

fn beside_seal(run: &Run, has_roles: bool) -> Result<(f64, f64)> {
    #[derive(Deserialize)]
    struct Plans {
        in_memory: Value,
        with_files: Value,
    }
    #[derive(Deserialize)]
    struct Answer {
        seconds: f64,
        stages: BTreeMap<String, f64>,
        /// [`Totals`], as JSON.
        totals: String,
    }

    let mut seal = seal::start(run.scratch())?;
    seal::print_build(&mut seal)?;
    let (job, pool) = (Job::new(run, 0)?, pool(1)?);
    Plan::new(&job.schema)?.parameter_sets().for_each(|set| eprintln!("Quintet: {set}"));
    let given = json!({"path": job.path, "rows": ROWS, "columns": job.declared_columns()?});
    let plans: Plans =
        seal::search(&mut seal, run.scratch(), &json!({"request": "plan_totals", "job": given}))?;
    let plan = if has_roles { plans.with_files } else { plans.in_memory };
    eprintln!("{}: {plan}", seal::NAME);

    let request = json!({"request": "totals", "job": given, "plan": plan, "roles": has_roles});
    let mut stages = BTreeMap::new();
    let medians = race(2, ROUNDS_WITH_SEAL, |side| {
        if side == 0 {
            return if has_roles { job.time_roles(&pool) } else { job.time(&pool) };
        }
        let answer: Answer = seal.ask(&request)?;
        let totals: Totals = serde_json::from_str(&answer.totals)?;
        ensure!(totals == job.totals, "SEAL's totals are wrong");
        stages = answer.stages;
        Ok(vec![answer.seconds])
    })?;
    eprintln!("SEAL's last run, in seconds: {stages:.3?}");
    Ok((medians[0], medians[1]))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn separate_roles_find_the_totals_and_leave_no_file() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("survey.csv");
        let totals = table::write_file(&path, 300, 0).unwrap();
        let job = Job { schema: ours::infer(&path, false).unwrap(), path, totals };
        job.time_roles(&pool(1).unwrap()).unwrap();
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}
