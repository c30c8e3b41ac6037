//! Figures for each level of a column.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use quintet_stats::{Column, Error, Groups, InferOptions, Job, RowsError, Schema, inspect, limits};

use crate::reference::check_groups;
use crate::study::{
    Study, assert_refused, infer, open, outside, schema, summary_with, synthetic_rows,
};

fn by(column: &str) -> InferOptions {
    InferOptions::new().by(column)
}

fn by_few() -> InferOptions {
    by("g").min_rows(1)
}

fn levels(table: &str) -> Vec<Option<String>> {
    summary_with(table, by("g")).unwrap().groups.into_iter().map(|group| group.level).collect()
}

fn with_arms(rows: &str, arms: &[&str]) -> String {
    rows.lines().zip(arms.iter().cycle()).map(|(row, arm)| format!("{arm},{row}\n")).collect()
}

#[test]
fn penguins_by_species_and_by_sex() {
    let Some(table) = outside("penguins.csv") else { return };
    for (column, groups) in [("species", 3), ("sex", 3), ("year", 3)] {
        let report = summary_with(&table, by(column)).unwrap();
        assert_eq!(report.groups.len(), groups);
        assert!(report.columns.iter().all(|it| it.name != column));
        check_groups(&report, &table, column, true);
    }
}

#[test]
fn groups_merge_through_partial_results() {
    const HEADER: &str = "arm,narrow,wide\n";
    let groups = Groups::new("arm", ["a", "b", "unused"]).unwrap().allow_missing(true);
    let study = Study::new(&schema(100_000, true).with_groups(groups).unwrap(), 1);
    let long = 3 * study.public.plan().rows_per_chunk() + 1;
    let parts = [(long, &["a", "b", "b", "NA"][..]), (5, &["b"]), (7, &["NA", "a"])]
        .map(|(rows, arms)| with_arms(&synthetic_rows(rows, true, rows as u64), arms));
    let uploads =
        [0, 1, 2].map(|at| study.encrypt(&format!("{HEADER}{}", parts[at]), at as u64).unwrap());
    assert_eq!(study.public.plan().upload_size(long as u64), uploads[0].len() as u64);
    let partial = study.partial(&[&uploads[0], &uploads[1]], true).unwrap();
    let report = study.report(&[&uploads[2], &partial], true);
    check_groups(&report, &format!("{HEADER}{}", parts.concat()), "arm", true);
    assert_eq!((report.groups[2].columns[1].count, report.groups[2].columns[1].mean), (0, None));
    assert_eq!(report.groups[3].level, None);
}

#[test]
fn an_upload_shows_nothing_of_its_groups_sizes() {
    let groups = Groups::new("g", ["a", "b"]).unwrap();
    let study = Study::new(&schema(100, false).with_groups(groups).unwrap(), 2);
    let [even, uneven] = [["a", "b"], ["b", "b"]].map(|arms| {
        let table = format!("g,narrow,wide\n{}", with_arms(&"1,2\n".repeat(6), &arms));
        study.encrypt(&table, 3).unwrap()
    });
    assert_ne!(even, uneven);
    assert_eq!(even.len(), uneven.len());
    assert_eq!(inspect(&even[..]).unwrap().facts(), inspect(&uneven[..]).unwrap().facts());
}

#[test]
fn sums_alone_can_be_grouped() {
    let table = "g,x\na,1\nb,2\na,4\n";
    let schema = infer(table, by("g").jobs([Job::Sum]).min_rows(1)).unwrap().schema;
    let study = Study::new(&schema, 3);
    let report = study.report(&[&study.encrypt(table, 4).unwrap()], false);
    assert_eq!(report.groups[0].columns[0].mean, Some(2.5));
    assert_eq!(report.groups[1].columns[0].count, 1);
}

