//! The rules that keep totals from giving rows away.

use quintet_stats::{Groups, InferOptions, Job, Options, Table, WarningKind};

use crate::reference::check;
use crate::study::{Study, assert_refused, infer, rng, schema};

fn warnings(table: &str, options: InferOptions) -> Vec<String> {
    infer(table, options).unwrap().warnings.iter().map(ToString::to_string).collect()
}

#[test]
fn incomplete_rows_are_dropped_and_counted() {
    let study = Study::new(&schema(2, true).with_complete_rows(), 1);
    let (table, mut upload) = ("narrow,wide\n1,NA\n2,3\n,4\n5,6.5\nNA,NA\n", Vec::new());
    let read = study.public.encrypt(
        Table::new(table.as_bytes()),
        &mut upload,
        &Options::new(),
        &mut rng(2),
    );
    assert_eq!(read.map(|it| (it.rows(), it.dropped_rows())).unwrap(), (2, 3));
    check(&study.report(&[&upload], true), "narrow,wide\n2,3\n5,6.5\n", true);
    assert_refused(study.encrypt("narrow,wide\n1,NA\n", 3), &["all 1 row(s) lack a cell"]);
    assert_refused(study.encrypt("narrow,wide\n1,2\nNA,x\n", 3), &["line 3", "not a number"]);
}

#[test]
fn a_small_table_or_group_is_refused() {
    let groups = Groups::new("g", ["a", "b", "c"]).unwrap();
    let schema = schema(9, false).with_groups(groups).unwrap().with_min_rows(2).unwrap();
    let study = Study::new(&schema.with_complete_rows(), 4);
    let encrypt = |rows: &str| study.encrypt(&format!("g,narrow,wide\n{rows}"), 5).map(drop);
    encrypt("a,1,1\na,1,1\n").unwrap();
    assert_refused(encrypt("a,1,1\n"), &["has 1 row(s), but", "`min_rows` is 2"]);
    assert_refused(encrypt("a,1,1\na,NA,1\n"), &["1 row(s) after 1 were dropped"]);
    assert_refused(encrypt("a,1,1\nc,1,1\na,1,1\nc,,1\n"), &[r#"group "c" has 1 row(s)"#]);
    assert_refused(crate::study::schema(9, false).with_min_rows(10), &["`min_rows` is 10"]);
}

#[test]
fn a_schema_warns_where_pairwise_totals_single_out_rows() {
    let table =
        |gaps: usize, full: usize| format!("a,b\n{}{}", "1,2\n".repeat(full), "1,\n".repeat(gaps));
    let usual = InferOptions::new;
    let lone = warnings(&table(1, 9), usual());
    assert!(lone[0].contains(r#"the 1 row(s) with "a" but no "b"; use complete"#), "{lone:?}");
    assert!(warnings(&table(9, 2), usual())[0].contains(r#"2 row(s) with both "a" and "b""#));
    assert_eq!(warnings(&table(4, 9), usual().min_rows(5)).len(), 1);
    for (table, options) in [
        (table(3, 3), usual()),
        (table(0, 2), usual()),
        (table(0, 9) + "NA,NA\n", usual()),
        (table(5, 9), usual().min_rows(5)),
        (table(1, 9), usual().complete_rows()),
        (table(1, 9), usual().jobs([Job::Variance])),
    ] {
        assert_eq!(warnings(&table, options), [""; 0], "{table}");
    }
    let grouped = format!("g,a,b\n{}y,1,\n", "x,1,\nx,1,2\ny,1,2\n".repeat(3));
    assert!(warnings(&grouped, usual().by("g"))[0].contains(r#"1 row(s) of group "y" with "a""#));
}

#[test]
fn too_few_cells_among_enough_rows_draw_a_warning() {
    let table = "g,x\na,NA\na,48\na,\nb,1\nb,2\nb,3\nc,\nc,\nc,\n";
    let found = infer(table, InferOptions::new().by("g").min_rows(3)).unwrap();
    let [warning] = &found.warnings[..] else { panic!("{:?}", found.warnings) };
    assert_eq!(warning.kind(), WarningKind::Disclosure);
    assert!(warning.to_string().contains(r#": 1 in "x" of group "a"; leave"#), "{warning}");
    assert_eq!(Study::new(&found.schema, 1).warnings(table), found.warnings);
}

#[test]
fn a_schema_warns_that_its_own_table_is_too_small() {
    let table = "g,x\na,1\na,2\na,3\nrare,4\n";
    let at = |least| warnings(table, InferOptions::new().by("g").min_rows(least));
    assert_eq!(at(1), [""; 0]);
    assert!(at(3)[0].contains(r#"the group "rare" has 1 row(s)"#));
    assert!(at(5)[0].contains("the table has 4 row(s)"));
}
