//! Tables as people export them, from the outside material.

use std::path::Path;
use std::{env, fs};

use serde_json::Value;

use crate::harness::{Folder, assert_has};

/// A folder with a copy of the files in `from`.
fn outside(from: &str) -> Option<Folder> {
    let Some(data) = env::var_os("QUINTET_TEST_DATA") else {
        eprintln!("skipped {from}: QUINTET_TEST_DATA is not set");
        return None;
    };
    let folder = Folder::new();
    for entry in fs::read_dir(Path::new(&data).join(from)).unwrap().map(Result::unwrap) {
        fs::write(folder.path(entry.file_name()), fs::read(entry.path()).unwrap()).unwrap();
    }
    Some(folder)
}

/// Each column as `name count sum`.
fn sums(report: &Value) -> String {
    let text =
        |it: &Value| format!("{} {} {}", it["name"], it["count"], it["sum"]).replace('"', "");
    report["columns"].as_array().unwrap().iter().map(text).collect::<Vec<_>>().join(", ")
}

#[test]
fn each_gives_the_right_figures() {
    let Some(folder) = outside("exports") else { return };
    for (arguments, expected) in [
        ("spaced-quotes.csv --columns mass", "mass 2 150"),
        ("row-names.csv", "age 3 180"),
        ("row-names.tsv", "a 3 60, b 3 1000"),
        ("repeated-header.csv --header-line 1", "2019 3 120, 2020 3 240"),
        ("sas-dot.csv", "a 2 4, b 3 11"),
        ("excel-na.csv", "a 2 4, b 3 11"),
        ("cp1252.csv", "age 2 6"),
        ("booleans.csv --columns smoker", "smoker 3 2"),
        ("comma-in-name.csv --columns Weight,kg", "Weight, kg 2 4"),
        ("us-thousands.csv", "salary 3 1098400"),
        ("sep1col.csv", "a 2 4"),
        ("average-rating.csv", "x 3 7"),
        ("end-mark.csv", "mass 2 150"),
    ] {
        assert_eq!(sums(&folder.json(&format!("stats {arguments}"))), expected, "{arguments}");
    }
    let fit = &folder.json("stats saved-index.csv --fit response")["fit"]["coefficients"];
    assert_eq!(fit.as_object().unwrap().len(), 1);
    assert!((fit["dose"].as_f64().unwrap() - 2.034_912_7).abs() < 1e-7);
    assert_eq!(
        folder.json("stats dose-levels.csv --by dose")["groups"].as_array().unwrap().len(),
        3
    );
}

#[test]
fn each_doubt_names_its_place_and_an_option_that_settles_it() {
    let Some(folder) = outside("exports") else { return };
    for (file, place, option, expected) in [
        ("spaces.txt", "line 2", "--separator spaces", "age 3 130, height 3 517"),
        ("salary.csv", "line 2", "--decimal-mark comma", "salary 3 97900"),
        ("thousands-by-other-column.csv", "line 2", "--decimal-mark point", "salary 3 98400"),
        ("choices.csv", "symptoms", "--columns age", "age 4 161"),
        ("stray-quotes.tsv", "line 3", "--quotes text", "x 5 31"),
        ("escaped-quote.csv", "line 2", "--quotes text", "id 4 10, mass 4 100"),
        ("after-quote.csv", "line 2", "--skip-rows 1", "mass 1 30"),
        ("commented-row.csv", "line 3", "--skip-comments", "a 3 9, b 3 13"),
        ("all-row.csv", "line 5", "--skip-lines 5", "falls 3 12, beds 3 75"),
        ("unlabelled-total.csv", "line 5", "--skip-lines 5", "age 3 180, sbp 3 390"),
        ("subtotal.csv", "line 5", "--all-rows", "cost 6 143, count 6 23"),
        ("two-headers.csv", "line 2", "--skip-rows 2", "mass 3 240, height 3 534"),
        ("accounts.csv", "profit", "--columns age", "age 3 120"),
        ("one-column-comma.csv", "line 2", "--separator none", "Gewicht, kg 3 7.25"),
        ("units-row.csv", "line 2", "--skip-rows 1", "weight 2 150, height 2 350"),
        (
            "three-headers.csv",
            "line 2",
            "--skip-rows 2",
            "Status 4 0, Duration (in seconds) 4 306, Q1 4 180, Q2 4 14",
        ),
        ("float-noise.csv", "\"b\"", "--round 4", "a 3 1234.9678, b 3 1500002.5"),
    ] {
        folder.refuses(&format!("stats {file}"), &[place, option.split(' ').next().unwrap()]);
        assert_eq!(sums(&folder.json(&format!("stats {file} {option}"))), expected, "{file}");
    }
    folder.ok("keygen --schema salary.toml --out keys");
    folder
        .refuses("encrypt salary.csv --key keys/public.key --out u", &["line 2", "--decimal-mark"]);
}

#[test]
fn doubtful_levels_are_joined_or_kept_apart_as_told() {
    let Some(folder) = outside("exports") else { return };
    for (arguments, options) in [
        ("genotypes.csv --by genotype", [("--levels AA,Aa,aa", 3), ("--join-spellings", 1)]),
        ("zero-codes.csv --by dx", [("--levels 0389,389,4280", 3), ("--join-spellings", 2)]),
        ("level-na.csv --by region", [("--levels EU,NA,AS", 3), ("--missing NA", 2)]),
    ] {
        for (option, levels) in options {
            folder.refuses(
                &format!("stats {arguments}"),
                &["line ", option.split(' ').next().unwrap()],
            );
            let report = folder.json(&format!("stats {arguments} {option}"));
            let named =
                report["groups"].as_array().unwrap().iter().filter(|it| !it["level"].is_null());
            assert_eq!(named.count(), levels, "{arguments} {option}");
        }
    }
}

#[test]
fn other_programs_workbooks_parquet_and_gzip_are_read() {
    for (study, file, column, expected) in [
        ("birthwt", "c.xlsx", "bwt", "bwt 63 185563"),
        ("colon", "c.parquet", "time", "time 309 516829"),
        ("lung", "c.csv.gz", "time", "time 76 23482"),
    ] {
        let Some(folder) = outside(&format!("studies/{study}")) else { return };
        assert_has(&sums(&folder.json(&format!("stats {file} --columns {column}"))), &[expected]);
    }
}
