//! Least squares from the totals.

use quintet_stats::{FitError, InferOptions};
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
        format!("{a}000000,{y}.5,{a}00000{}\n", rng.random_range(0..10))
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
    assert!(matches!(report.fit("wide"), Err(FitError::NeedsCovariance)));
}

#[test]
fn columns_that_are_collinear_but_for_rounding_are_refused() {
    let table = |b: fn(f64) -> String| {
        let row = |at: i32| format!("{},{},{}\n", 40 + at * at, b(f64::from(40 + at * at)), at % 4);
        format!("a,b,y\n{}", (0..9).map(row).collect::<String>())
    };
    let rounded: [fn(f64) -> String; 4] = [
        |a| (a * 0.1).to_string(),
        |a| f64::from(a as f32 / 3.0).to_string(),
        |a| format!("{:.9e}", a / 7.0),
        |a| format!("{:.1}", a * 2.20462),
    ];
    for b in rounded {
        assert_refused(summary(&table(b)).fit("y"), &[r#""b" follows from "a" but for rounding"#]);
    }
    let flat = summary("b,y\n0.3,1\n0.30000000000000004,2\n0.3,4\n");
    assert_refused(flat.fit("y"), &[r#""b" is constant but for rounding"#]);
    // Coarse decimals, or a small part of its own, do not make a column dependent.
    let independent: [fn(f64) -> String; 2] =
        [|a| format!("0.{}", a % 2.0), |a| format!("{:.4}", a + a % 7.0 / 100.0)];
    for table in independent.map(table) {
        check_fit(&summary(&table).fit("y").unwrap(), &table);
    }
}

#[test]
fn chosen_predictors_need_only_their_own_cells() {
    let report =
        summary("id,a,gappy,b,y\n1,1,NA,2.5,3\n2,2,1,1,5\n3,4,2,7,4\n4,8,NA,3,9\n5,9,4,4,1\n");
    let fit = report.fit_on("y", &["B", "y", "a", "b"]).unwrap();
    check_fit(&fit, "b,a,y\n2.5,1,3\n1,2,5\n7,4,4\n3,8,9\n4,9,1\n");
    assert_eq!(fit.coefficients.iter().map(|it| &it.0[..]).collect::<Vec<_>>(), ["b", "a"]);
    assert_refused(report.fit_on("y", &["gappy"]), &[r#"missing in "gappy""#]);
    assert_refused(report.fit_on("y", &["gappy", "z"]), &[r#"on "z": there is no such column"#]);
    assert_refused(report.fit("z"), &[r#"fit "z": there is no such column"#]);
}
