use quintet_analysis::{Figures, Kind, Scale, Term};
use serde_json::{Value, json};

use crate::study::{Run, Study, assert_near, noise};

fn names(run: &Run, at: usize) -> String {
    let Figures::Linear(model) = &run.findings.analyses[at].figures else { unreachable!() };
    model.terms.iter().skip(1).map(|it| it.name.as_str()).collect::<Vec<_>>().join(" ")
}

#[test]
fn a_line_is_fitted_in_the_declared_units() {
    let mut study = Study::unguarded(6);
    let scale = Scale::Number { min: -100, max: 100, decimals: 1, step: None };
    let x = study.variable("x", scale, |row| [-5, -5, 0, 0, 5, 5][row]);
    let outcome = study.number("y", 0, 9, |row| [0, 2, 3, 5, 6, 8][row]);
    let model = &study.analyse(None, Kind::Linear { outcome, terms: vec![vec![x]] }).run().json[0];
    assert_near(&model["terms"]["(intercept)"]["estimate"], 4.0);
    assert_near(&model["terms"]["x"]["estimate"], 6.0);
    assert_near(&model["terms"]["x"]["std_error"], f64::sqrt(1.5));
    assert_near(&model["terms"]["x"]["high"], 6.0 + 2.7764451051978 * f64::sqrt(1.5));
    assert_near(&model["r_squared"], 6.0 / 7.0);
    assert_near(&model["test"]["p"], model["terms"]["x"]["p"].as_f64().unwrap());
}

#[test]
fn terms_are_coded_as_in_r() {
    let mut study = Study::unguarded(60);
    let outcome = study.number("y", 0, 99, |row| noise(1, row, 100));
    let x = study.number("x", 0, 99, |row| noise(2, row, 100));
    let (f, g) = (study.category("f", 2, |row| row % 2), study.category("g", 4, |row| 1 + row % 3));
    let formulas: [(Vec<Term>, &str); 5] = [
        (vec![vec![f], vec![g], vec![f, g]], "f[b] g[c] g[d] f[b]:g[c] f[b]:g[d]"),
        (vec![vec![f], vec![f, g]], "f[b] f[a]:g[c] f[b]:g[c] f[a]:g[d] f[b]:g[d]"),
        (vec![vec![f, g]], "f[a]:g[b] f[b]:g[b] f[a]:g[c] f[b]:g[c] f[a]:g[d]"),
        (vec![vec![x, f]], "x:f[a] x:f[b]"),
        (vec![vec![x], vec![x, f]], "x x:f[b]"),
    ];
    for (terms, _) in &formulas {
        study.analyse(None, Kind::Linear { outcome, terms: terms.clone() });
    }
    let run = study.run();
    formulas
        .iter()
        .enumerate()
        .for_each(|(at, (_, expected))| assert_eq!(names(&run, at), *expected));
    assert_eq!(run.json[0]["references"], json!([["f", "a"], ["g", "b"]]));
    assert_eq!(run.json[0]["r_squared"], run.json[2]["r_squared"]);
}

#[test]
fn a_two_by_two_table_gives_its_odds_ratio_however_it_is_scaled() {
    for (offset, unit) in [(0, 1), (i64::pow(10, 15), 3), (-7, i64::pow(10, 17))] {
        let mut study = Study::unguarded(1020);
        let x = study
            .number("x", offset.min(0), offset + unit, |row| offset + unit * i64::from(row < 20));
        let outcome = study.boolean("y", |row| (5..30).contains(&row));
        let model =
            &study.analyse(None, Kind::Logistic { outcome, terms: vec![vec![x]] }).run().json[0];
        let (slope, unit) = (&model["terms"]["x"], unit as f64);
        assert_near(&slope["estimate"], f64::ln(3.0 * 99.0) / unit);
        assert_near(
            &slope["std_error"],
            f64::sqrt(1.0 / 5.0 + 1.0 / 15.0 + 1.0 / 10.0 + 1.0 / 990.0) / unit,
        );
        assert_near(
            &model["terms"]["(intercept)"]["estimate"],
            -f64::ln(99.0) - f64::ln(297.0) * offset as f64 / unit,
        );
        let likelihood = 15.0 * f64::ln(0.75)
            + 5.0 * f64::ln(0.25)
            + 10.0 * f64::ln(0.01)
            + 990.0 * f64::ln(0.99);
        assert_near(&model["aic"], 4.0 - 2.0 * likelihood);
    }
}

/// Efron's log likelihood straight from its definition, where columns 0 and 1 are time and event.
fn partial_likelihood(study: &Study, hazard: impl Fn(usize) -> f64) -> f64 {
    let (times, events) = (&study.columns[0], &study.columns[1]);
    let term = |row: usize| {
        let at_risk = || {
            (row % study.sites..times.len())
                .step_by(study.sites)
                .filter(|&it| times[it] >= times[row])
        };
        let tied: Vec<_> =
            at_risk().filter(|&it| times[it] == times[row] && events[it] == 1).collect();
        let share = tied.iter().position(|&it| it == row).unwrap() as f64 / tied.len() as f64;
        let weight = |it: usize| (hazard(it) - hazard(row)).exp();
        -(at_risk().map(weight).sum::<f64>()
            - share * tied.iter().map(|&it| weight(it)).sum::<f64>())
        .ln()
    };
    (0..times.len()).filter(|&row| events[row] == 1).map(term).sum()
}

