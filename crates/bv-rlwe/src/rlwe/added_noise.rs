//! The noise that encryption and division add.

use crate::noise::{Noise, Spread, Squares};
use crate::params::Params;
use crate::ring::sample::GAUSSIAN_VARIANCE;

impl Params {
    /// `t (e u + f s + g)`, which public-key encryption adds to the message.
    pub(crate) fn public_noise(&self) -> Noise {
        let spread = Spread::default()
            .with(self.settings.secret.variance(), self.limits.public_error)
            .with(GAUSSIAN_VARIANCE, self.limits.secret)
            .with(GAUSSIAN_VARIANCE, Squares::ONE);
        spread.noise(self.degree()).scaled(self.t())
    }

    /// `t e`, which secret-key encryption adds to the message.
    pub(crate) fn secret_noise(&self) -> Noise {
        let spread = Spread::default().with(GAUSSIAN_VARIANCE, Squares::ONE);
        spread.noise(self.degree()).scaled(self.t())
    }

    /// `t (r_0 + r_1 s + ...)`, which a division adds. Each `r_i` is uniform within a half.
    pub(crate) fn rounding_noise(&self, t: u64, parts: usize) -> Noise {
        self.rounding_under(self.limits.secret, t, parts)
    }

    /// The same under another secret.
    pub(crate) fn rounding_under(&self, secret: Squares, t: u64, parts: usize) -> Noise {
        let powers = std::iter::successors(Some(secret), |power| Some(power.times(secret)));
        let powers = [Squares::ONE].into_iter().chain(powers).take(parts);
        let spread = powers.fold(Spread::default(), |sum, power| sum.with(1.0 / 12.0, power));
        spread.noise(self.degree()).scaled(t)
    }
}
