//! Tail probabilities, each worked out from its own side so that tiny ones keep their digits.

use statrs::function::{beta, gamma};

use crate::Test;

/// The normal distribution has 95% within this of its mean.
pub(crate) const Z_95: f64 = 1.959_963_984_540_054;
/// Past this many degrees of freedom, log-gammas cancel worse than Bartlett's approximation errs.
const MANY: f64 = 2e6;

pub(crate) fn normal_p(z: f64) -> f64 {
    libm::erfc(z.abs() / std::f64::consts::SQRT_2)
}

pub(crate) fn t_p(t: f64, freedom: f64) -> f64 {
    f_p(t * t, 1.0, freedom)
}

/// Student's distribution has 95% within this of 0.
pub(crate) fn t_95(freedom: f64) -> f64 {
    let (mut low, mut high) = (1.9, 13.0);
    for _ in 0..56 {
        let middle = (low + high) / 2.0;
        *(if t_p(middle, freedom) > 0.05 { &mut low } else { &mut high }) = middle;
    }
    high
}

fn chi_squared_p(statistic: f64, freedom: f64) -> f64 {
    match statistic {
        ..=0.0 => 1.0,
        f64::INFINITY => 0.0,
        _ => gamma::checked_gamma_ur(freedom / 2.0, statistic / 2.0).unwrap_or(f64::NAN),
    }
}

fn f_p(f: f64, above: f64, below: f64) -> f64 {
    let odds = f * above / below;
    if below > MANY {
        return chi_squared_p((below + above / 2.0 - 1.0) * libm::log1p(odds), above);
    }
    let share = |a: f64, b: f64, x| beta::checked_beta_reg(a / 2.0, b / 2.0, x).unwrap_or(f64::NAN);
    match f < 1.0 {
        true => 1.0 - share(above, below, odds / (1.0 + odds)),
        false => share(below, above, 1.0 / (1.0 + odds)),
    }
}

impl Test {
    pub(crate) fn t(name: &str, statistic: f64, freedom: f64) -> Self {
        let p = t_p(statistic, freedom);
        Self { name: name.into(), statistic, degrees_of_freedom: vec![freedom], p }
    }

    pub(crate) fn f(name: &str, statistic: f64, above: f64, below: f64) -> Self {
        let p = f_p(statistic, above, below);
        Self { name: name.into(), statistic, degrees_of_freedom: vec![above, below], p }
    }

    pub(crate) fn chi_squared(name: &str, statistic: f64, freedom: usize) -> Self {
        let (statistic, freedom) = (statistic.max(0.0), freedom as f64);
        let p = chi_squared_p(statistic, freedom);
        Self { name: name.into(), statistic, degrees_of_freedom: vec![freedom], p }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn assert_near(found: f64, expected: f64, tolerance: f64) {
        assert!((found / expected - 1.0).abs() < tolerance, "{found} is not {expected}");
    }

    #[test]
    fn tails_match_closed_forms_however_far_out() {
        for t in [1e-7, 0.5, 3.0, 1e9] {
            assert_near(t_p(t, 1.0), (1.0 / t).atan() / std::f64::consts::FRAC_PI_2, 1e-12);
        }
        for below in [5.0, 1e3, 1.9e6, 2.1e6, 1e11] {
            for f in [0.3, 4.0, 300.0] {
                let expected = (-below / 2.0 * f64::ln_1p(2.0 * f / below)).exp();
                assert_near(f_p(f, 2.0, below), expected, 1e-8);
            }
        }
        assert_near(chi_squared_p(1200.0, 2.0), (-600f64).exp(), 1e-11);
        assert_near(chi_squared_p(900.0, 1.0), normal_p(30.0), 1e-11);
        assert_near(t_p(30.0, MANY), t_p(30.0, MANY + 1e-3), 1e-7);
        assert_eq!((t_p(0.0, 9.0), t_p(f64::INFINITY, 9.0)), (1.0, 0.0));
    }

    #[test]
    fn intervals_hold_95_percent() {
        assert_near(t_95(1.0), (0.475 * std::f64::consts::PI).tan(), 1e-12);
        assert_near(t_95(1e12), Z_95, 1e-11);
        assert_near(normal_p(Z_95), 0.05, 1e-14);
    }
}