#[test]
fn cox_finds_the_top_of_efrons_likelihood() {
    // Each site's own level of x spreads the weights over e^100, and must not matter.
    let x = |row: usize| noise(1, row, 5) + 100 * (row % 3) as i64;
    let mut study = Study::unguarded(120);
    let time = study.number("time", 0, 20, |row| noise(2, row, 10 - 2 * (x(row) % 100)));
    let event = study.boolean("died", |row| row % 3 != 1 && noise(3, row, 4) > 0);
    let terms =
        vec![vec![study.number("x", 0, 1000, x)], vec![study.boolean("z", |row| row % 2 == 0)]];
    let model = &study.analyse(None, Kind::Cox { time, event, terms }).run().json[0];
    let top = ["x", "z[yes]"].map(|name| model["terms"][name]["estimate"].as_f64().unwrap());
    let at = |a: f64, b: f64| {
        partial_likelihood(&study, |row| a * x(row) as f64 + b * f64::from(row % 2 == 0))
    };
    assert_near(&model["log_likelihood"], at(top[0], top[1]));
    assert_near(&model["test"]["statistic"], 2.0 * (at(top[0], top[1]) - at(0.0, 0.0)));
    let by = |a: f64, b: f64| at(top[0] + a * 1e-4, top[1] + b * 1e-4);
    assert!(
        (by(1.0, 0.0) - by(-1.0, 0.0)).abs() < 1e-9 && (by(0.0, 1.0) - by(0.0, -1.0)).abs() < 1e-9
    );
    let curve = |a: f64, b: f64| {
        (2.0 * by(0.0, 0.0) - by(10.0 * a, 10.0 * b) - by(-10.0 * a, -10.0 * b)) * 1e6
    };
    let (xx, zz, xz) =
        (curve(1.0, 0.0), curve(0.0, 1.0), (curve(1.0, 1.0) - curve(1.0, -1.0)) / 4.0);
    let error = model["terms"]["x"]["std_error"].as_f64().unwrap();
    assert!((error / f64::sqrt(zz / (xx * zz - xz * xz)) - 1.0).abs() < 1e-5);
}

#[test]
fn a_model_that_fails_says_why_and_stops_no_other() {
    let mut study = Study::unguarded(300);
    let value = |row| noise(1, row, 1000);
    let (x, double) =
        (study.number("x", 0, 999, value), study.number("double", 0, 1998, |row| 2 * value(row)));
    let time = study.number("time", 0, 99, |row| noise(2, row, 100));
    let (site, never) =
        (study.number("site", 0, 2, |row| row as i64 % 3), study.boolean("never", |_| false));
    let event = study.boolean("event", |row| row >= 30 && noise(3, row, 2) == 0);
    let (spared, high) =
        (study.boolean("spared", |row| row < 30), study.boolean("high", |row| value(row) > 700));
    let few = study.boolean("few", |row| row < 8);
    let each = |terms: &[usize]| terms.iter().map(|&it| vec![it]).collect();
    let logistic = |outcome, terms: &[usize]| Kind::Logistic { outcome, terms: each(terms) };
    let cox = |event, terms: &[usize]| Kind::Cox { time, event, terms: each(terms) };
    let cases = [
        (None, Kind::Linear { outcome: time, terms: each(&[x, double]) }, "collinear"),
        (None, logistic(event, &[never]), "collinear"),
        (None, cox(event, &[x, double]), "collinear"),
        (None, cox(event, &[x, site]), "collinear"),
        (Some(few), Kind::Linear { outcome: time, terms: each(&[x, site]) }, "too_few_rows"),
        (Some(never), cox(event, &[spared]), "too_few_rows"),
        (None, cox(never, &[x]), "constant_outcome"),
        (None, logistic(event, &[x, spared]), "separation"),
        (None, logistic(high, &[x, time]), "separation"),
        (None, cox(event, &[x, spared]), "separation"),
    ];
    for (condition, kind, _) in &cases {
        study.analyse(*condition, kind.clone());
    }
    let run = study.analyse(None, logistic(event, &[x])).run();
    for (at, (.., kind)) in cases.iter().enumerate() {
        assert_eq!(
            (&run.json[at]["failure"]["kind"], &run.json[at]["terms"]),
            (&json!(kind), &Value::Null),
            "{at}"
        );
        assert!(run.json[at]["rounds"].as_u64().unwrap_or(0) <= 8, "{at}");
    }
    assert_eq!(run.json[7]["rounds"], 1);
    assert!(run.json[cases.len()]["terms"]["x"]["ratio"]["estimate"].is_f64());
}

#[test]
fn a_fit_that_crawls_ends_after_twelve_rounds() {
    let mut study = Study::unguarded(90);
    let x = study.number("x", 0, 999, |row| row as i64);
    // The order of the times follows x but for one pair, so the estimate is finite and far off.
    let time = study.number("time", 0, 999, |row| match row {
        0 => 3,
        3 => 0,
        _ => row as i64,
    });
    let (event, terms) = (study.boolean("event", |_| true), vec![vec![x]]);
    study.sites = 1;
    study.columns[x].iter_mut().skip(4).for_each(|it| *it *= 10);
    let model = &study.analyse(None, Kind::Cox { time, event, terms }).run().json[0];
    assert_eq!(
        (&model["failure"]["kind"], &model["rounds"]),
        (&json!("not_converged"), &json!(12))
    );
}
