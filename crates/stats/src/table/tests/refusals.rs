use std::io::{self, Read};

use super::*;
use crate::limits;

#[test]
fn a_stray_word_is_never_taken_for_a_header() {
    let word = Problem::NotANumber("oops".into());
    assert_eq!(cell_error(read("x\noops\n1\n2\n")), (2, 1, word.clone()));
    assert_eq!(cell_error(read("x,y\n1,oops\n2,3\n")), (2, 2, word.clone()));
    assert_eq!(cell_error(read("x,y\n\n1,oops\n2,3\n")), (3, 2, word.clone()));
    assert_eq!(cell_error(read("x,y\noops,oops\n2,3\n4,5\n")), (2, 1, word.clone()));
    assert_eq!(cell_error(read("id,x\n\na,oops\n\nb,3\n\nc,5\n")), (3, 2, word));
}

#[test]
fn only_a_title_is_dropped_above_the_header() {
    let cases = [
        ("x\n\noops\n1\n2\n", 3),
        ("x,y\n\noops,lost\n2,3\n4,5\n", 3),
        ("x, y\n\ncm, kg\n2, 3\n4, 5\n", 3),
        ("id,x,\na,lost,late\nb,4,\nc,5,late\n", 2),
        ("id,x,2020\na,lost,?\nb,1,2\nc,3,4\n", 2),
        ("1,,3\nx,y,z\n1,2,3\n4,5,6\n", 2),
        ("id,x\na,1\n\nid,x,y\nb,2,3\nc,4,5\nd,6,7\n", 4),
    ];
    for (table, lower) in cases {
        let error = fault(read(table));
        assert!(
            matches!(error, Fault::DoubtfulHeader { line, above: 1, .. } if line == lower),
            "{error}"
        );
    }
    assert!(matches!(
        read("a,1,lost\nb,2,3\nc,4,5\n"),
        Err(Error::Table(Fault::NoHeader { line: 1, .. }))
    ));

    let titled = &b"Title\n\nx\n1\n2\n"[..];
    assert_eq!(read_with(|| Table::new(titled).header_line(3)).unwrap(), "x: 1 2");
    let schema = Schema::infer(Table::new(&b"x\n9\n"[..]), &InferOptions::new()).unwrap().schema;
    let under = |table: &[u8]| read_under(Table::new(table), &schema, 9);
    assert_eq!(show(under(titled).unwrap()), "x: 1 2");
    assert_eq!(cell_error(under(b"x\n\noops\n1\n")).0, 3);
    let stacked = under(b"x,w\n1,2\n\nx,y,z\n1,2,3\n4,5,6\n7,8,9\n");
    assert!(matches!(stacked, Err(Error::Table(Fault::RaggedRow { line: 4, .. }))), "{stacked:?}");
}

#[test]
fn ditto_marks_do_not_join_two_rows() {
    for table in [
        "ward,x\neast,1\n\",2\n\",3\nwest,4\n",
        "x,ward,y\n1,east,1\n2,\",2\n3,\",3\n4,west,4\n",
        "x;ward\r\n1;east\r\n2;\"\r\n3;\"\r\n4;west\r\n",
    ] {
        assert!(
            matches!(read(table), Err(Error::Table(Fault::QuotedRows { line: 3, .. }))),
            "{table:?}"
        );
    }
}

#[test]
fn a_summary_below_the_table_is_not_data() {
    for rows in [
        "Spring,a,1\nSummer,b,2\nSum,,3\n",
        "a,total hip,1\nb,c,2\nTotal,,3\n",
        "a,b,1\nc,d,2\nTotal (kg),,3\n",
        "a,b,1\nc,d,2\n3,Total,3\n",
        "a,b,1\nc,d,2\nall,mean,1.5\nall,SD,0.7\n",
        "a,b,1\nc,d,2\nMedian,,1.5\n",
        "a,b,1\nc,d,2\nMean,,1.5\r\n,,\r\nSD,,0.7\r\n\r\nn,,2",
    ] {
        let read = read(format!("id,note,x\n{rows}"));
        assert!(
            matches!(read, Err(Error::Table(Fault::SummaryRow { line: 4, .. }))),
            "{rows:?}: {read:?}"
        );
    }
    let label_last = read("x,arm\n1,a\n2,b\n3,Total\n");
    assert!(matches!(label_last, Err(Error::Table(Fault::SummaryRow { line: 4, .. }))));
    let across_blocks = read(format!("id,x\na,1\nMean,1\n{}SD,0\n", "\n".repeat(70_000)));
    assert!(matches!(across_blocks, Err(Error::Table(Fault::SummaryRow { line: 3, .. }))));
}

