//! Sums over slots, matrices, polynomials and long ciphertexts.

use bv_rlwe::prelude::*;
use bv_rlwe::{BvRlwe, Error, Evaluator, Interval, KeyUse, Operand, Result};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::support::{Bench, TINY_DEGREE, cases, tiny, tiny_exact};

fn vector() -> impl Strategy<Value = Vec<i64>> {
    vec(-9..=9i64, 1..=TINY_DEGREE)
}

fn equal_vectors() -> impl Strategy<Value = (Vec<i64>, Vec<i64>)> {
    vec((-9..=9i64, -9..=9i64), 1..=TINY_DEGREE).prop_map(|pairs| pairs.into_iter().unzip())
}

fn dot(a: &[i64], b: &[i64]) -> i64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

proptest! {
    #![proptest_config(cases(48))]

    #[test]
    fn slots_sum_and_multiply_as_vectors((a, b) in equal_vectors()) {
        let bench = Bench::new(tiny_exact());
        let (evaluator, x, y) = (&bench.evaluator, bench.encrypt(&a), bench.encrypt(&b));
        prop_assert_eq!(bench.values(evaluator.sum_slots(&x)), [a.iter().sum::<i64>()]);
        prop_assert_eq!(bench.values(evaluator.dot(&x, &y)), [dot(&a, &b)]);
        let clear = bench.scheme.encode(&b).unwrap();
        prop_assert_eq!(bench.values(evaluator.dot_plain(&x, &clear)), [dot(&a, &b)]);
    }

    #[test]
    fn partial_sums_never_leak_into_later_results(a in vector(), b in vector()) {
        let bench = Bench::new(tiny_exact());
        let (evaluator, y) = (&bench.evaluator, bench.encrypt(&b));
        let total = a.iter().sum::<i64>() + 2;
        let sum = evaluator.add_constant(&evaluator.sum_slots(&bench.encrypt(&a)).unwrap(), 2).unwrap();
        let with = |combine: fn(i64, i64) -> i64| -> Vec<i64> {
            let padded = [total].into_iter().chain(std::iter::repeat(0));
            padded.zip(&b).map(|(sum, &b)| combine(sum, b)).collect()
        };
        let clear = bench.scheme.encode(&b).unwrap();
        prop_assert_eq!(bench.values(evaluator.sub(&sum, &y)), with(|a, b| a - b));
        let padded = evaluator.pad(&sum, b.len()).unwrap();
        prop_assert_eq!(bench.values(evaluator.mul(&y, &padded)), with(|a, b| a * b));
        prop_assert_eq!(bench.values(evaluator.add_plain(&sum, &clear)), with(|a, b| a + b));
        prop_assert_eq!(bench.values(evaluator.mul_plain(&padded, &clear)), with(|a, b| a * b));
        let mut in_place = y.clone();
        evaluator.add_assign(&mut in_place, &sum).unwrap();
        prop_assert_eq!(bench.values(Ok(in_place)), with(|a, b| a + b));
        let turned = bench.values(evaluator.rotate(&sum, -1));
        prop_assert_eq!(turned, [vec![0, total], vec![0; TINY_DEGREE / 2 - 2]].concat());
        let sent = evaluator.total(&sum, 1, &mut *bench.rng.borrow_mut()).unwrap();
        prop_assert_eq!(bench.secret.decrypt_total(&sent).unwrap(), total);
    }

    #[test]
    fn matrices_of_any_shape_multiply(
        (x, matrix) in vector().prop_flat_map(|x| {
            let rows = vec(vec(-9..=9i64, x.len()), 1..=TINY_DEGREE);
            (Just(x), rows)
        })
    ) {
        let bench = Bench::new(tiny_exact());
        let rows: Vec<_> = matrix.iter().map(|row| bench.scheme.encode(row).unwrap()).collect();
        let encrypted = bench.encrypt(&x);
        let product = bench.evaluator.matrix_vector(&rows, &encrypted).unwrap();
        let rehearsed = bench.scheme.rehearsal().matrix_vector(&rows, encrypted.bound()).unwrap();
        prop_assert_eq!(product.bound(), &rehearsed);
        let expected: Vec<_> = matrix.iter().map(|row| dot(row, &x)).collect();
        prop_assert_eq!(bench.values(Ok(product)), expected);
    }

    #[test]
    fn shared_rotations_equal_single_ones(a in vector(), steps in vec(-40..40i64, 0..6)) {
        let bench = Bench::new(tiny_exact());
        let x = bench.encrypt(&a);
        let together = bench.evaluator.rotations(&x, &steps).unwrap();
        prop_assert_eq!(together.len(), steps.len());
        for (shared, steps) in together.iter().zip(steps) {
            prop_assert!(shared.to_bytes() == bench.evaluator.rotate(&x, steps).unwrap().to_bytes());
        }
    }

    #[test]
    fn polynomials_match_horners_rule(a in vector(), coefficients in vec(prop_oneof![Just(0), -300..300i64], 1..34)) {
        let bench = Bench::new(tiny(257).build_insecure().unwrap());
        let horner = |&x: &i64| coefficients.iter().rfold(0, |high, low| (high * x + low).rem_euclid(257));
        let found = bench.values(bench.evaluator.polynomial(&bench.encrypt(&a), &coefficients));
        prop_assert_eq!(found, a.iter().map(horner).collect::<Vec<_>>());
    }

    #[test]
    fn products_accumulate_across_levels(terms in vec((equal_vectors(), 0..3usize), 1..14)) {
        let bench = Bench::new(tiny_exact());
        let evaluator = &bench.evaluator;
        let lowered = |values: &[i64], drops| {
            (0..drops).fold(bench.encrypt(values), |value, _| evaluator.mod_switch(&value).unwrap())
        };
        let owned: Vec<_> = terms.iter().map(|((a, b), drops)| (lowered(a, *drops), lowered(b, 0))).collect();
        let pairs: Vec<_> = owned.iter().map(|(a, b)| (a, b)).collect();
        let mut sum = evaluator.tensor_sum(&pairs).unwrap();
        evaluator.tensor_accumulate(&mut sum, &pairs).unwrap();
        evaluator.tensor_accumulate(&mut sum, &pairs[..1]).unwrap();
        for (slot, found) in bench.values(Ok(sum)).into_iter().enumerate() {
            let at = |values: &[i64]| values.get(slot).copied().unwrap_or(0);
            let products: Vec<_> = terms.iter().map(|((a, b), _)| at(a) * at(b)).collect();
            prop_assert_eq!(found, 2 * products.iter().sum::<i64>() + products[0]);
        }
    }
}

