//! Bits, choices, comparisons, tables and powers.

use std::ops::RangeInclusive;

use bv_rlwe::prelude::*;
use bv_rlwe::{Bound, BvRlwe, Ciphertext, Error, Interval, Rehearsal, Result, slot_primes};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::support::{Bench, TINY_DEGREE, cases, tiny, tiny_exact};

type Range = RangeInclusive<i64>;

fn range() -> impl Strategy<Value = Range> {
    (prop_oneof![4 => -6..6i64, 1 => -900..900i64], 0..8i64).prop_map(|(low, gap)| low..=low + gap)
}

/// Every pair of members, as two vectors.
fn pairs(a: &Range, b: &Range) -> (Vec<i64>, Vec<i64>) {
    a.clone().flat_map(|x| b.clone().map(move |y| (x, y))).unzip()
}

fn each(a: &[i64], b: &[i64], combine: impl Fn(i64, i64) -> i64) -> Vec<i64> {
    a.iter().zip(b).map(|(&a, &b)| combine(a, b)).collect()
}

fn span(values: &[i64]) -> Range {
    *values.iter().min().unwrap()..=*values.iter().max().unwrap()
}

impl Bench {
    fn encrypt_in(&self, values: &[i64], range: &Range) -> Ciphertext {
        self.seal(self.scheme.encode_in(values, range.clone()))
    }

    /// Holds a result against its values, its range, its rehearsal and its padding.
    #[track_caller]
    fn check(&self, both: (Result<Ciphertext>, Result<Bound>), values: &[i64], range: Range) {
        let (result, rehearsed) = (both.0.unwrap(), both.1.unwrap());
        assert_eq!((result.bound(), result.range()), (&rehearsed, Some(&range.into())));
        let mut padded = values.to_vec();
        padded.resize(TINY_DEGREE, 0);
        assert_eq!(self.values(self.evaluator.pad(&result, TINY_DEGREE)), padded);
    }
}

/// An operation on ciphertexts, and on their bounds.
macro_rules! both {
    ($bench:ident.$operation:ident($($value:ident),* $(; $rest:expr)?)) => {(
        $bench.evaluator.$operation($(&$value),* $(, $rest)?),
        $bench.scheme.rehearsal().$operation($($value.bound()),* $(, $rest)?),
    )};
}

proptest! {
    #![proptest_config(cases(24))]

    #[test]
    fn comparisons_are_right_on_every_pair(first in range(), second in range()) {
        let (bench, (a, b)) = (Bench::new(tiny_exact()), pairs(&first, &second));
        let (x, y) = (bench.encrypt_in(&a, &first), bench.encrypt_in(&b, &second));
        let clear = bench.scheme.encode_in(&b, second).unwrap();
        let (equal, less) = (each(&a, &b, |a, b| (a == b).into()), each(&a, &b, |a, b| (a < b).into()));
        let (least, most) = (each(&a, &b, i64::min), each(&a, &b, i64::max));
        bench.check(both!(bench.equals(x, y)), &equal, 0..=1);
        bench.check(both!(bench.equals(x; &clear)), &equal, 0..=1);
        bench.check(both!(bench.less_than(x, y)), &less, 0..=1);
        bench.check(both!(bench.min(x, y)), &least, span(&least));
        bench.check(both!(bench.max(x, y)), &most, span(&most));
        bench.check(both!(bench.max(x; &clear)), &most, span(&most));

        let bit = bench.evaluator.less_than(&x, &y).unwrap();
        bench.check(both!(bench.select(bit, x, y)), &least, span(&[a, b].concat()));
    }

    #[test]
    fn tables_and_powers_have_the_range_of_their_values(
        table in vec(-5000..5000i64, 20), start in 0..10i64, base in -6..3i64, exponent in 0..8u32
    ) {
        let bench = Bench::new(tiny_exact());
        let indices = Vec::from_iter(start..20);
        let (x, entries) = (bench.encrypt_in(&indices, &span(&indices)), &table[start as usize..]);
        bench.check(both!(bench.lookup(x; &table)), entries, span(entries));

        let bases = Vec::from_iter(base..base + 6);
        let powers: Vec<_> = bases.iter().map(|it| it.pow(exponent)).collect();
        let x = bench.encrypt_in(&bases, &span(&bases));
        bench.check(both!(bench.pow(x; exponent.into())), &powers, span(&powers));
    }

    #[test]
    fn numbers_compare_digit_by_digit(a in vec(0..243i64, 40), gaps in vec(-4..=4i64, 40)) {
        let (bench, b) = (Bench::new(tiny_exact()), each(&a, &gaps, |a, gap| (a + gap.pow(3)).rem_euclid(243)));
        let digits = |numbers: &[i64]| [81, 27, 9, 3, 1].map(|place| {
            bench.encrypt_in(&numbers.iter().map(|it| it / place % 3).collect::<Vec<_>>(), &(0..=2))
        });
        let (x, y, rehearsal) = (digits(&a), digits(&b), bench.scheme.rehearsal());
        let [left, right] = [&x, &y].map(|all| all.each_ref().map(|it| it.bound().clone()));
        let equal = (bench.evaluator.equals_digits(&x, &y), rehearsal.equals_digits(&left, &right));
        bench.check(equal, &each(&a, &b, |a, b| (a == b).into()), 0..=1);
        let less = (bench.evaluator.less_than_digits(&x, &y), rehearsal.less_than_digits(&left, &right));
        bench.check(less, &each(&a, &b, |a, b| (a < b).into()), 0..=1);
    }
}

