//! Figures, rounded as a journal prints them.

use quintet_analysis::{Coefficient, Quantile, Test};

/// Stands where there is no figure.
pub(crate) const NONE: &str = "–";

const MOST_PLACES: usize = 7;

/// Such as `12,500`.
pub(crate) fn count(count: u64) -> String {
    let mut digits = count.to_string();
    for at in (1..digits.len()).rev().skip(2).step_by(3) {
        digits.insert(at, ',');
    }
    digits
}

/// Such as `1 row` or `2,500 rows`.
pub(crate) fn counted(number: u64, noun: &str) -> String {
    format!("{} {noun}{}", count(number), if number == 1 { "" } else { "s" })
}

/// A count that the guards may have kept closed.
pub(crate) fn guarded(number: Option<u64>) -> String {
    number.map_or("not shown".into(), count)
}

/// With `places` after the point, or with an exponent where that would be too long.
pub(crate) fn fixed(value: f64, places: usize) -> String {
    match value.abs() {
        size if size.is_nan() => NONE.into(),
        f64::INFINITY => if value < 0.0 { "-∞" } else { "∞" }.into(),
        0.0 => format!("{:.*}", places.min(MOST_PLACES), 0.0),
        size if size >= 1e10 || (places > MOST_PLACES && size < 1e-3) => format!("{value:.2e}"),
        _ => format!("{value:.*}", places.min(MOST_PLACES)),
    }
}

/// Rounds to the 15 digits that a float always holds, and drops the sign of -0.
fn tidy(value: f64) -> f64 {
    format!("{value:.14e}").parse().unwrap_or(value) + 0.0
}

/// A value of a variable, such as a time or the edge of a bin, with no zeros at its end.
pub(crate) fn plain(value: f64) -> String {
    let value = tidy(value);
    match value.abs() {
        size if !size.is_finite() => fixed(value, 0),
        0.0 | 1e-6..1e12 => value.to_string(),
        _ => format!("{value:e}"),
    }
}

/// The places after the point that show two digits of `size`.
pub(crate) fn places(size: f64) -> usize {
    if size.is_normal() { (1.0 - size.abs().log10().floor()) as usize } else { 2 }
}

/// The multiples of 1, 2 or 5 times a power of ten that cut a range into at most `most` pieces.
pub(crate) fn round_values(low: f64, high: f64, most: usize) -> Vec<f64> {
    let least = (high - low) / most as f64;
    let power = 10f64.powf(least.log10().floor());
    let steps = [1.0, 2.0, 5.0, 10.0].map(|it| it * power);
    let Some(step) = steps.into_iter().find(|&it| it.is_normal() && it >= least) else {
        return vec![low];
    };
    // Rounding keeps 3 × 0.1 from passing a time or a limit of 0.3.
    let values = (0..=most + 1).map(|at| tidy(((low / step).floor() + at as f64) * step));
    let mut values: Vec<_> = values.filter(|it| (low..=high).contains(it)).collect();
    values.dedup();
    values
}

pub(crate) fn percent(part: u64, whole: u64) -> String {
    fixed(100.0 * part as f64 / whole as f64, 1)
}

pub(crate) fn p_value(p: f64) -> String {
    match p {
        ..0.001 => "<0.001".into(),
        0.9995.. => ">0.999".into(),
        _ => fixed(p, 3),
    }
}

pub(crate) fn quantile(quantile: Quantile) -> String {
    match quantile {
        Quantile::Exact(value) => plain(value),
        Quantile::Within { low, high } if low == high => plain(low),
        Quantile::Within { low, high } => range(low, high),
    }
}

pub(crate) fn range(low: f64, high: f64) -> String {
    format!("{}{}{}", plain(low), if low < 0.0 { " to " } else { "–" }, plain(high))
}

/// The ratio if there is one, or else the coefficient, with its interval.
pub(crate) fn effect(term: &Coefficient) -> String {
    let [estimate, low, high] = match term.ratio {
        Some(it) => [it.estimate, it.low, it.high].map(|value| {
            // A ratio is never shown as 0, and the ends of a narrow interval differ.
            fixed(value, places(it.high - it.low).max(places(value)).max(2))
        }),
        None => [term.estimate, term.low, term.high].map(|it| fixed(it, coefficient_places(term))),
    };
    format!("{estimate} ({low} to {high})")
}

pub(crate) fn coefficient_places(term: &Coefficient) -> usize {
    places(if term.std_error > 0.0 { term.std_error } else { term.estimate / 100.0 })
}

/// A sentence, such as "Log-rank test: 10.33 on 1 degree of freedom, p = 0.001."
pub(crate) fn test(test: &Test) -> String {
    let mut letters = test.name.chars();
    let name: String = letters.next().into_iter().flat_map(char::to_uppercase).collect();
    let degrees: Vec<_> = test.degrees_of_freedom.iter().map(|&it| plain(it)).collect();
    format!(
        "{name}{}: {} on {} degree{} of freedom, {}.",
        letters.as_str(),
        fixed(test.statistic, 2),
        degrees.join(" and "),
        if degrees == ["1"] { "" } else { "s" },
        p_clause(test.p),
    )
}

/// Such as "p = 0.012" or "p < 0.001".
pub(crate) fn p_clause(p: f64) -> String {
    let value = p_value(p);
    match value.split_at_checked(1) {
        Some((sign @ ("<" | ">"), bound)) => format!("p {sign} {bound}"),
        _ => format!("p = {value}"),
    }
}

#[cfg(test)]
mod tests {
    use quintet_analysis::Ratio;

    use super::*;

    #[test]
    fn numbers_are_rounded_as_journals_do() {
        assert_eq!(
            [0, 999, 1000, 123_456, 1_234_567].map(count).join(" "),
            "0 999 1,000 123,456 1,234,567"
        );
        assert_eq!(
            [0.0, 0.00099, 0.001, 0.0496, 1.0, f64::NAN].map(p_value).join(" "),
            "<0.001 <0.001 0.001 0.050 >0.999 –"
        );
        assert_eq!(
            [0.1 * 3.0, -0.0, 1826.0, 1e300, -f64::INFINITY].map(plain).join(" "),
            "0.3 0 1826 1e300 -∞"
        );
        assert_eq!([0.0004, 0.25].map(p_clause), ["p < 0.001", "p = 0.250"]);
        assert_eq!(quantile(Quantile::Within { low: -5.0, high: -1.0 }), "-5 to -1");
    }

    #[test]
    fn an_effect_has_the_places_that_its_interval_needs() {
        let (name, ratio) = (String::new(), None);
        let term = Coefficient {
            name,
            estimate: 8.712,
            std_error: 3.818,
            statistic: 2.28,
            p: 0.02,
            low: 1.178,
            high: 16.246,
            ratio,
        };
        assert_eq!(effect(&term), "8.7 (1.2 to 16.2)");
        let ratio = |estimate, low, high| {
            effect(&Coefficient { ratio: Some(Ratio { estimate, low, high }), ..term.clone() })
        };
        assert_eq!(ratio(0.5915, 0.4186, 0.836), "0.59 (0.42 to 0.84)");
        assert_eq!(ratio(0.9993, 0.9869, 1.0118), "0.999 (0.987 to 1.012)");
        assert_eq!(ratio(0.002, 1e-12, 1e40), "0.0020 (1.00e-12 to 1.00e40)");
    }
}