#[test]
fn levels_are_sorted_and_their_spellings_are_joined() {
    let named = |names: &[&str]| names.iter().map(|it| Some(it.to_string())).collect::<Vec<_>>();
    assert_eq!(
        levels("g,x\n10,1\n9,2\n10.0,3\n-1,4\nother,5\n"),
        named(&["-1", "9", "10", "other"])
    );
    assert_eq!(
        levels("x;G\n1;Low dose\n2;\"low_dose\"\n3; Low dose \n4;b\n"),
        named(&["b", "Low dose"])
    );
    assert_eq!(levels("g,x\né,1\ne\u{301},2\né,3\n"), named(&["é"]));
    assert_eq!(levels("g,x\n1.5,1\n1,2\n"), named(&["1", "1.5"]));
    assert_eq!(levels("g,x\n2E1,1\n20,2\n"), named(&["20", "2E1"]));
    assert_eq!(levels("g,x\na,1\n,2\nNA,3\n"), [Some("a".into()), None]);
    let warnings = infer("g,x\nDrug,1\ndrug,2\nDrug,3\n", by_few()).unwrap().warnings;
    assert!(warnings[0].to_string().starts_with(r#""Drug", "drug" count as one level"#));
    assert_refused(infer("g,x\nAa,1\naa,2\nAa,3\n", by_few()), &["line 3", "or another"]);
    assert_refused(infer("g,x\nEU,1\nNA,2\n", by_few()), &["line 3", "may be missing"]);
    let latin = Schema::infer(quintet_stats::Table::new(&b"g,x\na,1\nS\xfcd,2\n"[..]), &by("g"));
    assert_refused(latin, &["line 3", "which encoding"]);
    assert_refused(infer("g,x\n1,2\n", by_few().columns(["g"])), &["a column besides"]);
}

#[test]
fn a_schema_can_tell_spellings_apart_and_refuses_other_levels() {
    let x = Column::new("x", 0.into(), 9.into(), 0).unwrap();
    let groups = Groups::new("g", ["AA", "Aa", "NA", "drug", "7"]).unwrap();
    let study = Study::new(&open(Schema::new(vec![x], 9).unwrap()).with_groups(groups).unwrap(), 4);
    let upload = study.encrypt("g,x\nAa,1\nAA,2\nDrug,3\n7.0,4\nNA,5\n", 5).unwrap();
    let loose = study.warnings("g,x\nAa,1\nAA,2\nDrug,3\n7.0,4\n");
    assert!(
        matches!(&loose[..], [it] if it.to_string().starts_with(r#""drug", "Drug" count as one"#))
    );
    let sums =
        study.report(&[&upload], false).groups.into_iter().map(|it| it.columns[0].sum.to_string());
    assert_eq!(sums.collect::<Vec<_>>(), ["2", "1", "5", "3", "4"]);
    assert_refused(
        study.encrypt("g,x\n7,1\naa,2\n", 6),
        &["line 3", r#""aa" is not one of"#, r#""AA", "Aa""#],
    );
    assert_refused(study.encrypt("g,x\n7,1\n,2\n", 6), &["line 3", "missing"]);
    assert_refused(study.encrypt("x\n1\n", 6), &[r#"no column is named "g""#]);
}

#[test]
fn a_column_that_cannot_form_groups_is_refused() {
    let long = format!("g,x\na,1\n{},2\n", "b".repeat(limits::NAME_BYTES + 1));
    assert_refused(infer(&long, by_few()), &["line 3", "level"]);
    assert_refused(infer("g,x\nNA,1\n,2\n", by("g")), &["no values to group by"]);
    let rows = |count| (0..count).fold("g,x\n".to_string(), |table, at| format!("{table}{at},1\n"));
    assert_eq!(
        infer(&rows(limits::LEVELS), by_few()).unwrap().schema.groups().unwrap().levels().len(),
        64
    );
    assert!(matches!(
        infer(&rows(limits::LEVELS + 1), by("g")),
        Err(Error::Rows(RowsError::TooManyLevels { .. }))
    ));
}

#[test]
fn too_many_totals_are_refused_before_planning() {
    let column = |at| Column::new(format!("c{at}"), 0.into(), 9.into(), 0).unwrap();
    let groups = Groups::new("g", (0..64).map(|level| level.to_string())).unwrap();
    let schema =
        Schema::new((0..64).map(column).collect(), 9).unwrap().with_groups(groups).unwrap();
    assert_refused(
        quintet_stats::Plan::new(&schema),
        &["137280 totals", "fewer columns or groups"],
    );
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 8,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_grouped_table_is_exact(
        rows in prop::collection::vec(("a|b|NA", "-?[0-9]{1,9}\\.[0-9]{2}|NA", "[0-9]{1,3}"), 0..20),
    ) {
        let rows: String = rows.iter().map(|(g, x, y)| format!("{g},{x},{y}\n")).collect();
        let table = format!("g,x,y\na,1.5,2\n{rows}");
        check_groups(&summary_with(&table, by("g")).unwrap(), &table, "g", true);
    }
}
