use std::path::Path;
use std::{env, fs};

use serde_json::json;

use crate::exact::assert_exact;
use crate::harness::{CLINIC, Folder, assert_has};

fn check_outside_table(name: &str) {
    let Some(data) = env::var_os("QUINTET_TEST_DATA") else {
        return eprintln!("skipped {name}: QUINTET_TEST_DATA is not set");
    };
    let table = fs::read_to_string(Path::new(&data).join("tables").join(name)).unwrap();
    let folder = Folder::new();
    folder.write(name, &table);
    assert_exact(&folder.json(&format!("stats {name} --covariance")), &table);
}

#[test]
fn penguins_are_exact() {
    check_outside_table("penguins.csv");
}

#[test]
fn wdbc_is_exact() {
    check_outside_table("wdbc.csv");
}

#[test]
fn text_columns_are_named_on_standard_error() {
    let folder = Folder::new();
    folder.write("clinic.csv", CLINIC);
    let printed = folder.ok("stats clinic.csv");
    assert_has(&printed.stderr, &["60 rows and 6 columns", "Skipped \"ward\""]);
    assert_eq!(printed.stdout.lines().count(), 7);
    assert!(!folder.ok("stats clinic.csv --columns age").stderr.contains("Skipped"));

    folder.write("titled.csv", format!("Synthetic patients\n\n{CLINIC}"));
    let titled = folder.ok("stats titled.csv");
    assert_has(&titled.stderr, &["line 3 as the header"]);
    assert_eq!(titled.stdout, printed.stdout);
}

#[test]
fn chosen_columns_come_in_the_order_given_and_undefined_figures_are_null() {
    let folder = Folder::new();
    folder.write("t.csv", "a,b,c\n1,x,2.5\n2,8,\n4,9,NA\n");
    let expected = json!({
        "columns": [
            {"name": "c", "count": 1, "sum": "2.5", "mean": 2.5, "variance": null, "std_dev": null},
            {"name": "a", "count": 3, "sum": "7", "mean": 7.0 / 3.0, "variance": 7.0 / 3.0,
             "std_dev": (7.0f64 / 3.0).sqrt()},
        ],
        "pairs": [{"a": "c", "b": "a", "count": 1, "covariance": null, "correlation": null}],
    });
    assert_eq!(folder.json("stats t.csv --columns c,a --covariance"), expected);
    assert_has(&folder.ok("stats t.csv --columns c").stdout, &["undefined"]);
    folder.refuses("stats t.csv", &["t.csv: line 2, column 2", "\"x\"", "--columns"]);
    folder.refuses("stats t.csv --columns d", &["t.csv", "no column is named \"d\""]);
}

#[test]
fn the_options_that_messages_suggest_settle_the_doubt() {
    let folder = Folder::new();
    let sum = |arguments| folder.json(arguments)["columns"][0]["sum"].clone();
    folder.write("marks.csv", "a;b\n1,250;1\n2,500;2\n");
    folder.refuses("stats marks.csv", &["marks.csv: line 2, column 1", "--decimal-mark"]);
    assert_eq!(sum("stats marks.csv --decimal-mark comma"), "3.75");
    assert_eq!(sum("stats marks.csv --decimal-mark point"), "3750");

    folder.write("years.csv", "2023,2024\n5,6\n7,8\n");
    folder.refuses("stats years.csv", &["years.csv: line 1", "--header-line"]);
    assert_eq!(sum("stats years.csv --header-line 1"), "12");

    folder.write("two.csv", "Weights\n\nmass\n5\n7\n");
    folder.refuses("stats two.csv", &["two.csv: line 3", "line 1 above", "--header-line"]);
    assert_eq!(sum("stats two.csv --header-line 3"), "12");
}

#[cfg(unix)]
#[test]
fn a_dash_is_standard_input_even_where_it_is_read_twice() {
    let folder = Folder::new();
    folder.write("t.csv", CLINIC);
    let piped = |arguments: &str| {
        let output = folder.run_under("mkfifo p; (cat t.csv >p &); exec <p; rm p", arguments);
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8_lossy(&output.stdout).into_owned()
    };
    assert_eq!(piped("stats -"), folder.ok("stats t.csv").stdout);
    folder.write("schema.toml", piped("schema - --columns age --out -"));
    folder.ok("keygen --schema schema.toml --out keys");
    piped("encrypt - --key keys/public.key --out u");
    folder.ok("aggregate u --key keys/evaluation.key --out r");
    assert_eq!(
        folder.json("decrypt r --key keys/secret.key"),
        folder.json("stats t.csv --columns age")
    );
}

#[test]
fn a_rare_level_is_not_published() {
    let folder = Folder::new();
    folder.write("t.csv", "name,x\nA. Example,4\nB. Example,9\n");
    folder
        .refuses("schema t.csv --by name --out s.toml", &["1 row(s)", "\"name\"", "--min-rows 1"]);
    folder.ok("schema t.csv --by name --min-rows 1 --out s.toml");
}

#[test]
fn schemas_that_may_code_a_column_differently_merge_only_when_told() {
    let folder = Folder::new();
    let infer = |name: &str, rows: &str| {
        folder.write("t.csv", format!("g,x\n{}\n", rows.replace('/', "\n")));
        folder.ok(&format!("schema t.csv --by g --min-rows 1 --force --out {name}"));
    };
    for (a, b, phrase) in [
        ("Yes,4/No,7", "TRUE,4/FALSE,7", r#""No", "Yes" in a, but "FALSE", "TRUE" in b"#),
        ("yes,4", "true,4/false,7", r#""yes" in a"#),
        ("M,4/F,7/other,2", "male,4/female,7/other,2", r#""F", "M" in a"#),
        ("042,4/7,7", "42,4/7,7", r#""042" in a, but "42" in b"#),
        ("1,4/2,7", "0,4/1,7", r#""2" in a, but "0" in b"#),
        ("Bb,4", "bb,4", r#""Bb" in a, but "bb" in b"#),
        ("p,4/q,7", "p,400/q,700", "from 0 to 10 in a, but from 0 to 1000 in b"),
    ] {
        infer("a", a);
        infer("b", b);
        folder.refuses("schema --merge a b --out -", &[phrase, "--allow-differences"]);
        folder.ok("schema --merge a b --allow-differences --out -");
    }
    for (a, b, options, levels) in [
        ("north,4", "south,40", "", r#"["north", "south"]"#),
        ("Drug,4", "DRUG,4", "", r#"["Drug"]"#),
        ("042,4", "42,4", "--allow-differences", r#"["042", "42"]"#),
        ("042,4", "42,4", "--join-spellings", r#"["042"]"#),
    ] {
        infer("a", a);
        infer("b", b);
        assert_has(&folder.ok(&format!("schema --merge a b {options} --out -")).stdout, &[levels]);
    }
}
