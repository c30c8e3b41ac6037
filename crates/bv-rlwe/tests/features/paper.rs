//! The paper's tables, parameter sets and applications.

use std::path::Path;

use bv_rlwe::applications::{
    logistic, mean, score_with_clear_model, score_with_encrypted_model, sum_of_squares, variance,
};
use bv_rlwe::paper::{TableRow, correctness_bits};
use bv_rlwe::prelude::*;
use bv_rlwe::{BigInt, BvRlwe, Ciphertext, Error};
use rand::RngExt;

use crate::support::Bench;

#[test]
fn table_1_is_reproduced() {
    let Some(data) = std::env::var_os("QUINTET_TEST_DATA") else {
        return eprintln!("skipped: QUINTET_TEST_DATA is not set");
    };
    let table = std::fs::read_to_string(Path::new(&data).join("lnv-table1.csv")).unwrap();
    let parse = |line: &str| line.split(',').map(|cell| cell.parse().unwrap()).collect();
    let rows: Vec<Vec<f64>> = table.lines().skip(1).map(parse).collect();
    assert_eq!(rows.len(), 29);
    let mut other_moduli = Vec::new();
    for row in rows {
        let [t, degree, n, bits, delta, time] = row[..] else { panic!("six columns") };
        let (t, degree, n) = (t as u64, degree as u32, n as usize);
        let rated = TableRow::with_modulus(n, bits as u32);
        assert!((rated.root_hermite - delta).abs() <= 0.0002, "{row:?}: {rated:?}");
        assert!((rated.attack_bits - time).abs() <= 7.0, "{row:?}: {rated:?}");
        if TableRow::new(n, t, degree) != rated {
            other_moduli.push((t, degree, n));
        }
        // Every printed modulus is larger than the theorem asks, by up to 504 bits.
        assert!((4.0..505.0).contains(&(bits - correctness_bits(n, t, degree - 1, 1))));
    }
    assert_eq!(other_moduli, [(2, 1, 512)]);
}

#[test]
fn the_papers_sets_are_weaker_than_it_says() {
    for (name, prime) in [("mean", 1_061_093_377), ("variance", 144_115_188_076_060_673)] {
        let scheme = BvRlwe::named(&format!("insecure-paper-{name}")).unwrap();
        assert_eq!((scheme.primes(), scheme.plaintext_modulus()), (&[prime][..], 1024));
        let claimed = TableRow::with_modulus(scheme.ring_degree(), prime.ilog2() + 1).attack_bits;
        assert!(claimed > 155.0 && (100.0..128.0).contains(&scheme.security().bits()));
    }
}

fn numbers(bench: &Bench, count: usize) -> (Vec<BigInt>, Vec<Ciphertext>) {
    let mut clear = vec![BigInt::from(u128::MAX)];
    clear.extend((1..count).map(|_| BigInt::from(bench.rng.borrow_mut().random::<u128>())));
    let seal =
        |value: &BigInt| bench.seal(bench.scheme.encode_integer(value.clone(), 0..=u128::MAX));
    let sealed = clear.iter().map(seal).collect();
    (clear, sealed)
}

#[test]
fn the_mean_set_averages_100_numbers_of_128_bits() {
    let bench = Bench::new(BvRlwe::named("insecure-paper-mean").unwrap());
    let (clear, sealed) = numbers(&bench, 100);
    let mean = mean(&bench.evaluator, &sealed).unwrap();
    assert_eq!(
        (bench.open(&mean.numerator).integer(), mean.denominator),
        (clear.iter().sum(), 100)
    );
}

#[test]
fn the_variance_set_holds_7_squares_and_not_the_papers_100() {
    let bench = Bench::new(BvRlwe::named("insecure-paper-variance").unwrap());
    let (clear, sealed) = numbers(&bench, 100);
    let squares = |count: usize| clear[..count].iter().map(|it| it * it).sum::<BigInt>();
    assert_eq!(
        bench.open(&sum_of_squares(&bench.evaluator, &sealed[..7]).unwrap()).integer(),
        squares(7)
    );
    let error = sum_of_squares(&bench.evaluator, &sealed[..8]).unwrap_err();
    assert!(matches!(error, Error::RangeExceeded { .. }), "{error}");

    // The refusal is no mere caution: for these random numbers the middle digit passes t.
    let pairs = |it: &BigInt| (0..128).filter(|&bit| it.bit(bit) && it.bit(127 - bit)).count();
    assert!(clear.iter().map(pairs).sum::<usize>() > 3 * 1024);
}

#[test]
fn a_planned_set_gives_the_variance_of_100_numbers_of_128_bits() {
    let scheme = BvRlwe::builder().inputs(0..=1).build_for(|rehearsal| {
        let number = rehearsal.input_like(&rehearsal.scheme().encode_integer(0, 0..=u128::MAX)?)?;
        variance(rehearsal, &vec![number; 100]).map(drop)
    });
    let bench = Bench::new(scheme.unwrap());
    let (clear, sealed) = numbers(&bench, 100);
    let found = variance(&bench.evaluator, &sealed).unwrap();
    let expected =
        100 * clear.iter().map(|it| it * it).sum::<BigInt>() - clear.iter().sum::<BigInt>().pow(2);
    assert_eq!((bench.open(&found.numerator).integer(), found.denominator), (expected, 9900));
}

#[test]
fn small_statistics_are_fractions() {
    let bench = Bench::new(BvRlwe::builder().inputs(0..=9).depth(1).terms(18).build().unwrap());
    let values = [1, 2, 4].map(|value| bench.encrypt(&[value]));
    for (found, expected) in
        [(mean(&bench.evaluator, &values), (7, 3)), (variance(&bench.evaluator, &values), (14, 6))]
    {
        let found = found.unwrap();
        assert_eq!((bench.open(&found.numerator).values()[0], found.denominator), expected);
    }
    assert!(matches!(variance(&bench.evaluator, &values[..1]), Err(Error::WrongLength { .. })));
    assert!(matches!(mean(&bench.evaluator, &[]), Err(Error::WrongLength { .. })));
}

#[test]
fn both_kinds_of_model_give_the_clear_score() {
    let bench = Bench::new(BvRlwe::builder().inputs(-500..=500).depth(1).terms(4).build().unwrap());
    let features = [[12, 300], [-7, 0], [450, -21]].map(|column| bench.encrypt(&column));
    let model = [-125, 40, 3, 77].map(|weight| bench.scheme.encode(&[weight; 2]).unwrap());
    let sealed = model.clone().map(|weight| bench.seal(Ok(weight)));
    let evaluator = &bench.evaluator;
    let scores = [-1500 - 280 + 1350 + 77, -37_500 - 63 + 77];
    assert_eq!(
        bench.values(score_with_clear_model(evaluator, &features, &model[..3], &model[3])),
        scores
    );
    assert_eq!(
        bench.values(score_with_encrypted_model(evaluator, &features, &sealed[..3], &sealed[3])),
        scores
    );
    let error = score_with_clear_model(evaluator, &features, &model, &model[3]).unwrap_err();
    assert!(matches!(error, Error::WrongLength { found: 4, .. }), "{error}");
    assert_eq!([logistic(0.0), logistic(1e4), logistic(-1e4)], [0.5, 1.0, 0.0]);
    assert!((logistic(3f64.ln()) - 0.75).abs() < 1e-15);
}
