use quintet_analysis::{Inquiry, Kind, MISSING};

use crate::cells::trial;
use crate::study::noise;

#[test]
fn one_missing_cell_withholds_the_later_analysis() {
    let (mut study, [x, _, died]) = trial();
    let weight = study
        .number("weight", 0, 200, |row| if row == 7 { MISSING } else { 40 + noise(2, row, 60) });
    study.analyse(None, Kind::Linear { outcome: x, terms: vec![vec![weight]] }).describe(
        None,
        &[died, x],
        None,
    );
    let run = study.run_hiding(x, 7, 5);
    assert_eq!(run.withheld(), [false, true]);
    assert!(run.json[1]["remedy"].as_str().unwrap().contains("complete_rows"));
    assert_eq!(run.json[1]["variables"][1]["withheld"], true);
    study.design.allow_overlaps = true;
    assert_eq!(study.run().withheld(), [false, false]);
}

#[test]
fn conditions_must_differ_by_none_or_by_many() {
    for (between, is_withheld) in [(0, false), (1, true), (6, true), (9, false)] {
        let (mut study, [x, ..]) = trial();
        let first = study.boolean("first", |row| row < 60);
        let second = study.boolean("second", |row| row < 60 + between);
        let run = study.describe(Some(first), &[x], None).describe(Some(second), &[x], None).run();
        assert_eq!(run.withheld(), [false, is_withheld], "{between}");
        if is_withheld {
            study.run_hiding(x, 60, 5);
        }
    }
}

#[test]
fn times_events_and_groups_are_added_up_too() {
    let (mut study, [time, arm, event]) = trial();
    let age =
        study.number("age", 0, 99, |row| if row == 7 { MISSING } else { 20 + noise(2, row, 60) });
    let other = study.number("other", 0, 99, |row| 20 + noise(3, row, 60));
    study.analyse(None, Kind::Cox { time, event, terms: vec![vec![age], vec![arm]] });
    study.analyse(None, Kind::Survival { time, event, by: None }).describe(
        None,
        &[other],
        Some(arm),
    );
    study.run_hiding(event, 7, 1);
    assert_eq!(study.run_hiding(arm, 7, 1).withheld(), [false, true, true]);
}

#[test]
fn a_derived_variable_counts_as_its_source() {
    let (mut study, [x, ..]) = trial();
    let values = study.columns[x].clone();
    let double = study.number("double", 0, 200, |row| 2 * values[row]);
    let most = study.boolean("most", |row| row != 7);
    study.describe(Some(most), &[x], None).describe(None, &[double], None);
    assert_eq!(study.run().withheld(), [false, false]);
    study.sources = vec![vec![], vec![], vec![], vec![x]];
    assert_eq!(study.run_hiding(double, 7, 5).withheld(), [false, true]);
}

#[test]
fn tables_of_one_description_do_not_give_a_row_away_through_a_derived_variable() {
    let (mut study, [x, ..]) = trial();
    let low =
        study.number("low", 0, 99, |row| if row == 7 { MISSING } else { 1 + noise(2, row, 8) });
    let (high, lows) = (study.columns[x].clone(), study.columns[low].clone());
    let gap =
        study.number("gap", 0, 99, |row| if row == 7 { MISSING } else { high[row] - lows[row] });
    study.sources = vec![vec![], vec![], vec![], vec![], vec![x, low]];
    let run = study.describe(None, &[gap, low, x], None).run_hiding(x, 7, 5);
    let withheld = [0, 1, 2].map(|at| run.json[0]["variables"][at]["withheld"] == true);
    assert_eq!(withheld, [false, false, true]);
}

#[test]
fn one_measurement_is_not_binned_in_two_units() {
    let (mut study, [x, ..]) = trial();
    let values = study.columns[x].clone();
    let double = study.stepped("double", 200, 70, |row| 2 * values[row]);
    study.describe(None, &[x, double], None);
    let begin = |sources: &[Vec<usize>]| Inquiry::with_sources(&study.design, 3, sources).map(drop);
    assert_eq!(begin(&[]), Ok(()));
    assert_eq!(begin(&[vec![], vec![], vec![], vec![x]]).unwrap_err().variable, Some(double));
}

#[test]
fn what_is_withheld_blocks_nothing() {
    let (mut study, [x, ..]) = trial();
    let rare = study.boolean("rare", |row| row == 7);
    let (most, fewer) =
        (study.boolean("most", |row| row >= 4), study.boolean("fewer", |row| row >= 9));
    study.analyse(Some(most), Kind::Linear { outcome: x, terms: vec![vec![rare]] });
    study.describe(None, &[x], None).describe(Some(most), &[x], None).describe(
        Some(fewer),
        &[x],
        None,
    );
    assert_eq!(study.run().withheld(), [true, false, true, false]);
}

#[test]
fn a_gap_in_one_table_does_not_block_others_with_its_groups() {
    let (mut study, [time, arm, event]) = trial();
    let weight = study
        .number("weight", 0, 200, |row| if row == 7 { MISSING } else { 40 + noise(2, row, 60) });
    study
        .describe(None, &[time, weight], Some(arm))
        .analyse(None, Kind::Survival { time, event, by: Some(arm) });
    let run = study.run();
    assert_eq!(run.withheld(), [false, false]);
    assert!(run.json[0]["variables"][1]["groups"][0]["mean"].is_f64() && !run.opens_few());
}

#[test]
fn missing_counts_are_left_out_where_they_would_give_a_group_away() {
    let (mut study, [x, arm, _]) = trial();
    study.columns[x][7] = MISSING;
    let sparse = study
        .number("sparse", 0, 99, |row| if row % 2 == 1 { MISSING } else { 1 + noise(2, row, 90) });
    study.analyse(None, Kind::Linear { outcome: x, terms: vec![vec![arm]] }).describe(
        None,
        &[sparse],
        Some(arm),
    );
    let run = study.run_hiding(arm, 7, 1);
    assert_eq!(run.json[1]["variables"][0]["groups"][0]["count"], 30);
}
