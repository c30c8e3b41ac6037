//! Prepared matrices, in every layout.

use bv_rlwe::prelude::*;
use bv_rlwe::{BvRlwe, Error, Evaluator, KeyOptions, KeyUse, Matrix, Operand, Result};
use rand::RngExt;

use crate::support::{Bench, TINY_DEGREE, tiny, tiny_exact};

fn random(bench: &Bench, count: usize) -> Vec<i64> {
    (0..count).map(|_| bench.rng.borrow_mut().random_range(-9..=9)).collect()
}

fn prepare(scheme: &BvRlwe, rows: &[Vec<i64>]) -> Result<Matrix> {
    scheme.prepare_matrix(&rows.iter().map(|row| scheme.encode(row)).collect::<Result<Vec<_>>>()?)
}

fn product(rows: &[Vec<i64>], x: &[i64]) -> Vec<i64> {
    rows.iter().map(|row| row.iter().zip(x).map(|(a, b)| a * b).sum()).collect()
}

/// Multiplies a vector with zeros after it, and one with other values there.
fn check_shape(bench: &Bench, height: usize, width: usize) {
    let rows: Vec<_> = (0..height).map(|_| random(bench, width)).collect();
    let (evaluator, degree) = (&bench.evaluator, bench.scheme.ring_degree());
    let (matrix, values) = (prepare(&bench.scheme, &rows).unwrap(), random(bench, degree));
    let mut expected = product(&rows, &values);
    expected.resize(degree, 0);
    let cut = evaluator.slice(&bench.encrypt(&values), 0..width).unwrap();
    for x in [bench.encrypt(&values[..width]), cut] {
        let result = evaluator.mul_matrix(&matrix, &x).unwrap();
        let rehearsed = bench.scheme.rehearsal().mul_matrix(&matrix, x.bound()).unwrap();
        assert_eq!(result.bound(), &rehearsed);
        assert_eq!(bench.open(&result).values(), &expected[..height], "{height} x {width}");
        assert_eq!(bench.values(evaluator.pad(&result, degree)), expected, "{height} x {width}");
    }
}

#[test]
fn every_shape_multiplies_under_any_way_to_switch_keys() {
    let bare = || BvRlwe::custom(TINY_DEGREE, 65_537).primes_of(6, 30.0).inputs(-9..=9);
    let keys = || KeyOptions::none().with(KeyUse::MoveSlots);
    let others = [bare(), bare().digit_base(1024), bare().special_primes_of(1, 30.0)];
    let others = others.map(|it| it.keys(keys()).build_insecure().unwrap());
    for bench in others.into_iter().chain([tiny_exact()]).map(Bench::new) {
        for height in [1, 2, 5, 16, 32, 33, 64] {
            for width in [1, 3, 8, 31, 32, 33, 64] {
                check_shape(&bench, height, width);
            }
        }
    }
}

#[test]
fn copies_of_the_vector_fill_one_row_of_slots_or_both() {
    let keys = KeyOptions::none().with(KeyUse::MoveSlots);
    let custom = BvRlwe::custom(512, 133_121).primes_of(5, 30.0).special_primes_of(1, 30.0);
    let bench = Bench::new(custom.inputs(-9..=9).keys(keys).build_insecure().unwrap());
    for (height, width) in [(64, 40), (60, 100), (128, 9), (256, 256), (200, 130), (100, 300)] {
        check_shape(&bench, height, width);
    }
}

#[test]
fn a_wide_layer_is_planned_with_few_keys_and_primes() {
    fn layer<V: Operand>(evaluator: &Evaluator<V>, rows: &[Vec<i64>], x: &V) -> Result<V> {
        evaluator.mul_matrix(&prepare(evaluator.scheme(), rows)?, x)
    }
    let rows: Vec<Vec<_>> =
        (0..64).map(|row| (0..784).map(|it| (row + 3) * it * it % 65_537).collect()).collect();
    let scheme = BvRlwe::builder().modulus(65_537).slots(8192).build_for(|rehearsal| {
        let x = rehearsal.input_like(&rehearsal.scheme().encode(&[0; 784])?)?;
        layer(rehearsal, &rows, &x).map(drop)
    });
    let bench = Bench::new(scheme.unwrap());
    let keys = bench.scheme.key_options().uses().count();
    assert_eq!(
        (keys, bench.scheme.primes().len(), bench.scheme.special_primes().len()),
        (20, 3, 1)
    );
    let expected = product(&rows, &rows[9]).into_iter().map(|it| it % 65_537);
    let found = layer(&bench.evaluator, &rows, &bench.encrypt(&rows[9])).unwrap();
    assert_eq!(found.bound().level(), 2);
    assert_eq!(bench.values(Ok(found)), Vec::from_iter(expected));
}

#[test]
fn a_stored_matrix_gives_the_same_bytes_as_its_rows() {
    for bench in [tiny_exact(), tiny(257).build_insecure().unwrap()].map(Bench::new) {
        let rows = [[1, -2, 3], [-9, 0, 9]].map(|row| bench.scheme.encode(&row).unwrap());
        let stored = bench.scheme.prepare_matrix(&rows).unwrap().to_bytes();
        let matrix = bench.scheme.load_matrix(&stored[..], u64::MAX).unwrap();
        assert_eq!((matrix.rows(), matrix.columns(), matrix.to_bytes()), (2, 3, stored));
        let x = bench.encrypt(&[4, 5, 6]);
        let once = bench.evaluator.matrix_vector(&rows, &x).unwrap().to_bytes();
        for _ in 0..2 {
            assert!(bench.evaluator.mul_matrix(&matrix, &x).unwrap().to_bytes() == once);
        }
    }
}

#[test]
fn rows_whose_ranges_together_pass_the_modulus_make_no_matrix() {
    let scheme = BvRlwe::custom(TINY_DEGREE, 65_537).primes_of(6, 30.0).inputs(-9..=9);
    let scheme = scheme.build_insecure().unwrap();
    let rows = [0, 1_000_000].map(|it| scheme.encode_in(&[it], it..=it + 10).unwrap());
    assert!(matches!(scheme.prepare_matrix(&rows), Err(Error::RangeExceeded { .. })));
}

#[test]
fn a_damaged_or_foreign_matrix_is_refused() {
    let (scheme, other) = (tiny_exact(), Bench::new(tiny(257).build_insecure().unwrap()));
    let matrix = prepare(&scheme, &[vec![1, 2], vec![3, 4]]).unwrap();
    let envelope = matrix.to_envelope();
    let (sound, last) = (envelope.payload(), envelope.payload().len() - 1);
    let with = |at: usize, byte| [&sound[..at], &[byte], &sound[at + 1..]].concat();
    let longer = [sound, &[0]].concat();
    for payload in [with(0, 0), with(3, 255), with(4, 3), with(last, 19), longer] {
        let altered = bv_rlwe::envelope::Envelope::new(envelope.header().clone(), payload);
        assert!(matches!(scheme.open_matrix(&altered), Err(Error::Damaged(_))));
    }
    assert!(matches!(other.scheme.open_matrix(&envelope), Err(Error::ParameterMismatch { .. })));
    let outcome = other.evaluator.mul_matrix(&matrix, &other.encrypt(&[1, 1]));
    assert!(matches!(outcome, Err(Error::ParameterMismatch { .. })));
}
