//! What an interval says of its members.

use quintet_traits::{BigInt, Interval};

#[test]
fn the_magnitude_is_that_of_the_end_further_from_zero() {
    for (range, magnitude) in [(-7..=3, 7), (-3..=8, 8), (-9..=-4, 9), (2..=5, 5)] {
        assert_eq!(Interval::from(range).magnitude(), BigInt::from(magnitude));
    }
}

#[test]
fn a_multiple_scales_both_ends_and_a_negative_one_swaps_them() {
    assert_eq!(Interval::from(-2..=5).times(3), Interval::from(-6..=15));
    assert_eq!(Interval::from(-2..=5).times(-3), Interval::from(-15..=6));
}

#[test]
fn an_interval_is_shown_as_it_is_written() {
    assert_eq!(format!("{0} {0:?}", Interval::new(5, -2)), "-2..=5 -2..=5");
}
