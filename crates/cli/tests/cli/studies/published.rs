//! Three real studies, against the figures of statsmodels and lifelines.

use std::path::PathBuf;

use serde_json::Value;

use super::*;

/// Everything in `expected` must be in `found`, and numbers agree to a relative 1e-6.
fn assert_agrees(found: &Value, expected: &Value, place: &str) {
    match (found, expected) {
        (_, Value::Object(fields)) => {
            for (key, value) in fields {
                let found = found.get(key).unwrap_or_else(|| panic!("{place} lacks {key}"));
                assert_agrees(found, value, &format!("{place}.{key}"));
            }
        }
        (Value::Array(found), Value::Array(expected)) => {
            assert_eq!(found.len(), expected.len(), "{place}");
            for (at, (found, expected)) in found.iter().zip(expected).enumerate() {
                assert_agrees(found, expected, &format!("{place}[{at}]"));
            }
        }
        (Value::Number(found), Value::Number(expected)) => {
            let [found, expected] = [found, expected].map(|it| it.as_f64().unwrap());
            assert!(
                (found - expected).abs() <= 1e-6 * expected.abs(),
                "{place}: {found}, not {expected}"
            );
        }
        _ => assert_eq!(found, expected, "{place}"),
    }
}

fn agrees_in_one_process_and_in_three(study: &str, third: &str) {
    let data = std::env::var_os("QUINTET_TEST_DATA")
        .map(|it| PathBuf::from(it).join("studies").join(study));
    let Some(data) = data.filter(|it| it.exists()) else {
        return eprintln!("skipped: QUINTET_TEST_DATA has no studies/{study}");
    };
    let folder = copy_of(&data);
    let expected: Value = serde_json::from_slice(&folder.read("expected.json")).unwrap();
    let simulated = folder.json(&format!("study simulate plan.toml a.csv b.csv {third}"));
    assert_agrees(&simulated, &expected, study);

    finish(&folder, &joined(&folder, &[("a", "a.csv"), ("b", "b.csv"), ("c", third)]));
    assert_eq!(folder.json("study report --state state-b")["analyses"], simulated["analyses"]);
    assert!(most_sent(&folder, &SITES.map(|it| format!("state-{it}"))) <= 30_000_000);
}

#[test]
fn low_birth_weight() {
    agrees_in_one_process_and_in_three("birthwt", "c.xlsx");
}

#[test]
fn colon_cancer() {
    agrees_in_one_process_and_in_three("colon", "c.parquet");
}

#[test]
fn lung_cancer() {
    agrees_in_one_process_and_in_three("lung", "c.csv.gz");
}
