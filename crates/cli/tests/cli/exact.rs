//! The statistics of a plain comma-separated table in fractions, sharing no code with the product.

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::ToPrimitive;
use serde_json::Value;

const TOLERANCE: f64 = 1e-12;

type Column<'a> = (&'a str, Vec<Option<BigRational>>);

fn fraction(text: &str) -> Option<BigRational> {
    let (digits, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let (whole, decimals) = digits.split_once('.').unwrap_or((digits, ""));
    let scale = exponent.parse::<i32>().ok()? - decimals.len() as i32;
    let digits: BigInt = format!("{whole}{decimals}").parse().ok()?;
    Some(BigRational::from(digits) * BigRational::from(BigInt::from(10)).pow(scale))
}

fn numeric_columns(table: &str) -> Vec<Column<'_>> {
    let rows: Vec<Vec<_>> = table.lines().map(|line| line.split(',').collect()).collect();
    let column = |at: usize| (rows[0][at], rows[1..].iter().map(|row| fraction(row[at])).collect());
    (0..rows[0].len()).map(column).filter(|it: &Column| it.1.iter().any(Option::is_some)).collect()
}

/// Over the rows where both are present: the count, both variances and the covariance.
fn moments(a: &Column, b: &Column) -> (usize, [f64; 3]) {
    let both = a.1.iter().zip(&b.1).filter_map(|(x, y)| Some([x.as_ref()?, y.as_ref()?]));
    let rows: Vec<_> = both.collect();
    let count = BigInt::from(rows.len());
    let sum = |side: usize| rows.iter().map(|row| row[side]).sum::<BigRational>();
    let moment = |[i, j]: [usize; 2]| {
        let products: BigRational = rows.iter().map(|row| row[i] * row[j]).sum();
        ((products - sum(i) * sum(j) / &count) / BigInt::from(rows.len() - 1)).to_f64().unwrap()
    };
    (rows.len(), [[0, 0], [1, 1], [0, 1]].map(moment))
}

#[track_caller]
fn assert_close(entry: &Value, figure: &str, expected: f64) {
    let error = (entry[figure].as_f64().unwrap() - expected).abs();
    assert!(error <= TOLERANCE * expected.abs(), "{figure} should be {expected} in {entry}");
}

/// Holds every figure of `report`, which was made with `--covariance`, against `table`.
pub(crate) fn assert_exact(report: &Value, table: &str) {
    let columns = numeric_columns(table);
    let entries = report["columns"].as_array().unwrap();
    assert_eq!(entries.len(), columns.len());
    let mut pairs = report["pairs"].as_array().unwrap().iter();
    for (index, (entry, column)) in entries.iter().zip(&columns).enumerate() {
        let (count, [variance, ..]) = moments(column, column);
        let sum: BigRational = column.1.iter().flatten().sum();
        assert_eq!((&entry["name"], &entry["count"]), (&column.0.into(), &count.into()));
        assert_eq!(fraction(entry["sum"].as_str().unwrap()).unwrap(), sum, "{entry}");
        assert_close(entry, "mean", (sum / BigInt::from(count)).to_f64().unwrap());
        assert_close(entry, "variance", variance);
        assert_close(entry, "std_dev", variance.sqrt());

        for other in &columns[index + 1..] {
            let pair = pairs.next().expect("an entry for every pair");
            let (count, [own, others, covariance]) = moments(column, other);
            assert_eq!([&pair["a"], &pair["b"]], [column.0, other.0]);
            assert_eq!(pair["count"], count);
            assert_close(pair, "covariance", covariance);
            assert_close(pair, "correlation", covariance / (own * others).sqrt());
        }
    }
    assert_eq!(pairs.next(), None);
}
