//! Tests and standardised differences between groups. Groups with no rows are left out.

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{ToPrimitive, Zero};

use crate::Test;
use crate::algebra::{Matrix, Vector, quadratic_form};
use crate::exact::{Moments, ratio};

type Comparison = (Option<Test>, Option<f64>);

pub(super) fn compare_means(groups: &[Moments]) -> Comparison {
    let groups: Vec<_> = groups.iter().filter(|it| it.count > 0).cloned().collect();
    let test = match &groups[..] {
        [] | [_] => None,
        [a, b] => welch(a, b),
        _ => anova(&groups),
    };
    let standardised = |a: &Moments, b: &Moments| {
        Some(gap(a, b)?.abs() / ((a.variance(0)? + b.variance(0)?) / 2.0).sqrt())
    };
    (test, mean_over_pairs(&groups, standardised))
}

/// The first mean less the second, in units of the last decimal.
fn gap(a: &Moments, b: &Moments) -> Option<f64> {
    ratio(&a.sum * b.count - &b.sum * a.count, BigInt::from(a.count) * b.count)
}

fn welch(a: &Moments, b: &Moments) -> Option<Test> {
    let error = |it: &Moments| Some(it.variance(0)? / it.count as f64);
    let (first, second) = (error(a)?, error(b)?);
    let both = Some(first + second).filter(|&both| both > 0.0)?;
    let freedom = both * both
        / (first * first / (a.count - 1) as f64 + second * second / (b.count - 1) as f64);
    Some(Test::t("Welch's t test", gap(a, b)? / both.sqrt(), freedom))
}

fn anova(groups: &[Moments]) -> Option<Test> {
    let squares = |it: &Moments| BigRational::new(it.spread(), it.count.into());
    let all = Moments::together(groups);
    let within =
        Some(groups.iter().map(squares).sum::<BigRational>()).filter(|it| !it.is_zero())?;
    let (above, below) = ((groups.len() - 1) as f64, (all.count - groups.len() as u64) as f64);
    let f = ((squares(&all) - &within) / within).to_f64()? * below / above;
    Some(Test::f("one-way ANOVA", f, above, below))
}

pub(super) fn compare_counts(groups: &[Vec<u64>]) -> Comparison {
    let size = |group: &[u64]| group.iter().sum::<u64>();
    let groups: Vec<_> = groups.iter().map(Vec::as_slice).filter(|it| size(it) > 0).collect();
    let margin = |level: usize| (level, groups.iter().map(|group| group[level]).sum::<u64>());
    let levels: Vec<_> =
        (0..groups.first().map_or(0, |it| it.len())).map(margin).filter(|it| it.1 > 0).collect();
    if groups.len() < 2 || levels.len() < 2 {
        return (None, None);
    }
    let rows = i128::from(levels.iter().map(|it| it.1).sum::<u64>());
    let mut statistic = 0.0;
    for group in &groups {
        let size = i128::from(size(group));
        for &(level, margin) in &levels {
            let expected = size * i128::from(margin);
            let excess = (i128::from(group[level]) * rows - expected) as f64;
            statistic += excess * excess / (expected as f64 * rows as f64);
        }
    }
    let freedom = (groups.len() - 1) * (levels.len() - 1);
    let test = Test::chi_squared("Pearson's chi-squared test", statistic, freedom);
    (Some(test), mean_over_pairs(&groups, |a, b| distance(a, b)))
}

/// Yang and Dalton's (2012) standardised difference of two sets of proportions.
fn distance(a: &[u64], b: &[u64]) -> Option<f64> {
    a.iter().zip(b).find(|(a, b)| **a > 0 && **b > 0)?;
    let levels: Vec<_> = (0..a.len()).filter(|&at| a[at] + b[at] > 0).skip(1).collect();
    let shares = |group: &[u64]| {
        let rows = group.iter().sum::<u64>() as f64;
        Vector::from_iterator(levels.len(), levels.iter().map(|&at| group[at] as f64 / rows))
    };
    let (a, b) = (shares(a), shares(b));
    let covariance = |p: &Vector, i: usize, j: usize| p[i] * (f64::from(i == j) - p[j]);
    let pooled = Matrix::from_fn(a.len(), a.len(), |i, j| {
        (covariance(&a, i, j) + covariance(&b, i, j)) / 2.0
    });
    Some(quadratic_form(pooled, a - b, 0.0).0.sqrt())
}

fn mean_over_pairs<T>(groups: &[T], figure: impl Fn(&T, &T) -> Option<f64>) -> Option<f64> {
    let pairs = (0..groups.len()).flat_map(|a| (0..a).map(move |b| (a, b)));
    let figures: Vec<_> =
        pairs.map(|(a, b)| figure(&groups[a], &groups[b])).collect::<Option<_>>()?;
    Some(figures.iter().sum::<f64>() / figures.len() as f64).filter(|mean| mean.is_finite())
}
