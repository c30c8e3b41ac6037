//! Encrypted figures against exact ones.

use std::path::PathBuf;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use quintet_stats::{Column, Job, Options, Plan, Schema, Table, summarize};
use serde_json::json;

use crate::reference::check;
use crate::study::{HEADER, Study, rng, schema, summary, synthetic_rows};

#[test]
fn real_tables_agree_with_rational_arithmetic() {
    let Some(data) = std::env::var_os("QUINTET_TEST_DATA") else {
        return eprintln!("skipped: QUINTET_TEST_DATA is not set");
    };
    let mut columns = Vec::new();
    for entry in std::fs::read_dir(PathBuf::from(data).join("tables")).unwrap() {
        let table = std::fs::read_to_string(entry.unwrap().path()).unwrap();
        let report = summary(&table);
        check(&report, &table, true);
        columns.push(report.columns.len());
    }
    assert!(columns.contains(&5) && columns.contains(&31), "penguins and wdbc: {columns:?}");
}

#[test]
fn the_report_serialises_with_nulls_for_undefined_figures() {
    let report = summary("mass,flat,one\n3.5,2,NA\n4,2,7\n5,2,\n");
    let column = |name, count, sum, mean: f64, variance: Option<f64>| {
        json!({"name": name, "count": count, "sum": sum, "mean": mean, "variance": variance,
               "std_dev": variance.map(f64::sqrt)})
    };
    let expected = json!({
        "columns": [
            column("mass", 3, "12.5", 4.166666666666667, Some(0.5833333333333334)),
            column("flat", 3, "6", 2.0, Some(0.0)),
            column("one", 1, "7", 7.0, None),
        ],
        "pairs": [
            {"a": "mass", "b": "flat", "count": 3, "covariance": 0.0, "correlation": null},
            {"a": "mass", "b": "one", "count": 1, "covariance": null, "correlation": null},
            {"a": "flat", "b": "one", "count": 1, "covariance": null, "correlation": null},
        ],
    });
    assert_eq!(serde_json::to_value(&report).unwrap(), expected);
}

#[test]
fn a_tiny_spread_on_a_large_value_is_not_lost() {
    let table = "x,y\n1000000000.000000000000001,-1e-30\n1000000000.000000000000003,3e-30\n";
    let report = summary(table);
    assert_eq!(report.columns[0].sum.to_string(), "2000000000.000000000000004");
    assert_eq!(report.columns[0].variance, Some(2e-30));
    assert_eq!(report.pairs[0].correlation, Some(1.0));
}

#[test]
fn padding_does_not_spoil_totals() {
    let study = Study::new(&schema(20_000, true), 1);
    let slots = study.public.plan().rows_per_chunk();
    for rows in [slots - 1, slots, slots + 1] {
        let rows = synthetic_rows(rows, true, 2);
        check(&study.report(&[&study.upload(&rows, 3)], true), &format!("{HEADER}{rows}"), true);
    }
}

#[test]
fn totals_at_the_ends_of_their_ranges_do_not_wrap() {
    for end in ["7", "32767", "1073741823.5", "100000000000000000000000000000000000000"] {
        let (low, high) = (format!("-{end}"), end.to_owned());
        let column = |name| {
            let decimals = u32::from(end.contains('.'));
            Column::new(name, low.parse().unwrap(), high.parse().unwrap(), decimals).unwrap()
        };
        let schema = Schema::new(vec![column("a"), column("b"), column("c")], 4).unwrap();
        let table = format!("a,b,c\n{}", format!("{low},{high},{high}\n").repeat(4));
        let options = Options::new().covariance(true);
        let report = summarize(Table::new(table.as_bytes()), &schema, &options, &mut rng(4));
        check(&report.unwrap(), &table, true);
    }
}

#[test]
fn a_column_with_no_values_has_no_mean() {
    let study = Study::new(&schema(10, true), 5);
    let report = study.report(&[&study.upload(",1\nNA,2\n", 6)], true);
    assert_eq!((report.columns[0].count, report.columns[0].mean), (0, None));
    check(&report, &format!("{HEADER},1\nNA,2\n"), true);
}

