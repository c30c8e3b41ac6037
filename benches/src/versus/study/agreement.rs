//! Whether both sides found the same figures.

use anyhow::{Context, Result, ensure};
use serde_json::Value;

const TOLERANCE: f64 = 1e-6;

/// Checks that `ours` holds every figure of `theirs`, and returns how many numbers that is.
pub(super) fn check(ours: &Value, theirs: &Value) -> Result<usize> {
    under_key("", ours, theirs)
}

fn under_key(key: &str, ours: &Value, theirs: &Value) -> Result<usize> {
    match (ours, theirs) {
        (_, Value::Object(fields)) => {
            let field = |(key, theirs): (&String, _)| {
                under_key(key, &ours[key], theirs).with_context(|| key.clone())
            };
            fields.iter().map(field).sum()
        }
        (Value::Array(ours), Value::Array(theirs)) => {
            ensure!(ours.len() == theirs.len(), "{} items, not {}", ours.len(), theirs.len());
            let item = |at: usize| under_key(key, &ours[at], &theirs[at]).context(at);
            (0..ours.len()).map(item).sum()
        }
        _ => {
            let Some((ours, theirs)) = ours.as_f64().zip(theirs.as_f64()) else {
                ensure!(ours == theirs, "ours is {ours}, and theirs {theirs}");
                return Ok(0);
            };
            let allowed = match key {
                "count" | "missing" | "events" | "at_risk" => 0.0,
                // Far out in a tail, the last digits of a statistic move the first ones of p.
                "p" => TOLERANCE,
                _ => TOLERANCE * theirs.abs(),
            };
            ensure!((ours - theirs).abs() <= allowed, "ours is {ours}, and theirs {theirs}");
            Ok(1)
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_figure_that_is_absent_or_differs_is_named() {
        let theirs = json!({"groups": [{"level": "low", "count": 3_000_000, "mean": 2.0}]});
        let with = |group: Value| {
            check(&json!({"groups": [group]}), &theirs).map_err(|it| format!("{it:#}"))
        };
        assert_eq!(with(json!({"level": "low", "count": 3e6, "mean": 2.000001, "more": 1})), Ok(2));
        assert_eq!(
            with(json!({"level": "low", "count": 3e6, "mean": 2.00001})).unwrap_err(),
            "groups: 0: mean: ours is 2.00001, and theirs 2"
        );
        assert!(with(json!({"level": "low", "count": 3_000_001, "mean": 2.0})).is_err());
        assert!(with(json!({"level": "low", "withheld": true})).is_err());
        assert!(check(&json!({"groups": []}), &theirs).is_err());
    }
}
