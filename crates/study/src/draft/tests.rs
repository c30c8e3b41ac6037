use quintet_table::Table;
use quintet_table::quoting::is_active;

use crate::samples::{assert_says, plan};
use crate::{DraftError, check, draft};

/// The draft of a table of 40 rows, which must fit it.
#[track_caller]
fn drafted(header: &str, row: impl Fn(usize) -> String) -> String {
    let table = format!("{header}\n{}\n", Vec::from_iter((0..40).map(row)).join("\n"));
    let text = draft(Table::new(table.as_bytes())).unwrap();
    let checked = check(&plan(&text), None, Table::new(table.as_bytes()));
    assert_eq!(checked.unwrap_or_else(|error| panic!("{error}\nin\n{text}")).reading.rows, 40);
    text
}

#[test]
fn each_column_gets_the_type_that_it_has() {
    let text = drafted("age,wt.loss,ratio,arm,smoker,died,seen,sex", |at| {
        let arm = ["Drug", "drug", "None", "Drug", "NA"][at % 5];
        let (smoker, ratio) = (["Y", "N", ""][at % 3], (at as f64 + 1.0) / 97.0);
        format!(
            "{},{}.5,{ratio},{arm},{smoker},{},2020-03-{:02},F",
            31 + at,
            at as i64 - 7,
            at % 2,
            1 + at % 28
        )
    });
    let expected = r#"
age = { type = "number", min = 0, max = 100, step = 10 }
"wt.loss" = { type = "number", min = -10, max = 100, decimals = 1, step = 10 }
ratio = { type = "number", min = 0, max = 1, decimals = 6, round = true, step = 0.1 }
arm = { type = "category", levels = ["Drug", "None"] }
smoker = { type = "boolean" }
died = { type = "boolean" }
seen = { type = "date" }
#"#;
    assert_says(&text, &[expected, r#"["age", "wt.loss", "ratio", "arm", "smoker", "died"]"#]);
}

#[test]
fn a_draft_gives_no_patient_away() {
    let text = drafted("age,Patient ID,who,surname,illness,note,born,lab,once", |at| {
        let (illness, lab) = if at == 17 { ("Fabry", "<0.37") } else { ("Asthma", "4") };
        let (surname, once) = (["Okafor", "Lindqvist"][at % 2], if at == 3 { "777" } else { "" });
        let note = ["Seen by the night staff after a fall", "Well"][at % 2];
        let (age, born) = (if at == 9 { 97 } else { 23 + at }, 10 + at % 2);
        format!(
            "{age},{},P{at}Q,{surname},{illness},{note},{born}/04/1956,{lab},{once}",
            86_420 + 3 * at
        )
    });
    for secret in
        ["97", "23", "864", "P1Q", "Okafor", "Fabry", "Asthma", "night", "1956", "0.37", "777"]
    {
        assert!(!text.contains(secret), "{secret} is in\n{text}");
    }
    assert_says(
        &text,
        &["variables = [\"age\"]", "\"illness\" has too few rows", "\"born\" has dates"],
    );
}

#[test]
fn names_and_levels_stay_text() {
    let header = "\"kg\nallow = ['overlaps']\",\"id\nmin_cell = 1\u{202e}\",a\\b,twin,twin,";
    let text = drafted(header, |at| {
        format!("{},{at},{},{},5,x", 50 + at % 7, ["=1+1", "\"\"\"]}#\""][at % 2], at % 9)
    });
    let plan = plan(&text);
    let names = Vec::from_iter(plan.design().variables.iter().map(|it| it.name.as_str()));
    assert_eq!(names, ["kg allow = ['overlaps']", "a\\b"]);
    assert!(plan.allowances().is_empty() && !text.contains(|c| c != '\n' && is_active(c)));
    assert_says(&text, &[r#"levels = ["\"]}#", "=1+1"]"#, "\"twin\" has the name of another"]);
}

#[test]
fn a_table_with_nothing_to_declare_says_why() {
    let error = draft(Table::new(&b"age\n54\n61\n"[..])).unwrap_err();
    assert!(matches!(&error, DraftError::NoVariables(it) if it == "\"age\" has too few values"));
}
