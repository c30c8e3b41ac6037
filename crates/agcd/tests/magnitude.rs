//! Bounds that are held as logarithms follow the arithmetic of the integers that they stand for.

use quintet_agcd::{Magnitude, NoiseBound};
use quintet_traits::Error;
use quintet_traits::envelope::{FieldReader, FieldWriter};

#[track_caller]
fn assert_stands_for(bound: Magnitude, value: u64) {
    assert!((bound.bits().exp2() / value as f64 - 1.0).abs() < 1e-12, "{bound:?} is not {value}");
}

#[test]
fn sums_and_products_are_those_of_the_integers() {
    let values = [1, 2, 3, 10, 1000, 1 << 30];
    for (a, b) in values.into_iter().flat_map(|a| values.map(|b| (a, b))) {
        assert_stands_for(Magnitude::of(a) + Magnitude::of(b), a + b);
        assert_stands_for(Magnitude::of(a) * Magnitude::of(b), a * b);
    }
    assert_stands_for(values.into_iter().map(Magnitude::of).sum(), values.iter().sum());
    assert_stands_for(Magnitude::power(5), 32);
}

#[test]
fn a_bound_neither_falls_below_one_nor_returns_from_infinity() {
    assert_eq!([Magnitude::of(0), Magnitude::from_bits(-3.0)], [Magnitude::ONE; 2]);
    let infinite = Magnitude::from_bits(f64::INFINITY);
    assert_eq!([infinite + infinite, infinite + Magnitude::ONE], [infinite; 2]);
}

#[test]
fn a_bound_is_stored_as_its_bits_which_must_be_finite_and_not_negative() {
    let mut fields = FieldWriter::default();
    Magnitude::power(7).write(&mut fields);
    assert_eq!(fields.into_bytes(), 7f64.to_le_bytes());
    let read = |bits: f64| Magnitude::read(&mut FieldReader::new(&bits.to_le_bytes()));
    assert_stands_for(read(7.0).unwrap(), 128);
    for bits in [-0.5, f64::INFINITY, f64::NEG_INFINITY, f64::NAN] {
        assert!(matches!(read(bits), Err(Error::Damaged(_))), "{bits}");
    }
}