#[test]
fn bits_stay_bits_however_often_they_meet() {
    let (bench, (a, b)) = (Bench::new(tiny_exact()), pairs(&(0..=1), &(0..=1)));
    let (mut x, y) = (bench.encrypt_in(&a, &(0..=1)), bench.encrypt_in(&b, &(0..=1)));
    for expected in [[0, 1, 1, 0], [0, 0, 1, 1], [0, 1, 1, 0]] {
        bench.check(both!(bench.xor(x, y)), &expected, 0..=1);
        x = bench.evaluator.xor(&x, &y).unwrap();
    }
    assert_eq!(bench.evaluator.pow(&x, u64::MAX).unwrap().bound(), x.bound());
}

#[test]
fn partial_sums_and_ranges_as_wide_as_the_modulus_change_no_answer() {
    let bench = Bench::new(tiny(257).inputs(0..=256).build_insecure().unwrap());
    let evaluator = &bench.evaluator;
    let (x, y) = (bench.encrypt(&[0, 256, 256, 7]), bench.encrypt(&[256, 0, 256, 7]));
    assert_eq!(bench.values(evaluator.equals(&x, &y)), [0, 0, 1, 1]);
    assert!(matches!(evaluator.less_than(&x, &y), Err(Error::Unsupported { .. })));
    // 257 and 0 are one residue.
    let above = bench.encrypt_in(&[257, 256, 256, 256], &(256..=257));
    assert!(matches!(evaluator.equals(&x, &above), Err(Error::Unsupported { .. })));
    let bit = bench.encrypt_in(&[1, 0, 1, 0], &(0..=1));
    assert!(matches!(evaluator.select(&bit, &x, &above), Err(Error::RangeExceeded { .. })));

    let (sum, two) = (evaluator.sum_slots(&bit).unwrap(), bench.encrypt_in(&[2], &(0..=4)));
    bench.check(both!(bench.equals(sum, two)), &[1], 0..=1);
}

#[test]
fn residues_get_only_what_is_sound_for_their_modulus() {
    let with = |t, a: &[i64], b: &[i64]| {
        let bench = Bench::new(tiny(t).build_insecure().unwrap());
        (bench.encrypt(a), bench.encrypt(b), bench)
    };
    let (x, y, bench) = with(257, &[0, 1, 200, 256], &[0, 2, 200, 1]);
    let (evaluator, table) = (&bench.evaluator, Vec::from_iter((0..257).map(|it| it / 10)));
    assert_eq!(bench.values(evaluator.equals(&x, &y)), [1, 0, 1, 0]);
    assert_eq!(bench.values(evaluator.lookup(&x, &table)), [0, 0, 20, 25]);
    assert_eq!(bench.values(evaluator.pow(&x, 256 * 1000 + 2)), [0, 1, 165, 1]);
    let refused = [evaluator.xor(&x, &y), evaluator.select(&x, &x, &y), evaluator.min(&x, &y)];
    assert!(refused.iter().all(|it| it.as_ref().unwrap_err().to_string().contains("`inputs`")));

    let (x, y, bench) = with(2, &[1], &[0]);
    assert_eq!(bench.values(bench.evaluator.xor(&x, &y)), [1]);
    assert_eq!(bench.values(bench.evaluator.equals(&x, &y)), [0]);
    assert_eq!(bench.values(bench.evaluator.select(&y, &y, &x)), [1]);

    let (x, y, bench) = with(15, &[3], &[0]);
    assert_eq!(bench.values(bench.evaluator.pow(&x, 15)), [12]);
    assert!(matches!(bench.evaluator.equals(&x, &y), Err(Error::Unsupported { .. })));
    assert!(matches!(bench.evaluator.lookup(&x, &table), Err(Error::Unsupported { .. })));
}