#[test]
fn a_long_table_is_folded_many_times() {
    let schema = schema(200_000, false);
    let slots = Plan::new(&schema).unwrap().rows_per_chunk();
    let rows = 16 * slots + 5;
    let table = format!("{HEADER}{}", "20,9999999.99\n-5,0.01\n".repeat(rows / 2));
    let options = Options::new().covariance(true);
    let report = summarize(Table::new(table.as_bytes()), &schema, &options, &mut rng(7)).unwrap();
    assert_eq!(report.columns[0].sum.to_string(), (15 * (rows / 2)).to_string());
    assert_eq!(report.columns[1].sum.to_string(), (10_000_000 * (rows / 2)).to_string());
    assert_eq!(report.pairs[0].correlation, Some(1.0));
}

#[test]
fn sums_alone_need_no_multiplication_key() {
    let schema = schema(1_000_000, true).with_jobs([Job::Sum]).unwrap();
    let study = Study::new(&schema, 8);
    for set in study.public.plan().parameter_sets() {
        assert_eq!(bv_rlwe::HomomorphicScheme::key_options(set), bv_rlwe::KeyOptions::none());
    }
    let report = study.report(&[&study.upload("1,0.5\n2,1\n,2\n4,3\n", 9)], false);
    let narrow = &report.columns[0];
    assert_eq!((narrow.count, narrow.mean, narrow.variance), (3, Some(7.0 / 3.0), None));
}

fn table() -> impl Strategy<Value = String> {
    let column = |rows| {
        let patterns =
            ["-?[0-9]", "[0-9]{1,4}\\.[0-9]{1,2}", "-?[0-9]{1,9}\\.[0-9]{9,17}", "-?[0-9]e-?[0-9]"];
        (prop::sample::select(patterns.to_vec()), prop::sample::select(vec![1.0, 1.0, 0.7]))
            .prop_flat_map(move |(pattern, present): (&'static str, f64)| {
                let cell = (pattern, prop::bool::weighted(present));
                prop::collection::vec(cell, rows)
            })
    };
    (1..12usize).prop_flat_map(move |rows| prop::collection::vec(column(rows), 1..4)).prop_map(
        |columns| {
            let names: String = (0..columns.len()).map(|index| format!(",c{index}")).collect();
            let row = |row: usize| {
                let cell = |cells: &Vec<(String, bool)>| match &cells[row] {
                    (text, is_present) if *is_present || row == 0 => format!(",{text}"),
                    _ => ",NA".into(),
                };
                format!("r{}\n", columns.iter().map(cell).collect::<String>())
            };
            format!("id{names}\n{}", (0..columns[0].len()).map(row).collect::<String>())
        },
    )
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 24,
        rng_seed: RngSeed::Fixed(3),
        failure_persistence: None,
        max_shrink_iters: 50,
        ..ProptestConfig::default()
    })]

    #[test]
    fn generated_tables_agree_with_rational_arithmetic(table in table()) {
        check(&summary(&table), &table, true);
    }
}

#[test]
#[ignore = "takes several minutes"]
fn the_noise_holds_at_the_schemas_limits() {
    for has_gaps in [false, true] {
        let study = Study::new(&schema(1_000_000, has_gaps), 10);
        let mut aggregator = study.evaluation.aggregator(&Options::new().covariance(true)).unwrap();
        let mut table = HEADER.to_owned();
        for upload in 0..1000 {
            let rows = synthetic_rows(if upload == 0 { 999_001 } else { 1 }, has_gaps, upload);
            aggregator = aggregator.add(&study.upload(&rows, upload)[..]).unwrap();
            table += &rows;
        }
        let result = crate::study::written(|out| aggregator.finish(out, &mut rng(11))).unwrap();
        check(&study.secret.decrypt(&result[..]).unwrap(), &table, true);
    }
}
