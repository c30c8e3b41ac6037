//! What one cell's text says of its value, and of the table's decimal mark.

use crate::table::number::{parse, parse_prefix};
use crate::table::{Cell, Form};

#[track_caller]
fn assert_reads(text: &str, digits: i128, exponent: i32, form: Form) {
    assert_eq!(parse(text.as_bytes(), None), Cell { digits, exponent, form }, "{text:?}");
}

#[test]
fn a_mark_is_in_doubt_only_where_it_could_set_off_thousands() {
    assert_reads("123.456", 123_456, -3, Form::MaybePoint);
    assert_reads("-1,234", -1234, -3, Form::MaybeComma);
    assert_reads("1234.567", 1_234_567, -3, Form::Point);
    assert_reads("0.123", 123, -3, Form::Point);
    assert_reads("1.234e2", 1234, -1, Form::Point);
    assert_reads("1 234,567", 1_234_567, -3, Form::Comma);
    assert_reads("1.234.567", 1_234_567, 0, Form::Comma);
    assert_reads("1,234,567", 1_234_567, 0, Form::Point);
    assert_reads("1 234", 1234, 0, Form::Unmarked);
}

#[test]
fn padding_is_dropped_but_quotes_only_after_a_space() {
    for text in [" \" 12 \"", "\u{feff}12\u{a0}"] {
        assert_reads(text, 12, 0, Form::Unmarked);
    }
    let others = [
        ("\"12\"", Form::Word),
        (" \t", Form::Empty),
        (" na", Form::Missing),
        ("NAN", Form::Missing),
    ];
    for (text, form) in others {
        assert_reads(text, 0, 0, form);
    }
}

#[test]
fn an_exponent_may_reach_138_either_way() {
    assert_reads("1e138", 1, 138, Form::Unmarked);
    assert_reads("0.01e-136", 1, -138, Form::Point);
    for text in ["10e138", "1e-139", "1e18446744073709551617"] {
        assert_reads(text, 0, 0, Form::TooLong);
    }
}

/// A cell that it declines is still read rightly, only slowly, so no other test would notice.
#[test]
fn the_fast_path_takes_up_to_18_digits_around_either_mark() {
    let read = |text: &str| {
        parse_prefix(text.as_bytes(), *b".,").map(|(cell, end)| (cell.digits, cell.exponent, end))
    };
    assert_eq!(read("-12.5;7"), Some((-125, -1, 5)));
    assert_eq!(read("999999999,999999999"), Some((999_999_999_999_999_999, -9, 19)));
    assert_eq!(read("9999999999,999999999"), None);
}
