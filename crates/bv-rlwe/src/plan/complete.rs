//! From new settings to a parameter set.

use quintet_traits::{KeyOptions, Result};

use crate::params::settings::{BOTTOM_LEVEL, ReplyRing, Settings, require};
use crate::params::{BvRlwe, Params, security};
use crate::ring::LEAST_DEGREE;

/// Checks new settings, and adds a ring for short replies where there is one.
pub(super) fn complete(mut settings: Settings, planned_keys: KeyOptions) -> Result<BvRlwe> {
    settings.check()?;
    if settings.committee.is_none() {
        let params = Params::new(settings.clone());
        check_bottom(&params)?;
        settings.reply = reply_ring(&params);
    }
    Ok(BvRlwe::from_settings(settings, planned_keys))
}

/// Recrypt multiplies a phase by t, just after a rounding on the bottom primes.
fn check_bottom(params: &Params) -> Result<()> {
    let needed = || params.rounding_noise(params.t(), 2).scaled(params.t()).coefficient;
    require(
        params.settings.recrypt.is_none() || needed() <= params.limit_at(BOTTOM_LEVEL),
        "for recrypt, the first two primes must each be about 6 bits wider than the plaintext modulus",
    )
}

/// The fewest primes that hold a rounded ciphertext, and the smallest ring that keeps the rating.
fn reply_ring(params: &Params) -> Option<ReplyRing> {
    // One rounding to come down and one to switch, and as much again for the noise before.
    let needed = params.rounding_noise(params.t(), 2).scaled(4).coefficient;
    let level = (1..params.primes().len().min(params.levels() + 1))
        .find(|&level| needed <= params.limit_at(level))?;
    let rating = params.security().bits();
    let degrees = (LEAST_DEGREE.ilog2()..params.degree().ilog2()).map(|log| 1 << log);
    let is_safe =
        |&degree: &usize| security::rate(degree, params.bits_at(level + 1)).bits() >= rating;
    degrees.into_iter().find(is_safe).map(|degree| ReplyRing { degree, level })
}
