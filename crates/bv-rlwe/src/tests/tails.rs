//! Each tail bound must fail with probability below 2^-67, which no sample could show. So these
//! tests go the other way, from a bound to its chance of failing, by Chernoff's method.

use std::f64::consts::{LN_2, PI};

use super::*;
use crate::noise::{Spread, Squares};
use crate::ring::sample::{GAUSSIAN_VARIANCE, Sampler};
use crate::rlwe::secret::Screen;

const N: usize = 1024;
const COEFFICIENTS: f64 = N as f64;
/// Conjugate roots give equal magnitudes, and count once.
const ROOTS: f64 = COEFFICIENTS / 2.0;

/// `-log2` of the chance that a sum of squared Gaussians passes `limit`. Each term is a variance,
/// and how many have it.
fn chernoff_bits(limit: f64, terms: &[(f64, f64)]) -> f64 {
    let greatest = terms.iter().map(|it| it.0).fold(0.0, f64::max);
    let exponent = |step: i32| {
        let rate = f64::from(step) / 4000.0 / (2.0 * greatest);
        let moments =
            terms.iter().map(|(variance, count)| count * (-2.0 * rate * variance).ln_1p());
        rate * limit + moments.sum::<f64>() / 2.0
    };
    (0..4000).map(exponent).fold(0.0, f64::max) / LN_2
}

/// The closed forms give away a little, but one that gives away more wastes budget.
#[track_caller]
fn assert_rare(bits: f64, most: f64) {
    assert!((67.0 - 1e-6..most).contains(&bits), "it fails with probability 2^-{bits}");
}

#[test]
fn weighted_sums_with_an_uneven_spread_pass_their_limits_rarely_enough() {
    // The worst fixed factor has its peak at as many roots as its length allows, and 0 at the rest.
    let factor = Squares { euclidean: 5.0, canonical: 80.0 };
    let limits = Spread::default().with(10.0, factor).weighted_sum(&[3.0; 400], N);
    let variance = 3.0 * 10.0 * factor.canonical;
    let directions = 400.0 * COEFFICIENTS * factor.euclidean / factor.canonical;
    assert_rare(chernoff_bits(limits.euclidean, &[(variance, directions)]), 72.0);
    let at_one_root = chernoff_bits(limits.canonical, &[(variance * COEFFICIENTS / 2.0, 800.0)]);
    assert_rare(at_one_root - ROOTS.log2(), 80.0);
}

#[test]
fn weighted_sums_of_squared_norms_pass_their_limits_rarely_enough() {
    // Many like weights lean on the bound's middle term, and one heavy weight on its last.
    let cases: [(&[(f64, usize)], f64); 3] =
        [(&[(3.0, 5000)], 72.0), (&[(0.01, 1)], 90.0), (&[(5.0, 3), (700.0, 1), (0.5, 9)], 90.0)];
    for (groups, most) in cases {
        let weights: Vec<_> = groups.iter().flat_map(|&(it, count)| vec![it; count]).collect();
        let limits = Spread::default().with(10.0, Squares::ONE).weighted_sum(&weights, N);
        let terms = |variance: f64, each: f64| -> Vec<_> {
            groups.iter().map(|&(weight, count)| (weight * variance, count as f64 * each)).collect()
        };
        assert_rare(chernoff_bits(limits.euclidean, &terms(10.0, COEFFICIENTS)), most);
        // At a root, the real and imaginary parts each have half of n variances.
        let at_one_root = chernoff_bits(limits.canonical, &terms(10.0 * COEFFICIENTS / 2.0, 2.0));
        assert_rare(at_one_root - ROOTS.log2(), most);
    }
}

#[test]
fn fresh_terms_pass_each_of_their_norms_rarely_enough() {
    let spread = Spread::default().with(3.0, Squares { euclidean: 50.0, canonical: 400.0 });
    let spread = spread.with(5.0, Squares { euclidean: 10.0, canonical: 80.0 });
    let (mean, peak) = (200.0, 1600.0);
    let [canonical, euclidean, coefficient] = spread.noise(N).norms().map(f64::exp2);
    let one_side_bits = |limit: f64, variance: f64| limit * limit / (2.0 * variance) / LN_2;

    assert_rare(one_side_bits(coefficient, mean) - (2.0 * COEFFICIENTS).log2(), 67.001);
    // A point outside a circle is past one side of the 32-gon inscribed in it.
    let side = one_side_bits(canonical * (PI / 32.0).cos(), COEFFICIENTS * peak / 2.0);
    assert_rare(side - (32.0 * ROOTS).log2(), 67.001);
    // The worst case puts all the variance in as few directions as it can.
    assert_rare(chernoff_bits(euclidean.powi(2), &[(peak, COEFFICIENTS * mean / peak)]), 120.0);
}

#[test]
fn screening_passes_about_three_keys_in_four() {
    let (mut sampler, screen) = (Sampler::new(&mut rng()), Screen::new(DEGREE));
    let limits = Squares::screened(GAUSSIAN_VARIANCE, DEGREE);
    let draws: Vec<_> = (0..1000).map(|_| sampler.gaussian(DEGREE)).collect();
    let passing = |limits| draws.iter().filter(|it| screen.passes(it, limits)).count();
    // The length's limit is 1.41 deviations above its mean, and the chance that none of the roots
    // passes its own is exp(-exp(-1.5)): about 91% and 80%.
    assert!((880..940).contains(&passing(Squares { canonical: f64::MAX, ..limits })));
    assert!((760..840).contains(&passing(Squares { euclidean: f64::MAX, ..limits })));
    assert!((700..820).contains(&passing(limits)));
}
