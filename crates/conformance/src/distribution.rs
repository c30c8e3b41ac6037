//! Statistical checks on what a sampler drew. Each panics if the samples fail it.
//!
//! A sound sampler fails one statistic about once in 300,000 seeds, and tests fix their seeds.

use std::collections::BTreeMap;
use std::ops::Range;

use quintet_traits::prelude::*;

use crate::suite::seeded;

/// How many standard deviations a statistic may stray.
const DEVIATIONS: f64 = 4.5;

/// Samplers cut several values from one word, or work in vectors, so neighbours reach this far.
const LAGS: usize = 16;

/// Pearson's statistic needs about this many samples in a cell.
const LEAST_EXPECTED: f64 = 10.0;

/// The samples are independent, and take each value with its chance.
pub fn assert_follows(samples: &[i64], chances: impl IntoIterator<Item = (i64, f64)>) {
    let chances: BTreeMap<_, _> = chances.into_iter().collect();
    assert_fits("values", samples.iter().copied(), &chances);

    let with_each = |(&a, &p): (&i64, &f64)| chances.iter().map(move |(&b, &q)| ((a, b), p * q));
    let pairs = samples.chunks_exact(2).map(|pair| (pair[0], pair[1]));
    assert_fits("pairs", pairs, &chances.iter().flat_map(with_each).collect());

    let mean: f64 = chances.iter().map(|(&value, chance)| value as f64 * chance).sum();
    let centred: Vec<_> = samples.iter().map(|&value| value as f64 - mean).collect();
    let moment = |lag: usize| centred.iter().zip(&centred[lag..]).map(|(a, b)| a * b).sum::<f64>();
    let (variance, limit) = (moment(0), DEVIATIONS / (samples.len() as f64).sqrt());
    for lag in 1..=LAGS {
        let correlation = moment(lag) / variance;
        assert!(correlation.abs() < limit, "samples {lag} apart correlate by {correlation}");
    }
}

/// The samples are independent and uniform in `range`, and reach both its ends.
pub fn assert_uniform(samples: &[i64], range: Range<i64>) {
    let ends = [range.start, range.end - 1];
    assert!(ends.iter().all(|end| samples.contains(end)), "an end of {range:?} is never reached");
    let chance = 1.0 / (range.end - range.start) as f64;
    assert_follows(samples, range.map(|value| (value, chance)));
}

/// The noise of a secret-key encryption of zero is `scale` times an integer whose magnitude is that
/// of a uniform one in `-2^bits..2^bits`. `bits` must be 3 or more.
pub fn assert_secret_noise_is_uniform<S>(scheme: &S, scale: u64, bits: u64)
where
    S: HomomorphicScheme<SecretKey: Encrypt<S>>,
{
    const COUNT: usize = 1 << 14;
    let rng = &mut seeded(70);
    let (secret, _, _) = scheme.generate_keys(rng).expect("key generation");
    let zero = scheme.encode(&[0]).expect("zero is an input");
    let draw = |_| {
        let ciphertext = secret.encrypt(&zero, rng).expect("valid inputs encrypt");
        let measured = secret.measure_noise_bits(&ciphertext).expect("measuring the noise");
        measured.exp2().round() as i64 / scale as i64
    };
    let magnitudes: Vec<_> = (0..COUNT).map(draw).collect();
    let (greatest, limit) = (magnitudes.iter().copied().max().unwrap_or(0), 1 << bits);
    assert!((limit - limit / 512..=limit).contains(&greatest), "{greatest} against {limit}");
    // 0 and the limit each come up half as often as the others, so they share a cell.
    let eighths: Vec<_> = magnitudes.iter().map(|it| 8 * it / limit % 8).collect();
    assert_uniform(&eighths, 0..8);
}

/// Pearson's test, with the rare cells taken together.
fn assert_fits<K: Ord>(what: &str, samples: impl Iterator<Item = K>, chances: &BTreeMap<K, f64>) {
    let mut counts: BTreeMap<_, _> = chances.keys().map(|key| (key, 0.0)).collect();
    let mut total = 0.0;
    for sample in samples {
        *counts.get_mut(&sample).expect("a sample lies outside its range") += 1.0;
        total += 1.0;
    }
    let cells = counts.into_values().zip(chances.values().map(|chance| chance * total));
    let (mut cells, rare): (Vec<(f64, f64)>, Vec<_>) = cells.partition(|it| it.1 >= LEAST_EXPECTED);
    cells.extend(rare.into_iter().reduce(|a, b| (a.0 + b.0, a.1 + b.1)));
    assert!(cells.len() > 1, "too few samples to judge the {what}");
    let term = |(found, expected): &(f64, f64)| (found - expected).powi(2) / expected;
    let (statistic, freedom) = (cells.iter().map(term).sum::<f64>(), cells.len() as f64 - 1.0);
    // The cube root of the statistic is nearly normal (Wilson and Hilferty).
    let spread = 2.0 / (9.0 * freedom);
    let limit = freedom * (1.0 - spread + DEVIATIONS * spread.sqrt()).powi(3);
    assert!(statistic < limit, "the {what} are biased: {statistic} against a limit of {limit}");
}
