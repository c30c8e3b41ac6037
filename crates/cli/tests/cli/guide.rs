//! Groups, fits and scores from the command line, starting with the manual's guide.

use std::path::Path;

use serde_json::json;

use crate::exact::assert_exact;
use crate::harness::{Folder, assert_has};

const GUIDE: &str = include_str!("../../../../docs/shared-keys.md");

/// Runs each command of the guide. The lines shown below it must be among its output, in order.
/// A command succeeds unless the guide shows it waiting.
fn after_the_guide() -> Folder {
    let folder = Folder::new();
    for file in
        Path::new(env!("CARGO_MANIFEST_DIR")).join("../../examples/study").read_dir().unwrap()
    {
        let file = file.unwrap();
        std::fs::copy(file.path(), folder.path(file.file_name())).unwrap();
    }
    let blocks = GUIDE.split("```console\n").skip(1).map(|it| it.split("```").next().unwrap());
    let mut fingerprint = String::new();
    for step in blocks.flat_map(|block| block.split("$ quintet ").skip(1)) {
        let (command, shown) = step.split_once('\n').unwrap();
        let status = if shown.contains("waiting for") { 3 } else { 0 };
        let printed = folder.exits(status, &command.replace("FINGERPRINT", &fingerprint));
        if let Some(seen) = printed.stdout.strip_prefix("fingerprint: ") {
            fingerprint = seen.trim().into();
        }
        let mut lines = printed
            .stdout
            .lines()
            .filter(|it| it.starts_with("fingerprint"))
            .chain(printed.stderr.lines())
            .chain(printed.stdout.lines());
        for line in shown.replace("FINGERPRINT", &fingerprint).lines() {
            assert!(lines.any(|it| it == line), "quintet {command} did not print {line:?}");
        }
    }
    folder
}

#[test]
fn the_guide_leads_three_owners_to_the_pooled_results() {
    let folder = after_the_guide();
    let mut rows = Vec::new();
    for (name, columns) in
        [("north", [0, 1, 2, 3]), ("south", [3, 0, 1, 2]), ("east", [1, 2, 3, 4])]
    {
        let text = String::from_utf8(folder.read(&format!("{name}.csv"))).unwrap().to_lowercase();
        let text = if name == "south" { text.replace(',', ".").replace(';', ",") } else { text };
        let cells = text.lines().filter_map(|line| {
            let cells: Vec<_> = line.split(',').collect();
            columns.map(|at| cells.get(at).copied()).into_iter().collect::<Option<Vec<_>>>()
        });
        let complete = cells.filter(|row| row[1..].iter().all(|it| it.parse::<f64>().is_ok()));
        rows.extend(complete.map(|row| row.join(",") + "\n"));
    }
    let table = |arm: &str| {
        let rows = rows.iter().filter(|row| row.starts_with(arm));
        rows.fold("arm,age,bmi,systolic\n".to_string(), |table, row| table + row)
    };
    let decrypt = "decrypt pooled.result --key south/share.key --release east.release north.release --fit systolic";
    let pooled = folder.json(decrypt);
    assert_exact(&pooled, &table(""));
    for (at, arm) in ["drug", "placebo"].into_iter().enumerate() {
        assert_eq!(pooled["groups"][at]["level"], arm);
        assert_exact(&pooled["groups"][at], &table(arm));
    }
    folder.write("all.csv", table(""));
    assert_eq!(folder.json("stats all.csv --by arm --covariance --fit systolic"), pooled);
    let on_age = folder.json(&format!("{decrypt} --columns age"));
    let expected = folder.json("stats all.csv --by arm --fit systolic --columns age");
    assert_eq!(on_age["fit"], expected["fit"]);
    assert_eq!(on_age["groups"][1]["fit"], expected["groups"][1]["fit"]);
    assert_has(&folder.ok("inspect east.scores").stdout, &["scores", "of upload", "\"drug\""]);
}

