//! Points and commas in numbers.

use quintet_table::DecimalMark;

use super::*;

#[test]
fn its_own_column_settles_a_mark() {
    assert_reads("a\tb\n12,500\t1\n2,000,100\t5\n80\t2\n", "a: 12500 2000100 80 | b: 1 5 2");
    assert_reads("id;a\nx;12.500\ny;1.100,5\n", "a: 12500 1100.5");
    assert_reads("id;a\nx;12,500\ny;0,5\n", "a: 12.5 0.5");
    assert_reads("id,a\nx,12.500\ny,0.5\n", "a: 12.5 0.5");
    assert_reads("id,a\nx,1.414\ny,2.720\n", "a: 1.414 2.72");
    assert_reads("a\tb\n1.414\t0.5\n2.720\t7\n", "a: 1.414 2.72 | b: 0.5 7");
}

#[test]
fn nothing_else_does() {
    for (table, phrases) in [
        ("id,a\nx,12.345\ny,800\n", "line 2, column 2..ambiguous"),
        ("id,a\nx,12.500\ny,31.000\n", "line 2, column 2..ambiguous"),
        ("a\n12.345\n31.001\n", "line 2, column 1..ambiguous"),
        ("a;b\n12,500;0,5\n80;2\n", "line 2, column 1..ambiguous"),
        ("a;b\n12.345;0.5\n31.001;2\n", "line 2, column 1..ambiguous"),
        ("a;b\n1;2.5\n3;1,234\n", "line 3, column 2..ambiguous"),
        ("a;b\n1.5;2\n4;1,3\n", "line 3, column 2..another decimal mark than the numbers of \"a\""),
        ("id,a,b\nx,1,5,\ny,2,40\nz,3,50\n", "line 2 has 4 cell"),
        ("a,b\n45.312,\"1,5\"\n152.127,x\n1.001,y\n", "line 2, column 1..ambiguous"),
        ("a,b\n7,2\n4,\"1,3\"\n", "line 3, column 2..or a list"),
    ] {
        assert_refused(read(table), phrases);
    }
    assert_eq!(
        read_with("a,b\n7,2\n4,\"1,3\"\n", |it| it.decimal_mark(DecimalMark::Comma)).unwrap(),
        "a: 7 4 | b: 2 1.3"
    );
}

#[test]
fn proof_that_comes_too_late_changes_no_reading() {
    let far = "x;800\n".repeat(60_000);
    assert_refused(
        read(format!("id;a\nx;12,500\n{far}y;2,000,100\n")),
        "line 2, column 2..ambiguous",
    );
    assert_refused(read(format!("id;a\nx;2,000,100\n{far}y;0,5\n")), "another decimal mark");
    assert!(read(format!("id;a\nx;2,000,100\n{far}y;12,500\n")).unwrap().ends_with("800 12500"));
}
