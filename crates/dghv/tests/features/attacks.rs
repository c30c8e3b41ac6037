//! Breaking deliberately tiny keys, to hold the attack costs against the real thing.

use std::cell::Cell;

use quintet_agcd::arith::{Source, random_prime, rough_multiple};
use quintet_agcd::{BOXES, Progress, attacks};
use rug::Integer;
use rug::ops::RemRounding;

use crate::seeded;

const ETA: u64 = 128;
const GAMMA: u64 = 400;

/// A secret prime and its x0.
fn tiny_key(source: &mut Source) -> (Integer, Integer) {
    let prime = Integer::clone(&random_prime(ETA, source));
    let x0 = rough_multiple(&prime, GAMMA, source, &Progress::new(1, &|_, _| ()));
    (prime, x0)
}

/// Arithmetic modulo x0 that counts its products.
struct Counter {
    x0: Integer,
    products: Cell<usize>,
}

impl Counter {
    fn mul(&self, a: &Integer, b: &Integer) -> Integer {
        self.products.set(self.products.get() + 1);
        Integer::from(a * b).rem_euc(&self.x0)
    }

    /// `value * numerator / denominator`. With short factors that takes linear time, and is not counted.
    fn scale(&self, value: &Integer, numerator: i64, denominator: i64) -> Integer {
        (Integer::from(denominator).invert(&self.x0).unwrap() * value * numerator).rem_euc(&self.x0)
    }

    /// A product of polynomials as one of integers, which costs about one product for each coefficient.
    fn convolve(&self, a: &[Integer], b: &[Integer]) -> Vec<Integer> {
        let limbs = 2 * self.x0.significant_digits::<u64>() + 1;
        let pack = |values: &[Integer]| {
            let padded = |value: &Integer| {
                value
                    .as_limbs()
                    .iter()
                    .copied()
                    .chain(std::iter::repeat(0))
                    .take(limbs)
                    .collect::<Vec<u64>>()
            };
            Integer::from_digits(
                &values.iter().flat_map(padded).collect::<Vec<_>>(),
                rug::integer::Order::Lsf,
            )
        };
        self.products.set(self.products.get() + a.len() + b.len());
        let product = pack(a) * pack(b);
        product
            .as_limbs()
            .chunks(limbs)
            .map(|it| Integer::from_digits(it, rug::integer::Order::Lsf) % &self.x0)
            .collect()
    }

    /// From a polynomial's values at 0 to d, those at `count` points from `start / unit` on, by Lagrange.
    fn shift(&self, values: &[Integer], start: i64, unit: i64, count: usize) -> Vec<Integer> {
        let (degree, one) = (values.len() as i64 - 1, Integer::from(1));
        let gap = |index: i64| start + (index - degree) * unit;
        let mut weight =
            (1..=degree).fold(one.clone(), |weight, index| self.scale(&weight, -1, index));
        let weigh = |(value, index): (&Integer, i64)| {
            let weighted = self.mul(value, &weight);
            weight = self.scale(&weight, index - degree, index + 1);
            weighted
        };
        let weighted: Vec<_> = values.iter().zip(0..).map(weigh).collect();
        let kernel: Vec<_> =
            (0..degree + count as i64).map(|index| self.scale(&one, unit, gap(index))).collect();
        let mut span =
            (0..=degree).fold(one.clone(), |span, index| self.scale(&span, gap(index), unit));
        let finish = |(sum, index): (&Integer, i64)| {
            let value = self.mul(sum, &span);
            span = self.scale(&span, gap(index + degree + 1), gap(index));
            value
        };
        self.convolve(&weighted, &kernel)[degree as usize..][..count]
            .iter()
            .zip(0..)
            .map(finish)
            .collect()
    }
}

/// The product of `sample - r` over every noise r of `rho` bits, in about the square root of as many
/// steps: it is `f(0) f(1) ... f(D - 1)` for a polynomial f of degree D, built up by doubling.
fn search_noise(counter: &Counter, sample: &Integer, rho: u64) -> Integer {
    let side = 1i64 << (rho + 1).div_ceil(2);
    let first = Integer::from(sample - (1u64 << rho));
    let mut values = vec![first.clone() + 1, first + side + 1];
    while values.len() <= side as usize {
        let degree = values.len() - 1;
        let halfway = counter.shift(&values, degree as i64, side, 2 * degree + 1);
        let further = counter.shift(&values, degree as i64 + 1, 1, degree);
        values =
            values.iter().chain(&further).zip(&halfway).map(|(a, b)| counter.mul(a, b)).collect();
    }
    values[1..side as usize]
        .iter()
        .fold(values[0].clone(), |product, value| counter.mul(&product, value))
}

#[test]
fn noise_search_finds_the_prime_at_the_estimated_order() {
    let source = &mut Source::new(&mut seeded());
    let excess = [9, 15, 21].map(|rho| {
        let (prime, x0) = tiny_key(source);
        let sample = Integer::from(&prime * &*source.bits(GAMMA - ETA - 1)) + &*source.signed(rho);
        let counter = Counter { x0, products: Cell::new(0) };
        assert_eq!(search_noise(&counter, &sample, rho).gcd(&counter.x0), prime);
        (counter.products.get() as f64).log2() - attacks::noise_search_products(rho, 1)
    });
    // The estimate drops a constant of about 25 in the attacker's favour, and grows at the true rate.
    assert!(excess.iter().all(|bits| (4.0..5.0).contains(bits)), "{excess:?}");
}

/// Section 7.3 takes the selection as the outer product of two vectors, each in boxes of its own:
/// 3 by 5 of them. Both have one entry set in each box, and the first entry is always set.
#[test]
fn the_outer_product_key_falls_to_a_few_hundred_guesses() {
    const SIDE: usize = 12;
    let source = &mut Source::new(&mut seeded());
    let vectors = |weight: usize| {
        let boxes = (1..weight).map(|index| index * SIDE / weight..(index + 1) * SIDE / weight);
        boxes.fold(vec![vec![0]], |vectors, entries| {
            entries
                .flat_map(|entry| vectors.iter().map(move |it| [&it[..], &[entry]].concat()))
                .collect()
        })
    };
    let outer = |rows: &[usize], columns: &[usize]| -> Vec<usize> {
        rows.iter().flat_map(|row| columns.iter().map(move |column| row * SIDE + column)).collect()
    };
    let columns = vectors(5);
    let selections: Vec<_> =
        vectors(3).iter().flat_map(|rows| columns.iter().map(|it| outer(rows, it))).collect();
    assert!(selections.len() < 1000 && selections.iter().all(|it| it.len() == BOXES));

    let ((prime, x0), kappa) = (tiny_key(source), GAMMA as u32 + 6);
    let mut numbers: Vec<_> =
        (0..SIDE * SIDE).map(|_| Integer::clone(&source.bits(GAMMA + 7))).collect();
    let sum = |numbers: &[Integer], selection: &[usize]| {
        selection.iter().map(|&it| &numbers[it]).sum::<Integer>().keep_bits(kappa + 1)
    };
    let secret = &selections[source.below(selections.len())];
    numbers[0] =
        ((Integer::from(1) << kappa) / &prime - sum(&numbers, &secret[1..])).keep_bits(kappa + 1);

    let guess = |selection: &Vec<usize>| (Integer::from(1) << kappa) / sum(&numbers, selection);
    let found = selections.iter().map(guess).find(|it| *it > 1 && x0.is_divisible(it));
    assert_eq!(found, Some(prime));
}
