use quintet_analysis::{MISSING, Scale};
use serde_json::json;

use crate::study::{Study, assert_near};

#[test]
fn two_groups_of_decimals_get_moments_quartiles_and_welchs_test() {
    let mut study = Study::unguarded(9);
    let scale = Scale::Number { min: -20, max: 73, decimals: 1, step: Some(5) };
    let x = study.variable("x", scale, |row| [-10, 0, 10, 40, 20, 40, 60, MISSING, 70][row]);
    let by = study.category("arm", 3, |row| if row < 4 { 0 } else { 2 });
    study.columns[by][8] = MISSING;
    let run = study.describe(None, &[x], Some(by)).run();
    let table = &run.json[0]["variables"][0];
    assert_eq!(
        run.json[0]["groups"],
        json!([{"level": "a", "count": 4}, {"level": "c", "count": 4}])
    );
    assert_eq!(run.json[0]["lost"], json!([{"reason": "lack arm", "rows": 1}]));
    assert_eq!(table["groups"][0]["quartiles"], json!([-0.25, 0.5, 1.75]));
    assert_eq!(
        (&table["groups"][1]["count"], &table["groups"][1]["missing"]),
        (&json!(3), &json!(1))
    );
    // The means are 1 and 4, and the variances 14/3 and 4.
    assert_near(&table["groups"][0]["std_dev"], f64::sqrt(14.0 / 3.0));
    assert_near(&table["test"]["statistic"], -3.0 / f64::sqrt(2.5));
    assert_near(&table["test"]["degrees_of_freedom"][0], 6.25 / (49.0 / 108.0 + 8.0 / 9.0));
    assert_near(&table["standardised_difference"], 3.0 / f64::sqrt(13.0 / 3.0));
    assert_near(&table["overall"]["mean"], 16.0 / 7.0);
}

#[test]
fn values_between_steps_give_the_bins_of_their_quartiles() {
    let mut study = Study::unguarded(6);
    let x = study.stepped("x", 47, 10, |row| [0, 10, 20, 30, 40, 47][row]);
    let group = &study.describe(None, &[x], None).run().json[0]["variables"][0]["groups"][0];
    let bins = json!([{"low": 10.0, "high": 29.0}, {"low": 20.0, "high": 39.0}, {"low": 30.0, "high": 47.0}]);
    assert_eq!(group["quartiles"], bins);
    assert_eq!(group["histogram"][4], json!({"low": 40.0, "high": 47.0, "end": 48.0, "count": 2}));
}

#[test]
fn three_groups_get_an_analysis_of_variance() {
    let mut study = Study::unguarded(9);
    let x = study.number("x", 0, i64::pow(10, 18), |row| {
        i64::pow(10, 17) + [1, 2, 3, 2, 3, 4, 6, 7, 8][row]
    });
    let constant = study.number("constant", 0, 9, |_| 4);
    let by = study.category("arm", 3, |row| row / 3);
    let tables = &study.describe(None, &[x, constant], Some(by)).run().json[0]["variables"];
    // The sums of squares are 42 between and 6 within.
    assert_near(&tables[0]["test"]["statistic"], 21.0);
    assert_near(&tables[0]["test"]["p"], 1.0 / 512.0);
    assert!(tables[1].get("test").is_none() && tables[1].get("standardised_difference").is_none());
}

#[test]
fn a_level_with_no_rows_is_shown_but_not_tested() {
    let mut study = Study::unguarded(80);
    let x = study.category("x", 3, |row| if (10..60).contains(&row) { 2 } else { 0 });
    let by = study.boolean("arm", |row| row >= 40);
    let table = &study.describe(None, &[x], Some(by)).run().json[0]["variables"][0];
    assert_eq!(table["groups"][0]["counts"], json!({"a": 10, "b": 0, "c": 30}));
    assert_near(&table["test"]["statistic"], 80.0 * 400.0 * 400.0 / (40.0 * 40.0 * 30.0 * 50.0));
    assert_eq!(table["test"]["degrees_of_freedom"], json!([1.0]));
    assert_near(&table["standardised_difference"], 0.25 / f64::sqrt((0.1875 + 0.25) / 2.0));
}
