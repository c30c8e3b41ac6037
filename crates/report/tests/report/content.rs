//! What a report says, and where it draws it.

use quintet_report::Report;

use crate::samples::USUAL;
use crate::{body, cells, file, texts};

#[test]
fn tables_are_as_journals_print_them() {
    let rows = texts(body(&USUAL.report().html()), "tr");
    for row in [
        "Left out: rows that lack age|12",
        "Baseline|200|1 of 3 variables withheld",
        "Failed|200|Not fitted",
        "Rare|–|Withheld",
        "Variable|Overall|n = 412|arm 0|n = 206|arm 1|n = 206|p|SMD",
        "age|0.034|0.12",
        "Mean (SD)|61.3|(11.0)|61.3|(11.0)|61.3|(11.0)",
        "Median [IQR]|60–69|[50–59, 70–79]|60–69|[50–59, 70–79]|60–69|[50–59, 70–79]",
        "Missing, n|6|6|6",
        "female|50|(25.0)|50|(25.0)|50|(25.0)",
        "perforation|withheld|withheld|withheld",
        "dose: step 0 vs none|-0.33|(-0.53 to -0.14)|0.10|-3.33|<0.001",
        "dose: step 0 vs none|0.72|(0.59 to 0.87)|-0.33|0.10|<0.001",
        "arm 0|200|100|(50.0)|400|(300 to not reached)",
        "250|150|50|70.7|(68.3 to 73.2)",
        "100 to under 200|175|25|70.7|(68.3 to 73.2)",
    ] {
        assert!(rows.iter().any(|it| it == row), "{row} is not in {rows:#?}");
    }
}

#[test]
fn the_page_and_the_text_say_what_is_absent_and_what_was_done() {
    let report = USUAL.report();
    for output in [report.html(), report.to_string().replace('\n', " ")] {
        for words in [
            "north, south and east",
            "dropped 30 incomplete rows",
            "rows where perforation is yes",
            "Join rare levels.",
            "dose is constant.",
            "The method of Hazards.",
            "but withheld: “Rare”",
            "not fitted: “Failed”",
            "Single events may show.",
            "1234 abcd",
        ] {
            assert!(output.contains(words), "{words} is not in {output}");
        }
        for untrue in ["The method of Rare", "The method of Failed", "simulation"] {
            assert!(!output.contains(untrue), "{untrue}");
        }
        assert_eq!(output.matches("Shared.").count(), 1);
    }
    let simulated = Report { fingerprint: None, min_cell: 1, ..report }.html();
    assert!(simulated.contains("This was a simulation"));
    assert!(!simulated.contains("No row left") && !simulated.contains("tested under encryption"));
}

#[test]
fn json_has_each_key_once_and_the_analyses_at_the_top() {
    let json = serde_json::to_string(&USUAL.report()).unwrap();
    assert_eq!((json.matches("\"sites\"").count(), json.matches("\"min_cell\"").count()), (1, 1));
    let json: serde_json::Value = serde_json::from_str(&json).unwrap();
    assert_eq!(json["sites"][1], "south");
    assert_eq!(json["analyses"][6]["withheld"], true);
}

#[test]
fn sheets_keep_every_digit_and_negative_numbers() {
    let csv = file(&USUAL.report(), "3-hazards.csv");
    assert!(csv.contains("\"dose[step 0]\",-0.3333333333333333,0.1,"), "{csv}");
    let rows = cells(&csv);
    let ratio = rows[0].iter().position(|it| it == "ratio").unwrap();
    assert_eq!(rows[1][ratio].parse(), Ok((-1.0f64 / 3.0).exp()));
}

/// The numbers in an attribute of each element that `is_wanted`.
fn numbers(svg: &str, attribute: &str, is_wanted: impl Fn(&roxmltree::Node) -> bool) -> Vec<f64> {
    let document = roxmltree::Document::parse(svg).unwrap();
    let values = document.descendants().filter(is_wanted).filter_map(|it| it.attribute(attribute));
    values.flat_map(|it| it.split([' ', ','])).filter_map(|it| it.parse().ok()).collect()
}

fn label(svg: &str, attribute: &str, text: &str) -> f64 {
    numbers(svg, attribute, |it| it.text().is_some_and(|it| it.trim() == text))[0]
}

#[test]
fn a_ratio_stands_at_its_place_on_a_log_axis() {
    let svg = file(&USUAL.report(), "3-hazards-forest.svg");
    let (one, other) = (label(&svg, "x", "1"), label(&svg, "x", "0.6"));
    let is_square = |it: &roxmltree::Node| {
        it.tag_name().name() == "rect" && it.attribute("width") == Some("32")
    };
    let logarithm = (numbers(&svg, "x", is_square)[0] + 16.0 - one) / (other - one) * 0.6f64.ln();
    assert!((logarithm + 1.0 / 3.0).abs() < 0.002, "{logarithm}");
}

#[test]
fn a_curve_falls_in_steps_above_its_numbers_at_risk() {
    let svg = file(&USUAL.report(), "4-curves-curves.svg");
    let path = numbers(&svg, "points", |it| it.attribute("stroke") == Some("#005A8E"));
    let (full, eighty) = (label(&svg, "y", "100"), label(&svg, "y", "80"));
    // It is flat until day 100, and then falls to the fourth root of a half.
    assert_eq!([path[1], path[3], path[4]], [full, full, path[2]]);
    assert!(((path[5] - full) / (eighty - full) * 20.0 - 15.91).abs() < 0.2);
    assert!(((path[2] - path[0]) / (label(&svg, "x", "400") - path[0]) - 0.25).abs() < 0.002);
    let text = texts(&svg, "text").join(" ");
    assert!(text.contains("arm 0 200 200 200 175 175 150 150 125 125 arm 1"), "{text}");
    let text = texts(&file(&USUAL.report(), "5-life-curves.svg"), "text").join(" ");
    assert!(text.contains("arm 0 200 175 150 125 arm 1"), "{text}");
}
