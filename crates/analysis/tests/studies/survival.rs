use quintet_analysis::{Figures, Kind};
use serde_json::json;

use crate::study::{Study, assert_near};

fn study(step: i64, times: &[i64], events: &[u8], groups: Option<&[usize]>) -> Study {
    let mut study = Study::unguarded(times.len());
    let time = study.stepped("time", 30, step, |row| times[row]);
    let event = study.boolean("died", |row| events[row] == 1);
    let by = groups.map(|groups| study.category("arm", 3, |row| groups[row]));
    study.analyse(None, Kind::Survival { time, event, by });
    study
}

#[test]
fn a_curve_starts_at_time_zero_and_can_reach_zero() {
    let run = study(2, &[0, 4, 4, 6, 10], &[1, 1, 0, 0, 1], None).run();
    let (group, curve) = (&run.json[0]["groups"][0], &run.json[0]["groups"][0]["curve"]);
    assert_eq!(
        (&curve[0]["time"], &curve[1]["at_risk"], &group["median"]),
        (&json!(0.0), &json!(4), &json!(10.0))
    );
    assert_near(&curve[1]["survival"], 0.6);
    let spread = (1.959963984540054 * f64::sqrt(1.0 / 20.0 + 1.0 / 12.0) / -f64::ln(0.6)).exp();
    assert_near(&curve[1]["low"], f64::powf(0.6, spread));
    assert_near(&curve[1]["high"], f64::powf(0.6, 1.0 / spread));
    assert_eq!(
        curve[2],
        json!({"time": 10.0, "at_risk": 1, "events": 1, "survival": 0.0, "low": 0.0, "high": 0.0})
    );
    let Figures::Survival(survival) = &run.findings.analyses[0].figures else { unreachable!() };
    let at_risk = [0.0, 4.0, 5.0, 10.0, 11.0].map(|time| survival.groups[0].at_risk_at(time));
    assert_eq!(at_risk, [5, 4, 2, 1, 0].map(Some));
}

#[test]
fn a_curve_at_exactly_a_half_has_its_median_there() {
    for rows in (2..=30).step_by(2) {
        let run = study(1, &(1..=rows).collect::<Vec<_>>(), &[1; 30], None).run();
        assert_eq!(run.json[0]["groups"][0]["median"], json!(rows as f64 / 2.0));
    }
}

#[test]
fn the_log_rank_test_leaves_out_an_empty_group() {
    let run = study(1, &[1, 2, 3, 4], &[1; 4], Some(&[0, 0, 2, 2])).run();
    assert_eq!(run.json[0]["groups"].as_array().unwrap().len(), 2);
    // The first group has 1/2 + 2/3 more events than expected, with variance 1/4 + 2/9.
    assert_near(&run.json[0]["test"]["statistic"], 49.0 / 17.0);
    assert_eq!(run.json[0]["test"]["degrees_of_freedom"], json!([1.0]));
}

#[test]
fn times_between_steps_give_a_life_table_and_a_test_on_exact_times() {
    // Each site has one row of each group, and the first group's leaves first.
    let run =
        study(10, &[1, 2, 13, 5, 6, 14], &[1, 1, 1, 0, 1, 1], Some(&[0, 0, 0, 1, 1, 1])).run();
    let second = &run.json[0]["groups"][1];
    assert_eq!(run.json[0]["life_table"], true);
    assert_near(&second["curve"][0]["survival"], 1.0 - 1.0 / 2.5);
    assert_eq!(second["median"], json!({"low": 10.0, "high": 19.0}));
    assert_near(&run.json[0]["test"]["statistic"], 1.5 * 1.5 / 0.75);
}
