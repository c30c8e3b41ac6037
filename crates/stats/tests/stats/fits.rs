//! Least squares from the totals.

use quintet_stats::{Error, InferOptions};
use rand::RngExt;

use crate::reference::{check_fit, rows_with};
use crate::study::{Study, assert_refused, outside, rng, schema, summary, summary_with};

#[test]
fn penguins_body_mass_on_three_lengths() {
    let Some(table) = outside("penguins.csv") else { return };
    let columns = ["bill_length_mm", "bill_depth_mm", "flipper_length_mm", "body_mass_g"];
    let options = InferOptions::new().columns(columns).by("species");
    // Two rows lack all four cells, so the totals are those of the complete rows either way.
    for options in [options.clone(), options.complete_rows()] {
        let report = summary_with(&table, options).unwrap();
        check_fit(&report.fit("body_mass_g").unwrap(), &table);
        for group in &report.groups {
            let rows = rows_with(&table, "species", group.level.as_deref().unwrap());
            check_fit(&group.fit("Body mass g").unwrap(), &rows);
        }
    }
}

#[test]
fn nearly_collinear_columns_lose_no_digits() {
    let mut rng = rng(1);
    let mut row = || {
        let (a, y) = (rng.random_range(-1_000_000_000..1_000_000_000), rng.random_range(0..999));
        format!("{a},{y}.5,{a}.00000{}\n", rng.random_range(0..10))
    };
    let table = (0..40).fold("a,y,b\n".to_string(), |table, _| table + &row());
    let report = summary(&table);
    ["a", "y", "b"].iter().for_each(|response| check_fit(&report.fit(response).unwrap(), &table));
}

#[test]
fn a_perfect_or_a_flat_fit_leaves_some_figures_undefined() {
    let fit = summary("x,y\n1,1\n3,2\n").fit("y").unwrap();
    assert_eq!((fit.intercept.value, fit.coefficients[0].1.value), (0.5, 0.5));
    assert_eq!((fit.r_squared, fit.intercept.std_error), (Some(1.0), None));
    let flat = summary("x,y\n1,7\n2,7\n4,7\n").fit("y").unwrap();
    assert_eq!(
        (flat.intercept.value, flat.intercept.std_error, flat.r_squared),
        (7.0, Some(0.0), None)
    );
}

#[test]
fn collinear_columns_are_named() {
    let rows = [[1, 5, 3], [2, 3, 9], [4, 4, 1], [8, 1, 2], [3, 3, 7], [0, 9, 4], [5, 5, 6]];
    let row = |[a, other, b]: [i32; 3]| format!("{a},{other},{b},{},6,{}\n", 2 * a - b + 1, a * b);
    let table = format!("a,other,b,mix,fixed,y\n{}", rows.map(row).concat());
    let relations = r#": "mix" follows from "a", "b"; "fixed" is constant;"#;
    assert_refused(summary(&table).fit("y"), &[relations]);
}

#[test]
fn what_a_fit_lacks_is_named() {
    let gaps = summary("a,b,y\n1,2,3\n2,NA,5\n3,1,4\n4,4,9\n");
    assert_refused(gaps.fit("y"), &[r#"cells are missing in "b""#]);
    assert!(!gaps.fit("y").unwrap_err().to_string().contains(r#""a""#));
    let shifted = summary("a,y\n1,NA\nNA,5\n3,1\n4,4\n5,4\n");
    assert_refused(shifted.fit("y"), &[r#"missing in "a", "y""#]);
    assert_refused(summary("a,b,y\n1,2,3\n2,1,5\n").fit("y"), &["3 coefficient(s)", "there are 2"]);
    assert_refused(summary("a,y\n1,2\n2,1\n").fit("z"), &[r#"cannot fit "z""#, r#""a", "y""#]);
    let study = Study::new(&schema(9, false), 1);
    let report = study.report(&[&study.upload("1,2\n3,5\n", 2)], false);
    assert!(matches!(report.fit("wide"), Err(Error::FitNeedsCovariance)));
}
