//! Whole tables: their columns, their rows, and what `check` says of them.

use quintet_table::{Error, Table};

use crate::samples::{FULL_PLAN, NA, TABLE, assert_says, plan, read};
use crate::{Reading, RowsError, check};

fn outcome(text: &str, site: &str, table: &str) -> Result<(Vec<Vec<i64>>, Reading), RowsError> {
    read(&plan(text), site, Table::new(table.as_bytes()))
}

fn checked(site: Option<&str>, table: &str) -> String {
    let outcome = check(&plan(FULL_PLAN), site, Table::new(table.as_bytes()));
    outcome.map_or_else(|it| it.to_string(), |it| it.to_string())
}

/// The same patients, as the site `north` writes them.
fn northern() -> String {
    let dates = [("03/04", "04/03"), ("01/03", "03/01"), ("01/06", "06/01"), ("25/12", "12/25")];
    let codes = [("arm", "group"), ("placebo", "2"), ("drug", "1")];
    dates.into_iter().chain(codes).fold(TABLE.into(), |text: String, it| text.replace(it.0, it.1))
}

#[test]
fn rows_become_the_variables_of_the_design() {
    let (rows, reading) = outcome(FULL_PLAN, "south", TABLE).unwrap();
    let expected = [
        [54, 705, 0, 0, 84, 4256, 0, 1, 0],
        [71, NA, 1, 1, 2, NA, 1, 0, 1],
        [65, 880, 1, 1, 730, 4477, 1, 1, 0],
        [33, 612, 0, 0, NA, 4114, 0, 1, 0],
        [80, 1024, NA, 0, 1, 4629, 1, 1, 0],
        [47, 770, 1, 1, 539, 4344, 0, 1, 1],
    ];
    assert_eq!(rows, expected);
    assert_eq!((reading.rows, reading.dropped, reading.warnings.len()), (6, 0, 0));
}

#[test]
fn the_same_patients_saved_in_other_ways_give_the_same_rows() {
    let (rows, clean) = outcome(FULL_PLAN, "south", TABLE).unwrap();
    let german = TABLE.replace(',', " ; ").replace('.', ",").replace('\n', "\r\n");
    let untidy = format!("\u{feff}Trial export\n\n{}", TABLE.to_uppercase().replace("Y W", "Y_W"));
    for (site, table) in [("south", german), ("north", northern()), ("south", untidy.clone())] {
        let (found, reading) = outcome(FULL_PLAN, site, &table).unwrap();
        assert_eq!((&found, reading.digest), (&rows, clean.digest), "{table}");
    }
    let warnings = outcome(FULL_PLAN, "south", &untidy).unwrap().1.warnings.join("\n");
    assert_says(&warnings, &["header is on line 3", "\"DRUG\" counted as the level \"drug\""]);
}

#[test]
fn complete_rows_and_max_rows_hold() {
    let text = FULL_PLAN.replace("complete_rows = false", "complete_rows = true");
    let (rows, reading) = outcome(&text, "", TABLE).unwrap();
    assert_eq!(Vec::from_iter(rows.iter().map(|it| it[0])), [54, 65, 47]);
    assert_eq!((reading.rows, reading.dropped), (6, 3));
    let undated =
        "age,body weight,arm,died,start,end\n50,70,drug,no,,\n60,80,drug,no,,01/01/2020\n";
    assert!(matches!(outcome(&text, "", undated), Err(RowsError::NoCompleteRows(_))));
    let limited = |rows| outcome(&FULL_PLAN.replace("1_000_000", rows), "", TABLE);
    assert!(limited("6").is_ok() && matches!(limited("5"), Err(RowsError::TooManyRows(5))));
}

#[test]
fn a_row_of_totals_is_named_as_the_cause() {
    let table = format!("{}Total,350,399.1,,,,\n", TABLE.replace("-99", ""));
    let error = outcome(FULL_PLAN, "", &table).unwrap_err();
    assert!(matches!(error, RowsError::Table(Error::SummaryRow { line: 8, .. })), "{error}");
}

#[test]
fn many_batches_give_one_reading_on_any_number_of_threads() {
    let row = |at: u64| {
        let (age, kg, arm) = (18 + at % 83, 40 + at % 101, ["1", "drug", "NA"][at as usize % 3]);
        format!("{age},{kg}.5,{arm},{},2020-01-{:02},01/02/2021\n", at % 2, 1 + at % 31)
    };
    let header = "age,body weight,arm,died,start,end\n";
    let table = String::from(header) + &String::from_iter((0..20_000).map(row));
    let on = |threads, table: &str| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let (mut rows, reading) = pool.install(|| outcome(FULL_PLAN, "", table))?;
        rows.sort();
        Ok::<_, RowsError>((rows, reading))
    };
    let (rows, reading) = on(1, &table).unwrap();
    assert_eq!(
        rows.iter().map(|it| it[0] as u64).sum::<u64>(),
        (0..20_000).map(|at| 18 + at % 83).sum::<u64>()
    );
    assert_eq!((reading.rows, &reading.missing[2]), (20_000, &("arm".into(), 6666)));
    let reversed = String::from(header) + &String::from_iter((0..20_000).rev().map(row));
    assert!(on(3, &reversed).unwrap() == (rows, reading.clone()));
    let swapped = table.replacen("18,40.5", "19,40.5", 1).replacen("19,41.5", "18,41.5", 1);
    assert_ne!(on(3, &swapped).unwrap().1.digest, reading.digest);

    let faulty = table.replace("\n100,", "\n101,") + "50,70,durg,0,,\n";
    let message = on(3, &faulty).unwrap_err().to_string();
    assert_says(&message, &["line 84, column 1 (\"age\"), and 239 more", "line 20002, column 3"]);
    assert_eq!(message, on(1, &faulty).unwrap_err().to_string());
}

#[test]
fn check_tells_the_rows_and_levels() {
    let expected = r#"The table fits the plan: 6 row(s).
  age     0 missing
  kg      1 missing
  arm     1 missing; "placebo" 2, "drug" 3
  died    0 missing; "no" 3, "yes" 3
  start   0 missing
  end     1 missing
  days    1 missing
  log.kg  1 missing
  band    0 missing; "young" 3, "old" 3
  age BETWEEN 30 AND 90 AND kg IS NOT NULL: true in 5 row(s)
  died AND end < DATE '2022-01-01': true in 2 row(s)"#;
    assert_eq!(checked(None, TABLE), expected);
    let northern_report =
        expected.replacen("row(s).", "row(s), read with the settings of site \"north\".", 1);
    for site in [Some("north"), Some("export"), None] {
        assert_eq!(checked(site, &northern()), northern_report);
    }
}

#[test]
fn check_tells_several_mistakes_at_once() {
    let table = TABLE.replace("body weight", "body wieght").replace(",71,", ",17,");
    let message = checked(Some("export"), &table.replace("88,drug", "88,drgu"));
    let lines = Vec::from_iter(message.lines());
    assert_says(lines[0], &["line 1: no column is named \"body weight\"", "\"body wieght\"?"]);
    assert_says(lines[1], &["line 3, column 2 (\"age\"): ", "18 to 100"]);
    assert_says(lines[2], &["line 4, column 4 (\"arm\"): ", "did you mean \"drug\"?"]);
    assert_says(lines[3], &["no site's own settings", "\"north\""]);
    assert_eq!(lines.len(), 4);
}
