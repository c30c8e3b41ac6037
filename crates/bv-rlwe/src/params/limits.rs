//! How large keys may be.

use super::committee::Committee;
use super::settings::Settings;
use crate::noise::{Spread, Squares};
use crate::ring::sample::{GAUSSIAN_VARIANCE, TERNARY_VARIANCE};

/// All that the noise bounds assume of the keys. Whoever makes keys must keep to it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct KeyLimits {
    /// On the secret, and on that of short replies.
    pub(crate) secret: Squares,
    /// On the public key's error.
    pub(crate) public_error: Squares,
    /// The errors of the keys for maps and short replies, which are not screened.
    pub(crate) switching_error: Spread,
    /// The same of the key for products.
    pub(crate) relinearizing_error: Spread,
}

/// What one of a committee's dealers screens its draws by.
pub(crate) struct DealerLimits {
    /// On the sum of its pieces.
    pub(crate) secret: Squares,
    /// On the ternary polynomial that hides that sum in the key for products.
    pub(crate) blind: Squares,
    pub(crate) public_error: Squares,
}

impl DealerLimits {
    pub(crate) fn new(committee: Committee, dealer: usize, degree: usize) -> Self {
        let pieces = committee.pieces_from(dealer).count() as f64;
        Self {
            secret: Squares::screened(pieces * TERNARY_VARIANCE, degree),
            blind: Squares::screened(TERNARY_VARIANCE, degree),
            public_error: Squares::screened(GAUSSIAN_VARIANCE, degree),
        }
    }
}

impl KeyLimits {
    pub(crate) fn of(settings: &Settings) -> Self {
        match settings.committee {
            Some(committee) => Self::of_committee(committee, settings.degree),
            None => Self::of_one_holder(settings),
        }
    }

    fn of_one_holder(settings: &Settings) -> Self {
        let error = Spread::default().with(GAUSSIAN_VARIANCE, Squares::ONE);
        Self {
            secret: Squares::screened(settings.secret.variance(), settings.degree),
            public_error: Squares::screened(GAUSSIAN_VARIANCE, settings.degree),
            switching_error: error,
            relinearizing_error: error,
        }
    }

    /// Nobody can screen a sum over dealers, so its limits follow by the triangle inequality.
    fn of_committee(committee: Committee, degree: usize) -> Self {
        let dealers: Vec<_> =
            (0..committee.threshold()).map(|it| DealerLimits::new(committee, it, degree)).collect();
        let joint =
            |limit: fn(&DealerLimits) -> Squares| Squares::of_sum(dealers.iter().map(limit));
        let (secret, variance) = (joint(|it| it.secret), dealers.len() as f64 * GAUSSIAN_VARIANCE);
        let error = Spread::default().with(variance, Squares::ONE);
        Self {
            secret,
            public_error: joint(|it| it.public_error),
            switching_error: error,
            // `s e0 + u e1 + e2`, where the errors are drawn after s and u, and apart from them.
            relinearizing_error: error.with(variance, secret).with(variance, joint(|it| it.blind)),
        }
    }
}
