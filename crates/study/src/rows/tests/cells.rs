//! How each type of cell is read.

use crate::samples::{NA, assert_says, declaring, plan, values};

/// The values of `x` that has these `keys`, from cells with a bar between them.
fn read(keys: &str, cells: &str) -> Result<Vec<i64>, String> {
    at_site(keys, "", cells)
}

fn at_site(keys: &str, own: &str, cells: &str) -> Result<Vec<i64>, String> {
    let variables = match keys.contains("'date'") {
        true => format!(
            "v = {{ {keys} }}\n\
             x = {{ type = 'number', min = -1e5, max = 1e5, from = \"v - '2020-01-01'\" }}\n\
             [sites.north]\nv = {{ {own} }}"
        ),
        false => format!("x = {{ column = 'v', {keys} }}\n[sites.north]\nx = {{ {own} }}"),
    };
    let rows = cells.split('|').enumerate().map(|(at, cell)| format!("{};{cell}\n", 7 * at + 3));
    values(&plan(&declaring(&variables)), "North", &format!("n;V\n{}", String::from_iter(rows)))
}

#[track_caller]
fn assert_refused(keys: &str, cells: &str, parts: &[&str]) {
    assert_says(&read(keys, cells).unwrap_err(), parts);
}

#[test]
fn numbers_are_exact_unless_they_round() {
    let keys = "type = 'number', min = -5, max = 2000, decimals = 1";
    assert_eq!(read(keys, "1.50| -5 |2e3|NA|"), Ok(vec![15, -50, 20000, NA, NA]));
    assert_eq!(read(keys, "1,5|1.234,5|7"), Ok(vec![15, 12345, 70]));
    assert_eq!(read(&format!("{keys}, round = true"), "0.25|0.35|-5.04"), Ok(vec![2, 4, -50]));
    assert_refused(keys, "1|0.25", &["line 3, column 2 (\"V\"): ", "`round = true`"]);
    assert_refused(keys, "1|7|<0.1", &["line 4, ", "\"<0.1\" is not a number"]);
    assert_refused(keys, "5|1,234", &["line 3, ", "ambiguous"]);
    assert_refused(keys, "5 kg|7 kg", &["sign or unit"]);
    let message = read(keys, "1|4321|1e30").unwrap_err();
    assert_says(&message, &["line 3, ", "1 more like it", "-5 to 2000"]);
    assert!(!message.contains("4321"));
}

#[test]
fn levels_are_found_however_they_were_saved() {
    let sex = "type = 'category', levels = ['male', 'female'], aliases = { male = [1], female = ['2', 'w'] }";
    assert_eq!(read(sex, "Male| FEMALE |1.0|2|w|NA|.|"), Ok(vec![0, 1, 0, 1, 1, NA, NA, NA]));
    assert_refused(sex, "male|femal", &["line 3, ", "did you mean \"female\"?"]);
    assert_refused(sex, "male|None", &["\"None\" is no level"]);
    assert_refused(sex, "1|02", &["may be the level \"female\""]);
    let genes = "type = 'category', levels = ['AA', 'Aa', 'aa']";
    assert_eq!(read(genes, "aa|AA|Aa"), Ok(vec![2, 0, 1]));
    assert_refused(genes, "AA|aA", &["may be the level"]);
    assert_refused("type = 'category', levels = ['EU', 'AS']", "EU|NA", &["may be missing"]);
    let stages = "type = 'category', levels = ['I', 'II', 'III', 'IV']";
    assert_eq!(read(stages, "IV|NA"), Ok(vec![3, NA]));
}

#[test]
fn booleans_have_the_usual_spellings() {
    let cells = "TRUE|false|Yes|NO|y|N|1|0.0|T|NULL";
    assert_eq!(read("type = 'boolean'", cells), Ok(vec![1, 0, 1, 0, 1, 0, 1, 0, 1, NA]));
    assert_refused("type = 'boolean'", "1|2", &["\"2\" is no level"]);
    let coded = "type = 'boolean', aliases = { no = [1], yes = [2] }";
    assert_eq!(read(coded, "1|2|true"), Ok(vec![0, 1, 1]));
    assert_refused(coded, "1|0", &["\"0\" is no level"]);
}

#[test]
fn a_site_adds_aliases_or_replaces_a_coding() {
    let sex =
        "type = 'category', levels = ['male', 'female'], aliases = { male = [1], female = [2] }";
    assert_eq!(at_site(sex, "aliases = { female = [0] }", "0|1|2"), Ok(vec![1, 0, 1]));
    let recoded = "aliases = { male = [0], female = [1] }";
    assert_eq!(at_site(sex, recoded, "0|1|male"), Ok(vec![0, 1, 0]));
    assert_says(&at_site(sex, recoded, "0|2").unwrap_err(), &["\"2\" is no level"]);
    let grades = "type = 'category', levels = [1, 2]";
    assert_eq!(at_site(grades, "aliases = { 1 = [0], 2 = [1] }", "0|1"), Ok(vec![0, 1]));
}

#[test]
fn a_date_is_read_in_one_way_or_refused() {
    let (iso, british) = ("type = 'date'", "type = 'date', format = '%d/%m/%Y'");
    assert_eq!(read(iso, "2020-01-31|2019-12-31 23:59:00|NA"), Ok(vec![30, -1, NA]));
    assert_eq!(read(british, "03/04/2020|3/4/2020|2020-04-03"), Ok(vec![93; 3]));
    assert_eq!(at_site(british, "format = 'mm/dd/yyyy'", "03/04/2020"), Ok(vec![63]));
    assert_eq!(read("type = 'date', format = '%Y%m%d'", "20200403"), Ok(vec![93]));
    assert_eq!(read("type = 'date', format = '%d%b%Y'", "03APR2020"), Ok(vec![93]));
    assert_refused(iso, "03/04/2020|05/06/2020", &["line 2, ", "1 more", "is ambiguous"]);
    assert_eq!(read(iso, "2020/04/03|3 Apr 2020|03APR2020|3 April 2020"), Ok(vec![93; 4]));
    assert_refused(iso, "20/04/03", &["is ambiguous"]);
    assert_refused(iso, "2020-02-30", &["is no date"]);
    assert_refused(iso, "9999-12-31", &["years 1800 to 2200"]);
    assert_refused(british, "04/30/2020", &["format \"%d/%m/%Y\""]);
    assert_refused(british, "03/04/20", &["years 1800 to 2200"]);
}
