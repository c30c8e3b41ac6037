//! The rules that keep totals from giving rows away.

use quintet_stats::{
    Error, Groups, InferOptions, Job, Options, Plan, Remedy, Result, RowsError, Schema, Table,
};

use crate::reference::check;
use crate::study::{Study, assert_refused, infer, rng, schema};

/// The guard's verdict on `table`, under the schema that is inferred from it.
fn verdict(table: &str, options: InferOptions) -> Result<()> {
    Plan::new(&infer(table, options)?.schema)?
        .check_table(Table::new(table.as_bytes()), &Options::new())
        .map(drop)
}

fn table(header: &str, rows: usize, row: impl Fn(usize) -> String) -> String {
    (0..rows).fold(format!("{header}\n"), |table, at| table + &row(at) + "\n")
}

/// A cell that is unlike those of the other rows.
fn cell(row: usize, is_missing: bool) -> String {
    if is_missing { "NA".into() } else { row.to_string() }
}

#[track_caller]
fn assert_finds(verdict: Result<()>, rows: &str, columns: &[&str], remedies: &[Remedy]) {
    let Err(Error::Rows(RowsError::Disclosure(found))) = verdict else { panic!("{verdict:?}") };
    assert!(found.to_string().contains(rows), "{found}");
    assert_eq!(found.columns(), columns);
    assert_eq!(found.remedies(), remedies);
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
fn a_group_of_one_is_refused_by_default() {
    let rows = table("g,x", 21, |at| format!("{},{at}", if at == 7 { "rare" } else { "usual" }));
    let refusal = [r#"group "rare" has 1 row(s)"#, r#"fewer levels of "g""#];
    assert_refused(verdict(&rows, InferOptions::new().by("g")), &refusal);
    verdict(&rows, InferOptions::new().by("g").min_rows(1)).unwrap();
}

#[test]
fn a_rare_value_is_refused_and_no_row_is_written() {
    let rows = |rare: usize| table("age,perfor", 106, |at| format!("{at},{}", u8::from(at < rare)));
    let study =
        Study::new(&infer(&rows(1), InferOptions::new().complete_rows()).unwrap().schema, 1);
    for rare in [1, 4, 102, 105] {
        let (text, mut out) = (rows(rare), Vec::new());
        let table = Table::new(text.as_bytes());
        let outcome = study.public.encrypt(table, &mut out, &Options::new(), &mut rng(2));
        let found = format!(r#"the {} row(s) where "perfor" differs"#, rare.min(106 - rare));
        assert_finds(outcome.map(drop), &found, &["perfor"], &[Remedy::LeaveOut]);
        assert!((out.len() as u64) < study.public.plan().upload_size(0));
        assert_refused(study.result(&[&out], false), &["damaged"]);
    }
    for rare in [0, 5, 101, 106] {
        assert_eq!(study.report(&[&study.encrypt(&rows(rare), 3).unwrap()], true).rows, 106);
    }
    assert_refused(study.encrypt(&(rows(1) + "x,0\n"), 4), &["line 108", "not a number"]);
    assert_refused(study.encrypt(&(rows(1) + "\"1,000\",0\n"), 4), &["line 108"]);
    let own = infer(&rows(1), InferOptions::new()).unwrap().schema;
    let text = rows(1);
    quintet_stats::summarize(Table::new(text.as_bytes()), &own, &Options::new(), &mut rng(5))
        .unwrap();
}

#[test]
fn one_missing_cell_is_refused_and_each_way_out_works() {
    let rows = table("age,bmi,sbp", 30, |at| format!("{at},{},{at}", cell(at, at == 3)));
    let usual = InferOptions::new;
    let remedies = [Remedy::LeaveOut, Remedy::CompleteRows, Remedy::NoCovariance];
    assert_finds(
        verdict(&rows, usual()),
        r#"1 row(s) with "age" but no "bmi""#,
        &["bmi"],
        &remedies,
    );
    for options in [
        usual().columns(["age", "sbp"]),
        usual().complete_rows(),
        usual().jobs([Job::Variance]),
        usual().min_rows(1),
    ] {
        verdict(&rows, options).unwrap();
    }
}

#[test]
fn the_difference_between_two_pairwise_sets_is_refused() {
    let rows = |gaps: std::ops::Range<usize>| {
        let row = |at| format!("{at},{},{}", cell(at, at < 10), cell(at, gaps.contains(&at)));
        verdict(&table("a,b,c", 40, row), InferOptions::new())
    };
    assert_refused(rows(0..11), &[r#"1 row(s) with "b" but no "c""#]);
    assert_refused(rows(11..40), &[r#"1 row(s) with both "c" and "b""#]);
    [0..10, 0..15, 5..15, 10..40].into_iter().for_each(|gaps| rows(gaps).unwrap());
    // Every row but one has just one of `b` and `c`, so the two sets leave that row over.
    let row = |at| format!("{at},{},{}", cell(at, at <= 20), cell(at, at >= 20));
    let split = verdict(&table("a,b,c", 40, row), InferOptions::new());
    assert_refused(split, &[r#"1 row(s) with "a" and both or neither of "b" and "c""#]);
}

#[test]
fn what_is_common_overall_may_be_rare_in_a_group_or_a_pairwise_set() {
    let rows = table("g,x", 40, |at| format!("{},{}", at / 20, u8::from(at % 2 == 0 && at < 22)));
    verdict(&rows, InferOptions::new().columns(["x"])).unwrap();
    let found = r#"1 row(s) of group "1" where "x" differs"#;
    assert_finds(
        verdict(&rows, InferOptions::new().by("g")),
        found,
        &["x"],
        &[Remedy::FewerLevels],
    );
    let row = |at| format!("{},{}", cell(at, at >= 20), u8::from(at % 2 == 0 && at < 22));
    let gaps = verdict(&table("b,x", 40, row), InferOptions::new());
    assert_refused(gaps, &[r#"commonest value among the rows with "x" but no "b""#]);
}

#[test]
fn every_column_with_too_few_cells_is_named() {
    let rows = table("a,b,c", 20, |at| format!("{at},{},{}", cell(at, at > 3), cell(at, at > 1)));
    let found = verdict(&rows, InferOptions::new().jobs([Job::Sum]));
    assert_finds(found, r#"the 2 row(s) with "c""#, &["c", "b"], &[Remedy::LeaveOut]);
}

#[test]
fn what_singles_nobody_out_passes() {
    for rows in [
        table("a,b", 5, |at| format!("{at},7")),
        table("a,b", 9, |at| format!("{0},{0}", cell(at, at == 2))),
        table("a", 9, |at| cell(at, at == 2)),
    ] {
        verdict(&rows, InferOptions::new()).unwrap();
    }
}

#[test]
fn a_row_limit_below_the_default_minimum_is_explained() {
    let file = "version = 1\nmax_rows = 3\ncolumns = [{ name = 'x', min = 0, max = 5 }]";
    let study = Study::new(&Schema::from_toml(file).unwrap(), 1);
    assert_refused(study.encrypt("x\n1\n2\n3\n", 2), &["`min_rows` is 5", "`max_rows` is 3"]);
}

#[test]
fn two_columns_that_differ_in_one_row_are_refused_under_covariance() {
    let table = |differing: usize, sign: usize| {
        let row = |at: usize| {
            let (ever, current) =
                (usize::from(at < 20), usize::from((differing..20).contains(&at)));
            format!("{},{ever},{}\n", 30 + at * 7 % 41, current ^ sign)
        };
        format!("age,ever,current\n{}", (0..60).map(row).collect::<String>())
    };
    for sign in [0, 1] {
        assert_refused(
            verdict(&table(1, sign), InferOptions::new()),
            &["1 row(s)", "\"ever\"", "\"current\"", "part ways"],
        );
        verdict(&table(1, sign), InferOptions::new().jobs([Job::Variance])).unwrap();
        [0, 5]
            .into_iter()
            .for_each(|rows| verdict(&table(rows, sign), InferOptions::new()).unwrap());
    }
}