#[test]
fn exact_values_compare_under_two_primes() {
    let t = slot_primes(TINY_DEGREE, 16).take(2).product();
    let bench = Bench::new(tiny(t).inputs(0..=3).build_insecure().unwrap());
    let (a, b) = pairs(&(0..=3), &(0..=3));
    let (x, y) = (bench.encrypt(&a), bench.encrypt(&b));
    bench.check(both!(bench.equals(x, y)), &each(&a, &b, |a, b| (a == b).into()), 0..=1);
    bench.check(both!(bench.min(x, y)), &each(&a, &b, i64::min), 0..=3);
}

#[test]
fn refusals_name_their_remedy() {
    let bench = Bench::new(tiny_exact());
    let (evaluator, small) = (&bench.evaluator, bench.encrypt(&[1, 0]));
    let (wide, bit) = (bench.encrypt_in(&[1, 0], &(0..=9999)), bench.encrypt_in(&[1], &(0..=1)));
    let list = bench.seal(bench.scheme.encode_coefficients(&[1, 0]));
    let refusals = [
        (evaluator.less_than(&wide, &small), "`less_than_digits`"),
        (evaluator.equals(&wide, &small), "`equals_digits`"),
        (evaluator.xor(&small, &small), "0..=1"),
        (evaluator.select(&bit, &small, &small), "`replicate`"),
        (evaluator.max(&bit, &small), "`replicate`"),
        (evaluator.lookup(&small, &[0; 99]), "outside the table"),
        (evaluator.lookup(&bit, &[0]), "outside the table"),
        (evaluator.pow(&small, 20), "`build_for`"),
        (evaluator.pow(&small, u64::MAX), "64 bits"),
        (evaluator.equals(&list, &list), "slots"),
        (evaluator.equals_digits(&[], &[bit]), "digits"),
    ];
    for (outcome, remedy) in refusals {
        let message = outcome.unwrap_err().to_string();
        assert!(message.contains(remedy), "{message}");
    }
}

#[test]
fn each_takes_the_depth_that_its_degree_needs() {
    let input = |rehearsal: &Rehearsal, most: i64| {
        rehearsal.input_like(&rehearsal.scheme().encode_in(&[0], 0..=most)?)
    };
    let primes = |job: &dyn Fn(&Rehearsal) -> Result<Bound>| {
        let builder = BvRlwe::builder().inputs(0..=1).slots(16384);
        builder.build_for(|it| job(it).map(drop)).unwrap().primes().len()
    };
    let squarings =
        |depth| primes(&|it| (0..depth).try_fold(input(it, 1)?, |power, _| it.mul(&power, &power)));
    let bits = |it: &Rehearsal| Ok::<_, Error>(vec![input(it, 1)?; 16]);
    assert!(primes(&|it| it.xor(&input(it, 1)?, &input(it, 1)?)) < squarings(2));
    assert!(primes(&|it| it.equals_digits(&bits(it)?, &bits(it)?)) <= squarings(6));
    // Scaling by the coefficients costs up to one product more.
    assert!(primes(&|it| it.less_than(&input(it, 8)?, &input(it, 8)?)) <= squarings(6));
    let rehearsal = BvRlwe::named("n16384").unwrap().rehearsal();
    let most = 1 << rehearsal.scheme().depth().unwrap();
    assert_eq!(rehearsal.pow(&rehearsal.input(), most).unwrap().range(), None::<&Interval>);
    assert!(rehearsal.pow(&rehearsal.input(), 2 * most).is_err());
}