#[test]
fn lines_are_counted_across_blocks_and_quoted_line_breaks() {
    for end in ["\n", "\r\n", "\r"] {
        let rows = format!("\"a{end}b\",1{end}{end}").repeat(150_000);
        let (line, ..) = cell_error(read(format!("Title{end}note,x{end}{rows}c,oops{end}")));
        assert_eq!(line, 2 + 3 * 150_000 + 1, "{end:?}");
    }
}

#[test]
fn malformed_tables_name_the_cause() {
    let cases: [(&[u8], &str); 17] = [
        (b"", "the table has no rows of data"),
        (b"\n,,\n", "the table has no rows of data"),
        (b"x,y\n", "the table has no rows of data"),
        (b"1,2\n3,4\n", "line 1 holds numbers where column names were expected"),
        (b"a;1,5\nb;2,5\n", "line 1 holds numbers where column names were expected"),
        (b"x,y\n1,2\n3\n4,5\n", "line 3 has 1 cell(s), but the header on line 1 has 2"),
        (b"x,y\n1\n2\n", "line 2 has 1 cell(s)"),
        (b"x,y\n1,5,2,5\n", "line 2 has 4 cell(s)"),
        (b"x,y\n1,2\nSource: us\n", "line 3 has 1 cell(s)"),
        (b"id,y\na,1\nb,2\nTotal,3\n\n", "line 4 is labelled \"Total\""),
        (b"x,y\n1,a\n2,\"b\n3,c\n", "line 3: a quoted cell starts here"),
        (b"x,y\n1,a\n2,\"b\n3,\"c\"\n", "line 3: a quoted cell starts here"),
        (b"x,y,x\n1,2,3\n", "columns 1 and 3 are both named \"x\""),
        (b"a,b\nc,d\n", "no column holds numbers; skipped: \"a\" (text), \"b\" (text)"),
        (b"gr\xf6\xdfe,y\n1,2\n", "line 1 is not UTF-8 text"),
        (b"PK\x03\x04\x14\0\0\0\n\x01", "this cannot be read as an .xlsx workbook"),
        (b"x\n1\n\x1b[2J\n2\n", "line 3, column 1 (\"x\"): \"\\u{1b}[2J\" is not a number"),
    ];
    for (table, message) in cases {
        let error = read(table).expect_err(message).to_string();
        assert!(error.starts_with(message), "{:?}: {error}", String::from_utf8_lossy(table));
    }
}

#[test]
fn a_total_above_other_rows_is_refused() {
    let far = "east,1\n".repeat(200_000);
    for (table, start) in [
        ("area,x\nTotal,3\neast,1\nwest,2\n", "line 2 is labelled \"Total\""),
        ("x;area\r\n1;east\r\n\r\n1;\"SUBTOTAL\"\r\n2;west\r\n", "line 4 is labelled \"SUBTOTAL\""),
        ("area,x\n\"a\nb\",1\ntotal (kg),1\nTotals,1\nc,2\n", "line 4 is labelled \"total (kg)\""),
        ("x\tarea\n1\ttotal hip\n3\tTOTALS \n2\twest\n", "line 3 is labelled \"TOTALS\""),
        (&format!("area,x\n{far}Grand Total,9\n{far}Total,9\nwest,1\n"), "line 200002 is"),
    ] {
        let error = fault(read(table)).to_string();
        assert!(error.starts_with(start), "{start}: {error}");
    }
    let innocent = "note,total\n\"knee,total,left\",1\ntotal hip,2\naverage,3\ntotally new,4\n";
    assert_eq!(read(innocent).unwrap(), "total: 1 2 3 4");
}

#[test]
fn endless_input_is_refused() {
    let infer = |start: &'static str| {
        Schema::infer(Table::new(start.as_bytes().chain(io::repeat(b'1'))), &InferOptions::new())
    };
    assert!(matches!(infer(""), Err(Error::Table(Fault::RowTooLong { line: 1, .. }))));
    assert!(matches!(infer("x\n1\n"), Err(Error::Table(Fault::RowTooLong { line: 3, .. }))));
    assert!(matches!(infer("x\n1\n\""), Err(Error::Table(Fault::UnclosedQuote { line: 3, .. }))));
}

#[test]
fn limits_hold_to_the_byte_and_the_column() {
    let long = |bytes: usize| read(format!("x,note\n1,a\n2,{}\n3,b\n", "n".repeat(bytes - 2)));
    assert_eq!(long(limits::ROW_BYTES).unwrap(), "x: 1 2 3");
    assert!(matches!(
        long(limits::ROW_BYTES + 1),
        Err(Error::Table(Fault::RowTooLong { line: 3, .. }))
    ));

    let wide = |columns: usize| read(format!("x{0}\n1{0}\n", ",a".repeat(columns - 1)));
    assert_eq!(wide(limits::TABLE_COLUMNS).unwrap(), "x: 1");
    assert!(matches!(wide(limits::TABLE_COLUMNS + 1), Err(Error::Table(Fault::TooWide { .. }))));
}
