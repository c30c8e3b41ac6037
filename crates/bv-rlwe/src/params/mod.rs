//! Checked parameter sets, and the ways to get one.

mod builder;
mod custom;
mod named;
mod plan;
pub(crate) mod primes;
pub(crate) mod settings;
mod workload;

use std::fmt;
use std::sync::{Arc, OnceLock};

use quintet_traits::internal::squarings;
use quintet_traits::prelude::*;
use quintet_traits::{Id, KeyOptions, Result, Security};

pub use builder::Builder;
pub use custom::Custom;
use settings::{ReplyRing, Settings, bits_of};

use crate::noise::{Noise, Spread, Squares};
use crate::ring::sample::GAUSSIAN_VARIANCE;
use crate::ring::{Field, LEAST_DEGREE};
use crate::slots::Slots;
use crate::switching::Gadget;
use crate::{security, wire};

/// Room for the rounding of the bounds' own arithmetic.
const MARGIN_BITS: f64 = 1e-6;

/// A checked parameter set, with the list of evaluation keys that it was planned for.
///
/// Get one from [`builder`](Self::builder), [`named`](Self::named) or [`custom`](Self::custom).
/// Most of what it does is in [`HomomorphicScheme`]. Cloning is cheap.
#[derive(Clone)]
pub struct BvRlwe {
    pub(crate) params: Arc<Params>,
    pub(crate) planned_keys: Arc<KeyOptions>,
}

/// Settings and what follows from them. Tables wait for their first use, so planning builds none.
pub(crate) struct Params {
    pub(crate) id: Id,
    pub(crate) settings: Settings,
    /// The bits of the modulus at each level, from level 0.
    level_bits: Vec<f64>,
    fields: OnceLock<Vec<Field>>,
    slots: OnceLock<Slots>,
}

impl Params {
    fn new(settings: Settings) -> Self {
        let running = settings.primes.iter().scan(0.0, |bits, &prime| {
            *bits += bits_of(&[prime]);
            Some(*bits)
        });
        Self {
            id: Id::of(BvRlwe::NAME, &wire::settings_bytes(&settings)),
            level_bits: [0.0].into_iter().chain(running).collect(),
            settings,
            fields: OnceLock::new(),
            slots: OnceLock::new(),
        }
    }

    pub(crate) fn degree(&self) -> usize {
        self.settings.degree
    }

    pub(crate) fn t(&self) -> u64 {
        self.settings.plain.value
    }

    pub(crate) fn levels(&self) -> usize {
        self.settings.levels
    }

    pub(crate) fn primes(&self) -> &[u64] {
        &self.settings.primes
    }

    pub(crate) fn has_slots(&self) -> bool {
        !self.settings.plain.slot_primes.is_empty()
    }

    pub(crate) fn fields(&self) -> &[Field] {
        let field = |&prime| Field::new(self.degree(), prime);
        self.fields.get_or_init(|| self.primes().iter().map(field).collect())
    }

    pub(crate) fn slots(&self) -> &Slots {
        self.slots.get_or_init(|| Slots::new(self.degree(), &self.settings.plain))
    }

    pub(crate) fn bits_at(&self, level: usize) -> f64 {
        self.level_bits[level]
    }

    /// The bits that the phase may reach at `level`: just under half the modulus.
    pub(crate) fn limit_at(&self, level: usize) -> f64 {
        self.level_bits[level] - 1.0 - MARGIN_BITS
    }

    pub(crate) fn secret_limits(&self) -> Squares {
        Squares::screened(self.settings.secret.variance(), self.degree())
    }

    /// The limits on the public key's error.
    pub(crate) fn error_limits(&self) -> Squares {
        Squares::screened(GAUSSIAN_VARIANCE, self.degree())
    }

    fn times_t(&self, spread: Spread) -> Noise {
        spread.noise(self.degree()).scaled(self.t())
    }

    /// `t (e u + f s + g)`, which public-key encryption adds to the message.
    pub(crate) fn public_noise(&self) -> Noise {
        let masked = Spread::default().with(self.settings.secret.variance(), self.error_limits());
        let spread = masked.with(GAUSSIAN_VARIANCE, self.secret_limits());
        self.times_t(spread.with(GAUSSIAN_VARIANCE, Squares::ONE))
    }

