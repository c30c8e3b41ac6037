//! Vectors of unequal lengths, and the ways to make them equal.

use bv_rlwe::prelude::*;
use bv_rlwe::{Error, Interval};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;

use crate::support::{Bench, TINY_DEGREE, cases, tiny_exact};

proptest! {
    #![proptest_config(cases(96))]

    #[test]
    fn values_go_where_they_are_sent(
        values in prop_oneof![vec(1..=9i64, 1..=4), vec(1..=9i64, 1..=TINY_DEGREE)],
        has_strays: bool,
        [copies, start, length]: [Index; 3],
        places in vec(any::<Index>(), 1..=TINY_DEGREE),
    ) {
        let (bench, count) = (Bench::new(tiny_exact()), values.len());
        let (evaluator, rehearsal) = (&bench.evaluator, bench.scheme.rehearsal());
        let mut filled = values.clone();
        filled.resize(if has_strays { TINY_DEGREE } else { count }, 7);
        let x = evaluator.slice(&bench.seal(bench.scheme.encode_in(&filled, 1..=9)), 0..count).unwrap();
        let (copies, start) = (1 + copies.index(TINY_DEGREE / count), start.index(count));
        let part = start..start + 1 + length.index(count - start);
        let places: Vec<_> = places.iter().map(|it| it.index(count)).collect();
        let cases = [
            (evaluator.replicate(&x, copies), rehearsal.replicate(x.bound(), copies), values.repeat(copies)),
            (evaluator.slice(&x, part.clone()), rehearsal.slice(x.bound(), part.clone()), values[part].into()),
            (evaluator.gather(&x, &places), rehearsal.gather(x.bound(), &places), places.iter().map(|&it| values[it]).collect()),
        ];
        for (result, rehearsed, mut expected) in cases {
            let result = result.unwrap();
            prop_assert_eq!(result.bound(), &rehearsed.unwrap());
            prop_assert_eq!(result.range(), Some(&Interval::new(1, 9)));
            prop_assert_eq!(bench.open(&result).values().to_vec(), expected.clone());
            expected.resize(TINY_DEGREE, 0);
            prop_assert_eq!(bench.values(evaluator.pad(&result, TINY_DEGREE)), expected);
        }
    }
}

#[test]
fn every_product_of_unequal_lengths_is_refused_with_the_remedy() {
    let bench = Bench::new(tiny_exact());
    let (evaluator, x) = (&bench.evaluator, bench.encrypt(&[1, 2, 3, 4]));
    let (sum, three) = (evaluator.sum_slots(&x).unwrap(), bench.scheme.encode(&[3]).unwrap());
    let mut running = evaluator.tensor(&x, &x).unwrap();
    let outcomes = [
        evaluator.mul(&x, &sum),
        evaluator.tensor(&sum, &x),
        evaluator.mul_plain(&x, &three),
        evaluator.dot(&x, &sum),
        evaluator.dot_plain(&x, &three),
        evaluator.sum_of_products(&[(&x, &x), (&x, &sum)]),
        evaluator.tensor_accumulate(&mut running, &[(&x, &sum)]).map(|()| x.clone()),
    ];
    for outcome in outcomes {
        let message = outcome.unwrap_err().to_string();
        assert!(message.contains("`replicate`, `pad` or `slice`"), "{message}");
    }
    let times = |factor: bv_rlwe::Result<_>| bench.values(evaluator.mul(&x, &factor.unwrap()));
    assert_eq!(times(evaluator.replicate(&sum, 4)), [10, 20, 30, 40]);
    assert_eq!(times(evaluator.pad(&sum, 4)), [10, 0, 0, 0]);
}

#[test]
fn places_and_lengths_out_of_bounds_are_refused() {
    let bench = Bench::new(tiny_exact());
    let (evaluator, x) = (&bench.evaluator, bench.encrypt(&[1, 2, 3]));
    let outcomes = [
        evaluator.replicate(&x, 0),
        evaluator.replicate(&x, 22),
        evaluator.replicate(&x, usize::MAX),
        evaluator.pad(&x, 2),
        evaluator.pad(&x, TINY_DEGREE + 1),
        evaluator.slice(&x, 1..1),
        evaluator.slice(&x, 2..4),
        evaluator.gather(&x, &[]),
        evaluator.gather(&x, &[0, 3]),
    ];
    for outcome in outcomes {
        assert!(matches!(outcome, Err(Error::WrongLength { .. } | Error::Unsupported { .. })));
    }
}
