use super::*;
use crate::{Column, DecimalMark, RowsError, RunError};

#[test]
fn numbers_are_read_exactly() {
    let cases = [
        ("+7", "7"),
        ("007", "7"),
        ("-0.0", "0"),
        (".5", "0.5"),
        ("5.", "5"),
        ("\u{2212}3", "-3"),
        ("1.5e3", "1500"),
        ("-1,5E-03", "-0.0015"),
        ("0e999999999999999999999", "0"),
        ("0.12345678901234567890123", "0.12345678901234567890123"),
        ("9007199254740993", "9007199254740993"),
        ("999999999999999999", "999999999999999999"),
        ("18446744073709551617", "18446744073709551617"),
        ("-99999999999999999999999999999999999999", "-99999999999999999999999999999999999999"),
        ("2.500000000000000000000000000000000000000000000000", "2.5"),
        ("1e-40", "0.0000000000000000000000000000000000000001"),
        ("1,234.5", "1234.5"),
        ("1.234,5", "1234.5"),
        ("1,234,567", "1234567"),
        ("1 234\u{202f}", "1234"),
        ("1\u{a0}234,567", "1234.567"),
        ("1'234.5", "1234.5"),
        ("0,234", "0.234"),
        ("1234,567", "1234.567"),
    ];
    for (cell, value) in cases {
        let table = format!("id;x\na;{cell}\n");
        assert_eq!(read(table).unwrap(), format!("x: {value}"), "{cell:?}");
    }
}

#[test]
fn near_misses_are_words() {
    let cells = [
        "-",
        "e5",
        "1e",
        "1e+",
        "--1",
        "1-2",
        "1 2",
        "1.2.3",
        "12,34.5",
        "1.5,000",
        "0x10",
        "inf",
        "5%",
        "<5",
        "1_000",
        "2024-01-02",
        "01.02.2024",
        "0 123",
    ];
    for cell in cells {
        let problem = Problem::NotANumber(cell.into());
        assert_eq!(cell_error(read(format!("y;x\n1;1\n2;{cell}\n3;3\n"))), (3, 2, problem));
    }
}

#[test]
fn a_declared_mark_settles_doubt() {
    let with = |mark| read_with(|| Table::new(&b"x;y\n1,234;5.678\n"[..]).decimal_mark(mark));
    assert_eq!(with(DecimalMark::Point).unwrap(), "x: 1234 | y: 5.678");
    assert_eq!(with(DecimalMark::Comma).unwrap(), "x: 1.234 | y: 5678");
}

#[test]
fn the_odd_mark_out_is_refused() {
    let problem = Problem::MixedMarks("1.5".into(), 3);
    assert_eq!(cell_error(read("x;y\n1.5;1\n2,5;2\n3,5;3\n")), (2, 1, problem));
}

#[test]
fn cells_must_fit_the_schema() {
    let column = Column::new("x", (-5).into(), 10.into(), 1).unwrap();
    let schema = Schema::new(vec![column], 4).unwrap();
    let under =
        |cells: &str| read_under(Table::new(format!("id,x\n{cells}").as_bytes()), &schema, 2);
    assert_eq!(show(under("a,-5\nb,10.0\nc,0.100\nd,1e1").unwrap()), "x: -5 10 0.1 10");

    let outside = CellProblem::OutOfRange { min: (-5).into(), max: 10.into() };
    let cases = [
        ("10.1", outside.clone()),
        ("-5.1", outside.clone()),
        ("1e100", outside.clone()),
        ("99999999999999999999999999999999999999", outside),
        ("0.15", CellProblem::TooManyDecimals { decimals: 1 }),
        ("1.234", CellProblem::TooManyDecimals { decimals: 1 }),
        ("NA", CellProblem::Missing),
        ("", CellProblem::Missing),
    ];
    for (cell, problem) in cases {
        let found = under(&format!("a,1\nb,{cell}\n"));
        assert!(
            matches!(&found, Err(Error::Rows(RowsError::Cell(at, it))) if (at.line, at.column, it) == (3, 2, &problem)),
            "{found:?}"
        );
    }
    let misspelt = [
        ("1e999", Problem::TooManyDigits),
        ("1.00000000000000000000000000000000000001", Problem::TooManyDigits),
        ("\"1,234\"", Problem::Ambiguous("1,234".into())),
        ("ten", Problem::NotANumber("ten".into())),
        ("TRUE", Problem::NotANumber("TRUE".into())),
    ];
    for (cell, problem) in misspelt {
        assert_eq!(cell_error(under(&format!("a,1\nb,{cell}\n"))), (3, 2, problem), "{cell:?}");
    }
    assert!(matches!(
        under(&"a,1\n".repeat(5)),
        Err(Error::Run(RunError::TooManyRows { rows: 5, limit: 4 }))
    ));
}
