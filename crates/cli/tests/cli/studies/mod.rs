//! `quintet study`, in one process and among several.

mod apart;
mod guards;
mod guide;
mod one_process;
mod published;

use std::fs;
use std::path::Path;

use crate::harness::Folder;

const SITES: [&str; 3] = ["a", "b", "c"];

const PLAN: &str = r#"version = 1
title = "Synthetic doses"

[variables]
dose = { type = "number", min = 0, max = 100 }
arm = { type = "category", levels = ["old", "new"] }

[[analyses]]
name = "Baseline"
kind = "describe"
variables = ["dose"]
by = "arm"
"#;

/// `plan.toml`, and three tables of twelve rows.
fn small_study() -> Folder {
    let folder = Folder::new();
    folder.write("plan.toml", PLAN);
    for (site, name) in SITES.iter().enumerate() {
        let row = |row: usize| format!("{},{}\n", 10 * site + row + 1, ["old", "new"][row % 2]);
        folder.write(
            &format!("{name}.csv"),
            String::from("dose,arm\n") + &String::from_iter((0..12).map(row)),
        );
    }
    folder
}

fn copy_of(source: &Path) -> Folder {
    let folder = Folder::new();
    for file in fs::read_dir(source).unwrap().map(Result::unwrap) {
        fs::write(folder.path(file.file_name()), fs::read(file.path()).unwrap()).unwrap();
    }
    folder
}

/// The arguments of a party's run. One with no `table` is an analyst.
fn run_of(name: &str, table: &str) -> String {
    let table = if table.is_empty() { String::new() } else { format!("--table {table}") };
    format!("study run --folder exchange --as {name} --state state-{name} {table}")
}

/// Starts the study, has everyone join, and gives each party's arguments with the approval.
fn joined(folder: &Folder, parties: &[(&str, &str)]) -> Vec<String> {
    let names = Vec::from_iter(parties.iter().map(|it| it.0)).join(",");
    folder.ok(&format!("study init plan.toml --parties {names} --folder exchange"));
    let runs = Vec::from_iter(parties.iter().map(|(name, table)| run_of(name, table)));
    let printed = Vec::from_iter(runs.iter().map(|run| folder.exits(3, run).stdout)).concat();
    let fingerprint = printed.strip_prefix("fingerprint: ").unwrap().trim();
    runs.iter().map(|run| format!("{run} --approve {fingerprint}")).collect()
}

/// Runs all parties at once, to the end.
fn finish(folder: &Folder, runs: &[String]) {
    std::thread::scope(|scope| {
        for run in runs {
            scope.spawn(move || folder.ok(&format!("{run} --wait")));
        }
    });
}

/// The bytes of the party that has sent the most.
fn most_sent(folder: &Folder, states: &[String]) -> u64 {
    let sent = |state: &String| {
        let files = fs::read_dir(folder.path(state)).unwrap().map(Result::unwrap);
        let messages = files.filter(|it| it.file_name().to_string_lossy().starts_with("sent."));
        messages.map(|it| it.metadata().unwrap().len()).sum()
    };
    states.iter().map(sent).max().unwrap()
}
