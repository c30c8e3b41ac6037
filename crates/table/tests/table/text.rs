//! Separators, quotes, encodings and the ends of files.

use quintet_table::{DecimalMark, Quotes, Separator};

use super::*;

#[test]
fn a_space_before_a_quote_shifts_nothing() {
    assert_reads("town, n, m\n \"Bath, UK\", 4, \n\t\"Ely\" , 6, 9\n", "n: 4 6 | m: NA 9");
}

#[test]
fn stray_quotes_hide_no_rows() {
    for (table, line) in [
        ("n;remark\n3;fine\n5;\"so so\n7;fine\n9;a 2\"\n", 3),
        ("n,remark\n3,\"C:\\\"\"\n5,fine\n9,a 2\"\n", 2),
        ("ward,x\neast,1\n\",2\n\",7\nwest,4\n", 3),
    ] {
        assert_refused(read(table), &format!("line {line}: a quoted cell..look like rows"));
        let plain = read_with(table, |it| it.quotes(Quotes::Text)).unwrap();
        assert_eq!(plain.split(' ').count(), table.lines().count(), "{plain}");
    }
    let joined = read_with("n,remark\n3,\"a\n5,b\"\n8,c\n", |it| it.quotes(Quotes::Enclose));
    assert_eq!(joined.unwrap(), "n: 3 8");
    assert_refused(read("id,n\na,7\nb,\"4\"0\n"), "line 3, column 2..is not a number");
    assert_refused(read("n,remark\n1,\"open\n2,b\n"), "line 2: a quoted cell..not closed");
}

#[test]
fn notes_may_span_lines() {
    assert_reads("n,remark\n3,\"Dear all,\nthanks, Ann\"\n5,ok\n", "n: 3 5");
    assert_reads("remark,n\n\"one, two\nthree\",3\nok,5\n", "n: 3 5");
}

#[test]
fn doubled_quotes_are_one_and_blocks_may_start_inside_a_cell() {
    let note = "say \"\"hi\"\"\nand\nso\non";
    let rows: String = (0..40_000).map(|at| format!("{},\"{note}\"\n", at % 7)).collect();
    let text = format!("n,note\n{rows}");
    let (mut reader, mut count) = (Table::new(text.as_bytes()).read(&[]).unwrap(), 0);
    while reader.advance().unwrap() {
        for row in reader.batches().iter().flat_map(|batch| batch.rows()) {
            assert_eq!(
                (row.line(), row.cell(1).text()),
                (2 + 4 * count, Some("say \"hi\"\nand\nso\non"))
            );
            assert_eq!(row.cell(0).value(), Value::Number(Number::new((count % 7).into(), 0)));
            count += 1;
        }
    }
    assert_eq!(count, 40_000);
}

#[test]
fn spaces_separate_only_where_a_line_is_no_number() {
    assert_reads("  a   b\n  1.5 20\n  2   31 \n", "a: 1.5 2 | b: 20 31");
    assert_reads("\"a\" \"b\"\n\"x\" 4 8\n\"y\" 7 9\n", "a: 4 7 | b: 8 9");
    assert_reads("pay\n12 500\n900\n", "pay: 12500 900");
    let both = "net pay\n12 500\n14 250\n";
    assert_refused(read(both), "line 2 may hold one number or several");
    assert_eq!(
        read_with(both, |it| it.separator(Separator::None)).unwrap(),
        "net pay: 12500 14250"
    );
    assert_eq!(
        read_with(both, |it| it.separator(Separator::Spaces)).unwrap(),
        "net: 12 14 | pay: 500 250"
    );
}

#[test]
fn one_column_may_have_a_comma_in_its_name() {
    let table = "Länge, m\n1,5\n4\n2,25\n";
    assert_refused(read(table), "line 2 may hold one number or several");
    assert_eq!(
        read_with(table, |it| it.decimal_mark(DecimalMark::Comma)).unwrap(),
        "Länge, m: 1.5 4 2.25"
    );
    assert_reads("a, b\n1, 5\n2, 7\n", "a: 1 2 | b: 5 7");
}

#[test]
fn an_announced_separator_is_taken() {
    assert_reads("sep=;\r\nn\r\n0,5\r\n3\r\n", "n: 0.5 3");
    assert_reads("\"sep=|\"\na,b|c\nx|3\n", "c: 3");
}

#[test]
fn marks_after_the_last_line_are_no_row() {
    for end in ["\n\x1a", "\x1a", "\r\n\0\0\0\0", "\n\x1a\n"] {
        assert_reads(&format!("id,n\na,4\nb,9{end}"), "n: 4 9");
    }
    assert_refused(read("id,n\na,4\nb,9\0\0"), "line 3..not a number");
    assert_refused(read("id,n\na,4\n\0\0\nb,9\n"), "line 3 has 1 cell");
}

#[test]
fn another_encoding_matters_only_where_it_is_used() {
    assert_eq!(read(b"Stra\xdfe,n\nK\xf6ln,4\n").unwrap(), "n: 4");
    let table = b"Gr\xf6\xdfe,n\n170,4\n";
    assert_refused(read(table), "line 1 is not UTF-8");
    assert_eq!(
        read_with(table, |it| it.encoding("latin1".parse().unwrap())).unwrap(),
        "Größe: 170 | n: 4"
    );
}

#[test]
fn codes_for_missing_can_be_added() {
    let table = "a,b\n-99,?\n-99.0,4\n.b,NULL\n7,-990\n";
    assert_eq!(
        read_with(table, |it| it.missing(["-99", "?"])).unwrap(),
        "a: NA NA NA 7 | b: NA 4 NA -990"
    );
}

#[test]
fn a_column_of_dressed_numbers_is_not_passed_over() {
    for cells in ["(7) (12) 3", "7- 12- 3", "5% 6% NA", "$4 $5 $6", "70kg 81kg 9kg"] {
        let rows: String = cells.split(' ').map(|cell| format!("1,{cell}\n")).collect();
        assert_refused(read(format!("n,m\n{rows}")), "line 2, column 2..sign or unit");
    }
    assert_reads("n,bed\n4,2a\n9,7c\n", "n: 4 9");
}
