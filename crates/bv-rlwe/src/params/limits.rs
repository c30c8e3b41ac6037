//! How large keys may be.

use super::settings::Settings;
use crate::noise::Squares;
use crate::ring::sample::GAUSSIAN_VARIANCE;

/// All that the noise bounds assume of the keys. Whoever makes keys must keep to it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct KeyLimits {
    /// On the secret, and on that of short replies.
    pub(crate) secret: Squares,
    /// On the public key's error.
    pub(crate) public_error: Squares,
    /// The variance of the switching keys' errors, which are not screened.
    pub(crate) switching_variance: f64,
}

impl KeyLimits {
    /// For keys that one party draws and screens.
    pub(crate) fn of_one_holder(settings: &Settings) -> Self {
        Self {
            secret: Squares::screened(settings.secret.variance(), settings.degree),
            public_error: Squares::screened(GAUSSIAN_VARIANCE, settings.degree),
            switching_variance: GAUSSIAN_VARIANCE,
        }
    }
}