#[test]
fn a_fit_in_one_process_drops_incomplete_rows_and_says_so() {
    let folder = Folder::new();
    folder.write("t.csv", "g,x,y,other\na,1,1,0\na,2,3,0\na,3,5,0\nb,4,7,0\nb,NA,9,0\n");
    let printed = folder.ok("stats t.csv --columns x,g --by g --fit Y --json");
    assert_has(&printed.stderr, &["Dropped 1 incomplete row", "No fit for group \"b\""]);
    let report: serde_json::Value = serde_json::from_str(&printed.stdout).unwrap();
    let fit = json!({
        "response": "y", "count": 4, "intercept": -1.0, "coefficients": {"x": 2.0},
        "intercept_std_error": 0.0, "std_errors": {"x": 0.0}, "r_squared": 1.0,
    });
    assert_eq!((&report["fit"], &report["pairs"]), (&fit, &json!([])));
    assert_eq!(report["groups"][1].get("fit"), Some(&json!(null)));
    folder.refuses("stats t.csv --fit y", &["\"other\" is constant", "--columns"]);
    folder.refuses("stats t.csv --fit g", &["cannot fit \"g\""]);
}

#[test]
fn scores_are_exact_strings_and_null_where_an_input_is_missing() {
    let folder = Folder::with_uploads();
    folder.write(
        "m.toml",
        "logistic = true\nintercept = -1.75\n[weights]\nmass = 2\nlength = -0.525\n",
    );
    folder.ok("score a.upload --model m.toml --key keys/evaluation.key --out s");
    let scores = &folder.json("decrypt s --key keys/secret.key")["scores"];
    assert_eq!(scores[0], json!({"line": 2, "score": "0", "probability": 0.5}));
    assert_eq!(scores[1], json!({"line": 3, "score": null, "probability": null}));
    assert_eq!(scores[2]["score"], "1.425");
    folder.ok("score a.upload --model model.toml --key keys/evaluation.key --out linear");
    let linear = "decrypt linear --key keys/secret.key";
    assert_eq!(
        folder.json(linear)["scores"][1],
        json!({"line": 3, "score": "6", "probability": null})
    );
    assert!(!folder.ok(linear).stdout.contains("probability"));

    folder.refuses("decrypt s --key keys/secret.key --fit mass", &["--fit needs totals"]);
    let whole = folder.read("s");
    folder.write("cut", &whole[..whole.len() - 1]);
    folder.refuses("decrypt cut --key keys/secret.key", &["damaged"]);
    folder.write("m.toml", "intercept = 0\n[weights]\nmass = 0.1234567\n");
    let score = "score a.upload --model m.toml --key keys/evaluation.key --out s";
    folder.refuses(score, &["m.toml", "\"mass\"", "`decimals = 6`"]);
}

#[test]
fn refusals_say_which_option_to_use() {
    let folder = Folder::with_uploads();
    let aggregate = "aggregate a.upload b.upload --key keys/evaluation.key --out r";
    let fit = "decrypt r --key keys/secret.key --fit mass";
    folder.ok(aggregate);
    folder.refuses(fit, &["--covariance"]);
    folder.ok(&format!("{aggregate} --covariance"));
    folder.refuses(fit, &["\"length\"", "--complete-rows"]);
    folder.refuses("decrypt r --key keys/secret.key --fit nosuch", &["no such column"]);

    folder.ok("schema a.csv --columns mass --min-rows 3 --out mass.toml");
    folder.refuses(
        "schema --merge schema.toml mass.toml --out x.toml",
        &["schema.toml has \"length\""],
    );
    folder.refuses("schema --merge mass.toml --out mass.toml", &["would replace the input"]);
    folder.exits(2, "schema a.csv --merge mass.toml --out x.toml");
    folder.exits(2, "schema --out x.toml");
    folder.write("b.csv", "mass\n1\n2\n");
    folder.ok("keygen --schema mass.toml --out strict");
    folder
        .refuses("encrypt b.csv --key strict/public.key --out x", &["2 row(s)", "`min_rows` is 3"]);
}

#[test]
fn merging_never_loosens_an_owners_min_rows() {
    let folder = Folder::new();
    folder.write("t.csv", "x\n1\n2\n3\n");
    folder.ok("schema t.csv --min-rows 3 --out strict.toml");
    folder.ok("schema t.csv --min-rows 1 --out loose.toml");
    let merge = |least| format!("schema --merge loose.toml strict.toml --min-rows {least} --out s");
    folder.refuses(&merge(2), &["strict.toml: ", "`min_rows` is 3"]);
    assert!(!folder.ok(&merge(4)).stderr.contains("min_rows: 3"));
    assert!(String::from_utf8(folder.read("s")).unwrap().contains("min_rows = 4"));
}
