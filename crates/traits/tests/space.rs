//! Each plaintext space names its inputs, and reduces a result as decryption does.

use quintet_traits::{BigInt, Interval, PlaintextSpace};

fn big(values: &[i64]) -> Vec<BigInt> {
    values.iter().copied().map(BigInt::from).collect()
}

#[test]
fn inputs_stop_below_the_least_modulus() {
    assert_eq!(PlaintextSpace::bits().inputs(), Interval::from(0..=1));
    assert_eq!(PlaintextSpace::modular(7).inputs(), Interval::from(0..=6));
    assert_eq!(PlaintextSpace::PerSlot(big(&[11, 5, 7])).inputs(), Interval::from(0..=4));
    assert_eq!(PlaintextSpace::exact(-3..=9).inputs(), Interval::from(-3..=9));
}

#[test]
fn each_slot_is_reduced_by_its_own_modulus_and_exact_values_by_none() {
    let values = big(&[-1, 12, -14]);
    assert_eq!(PlaintextSpace::modular(7).reduce_all(&values), big(&[6, 5, 0]));
    assert_eq!(PlaintextSpace::PerSlot(big(&[11, 5, 3])).reduce_all(&values), big(&[10, 2, 1]));
    assert_eq!(PlaintextSpace::exact(0..=1).reduce_all(&values), values);
}

#[test]
fn a_slot_without_a_positive_modulus_keeps_its_value() {
    let values = big(&[8, 9, 10]);
    assert_eq!(PlaintextSpace::PerSlot(big(&[0, -5])).reduce_all(&values), values);
}
