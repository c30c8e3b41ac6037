//! Three real studies, whose tables are CSV, gzip, xlsx and Parquet, beside their known figures.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use quintet_analysis::{Analysis, Design, Kind, Scale};
use quintet_table::Table;
use serde_json::Value;

use crate::samples::{NA, plan, read};
use crate::{check, draft};

type Row = Vec<i64>;

const STUDIES: [(&str, &str); 3] =
    [("birthwt", "c.xlsx"), ("colon", "c.parquet"), ("lung", "c.csv.gz")];

fn folder(study: &str) -> Option<PathBuf> {
    let data = std::env::var_os("QUINTET_TEST_DATA");
    if data.is_none() {
        eprintln!("skipped: set QUINTET_TEST_DATA to a folder that holds studies/{study}");
    }
    Some(Path::new(&data?).join("studies").join(study))
}

fn open(path: PathBuf) -> Table<File> {
    Table::from_file(File::open(path).unwrap()).unwrap()
}

#[test]
fn real_tables_give_the_known_counts_and_means() {
    let mut compared = Vec::new();
    for (study, third) in STUDIES {
        let Some(folder) = folder(study) else { return };
        let text = |name| fs::read_to_string(folder.join(name)).unwrap();
        let (plan, known) = (plan(&text("plan.toml")), text("expected.json"));
        let known: Value = serde_json::from_str(&known).unwrap();
        let site = |name| read(&plan, name, open(folder.join(name))).unwrap().0;
        let rows = ["a.csv", "b.csv", third].map(site).concat();
        for (analysis, known) in plan.design().analyses.iter().zip(list(&known["analyses"])) {
            assert_eq!(known["name"], *analysis.name);
            compared.push(compare(plan.design(), analysis, &rows, known));
        }
    }
    assert_eq!(compared, [6, 1, 1, 1, 12, 3, 1, 0, 2, 1]);
}

#[test]
fn real_tables_fit_their_drafts() {
    for (study, third) in STUDIES {
        let Some(folder) = folder(study) else { return };
        for name in ["a.csv", "b.csv", third] {
            let drafted = plan(&draft(open(folder.join(name))).unwrap());
            let checked = check(&drafted, None, open(folder.join(name))).unwrap();
            assert!(checked.reading.missing.len() >= 9, "{}", drafted.text());
        }
    }
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// Gives the number of groups that it compared.
fn compare(design: &Design, analysis: &Analysis, rows: &[Row], known: &Value) -> usize {
    let rows = rows.iter().filter(|row| analysis.condition.is_none_or(|at| row[at] == 1));
    let values = |at: usize, by: Option<usize>, level: usize| {
        let group = rows.clone().filter(|row| row[by.unwrap()] == level as i64);
        Vec::from_iter(group.map(|row| row[at]))
    };
    let used = match &analysis.kind {
        Kind::Describe { variables, by } => {
            let groups =
                variables.iter().zip(list(&known["variables"])).flat_map(|(&at, known)| {
                    list(&known["groups"])
                        .iter()
                        .enumerate()
                        .map(move |(level, it)| (at, level, it))
                });
            for (at, level, known) in groups.clone() {
                compare_group(&design.variables[at].scale, &values(at, *by, level), known);
            }
            return groups.count();
        }
        Kind::Survival { event, by, .. } => {
            for (level, known) in list(&known["groups"]).iter().enumerate() {
                let events = values(*event, *by, level);
                assert_eq!(known["count"], events.len());
                assert_eq!(known["events"], events.iter().sum::<i64>());
            }
            return list(&known["groups"]).len();
        }
        Kind::Linear { outcome, terms } | Kind::Logistic { outcome, terms } => {
            [terms.concat(), vec![*outcome]].concat()
        }
        Kind::Cox { time, event, terms } => [terms.concat(), vec![*time, *event]].concat(),
    };
    assert_eq!(known["count"], rows.filter(|row| used.iter().all(|&at| row[at] != NA)).count());
    1
}

fn compare_group(scale: &Scale, values: &[i64], known: &Value) {
    let present = Vec::from_iter(values.iter().copied().filter(|&it| it != NA));
    assert_eq!(known["count"], present.len());
    assert_eq!(known["missing"], values.len() - present.len());
    match scale {
        Scale::Number { decimals, .. } => {
            let sum = known["mean"].as_f64().unwrap() * present.len() as f64;
            let scaled = sum * 10f64.powi(*decimals as i32);
            assert_eq!(scaled.round() as i64, present.iter().sum::<i64>());
        }
        Scale::Levels(levels) => {
            for (place, level) in (0..).zip(levels) {
                assert_eq!(
                    known["counts"][level],
                    present.iter().filter(|&&it| it == place).count()
                );
            }
        }
    }
}
