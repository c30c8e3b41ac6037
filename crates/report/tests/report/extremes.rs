//! Names and figures that could break an output.

use std::collections::HashSet;

use quintet_report::Report;

use crate::samples::{Sample, USUAL, crowded, filled_with};
use crate::{body, cells, file, texts};

/// Every file parses, holds only the elements that the report makes, and is drawn within its box.
fn check(report: &Report) {
    let mut names = HashSet::new();
    for (name, contents) in report.files() {
        assert!(
            name.len() < 100
                && name.bytes().all(|it| matches!(it, b'a'..=b'z' | b'0'..=b'9' | b'-' | b'.'))
        );
        assert!(!contents.contains(|it: char| it.is_control() && !"\n\t".contains(it)), "{name}");
        if name.ends_with(".csv") {
            for cell in cells(&contents).concat() {
                let is_formula =
                    cell.starts_with('\t') || cell.trim().starts_with(['=', '+', '-', '@']);
                assert!(!is_formula || cell.parse().is_ok_and(f64::is_finite), "{name}: {cell}");
            }
        } else {
            let xml = if name.ends_with(".html") { body(&contents) } else { &contents };
            for node in roxmltree::Document::parse(xml).unwrap().descendants() {
                assert!(!["script", "a", "img"].contains(&node.tag_name().name()), "{name}");
                let places = ["x", "y", "cx", "cy", "points"]
                    .into_iter()
                    .filter_map(|it| node.attribute(it));
                let mut places =
                    places.flat_map(|it| it.split([' ', ','])).filter(|it| !it.is_empty());
                assert!(
                    places.all(|it| it.parse::<u32>().is_ok_and(|it| it < 3600)),
                    "{name}: {node:?}"
                );
            }
        }
        assert!(names.insert(name));
    }
    assert!(!report.to_string().contains(|it: char| it.is_control() && it != '\n'));
}

#[test]
fn names_stay_text() {
    for (name, in_csv, shown) in [
        ("=1+1", "'=1+1", "=1+1"),
        ("+x", "'+x", "+x"),
        ("-x", "'-x", "-x"),
        ("@x", "'@x", "@x"),
        (" =x", "' =x", "=x"),
        ("\tx", "'\tx", "\\tx"),
        ("</svg><script>", "</svg><script>", "</svg><script>"),
        ("a\"b',&c\nd", "a\"b',&c\nd", "a\"b',&c\\nd"),
        ("\0\u{1b}", "\\u{0}\\u{1b}", "\\u{0}\\u{1b}"),
        ("\u{ffff}\u{202e}", "\\u{ffff}\\u{202e}", "\\u{ffff}\\u{202e}"),
    ] {
        let report = Sample { name: &|_| name.into(), ..USUAL }.report();
        check(&report);
        let files = report.files();
        let named = |start: &str, end: &str| {
            &files.iter().find(|it| it.0.starts_with(start) && it.0.ends_with(end)).unwrap().1
        };
        assert_eq!(cells(named("1", ".csv"))[1][0], in_csv);
        assert!(texts(named("4", ".svg"), "text").iter().any(|it| it == shown), "{shown}");
        assert_eq!(texts(body(named("report", ".html")), "h1"), [shown]);
        assert!(!named("report", ".html").contains("<script"));
        assert!(report.to_string().contains(shown));
    }
}

#[test]
fn any_title_gives_safe_and_distinct_file_names() {
    for name in ["", "../..\\CON", "体重", "Report", &"x".repeat(500)] {
        check(&Sample { name: &|_| name.into(), ..USUAL }.report());
    }
}

#[test]
fn no_figure_breaks_a_plot() {
    let values = [
        f64::NAN,
        f64::INFINITY,
        -f64::INFINITY,
        f64::MAX,
        f64::MIN,
        5e-324,
        0.0,
        1.0,
        1.0 + f64::EPSILON,
        -1e18,
        1e-300,
    ];
    for at in 0..values.len() {
        check(&filled_with(&values[at..=at]));
        check(&filled_with(&values[at..]));
    }
    for scale in [1e-300, 1e-9, -1.0, 1e15, 1e305] {
        check(&Sample { figure: &|it| it * scale, ..USUAL }.report());
    }
}

#[test]
fn empty_groups_and_curves_are_shown() {
    check(&Sample { groups: 0, ..USUAL }.report());
    check(&Sample { rows: 0, steps: 0, ..USUAL }.report());
}

#[test]
fn many_groups_are_spread_over_tables_and_plots_that_fit_a_page() {
    let report = crowded();
    let html = report.html();
    let captions = texts(body(&html), "caption");
    assert_eq!(captions.iter().filter(|it| it.contains("Characteristics")).count(), 6);
    let figures = texts(body(&html), "figcaption");
    assert_eq!(figures.iter().filter(|it| it.contains("Kaplan-Meier")).count(), 4);
    assert!(html.len() < 3_000_000, "{}", html.len());
    let labels =
        texts(&file(&Sample { groups: 20, ..USUAL }.report(), "4-curves-curves-4.svg"), "text");
    assert!(labels.contains(&"arm 19".into()));
}
