use quintet_analysis::{Bin, Figures, Kind};
use serde_json::json;

use crate::study::{Run, Study, noise};

fn histogram(run: &Run, analysis: usize, group: usize) -> &[Bin] {
    let Figures::Describe(table) = &run.findings.analyses[analysis].figures else { unreachable!() };
    &table.variables[0].groups[group].histogram
}

#[test]
fn a_far_outlier_is_joined_to_the_rest() {
    let mut study = Study::guarded(90);
    let x =
        study.stepped("x", 320, 10, |row| if row == 7 { 290 } else { 10 + row as i64 / 30 * 10 });
    let run = study.describe(None, &[x], None).run();
    assert_eq!(histogram(&run, 0, 0), [Bin { low: 0.0, high: 320.0, end: 321.0, count: 90 }]);
    assert!(!run.opens_few() && run.opened.len() <= 9);
}

#[test]
fn full_bins_stay_as_they_are() {
    let mut study = Study::guarded(121);
    let x = study.stepped("x", 50, 10, |row| row as i64 / 30 * 10 + row as i64 % 10);
    let run = study.describe(None, &[x], None).run();
    let bins: Vec<_> =
        histogram(&run, 0, 0).iter().map(|bin| (bin.low, bin.high, bin.count)).collect();
    assert_eq!(bins, [(0.0, 9.0, 30), (10.0, 19.0, 30), (20.0, 29.0, 30), (30.0, 50.0, 31)]);
    assert_eq!(
        run.json[0]["variables"][0]["groups"][0]["quartiles"][1],
        json!({"low": 20.0, "high": 29.0})
    );
}

#[test]
fn no_two_tables_of_a_variable_have_bins_that_cross() {
    for seed in 0..20 {
        let mut study = Study::guarded(300);
        let x =
            study.stepped("x", 63, 2, |row| 1 + noise(seed, row, 31) + noise(seed + 99, row, 31));
        let (arm, sex) =
            (study.category("arm", 2, |row| row % 2), study.category("sex", 2, |row| row / 150));
        let run = study.describe(None, &[x], Some(arm)).describe(None, &[x], Some(sex)).run();
        let (first, second) = (histogram(&run, 0, 0), histogram(&run, 1, 0));
        assert!(
            second.iter().skip(1).all(|bin| first.iter().any(|it| it.low == bin.low)),
            "{seed}"
        );
        assert!(first.len() > 2 && !run.opens_few(), "{seed}");
    }
}

#[test]
fn a_life_table_opens_no_small_count_of_events() {
    for seed in 0..10 {
        let mut study = Study::guarded(300);
        let time = study
            .stepped("time", 300, 10, |row| 1 + noise(seed, row, 17) * noise(seed + 99, row, 17));
        let (event, arm) =
            (study.boolean("died", |_| true), study.category("arm", 2, |row| row % 2));
        let run = study.analyse(None, Kind::Survival { time, event, by: Some(arm) }).run();
        let Figures::Survival(survival) = &run.findings.analyses[0].figures else { unreachable!() };
        assert!(survival.life_table && survival.test.as_ref().unwrap().name.contains("stratified"));
        for group in &survival.groups {
            assert_eq!(group.curve.iter().map(|it| it.events).sum::<u64>(), 150);
            assert!(group.curve.len() > 2);
        }
        assert!(!run.opens_few(), "{seed}");
    }
}
