//! Several owners' schemas as one.

use quintet_stats::{InferOptions, MergeOptions, Merged, Result, Schema};

use crate::reference::check;
use crate::study::{Study, assert_refused, infer, outside};

fn merge(schemas: &[Schema]) -> Result<Merged> {
    Schema::merge(["first", "second", "third"].into_iter().zip(schemas))
}

fn merge_as_written(schemas: &[Schema]) -> Result<Merged> {
    let labelled = ["first", "second"].into_iter().zip(schemas);
    Schema::merge_with(labelled, MergeOptions::new().allow_differences().join_spellings())
}

fn schema(table: &str, options: InferOptions) -> Schema {
    infer(table, options).unwrap().schema
}

#[test]
fn thirds_of_wdbc_fit_only_their_merged_schema() {
    let Some(table) = outside("wdbc.csv") else { return };
    let lines: Vec<_> = table.lines().collect();
    let thirds: Vec<_> =
        lines[1..].chunks(190).map(|it| format!("{}\n{}", lines[0], it.join("\n"))).collect();
    let own: Vec<_> = thirds.iter().map(|third| schema(third, InferOptions::new())).collect();
    let first = Study::new(&own[0], 1);
    assert!(thirds.iter().any(|third| first.encrypt(third, 2).is_err()));

    let study = Study::new(&merge(&own).unwrap().schema, 3);
    let uploads: Vec<_> =
        thirds.iter().zip(4..).map(|(it, seed)| study.encrypt(it, seed).unwrap()).collect();
    check(&study.report(&[&uploads[0], &uploads[1], &uploads[2]], false), &table, false);
}

#[test]
fn everything_widens_and_the_strictest_safeguard_holds() {
    let by = || InferOptions::new().by("g");
    let schemas = [
        schema(
            "g,a,b\nx,5,1\nY,6,2\n",
            by().max_rows(10).min_rows(1).jobs([quintet_stats::Job::Variance]),
        ),
        schema("B,A,G\n-0.25,NA,y\n3,700,w\n1,1,\n", by().max_rows(20).min_rows(1))
            .with_min_rows(3)
            .unwrap(),
    ];
    assert_refused(merge(&schemas), &[r#""a""#]);
    let Merged { schema, differences, warnings, .. } = merge_as_written(&schemas).unwrap();
    assert!(
        matches!(&warnings[..], [it] if it.to_string().starts_with(r#""Y", "y" count as one"#))
    );
    let expected = [
        "min_rows: 3",
        "jobs: sum, variance",
        r#"groups: "g": ["w", "x", "Y"], may be missing"#,
        r#""a": 0 to 1000, 0 decimal(s), may be missing"#,
        r#""b": -1 to 10, 2 decimal(s)"#,
    ];
    assert_eq!((differences, schema.max_rows()), (expected.map(String::from).to_vec(), 30));
    assert_eq!(Schema::from_toml(&schema.to_toml()).unwrap(), schema);

    let complete = merge(&[schema.clone(), schema.clone().with_complete_rows()]).unwrap().schema;
    assert!(complete.complete_rows() && !complete.columns()[0].allows_missing());
    assert_eq!(merge(std::slice::from_ref(&schema)).unwrap().schema, schema);
}

#[test]
fn every_conflict_is_named() {
    let schemas = [
        schema("a,b\n1,2\n", InferOptions::new()),
        schema("a,c\n1,2\n", InferOptions::new()),
        schema("a,b,g\n1,2,x\n", InferOptions::new().by("g").min_rows(1)),
    ];
    let conflicts = [
        r#"first has "b", which second lacks"#,
        r#"second has "c", which first lacks"#,
        r#"first has no groups, but third groups by "g""#,
    ];
    assert_refused(merge(&schemas), &conflicts);
    let extremes = ["a\n1e30\n", "a\n1e-30\n"].map(|table| schema(table, InferOptions::new()));
    assert_refused(
        merge_as_written(&extremes),
        &[r#"once widened, column "a" needs more than 38 digits"#],
    );
    assert_refused(merge(&[]), &["none to merge"]);
}