    /// `t e`, which secret-key encryption adds to the message.
    pub(crate) fn secret_noise(&self) -> Noise {
        self.times_t(Spread::default().with(GAUSSIAN_VARIANCE, Squares::ONE))
    }

    /// `t (r_0 + r_1 s + ...)`, which a division adds. Each `r_i` is uniform within a half.
    pub(crate) fn rounding_noise(&self, parts: usize) -> Noise {
        let secret = self.secret_limits();
        let powers = std::iter::successors(Some(secret), |power| Some(power.times(secret)));
        let powers = [Squares::ONE].into_iter().chain(powers).take(parts);
        self.times_t(powers.fold(Spread::default(), |sum, power| sum.with(1.0 / 12.0, power)))
    }

    pub(crate) fn security(&self) -> Security {
        let main = security::rate(self.degree(), bits_of(self.primes()));
        let reply =
            self.settings.reply.map(|it| security::rate(it.degree, self.bits_at(it.level + 1)));
        reply.filter(|reply| reply.bits() < main.bits()).unwrap_or(main)
    }

    /// The fewest primes that hold a rounded ciphertext, and the smallest ring that keeps the rating.
    fn choose_reply_ring(&self) -> Option<ReplyRing> {
        // One rounding to come down and one to switch, and as much again for the noise before.
        let needed = self.rounding_noise(2).scaled(4).coefficient;
        let level = (1..self.primes().len().min(self.levels() + 1))
            .find(|&level| needed <= self.limit_at(level))?;
        let rating = self.security().bits();
        let degrees = (LEAST_DEGREE.ilog2()..self.degree().ilog2()).map(|log| 1 << log);
        let is_safe =
            |&degree: &usize| security::rate(degree, self.bits_at(level + 1)).bits() >= rating;
        degrees.into_iter().find(is_safe).map(|degree| ReplyRing { degree, level })
    }

    pub(crate) fn gadget(&self) -> Gadget {
        let Settings { levels, group, base, .. } = self.settings;
        Gadget { special: levels..self.primes().len(), group, base }
    }
}

impl BvRlwe {
    /// Takes checked settings as they are.
    pub(crate) fn from_settings(settings: Settings, planned_keys: KeyOptions) -> Self {
        Self { params: Arc::new(Params::new(settings)), planned_keys: Arc::new(planned_keys) }
    }

    /// Checks new settings, and adds a ring for short replies where there is one.
    fn complete(mut settings: Settings, planned_keys: KeyOptions) -> Result<Self> {
        settings.check()?;
        settings.reply = Params::new(settings.clone()).choose_reply_ring();
        Ok(Self::from_settings(settings, planned_keys))
    }

    /// The degree n of the ring.
    pub fn ring_degree(&self) -> usize {
        self.params.degree()
    }

    /// The plaintext modulus t.
    pub fn plaintext_modulus(&self) -> u64 {
        self.params.t()
    }

    /// The primes of a fresh ciphertext's modulus q. They are dropped from the last.
    pub fn primes(&self) -> &[u64] {
        &self.params.primes()[..self.params.levels()]
    }

    /// The primes that only key switching uses.
    pub fn special_primes(&self) -> &[u64] {
        &self.params.primes()[self.params.levels()..]
    }

    /// The base-2 logarithm of q.
    pub fn modulus_bits(&self) -> f64 {
        bits_of(self.primes())
    }

    /// The same with the special primes, which is what security depends on.
    pub fn total_modulus_bits(&self) -> f64 {
        bits_of(self.params.primes())
    }

    /// How many times in a row the noise bound lets a fresh ciphertext be squared.
    pub fn depth(&self) -> u32 {
        let rehearsal = self.rehearsal();
        squarings(&rehearsal, rehearsal.wrapping(rehearsal.input()))
    }
}

impl fmt::Display for BvRlwe {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (degree, t) = (self.ring_degree(), self.plaintext_modulus());
        write!(f, "n = {degree}, t = {t}, q of {:.0} bits", self.modulus_bits())?;
        if !self.special_primes().is_empty() {
            write!(f, " and {:.0} more for key switching", bits_of(self.special_primes()))?;
        }
        Ok(())
    }
}

impl fmt::Debug for BvRlwe {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}({self})", Self::NAME)
    }
}
