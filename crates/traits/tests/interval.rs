//! Interval arithmetic is exact: it holds every result and nothing beyond the extremes.

use quintet_traits::{BigInt, Interval};

fn small_ranges() -> impl Iterator<Item = (i64, i64)> + Clone {
    (-3..=3).flat_map(|start| (start..=3).map(move |end| (start, end)))
}

fn span(values: impl Iterator<Item = i64> + Clone) -> Interval {
    Interval::new(values.clone().min().unwrap(), values.max().unwrap())
}

#[test]
fn operators_match_enumeration() {
    for (a, b) in small_ranges() {
        let x = Interval::new(a, b);
        assert_eq!(x.squared(), span((a..=b).map(|v| v * v)));
        assert_eq!(-&x, span((a..=b).map(|v| -v)));
        for (c, d) in small_ranges() {
            let y = Interval::new(c, d);
            let pairs = (a..=b).flat_map(|v| (c..=d).map(move |w| (v, w)));
            assert_eq!(&x + &y, span(pairs.clone().map(|(v, w)| v + w)));
            assert_eq!(&x - &y, span(pairs.clone().map(|(v, w)| v - w)));
            assert_eq!(&x * &y, span(pairs.map(|(v, w)| v * w)));
        }
    }
}

#[test]
fn lifting_recovers_each_member_from_its_residue() {
    let range = Interval::from(-9..=1);
    for value in -9..=1i64 {
        assert_eq!(range.lift(&value.rem_euclid(11).into(), &range.count()), BigInt::from(value));
    }
}
