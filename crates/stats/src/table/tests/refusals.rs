use std::io::{self, Read};

use super::*;
use crate::limits;

#[test]
fn a_stray_word_is_never_taken_for_a_header() {
    let word = CellProblem::NotANumber { text: "oops".into() };
    assert_eq!(cell_error(read("x\noops\n1\n2\n")), (2, 1, word.clone()));
    assert_eq!(cell_error(read("x,y\n1,oops\n2,3\n")), (2, 2, word.clone()));
    assert_eq!(cell_error(read("x,y\n\n1,oops\n2,3\n")), (3, 2, word.clone()));
    assert_eq!(cell_error(read("x,y\noops,oops\n2,3\n4,5\n")), (2, 1, word.clone()));
    assert_eq!(cell_error(read("id,x\n\na,oops\n\nb,3\n\nc,5\n")), (3, 2, word));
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
        (b"PK\x03\x04\x14\0\0\0\n\x01", "line 1 is not UTF-8 text"),
        (b"x\n1\n\x1b[2J\n2\n", "line 3, column 1 (\"x\"): \"\\u{1b}[2J\" is not a number"),
    ];
    for (table, message) in cases {
        let error = read(table).expect_err(message).to_string();
        assert!(error.starts_with(message), "{:?}: {error}", String::from_utf8_lossy(table));
    }
}

#[test]
fn a_label_that_other_rows_use_is_data() {
    assert_eq!(read("surgery,x\ntotal,1\npartial,2\ntotal,3\n").unwrap(), "x: 1 2 3");
}

#[test]
fn endless_input_is_refused() {
    let infer = |start: &'static str| {
        Schema::infer(Table::new(start.as_bytes().chain(io::repeat(b'1'))), &InferOptions::new())
    };
    assert!(matches!(infer(""), Err(Error::RowTooLong { line: 1 })));
    assert!(matches!(infer("x\n1\n"), Err(Error::RowTooLong { line: 3 })));
    assert!(matches!(infer("x\n1\n\""), Err(Error::UnclosedQuote { line: 3 })));
}

#[test]
fn limits_hold_to_the_byte_and_the_column() {
    let long = |bytes: usize| read(format!("x,note\n1,a\n2,{}\n3,b\n", "n".repeat(bytes - 2)));
    assert_eq!(long(limits::ROW_BYTES).unwrap(), "x: 1 2 3");
    assert!(matches!(long(limits::ROW_BYTES + 1), Err(Error::RowTooLong { line: 3 })));

    let wide = |columns: usize| read(format!("x{0}\n1{0}\n", ",a".repeat(columns - 1)));
    assert_eq!(wide(limits::TABLE_COLUMNS).unwrap(), "x: 1");
    assert!(matches!(wide(limits::TABLE_COLUMNS + 1), Err(Error::TableTooWide { .. })));
}
