use chacha20::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

use super::embedding::Embedding;
use super::*;
use crate::slot_primes;
use crate::tests::greatest_square_at_a_root;

pub(super) const PAPERS_WIDE_PRIME: u64 = 144_115_188_076_060_673;

fn rng() -> ChaCha8Rng {
    ChaCha8Rng::seed_from_u64(7)
}

fn random(degree: usize, magnitude: u64, rng: &mut ChaCha8Rng) -> Vec<i64> {
    (0..degree).map(|_| rng.random_range(-(magnitude as i64)..=magnitude as i64)).collect()
}

fn lift(field: &Field, values: &[i64]) -> Row {
    field.lift(&[(&Balanced::from_fn(values.len(), (1 << 59) - 1, |at| values[at]), 1)])
}

fn coefficients(field: &Field, row: Row) -> Vec<i64> {
    let integers = Balanced::from_rows([(field, row, 1)]);
    (0..field.degree()).map(|at| integers.get(at)).collect()
}

fn fields(degree: usize) -> Vec<Field> {
    let narrow = [20, 27, 30].map(|bits| slot_primes(degree, bits).next().unwrap());
    narrow.into_iter().chain([PAPERS_WIDE_PRIME]).map(|prime| Field::new(degree, prime)).collect()
}

#[test]
fn packing_round_trips_and_refuses_unreduced_words() {
    for field in fields(64) {
        for stride in [1, 2] {
            let values = random(64, field.prime() / 2, &mut rng());
            let row = field.keep_powers_of(stride, &lift(&field, &values));
            let mut bytes = vec![0; pack::size(field.prime(), 64 / stride)];
            pack::write(&field, &row, stride, &mut bytes);
            let found = coefficients(&field, pack::read(&field, stride, &bytes).unwrap());
            assert!((0..64).all(|at| found[at] == if at % stride == 0 { values[at] } else { 0 }));
            bytes[8..24].fill(0xff);
            assert!(pack::read(&field, stride, &bytes).is_none());
        }
    }
}

#[test]
fn the_canonical_norm_matches_direct_evaluation() {
    let values = random(64, 9, &mut rng());
    let expected = greatest_square_at_a_root(&values, 64);
    let found = Embedding::new(64).canonical_squared(&Balanced::from_fn(64, 9, |at| values[at]));
    assert!((found / expected - 1.0).abs() < 1e-12);
}
