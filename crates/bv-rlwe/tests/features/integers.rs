//! The integer encoding, and packing.

use bv_rlwe::prelude::*;
use bv_rlwe::{BigInt, BvRlwe, Error, Interval, KeyUse};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::support::{Bench, TINY_DEGREE, cases, tiny, tiny_exact};

proptest! {
    #![proptest_config(cases(32))]

    #[test]
    fn signed_128_bit_numbers_add_and_multiply_exactly(a: i128, b: i128, constant: i64) {
        let scheme = BvRlwe::custom(512, 1 << 16).primes_of(4, 30.0).build_insecure().unwrap();
        let bench = Bench::new(scheme);
        let evaluator = &bench.evaluator;
        let encode = |value| bench.scheme.encode_integer(value, i128::MIN..=i128::MAX);
        let (x, y) = (bench.seal(encode(a)), bench.seal(encode(b)));
        let (big_a, big_b) = (BigInt::from(a), BigInt::from(b));
        let product = evaluator.mul(&x, &y).unwrap();
        let results = [
            (evaluator.sub(&x, &y), &big_a - &big_b),
            (evaluator.add(&product, &x), &big_a * &big_b + &big_a),
            (evaluator.mul_plain(&x, &encode(b).unwrap()), &big_a * &big_b),
            (evaluator.add_constant(&product, constant), &big_a * &big_b + constant),
            (evaluator.mul_constant(&product, constant), &big_a * &big_b * constant),
            (evaluator.neg(&x), -&big_a),
            (evaluator.polynomial(&x, &[7, -1, 3]), 3 * &big_a * &big_a - &big_a + 7),
        ];
        for (result, expected) in results {
            let result = result.unwrap();
            prop_assert!(result.range().unwrap().contains(&expected));
            prop_assert_eq!(bench.scheme.decode(&bench.open(&result)), [expected]);
        }
    }

    #[test]
    fn unpacking_undoes_packing(values in vec(-9..=9i64, 1..=TINY_DEGREE), width in 1..4usize, even: bool) {
        let bench = Bench::new(if even { tiny(1024).inputs(-9..=9).build_insecure().unwrap() } else { tiny_exact() });
        let seal = |values| bench.seal(bench.scheme.encode_coefficients(values));
        let (first, rest) = values.split_at(1);
        let pieces: Vec<_> = [first].into_iter().chain(rest.chunks(width)).map(seal).collect();
        let packed = bench.evaluator.pack(&pieces).unwrap();
        prop_assert_eq!(bench.values(Ok(packed.clone())), &values[..]);
        let singles = bench.evaluator.unpack(&packed).unwrap();
        prop_assert_eq!(singles.len(), values.len());
        for (single, value) in singles.iter().zip(&values) {
            bench.open(single);
            // A product would expose anything left in the other coefficients.
            prop_assert_eq!(bench.values(bench.evaluator.mul(single, single)), [value * value]);
        }
    }

    #[test]
    fn coefficients_multiply_as_polynomials(a in vec(-9..=9i64, 1..=TINY_DEGREE), b in vec(-9..=9i64, 1..=TINY_DEGREE)) {
        let bench = Bench::new(tiny_exact());
        let [x, y] = [&a, &b].map(|values| bench.seal(bench.scheme.encode_coefficients(values)));
        let mut expected = vec![0; TINY_DEGREE.min(a.len() + b.len() - 1)];
        for (i, a) in a.iter().enumerate() {
            for (j, b) in b.iter().enumerate() {
                expected[(i + j) % TINY_DEGREE] += if i + j < TINY_DEGREE { a * b } else { -a * b };
            }
        }
        prop_assert_eq!(bench.values(bench.evaluator.mul(&x, &y)), expected);
    }
}

#[test]
fn bits_go_up_packed_and_come_back_as_a_number() {
    let bits = [1, 0, 1, 1, 0, 0, 1, 0];
    let scheme = BvRlwe::builder().modulus(2).build_for(|rehearsal| {
        let packed = rehearsal.input_like(&rehearsal.scheme().encode_coefficients(&[0; 8])?)?;
        rehearsal.pack(&rehearsal.unpack(&packed)?).map(drop)
    });
    let bench = Bench::new(scheme.unwrap());
    assert!(bench.scheme.key_options().uses().eq([&KeyUse::Unpack(8)]));
    let mut singles =
        bench.evaluator.unpack(&bench.seal(bench.scheme.encode_coefficients(&bits))).unwrap();
    singles.reverse();
    let number = bench.evaluator.as_integer(&bench.evaluator.pack(&singles).unwrap()).unwrap();
    assert_eq!(number.range(), Some(&Interval::new(0, 255)));
    assert_eq!(bench.open(&number).integer(), 0b1011_0010.into());
}

#[test]
fn digits_and_degree_are_both_bounded() {
    let bench = Bench::new(tiny(16).build_insecure().unwrap());
    let (evaluator, scheme) = (&bench.evaluator, &bench.scheme);
    let ones = bench.seal(scheme.encode_integer(u32::MAX, 0..=u32::MAX));
    let sum = evaluator.sum(&vec![ones.clone(); 15]).unwrap();
    assert_eq!(bench.open(&sum).integer(), BigInt::from(u32::MAX) * 15);
    assert!(matches!(evaluator.add(&sum, &ones), Err(Error::RangeExceeded { .. })));

    let long = bench.seal(scheme.encode_integer(u64::MAX, 0..=u64::MAX));
    let [bit, two_bits] = [1, 3].map(|most| bench.seal(scheme.encode_integer(most, 0..=most)));
    assert_eq!(bench.open(&evaluator.mul(&long, &bit).unwrap()).integer(), u64::MAX.into());
    let error = evaluator.mul(&long, &two_bits).unwrap_err();
    assert!(matches!(error, Error::DegreeExceeded { needed: 64, limit: 63, .. }), "{error}");

    assert!(matches!(scheme.encode_integer(0, 0..=u128::MAX), Err(Error::WrongLength { .. })));
    assert!(matches!(scheme.encode_integer(-1, 0..=9), Err(Error::ValueOutOfRange { .. })));
    assert!(matches!(evaluator.add(&bit, &bench.encrypt(&[1])), Err(Error::Unsupported { .. })));
}
