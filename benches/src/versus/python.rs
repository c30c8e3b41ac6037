//! The Python package beside TenSEAL. Each side is a Python process of its own.

use anyhow::{Result, ensure};
use rand::RngExt;
use serde::Deserialize;
use serde_json::json;

use super::install::{Program, own_package};
use super::race::race;
use super::run::Run;
use crate::seeded_rng;

const FOLDER: &str = "tenseal";
const SIDES: [&str; 2] = ["Quintet", "TenSEAL"];
const LENGTH: usize = 8192;
const LIMIT: i64 = 100;
const ROUNDS: usize = 9;
const TURN_SECONDS: f64 = 0.3;

#[derive(Deserialize)]
struct Turn {
    times: Vec<f64>,
    values: Vec<i64>,
}

pub(super) fn compare(run: &mut Run) -> Result<()> {
    let cases = Vec::from_iter(["dot", "dot_round_trip"].into_iter().filter(|it| run.selects(it)));
    if cases.is_empty() {
        return Ok(());
    }
    own_package(FOLDER, run.scratch())?;
    let start = |side| Program::Python(FOLDER, "dot.py").start(side, run.scratch());
    let mut sides = SIDES.into_iter().map(start).collect::<Result<Vec<_>>>()?;
    let mut rng = seeded_rng();
    let [a, b] =
        [(); 2].map(|()| Vec::from_iter((0..LENGTH).map(|_| rng.random_range(-LIMIT..=LIMIT))));
    let expected: i64 = a.iter().zip(&b).map(|(a, b)| a * b).sum();

    for case in cases {
        for side in &mut sides {
            let setup = json!({"side": side.name(), "case": case, "a": a, "b": b, "limit": LIMIT});
            let parameters: String = side.ask(&setup)?;
            eprintln!("{case}, {}: {parameters}", side.name());
        }
        let medians = race(SIDES.len(), ROUNDS, |side| {
            let Turn { times, values } = sides[side].ask(&json!({"seconds": TURN_SECONDS}))?;
            ensure!(values == [expected], "{} gave {values:?}, not {expected}", SIDES[side]);
            Ok(times)
        })?;
        run.print_row(case, 1, medians[0], SIDES[1], medians[1])?;
    }
    Ok(())
}