#[test]
fn a_dot_product_is_one_call() {
    fn job<V: Operand>(evaluator: &Evaluator<V>, x: &V, y: &V) -> Result<V> {
        evaluator.dot(x, y)
    }
    let scheme = BvRlwe::builder().inputs(0..=9).build_for(|rehearsal| {
        let x = rehearsal.input_like(&rehearsal.scheme().encode(&[0; 3])?)?;
        job(rehearsal, &x, &x.clone()).map(drop)
    });
    let bench = Bench::new(scheme.unwrap());
    let (x, y) = (bench.encrypt(&[2, 4, 3]), bench.encrypt(&[2, 1, 2]));
    assert_eq!(bench.values(job(&bench.evaluator, &x, &y)), [14]);
    let error = bench.evaluator.rotate(&x, 5).unwrap_err();
    assert!(matches!(error, Error::MissingKey(KeyUse::Rotate(5))), "{error}");
}

#[test]
fn ciphertexts_of_any_length_add_multiply_and_relinearize() {
    let bench = Bench::new(tiny(257).build_insecure().unwrap());
    let (evaluator, x) = (&bench.evaluator, bench.encrypt(&[2, 3]));
    let mut power = x.clone();
    for exponent in 2..=7 {
        power = evaluator.tensor(&power, &x).unwrap();
        assert_eq!(power.bound().parts(), exponent as usize + 1);
        let expected = [2i64, 3].map(|base| (base - base.pow(exponent)).rem_euclid(257));
        let difference = evaluator.sub(&x, &power).unwrap();
        assert_eq!(bench.open(&difference).values(), expected);
        let short = evaluator.relinearize(&difference).unwrap();
        assert_eq!(short.bound().parts(), 2);
        assert_eq!(bench.open(&short).values(), expected);
    }
}

#[test]
fn a_polynomial_takes_the_least_depth() {
    let scheme = BvRlwe::named("n16384").unwrap();
    let (rehearsal, most) = (scheme.rehearsal(), 1 << scheme.depth().unwrap());
    let monic = |degree: usize| [vec![0; degree], vec![1]].concat();
    assert!(rehearsal.polynomial(&rehearsal.input(), &monic(most)).is_ok());
    assert!(rehearsal.polynomial(&rehearsal.input(), &vec![1; most / 2]).is_ok());
    let error = rehearsal.polynomial(&rehearsal.input(), &monic(2 * most)).unwrap_err();
    assert!(matches!(error, Error::NoiseExceeded { .. }), "{error}");
}

#[test]
fn a_polynomial_is_exact_or_overflows() {
    // 4 (x^2 + 1)(x + 1)^2
    let coefficients = [4, 8, 8, 8, 4];
    let at_six = |scheme: Result<BvRlwe>| {
        let bench = Bench::new(scheme.unwrap());
        let result = bench.evaluator.polynomial(&bench.encrypt(&[6]), &coefficients)?;
        Ok((bench.open(&result).values()[0], result.range().cloned()))
    };
    let exact = at_six(tiny(65_537).inputs(-6..=6).build_insecure());
    assert_eq!(exact.unwrap(), (7252, Some(Interval::new(0, 7252))));
    assert_eq!(at_six(tiny(1024).build_insecure()).unwrap(), (84, None));
    let overflow = at_six(tiny(1024).inputs(0..=6).build_insecure());
    assert!(matches!(overflow, Err(Error::RangeExceeded { .. })));
}

#[test]
fn a_ragged_matrix_is_refused() {
    let bench = Bench::new(tiny_exact());
    let rows = [&[1, 2][..], &[3]].map(|row| bench.scheme.encode(row).unwrap());
    for rows in [&rows[..], &[]] {
        let error = bench.evaluator.matrix_vector(rows, &bench.encrypt(&[1, 1])).unwrap_err();
        assert!(matches!(error, Error::WrongLength { .. }), "{error}");
    }
}
