//! The figures by their textbook definitions, in rational arithmetic and with another CSV reader.

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{Signed, ToPrimitive, Zero};
use quintet_stats::Report;

fn rational(text: &str) -> BigRational {
    let (number, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let (whole, fraction) = number.split_once('.').unwrap_or((number, ""));
    let digits: BigInt = format!("{whole}{fraction}").parse().unwrap();
    let exponent = exponent.parse::<i32>().unwrap() - fraction.len() as i32;
    BigRational::from(digits) * BigRational::from(BigInt::from(10)).pow(exponent)
}

fn column(table: &str, name: &str) -> Vec<Option<BigRational>> {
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
    let float = |value: Option<BigRational>| value.map(|value| value.to_f64().unwrap());
    let columns: Vec<_> = report.columns.iter().map(|it| column(table, &it.name)).collect();
    for (found, cells) in report.columns.iter().zip(&columns) {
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
    let mut pairs = report.pairs.iter();
    for a in (0..columns.len()).filter(|_| with_pairs) {
        for b in a + 1..columns.len() {
            let found = pairs.next().unwrap();
            assert_eq!([&found.a, &found.b], [a, b].map(|index| &report.columns[index].name));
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
