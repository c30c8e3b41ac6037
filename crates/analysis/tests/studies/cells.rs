//! Each kind's cells. A guard holds if what is opened does not depend on the patient's secret.

use quintet_analysis::{Kind, MISSING};
use serde_json::{Value, json};

use crate::study::{Study, noise};

/// 120 rows with a number, an arm, and an outcome.
pub(crate) fn trial() -> (Study, [usize; 3]) {
    let mut study = Study::guarded(120);
    let x = study.stepped("x", 99, 50, |row| 10 + noise(1, row, 80));
    let arm = study.category("arm", 2, |row| row / 60);
    let died = study.boolean("died", |row| row % 2 == 0);
    (study, [x, arm, died])
}

#[test]
fn a_rare_level_withholds_only_its_own_table() {
    let (mut study, [x, arm, _]) = trial();
    let rare = study.boolean("rare", |row| row == 7);
    let run = study.describe(None, &[rare, x], Some(arm)).run_hiding(rare, 8, 1);
    let tables = &run.json[0]["variables"];
    assert_eq!((&tables[0]["withheld"], &tables[0]["groups"]), (&json!(true), &Value::Null));
    assert_eq!(tables[0]["small_cells"], json!(["rows where arm is a and rare is yes"]));
    assert_eq!(
        (&tables[1]["groups"][0]["count"], &tables[1]["withheld"]),
        (&json!(60), &Value::Null)
    );
    assert!(!run.opens_few() && !run.opens(59));
}

#[test]
fn a_cell_is_small_if_one_site_can_subtract_its_way_to_few() {
    for (others, is_withheld) in [(0, false), (1, true), (4, true), (5, false)] {
        let (mut study, _) = trial();
        let elsewhere: Vec<_> = (0..120).filter(|row| row % 3 != 0).take(others).collect();
        let flag = study.boolean("flag", |row| row % 3 == 0 || elsewhere.contains(&row));
        let run = study.describe(None, &[flag], None).run();
        assert_eq!(run.totals().is_empty(), is_withheld, "{others}");
    }
}

#[test]
fn a_number_must_differ_from_zero_and_from_its_limits_in_many_rows() {
    for (usual, name) in [(0, "0"), (-9, "-9"), (9, "9")] {
        let (mut study, [outcome, ..]) = trial();
        let dose = study.number("dose", -9, 9, |row| if row == 7 { 3 } else { usual });
        study
            .describe(None, &[dose], None)
            .analyse(None, Kind::Linear { outcome, terms: vec![vec![dose]] });
        let run = study.run_hiding(dose, 7, 4);
        assert_eq!(run.json[1]["small_cells"], json!([format!("rows where dose is not {name}")]));
        assert!(run.totals().is_empty());
    }
}

#[test]
fn a_group_of_one_does_not_even_show_which_of_its_cells_are_small() {
    let (mut study, [x, _, died]) = trial();
    let ward = study.category("ward", 2, |row| usize::from(row == 7));
    study
        .describe(None, &[died, x], Some(ward))
        .analyse(None, Kind::Survival { time: x, event: died, by: Some(ward) });
    study.run_hiding(x, 7, 0);
    let run = study.run_hiding(died, 7, 1);
    assert_eq!(run.json[0]["variables"][0]["small_cells"], json!(["rows where ward is b"]));
    assert!(run.totals().is_empty() && run.withheld()[1]);
}

#[test]
fn an_interaction_needs_every_combination_of_its_levels() {
    let (mut study, [outcome, arm, _]) = trial();
    let late = study.boolean("late", |row| row >= 59 && row % 2 == 1);
    study.analyse(
        None,
        Kind::Linear { outcome, terms: vec![vec![arm], vec![late], vec![arm, late]] },
    );
    let run = study.run_hiding(outcome, 59, 5);
    assert_eq!(run.json[0]["small_cells"], json!(["rows where arm is a and late is yes"]));
}

#[test]
fn few_events_withhold_models_and_curves() {
    let (mut study, [time, arm, _]) = trial();
    let event = study.boolean("event", |row| row == 7);
    study.analyse(None, Kind::Logistic { outcome: event, terms: vec![vec![time]] });
    study.analyse(None, Kind::Cox { time, event, terms: vec![vec![arm]] });
    let run =
        study.analyse(None, Kind::Survival { time, event, by: Some(arm) }).run_hiding(time, 7, 5);
    assert_eq!(run.withheld(), [true; 3]);
    assert!(run.totals().is_empty() && run.json[0].get("count").is_none());
}

#[test]
fn a_model_with_too_few_rows_opens_only_counts() {
    let (mut study, [outcome, ..]) = trial();
    let terms = (2..6)
        .map(|seed| vec![study.number(&format!("x{seed}"), 0, 99, |row| 1 + noise(seed, row, 90))])
        .collect();
    let few = study.boolean("few", |row| row < 12);
    let run = study.analyse(Some(few), Kind::Linear { outcome, terms }).run_hiding(outcome, 7, 5);
    assert_eq!(run.json[0]["failure"]["kind"], "too_few_rows");
}

#[test]
fn a_count_of_rows_lost_is_left_out_if_it_is_small() {
    for (lost, is_shown) in [(1, false), (30, true)] {
        for way in 0..4 {
            let (mut study, [x, arm, _]) = trial();
            let kept = study.boolean("kept", |_| true);
            match way {
                3 => study.dropped = lost as u64,
                _ => study.columns[[x, arm, kept][way]][..lost].fill(MISSING),
            }
            let run = study.describe(Some(kept), &[x], Some(arm)).run();
            let (table, lost_rows) =
                (&run.json[0]["variables"][0], &run.json[0]["lost"][0]["rows"]);
            let shown = [
                &table["groups"][0]["missing"],
                lost_rows,
                lost_rows,
                &json!(run.findings.dropped),
            ][way]
                .clone();
            assert_eq!(shown, json!(is_shown.then_some(lost)), "{way}");
            assert!(table["groups"][0]["mean"].is_f64() && !run.opens_few());
            // The rows in all, less those used, would give it too.
            assert_eq!(run.opens(120), is_shown || way == 3, "{way}");
        }
    }
}

#[test]
fn an_interaction_of_numbers_that_one_row_has_withholds_the_model() {
    let (mut study, [x, arm, _]) = trial();
    let early = study.number("early", 0, 1, |row| (row <= 60).into());
    let late = study.number("late", 0, 1, |row| (row >= 60).into());
    let dose = study.number("dose", 0, 9, |row| if row <= 60 { 1 + noise(2, row, 8) } else { 0 });
    for term in [vec![early, late], vec![arm, dose]] {
        let terms = term.iter().map(|&it| vec![it]).chain([term.clone()]).collect();
        study.analyse(None, Kind::Linear { outcome: x, terms });
    }
    assert_eq!(study.run_hiding(x, 60, 5).withheld(), [true, true]);
}
