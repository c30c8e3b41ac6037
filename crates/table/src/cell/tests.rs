//! What one cell's text says of its value, and of the table's decimal mark.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

fn parse(text: &str) -> Entry {
    Entry::parse(trim(text.as_bytes()).1, None)
}

#[track_caller]
fn assert_reads(text: &str, digits: i128, exponent: i32, form: Form) {
    let entry = parse(text);
    assert_eq!(
        (entry.number(), entry.form),
        (Some(Number::new(digits, exponent)), form),
        "{text:?}"
    );
}

#[track_caller]
fn assert_forms(texts: &str, form: Form) {
    texts.split('|').for_each(|text| assert_eq!(parse(text).form, form, "{text:?}"));
}

#[test]
fn a_mark_is_in_doubt_only_where_it_could_set_off_thousands() {
    assert_reads("123.456", 123_456, -3, Form::MaybePoint);
    assert_reads("-1,234", -1234, -3, Form::MaybeComma);
    assert_reads("1234.567", 1_234_567, -3, Form::Point);
    assert_reads("0.123", 123, -3, Form::Point);
    assert_reads("1.234e2", 1234, -1, Form::Point);
    assert_reads("1 234,567", 1_234_567, -3, Form::Comma);
    assert_reads("1.234.567", 1_234_567, 0, Form::PointGroups);
    assert_reads("1,234.5", 12_345, -1, Form::CommaGroups);
    assert_reads("\u{feff}1 234\u{a0}", 1234, 0, Form::Unmarked);
}

#[test]
fn words_are_told_apart() {
    assert_forms(" \t|", Form::Empty);
    assert_forms("na|NAN|.|.a|.Z|N/A|#N/A|null|\\N|None|<NA>", Form::Missing);
    assert_forms("TRUE|false|Yes|no", Form::Boolean);
    assert_forms("2024-02-29|2024-01-31 10:00:00|2024-01-31T10:00Z", Form::Date);
    assert_forms(
        "(120)|45-|5%|12,5 %|$1,200.50|-€3|3 €|EUR 12|R$ 5|<0.1|170 cm|70kg|1.8m|22 kg/m2|37°C|１２",
        Form::Dressed,
    );
    assert_forms(
        "P1|R1|2b|3rd|arm 01|20-29|10:30|2023-02-29|01.02.2024|01Jan2024|12-Jan|5 Main St|-|?|\"|#DIV/0!",
        Form::Word,
    );
    assert_eq!(parse("1970-01-31").value(None), Value::Date(Date(30)));
    assert_eq!(parse("1969-12-31").value(None), Value::Date(Date(-1)));
}

#[test]
fn an_exponent_may_reach_138_either_way() {
    assert_reads("1e138", 1, 138, Form::Unmarked);
    assert_reads("0.01e-136", 1, -138, Form::Point);
    for text in ["10e138", "1e-139", "1e18446744073709551617", &"9".repeat(39)] {
        assert_eq!(parse(text).value(None), Value::Overlong, "{text}");
    }
}

#[test]
fn rounding_goes_half_to_even_and_tames_long_numbers() {
    let zeros = "0".repeat(50);
    for (text, decimals, rounded) in [
        ("0.125", 2, "0.12"),
        ("-0.135", 2, "-0.14"),
        ("2.5", 0, "2"),
        ("0.996", 2, "1"),
        ("7", 3, "7"),
        ("5.551115123125783e-17", 6, "0"),
        ("1e-300", 100, "0"),
        (&format!("0.125{zeros}"), 2, "0.12"),
        (&format!("0.125{zeros}1"), 2, "0.13"),
    ] {
        assert_eq!(
            parse(text).value(Some(decimals)),
            Value::Number(Number::parse(rounded).unwrap()),
            "{text}"
        );
    }
    for text in ["1e300", &"9".repeat(39), &format!("{}.55", "1".repeat(37))] {
        assert_eq!(parse(text).value(Some(0)), Value::Overlong, "{text}");
    }
}

/// A cell that it declines is still read rightly, only slowly, so no other test would notice.
#[test]
fn the_fast_path_takes_up_to_18_digits_around_either_mark() {
    let read = |text: &str| {
        parse_prefix(text.as_bytes(), *b".,").map(|(it, end)| (it.digits, it.exponent, end))
    };
    assert_eq!(read("-12.5;7"), Some((-125, -1, 5)));
    assert_eq!(read("999999999,999999999"), Some((999_999_999_999_999_999, -9, 19)));
    assert_eq!(read("9999999999,999999999"), None);
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 4000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn the_fast_path_agrees_with_the_general_one(
        text in "-?[0-9]{0,11}[.,]?[0-9]{0,10}[-.,;e/:°ÿ]?[0-9;]{0,20}",
    ) {
        if let Some((fast, length)) = parse_prefix(text.as_bytes(), [b'.', b',']) {
            let general = spelling::parse(&text.as_bytes()[..length], None).unwrap();
            prop_assert_eq!((fast.number(), fast.form), (general.number(), general.form));
        }
    }
}

#[test]
fn numbers_print_in_full_and_are_ordered_by_value() {
    let long = format!("1{}", "0".repeat(60));
    let rising = ["-10", "-9.99", "-0.001", "0", "0.09", "0.1", "2", "10.5", &long];
    let numbers = rising.map(|it| Number::parse(it).unwrap());
    assert_eq!(numbers.map(|it| it.to_string()), rising);
    for (i, a) in numbers.iter().enumerate() {
        for (j, b) in numbers.iter().enumerate() {
            assert_eq!(a.cmp(b), i.cmp(&j), "{a} against {b}");
        }
    }
    assert_eq!(Number::new(1500, -3).cmp(&Number::new(15, -1)), std::cmp::Ordering::Equal);
}

#[test]
fn scaling_is_exact_or_says_that_it_is_not() {
    let scaled = |digits, exponent, decimals| Number::new(digits, exponent).scaled(decimals);
    assert_eq!([1, 2, 4].map(|it| scaled(-1250, -3, it)), [None, Some(-125), Some(-12500)]);
    assert_eq!(
        [scaled(0, -90, 0), scaled(1, -90, 0), scaled(1, -90, 90)],
        [Some(0), None, Some(1)]
    );
    assert_eq!([scaled(2, 38, 0), scaled(-2, 0, 90)], [Some(i128::MAX), Some(i128::MIN)]);
}
