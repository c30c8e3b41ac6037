//! Reports of made-up findings, read back with parsers.

mod content;
mod extremes;
mod samples;

use quintet_report::Report;

fn file(report: &Report, name: &str) -> String {
    report.files().into_iter().find(|it| it.0 == name).expect(name).1
}

/// The page's body, which is also XML.
fn body(html: &str) -> &str {
    &html[html.find("<body>").unwrap()..html.rfind("</html>").unwrap()]
}

/// The text of each element called `tag`, with its pieces parted by bars.
fn texts(xml: &str, tag: &str) -> Vec<String> {
    let document = roxmltree::Document::parse(xml).unwrap();
    let text = |node: roxmltree::Node| {
        let pieces = node.descendants().filter(|it| it.is_text()).filter_map(|it| it.text());
        pieces.map(str::trim).filter(|it| !it.is_empty()).collect::<Vec<_>>().join("|")
    };
    document.descendants().filter(|it| it.tag_name().name() == tag).map(text).collect()
}

fn cells(csv: &str) -> Vec<Vec<String>> {
    let reader = csv::ReaderBuilder::new().has_headers(false).from_reader(csv.as_bytes());
    reader.into_deserialize().map(Result::unwrap).collect()
}
