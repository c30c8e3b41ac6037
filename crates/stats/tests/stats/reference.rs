//! The figures by their textbook definitions, in rational arithmetic and with another CSV reader.

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{Signed, ToPrimitive, Zero};
use quintet_stats::{ColumnReport, Fit, PairReport, Report};

pub(crate) fn rational(text: &str) -> BigRational {
    let (number, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let (whole, fraction) = number.split_once('.').unwrap_or((number, ""));
    let digits: BigInt = format!("{whole}{fraction}").parse().unwrap();
    let exponent = exponent.parse::<i32>().unwrap() - fraction.len() as i32;
    BigRational::from(digits) * BigRational::from(BigInt::from(10)).pow(exponent)
}

pub(crate) fn column(table: &str, name: &str) -> Vec<Option<BigRational>> {
    let mut reader = csv::Reader::from_reader(table.as_bytes());
    let index = reader.headers().unwrap().iter().position(|header| header == name).unwrap();
    let cell = |record: csv::StringRecord| match &record[index] {
        "" | "NA" => None,
        text => Some(rational(text)),
    };
    reader.records().map(|record| cell(record.unwrap())).collect()
}

/// The mean product of deviations from the means, dividing by one less than their number.
fn covariance(x: &[&BigRational], y: &[&BigRational]) -> Option<BigRational> {
    // Over one denominator the long sums need no reducing.
    let deviations = |values: &[&BigRational]| {
        let unit = values
            .iter()
            .fold(BigInt::from(1), |unit, it| num_integer::lcm(unit, it.denom().clone()));
        let whole: Vec<BigInt> =
            values.iter().map(|it| it.numer() * (&unit / it.denom())).collect();
        let sum: BigInt = whole.iter().sum();
        (whole.iter().map(|it| it * values.len() - &sum).collect::<Vec<_>>(), unit * values.len())
    };
    let ((dx, x_unit), (dy, y_unit)) = (deviations(x), deviations(y));
    let products = dx.iter().zip(&dy).map(|(a, b)| a * b).sum();
    (x.len() > 1).then(|| BigRational::new(products, x_unit * y_unit * (x.len() - 1)))
}

#[track_caller]
fn assert_close(what: &str, found: Option<f64>, expected: Option<f64>) {
    let agrees = match (found, expected) {
        (Some(found), Some(expected)) => (found - expected).abs() <= 1e-12 * expected.abs(),
        _ => found == expected,
    };
    assert!(agrees, "{what}: {found:?}, expected {expected:?}");
}

/// Checks every figure of `report` against `table`, which is plain CSV.
pub(crate) fn check(report: &Report, table: &str, with_pairs: bool) {
    check_figures(&report.columns, &report.pairs, table, with_pairs);
}

/// The same for each group, whose levels are in the column `by`.
pub(crate) fn check_groups(report: &Report, table: &str, by: &str, with_pairs: bool) {
    check(report, table, with_pairs);
    for group in &report.groups {
        let rows = rows_with(table, by, group.level.as_deref().unwrap_or("NA"));
        check_figures(&group.columns, &group.pairs, &rows, with_pairs);
    }
}

/// The header, and the rows that have `level` in the column `by`.
pub(crate) fn rows_with(table: &str, by: &str, level: &str) -> String {
    let (header, rows) = table.split_once('\n').unwrap();
    let at = header.split(',').position(|name| name == by).unwrap();
    let rows = rows.lines().filter(|row| row.split(',').nth(at) == Some(level));
    [header].into_iter().chain(rows).collect::<Vec<_>>().join("\n")
}

/// Solves the normal equations over the complete rows, and takes the residuals row by row.
pub(crate) fn check_fit(fit: &Fit, table: &str) {
    let one = BigRational::from(BigInt::from(1));
    let names = fit.coefficients.iter().map(|(name, _)| name).chain([&fit.response]);
    let columns: Vec<_> = names.map(|name| column(table, name)).collect();
    let row = |at: usize| {
        let cells = columns.iter().map(|column| column[at].clone());
        [Some(one.clone())].into_iter().chain(cells).collect::<Option<Vec<_>>>()
    };
    let (rows, unknowns) =
        ((0..columns[0].len()).filter_map(row).collect::<Vec<_>>(), columns.len());
    let moment = |a: usize, b: usize| match b.checked_sub(unknowns + 1) {
        None => rows.iter().map(|row| &row[a] * &row[b]).sum(),
        Some(identity) => BigRational::from(BigInt::from(u8::from(identity == a))),
    };
    let mut system: Vec<Vec<BigRational>> =
        (0..unknowns).map(|a| (0..=2 * unknowns).map(|b| moment(a, b)).collect()).collect();
    for at in 0..unknowns {
        let pivot: Vec<_> = system[at].iter().map(|entry| entry / &system[at][at]).collect();
        for row in &mut system {
            *row = row.iter().zip(&pivot).map(|(entry, above)| entry - &row[at] * above).collect();
        }
        system[at] = pivot;
    }
    let fitted = |row: &[BigRational]| {
        (0..unknowns).map(|at| &row[at] * &system[at][unknowns]).sum::<BigRational>()
    };
    let residuals: BigRational = rows.iter().map(|row| (&row[unknowns] - fitted(row)).pow(2)).sum();
    let mean =
        rows.iter().map(|row| &row[unknowns]).sum::<BigRational>() / BigInt::from(rows.len());
    let total: BigRational = rows.iter().map(|row| (&row[unknowns] - &mean).pow(2)).sum();
    assert_eq!(fit.count, rows.len() as u64);
    assert_close("R squared", fit.r_squared, (one - &residuals / total).to_f64());
    let estimates = [&fit.intercept].into_iter().chain(fit.coefficients.iter().map(|it| &it.1));
    for (at, estimate) in estimates.enumerate() {
        assert_close("coefficient", Some(estimate.value), system[at][unknowns].to_f64());
        let variance =
            &residuals * &system[at][unknowns + 1 + at] / BigInt::from(rows.len() - unknowns);
        assert_close("standard error", estimate.std_error, variance.to_f64().map(f64::sqrt));
    }
}

fn check_figures(reports: &[ColumnReport], pairs: &[PairReport], table: &str, with_pairs: bool) {
    let float = |value: Option<BigRational>| value.map(|value| value.to_f64().unwrap());
    let columns: Vec<_> = reports.iter().map(|it| column(table, &it.name)).collect();
    for (found, cells) in reports.iter().zip(&columns) {
        let values: Vec<_> = cells.iter().flatten().collect();
        let sum: BigRational = values.iter().copied().sum();
        assert_eq!(found.count, values.len() as u64, "count of {}", found.name);
        assert_eq!(rational(&found.sum.to_string()), sum, "sum of {}", found.name);
        let mean = (!values.is_empty()).then(|| sum / BigInt::from(values.len()));
        assert_close("mean", found.mean, float(mean));
        let variance = float(covariance(&values, &values));
        assert_close("variance", found.variance, variance);
        assert_close("std_dev", found.std_dev, variance.map(f64::sqrt));
    }
    let mut pairs = pairs.iter();
    for a in (0..columns.len()).filter(|_| with_pairs) {
        for b in a + 1..columns.len() {
            let found = pairs.next().unwrap();
            assert_eq!([&found.a, &found.b], [a, b].map(|index| &reports[index].name));
            let both =
                columns[a].iter().zip(&columns[b]).filter_map(|(x, y)| x.as_ref().zip(y.as_ref()));
            let (x, y): (Vec<_>, Vec<_>) = both.unzip();
            assert_eq!(found.count, x.len() as u64);
            let joint = covariance(&x, &y);
            assert_close("covariance", found.covariance, float(joint.clone()));
            let correlation = joint.and_then(|joint| {
                let spreads = covariance(&x, &x)? * covariance(&y, &y)?;
                let root = float((!spreads.is_zero()).then_some(spreads.abs()))?.sqrt();
                Some(joint.to_f64()? / root)
            });
            assert_close("correlation", found.correlation, correlation);
        }
    }
    assert_eq!(pairs.next(), None);
}
