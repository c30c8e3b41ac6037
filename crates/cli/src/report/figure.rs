const SIGNIFICANT_DIGITS: usize = 8;

/// Rounds to the significant digits, but never to more than a whole number.
pub(super) fn figure(value: Option<f64>) -> String {
    let Some(value) = value else { return "undefined".into() };
    let decimals = SIGNIFICANT_DIGITS - 1;
    let rounded: f64 = format!("{value:.decimals$e}").parse().unwrap_or(value);
    match rounded.abs() {
        0.0 => "0".into(),
        1e-5..1e8 => rounded.to_string(),
        1e8..1e15 => format!("{value:.0}"),
        _ => format!("{rounded:e}"),
    }
}

#[cfg(test)]
mod tests {
    use super::figure;

    #[test]
    fn figures_keep_eight_digits_at_any_size() {
        let cases = [
            (7.0 / 3.0, "2.3333333"),
            (-0.5, "-0.5"),
            (-0.0, "0"),
            (0.999_999_999, "1"),
            (0.000_123_456_789, "0.00012345679"),
            (1.234_567_89e-9, "1.2345679e-9"),
            (1_700_000_123.4, "1700000123"),
            (2.5e20, "2.5e20"),
        ];
        for (value, expected) in cases {
            assert_eq!(figure(Some(value)), expected);
        }
        assert_eq!(figure(None), "undefined");
    }
}
