//! Exact decimals: their one form, their order and their limits.

use crate::Decimal;
use crate::decimal::ratio;

fn decimal(text: &str) -> Decimal {
    text.parse().unwrap()
}

#[test]
fn a_number_prints_in_full_however_it_was_written() {
    let cases = [
        ("-1.250e2", "-125"),
        ("12e3", "12000"),
        ("5e-3", "0.005"),
        ("-0.50", "-0.5"),
        ("-0.0", "0"),
    ];
    for (text, shown) in cases {
        assert_eq!(format!("{0} {0:?}", decimal(text)), format!("{shown} {shown}"));
    }
    assert_eq!(Decimal::new(1200, 3), decimal("1.2"));
    assert_eq!(Decimal::new(1200, 1), Decimal::from(120));
    assert_eq!(["100", "0.120"].map(|it| decimal(it).decimals()), [0, 2]);
    assert_eq!(*decimal("-0.120").units(), (-12).into());
}

#[test]
fn only_what_programs_write_is_a_decimal() {
    for text in ["", "1,5", "1 000", " 1", "1.2.3", "NaN", "1e999", &"1".repeat(39)] {
        assert!(text.parse::<Decimal>().is_err(), "{text:?}");
    }
}

#[test]
fn numbers_are_ordered_by_value_whatever_their_decimals() {
    let rising = ["-10", "-9.99", "-0.001", "0", "0.09", "0.1", "2", "10.5"].map(decimal);
    for (i, a) in rising.iter().enumerate() {
        for (j, b) in rising.iter().enumerate() {
            assert_eq!(a.partial_cmp(b), Some(i.cmp(&j)), "{a} against {b}");
        }
    }
}

#[test]
fn scaling_gives_an_integer_of_at_most_ten_to_the_38_or_nothing() {
    assert_eq!([1, 2, 4].map(|it| decimal("-1.25").scaled(it)), [None, Some(-125), Some(-12500)]);
    assert_eq!(decimal("-1").scaled(38), Some(-10i128.pow(38)));
    assert_eq!(decimal("1.1").scaled(38), None);
}

#[test]
fn doubles_are_the_nearest_ones() {
    for text in ["0.1", "-2.675", "9007199254740993", "1.2345678901234567890123e-70"] {
        assert_eq!(decimal(text).to_f64(), text.parse::<f64>().unwrap());
    }
    assert_eq!([3, 0].map(|it| ratio(2.into(), it.into())), [Some(2.0 / 3.0), None]);
}
