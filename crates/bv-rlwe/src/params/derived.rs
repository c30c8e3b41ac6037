//! What follows from the settings.

use std::sync::OnceLock;

use quintet_traits::{Error, Id, Result, Security};

use super::committee::Committee;
use super::limits::KeyLimits;
use super::security;
use super::settings::{BOTTOM_LEVEL, Settings, bits_of};
use super::slots::Slots;
use super::stage::Stage;
use crate::ring::Field;
use crate::ring::threads::Threads;

/// The scheme's name, in files and in the parameters' identity.
pub(crate) const NAME: &str = "bv-rlwe";

/// Room for the rounding of the bounds' own arithmetic.
pub(crate) const MARGIN_BITS: f64 = 1e-6;

/// Settings and what follows from them. Tables wait for their first use, so planning builds none.
pub(crate) struct Params {
    pub(crate) id: Id,
    pub(crate) settings: Settings,
    pub(crate) limits: KeyLimits,
    /// The bits of the modulus at each level, from level 0.
    level_bits: Vec<f64>,
    fields: OnceLock<Vec<Field>>,
    slots: OnceLock<Slots>,
}

impl Params {
    pub(crate) fn new(settings: Settings) -> Self {
        let running = settings.primes.iter().scan(0.0, |bits, &prime| {
            *bits += bits_of(&[prime]);
            Some(*bits)
        });
        Self {
            id: Id::of(NAME, &settings.to_bytes()),
            level_bits: [0.0].into_iter().chain(running).collect(),
            limits: KeyLimits::of(&settings),
            settings,
            fields: OnceLock::new(),
            slots: OnceLock::new(),
        }
    }

    pub(crate) fn degree(&self) -> usize {
        self.settings.degree
    }

    /// The plaintext modulus of keys, plaintexts and fresh ciphertexts. A bound has its own.
    pub(crate) fn t(&self) -> u64 {
        self.settings.plain.value
    }

    pub(crate) fn levels(&self) -> usize {
        self.settings.levels
    }

    pub(crate) fn primes(&self) -> &[u64] {
        &self.settings.primes
    }

    pub(crate) fn committee(&self, operation: &'static str) -> Result<Committee> {
        let reason = "these parameters are for one key holder; plan them with `committee`";
        self.settings.committee.ok_or(Error::Unsupported { operation, reason })
    }

    /// Those of recrypt, from layer 0 up. A set without recrypt has none.
    pub(crate) fn stages(&self) -> Vec<Stage> {
        Stage::all(self.degree(), self.settings.recrypt.as_deref().unwrap_or_default())
    }

    /// Only the long chains of recrypt have enough rows to be worth sharing out.
    pub(crate) fn threads(&self) -> Threads {
        if self.settings.recrypt.is_some() { Threads::Pool } else { Threads::Caller }
    }

    pub(crate) fn has_slots(&self) -> bool {
        !self.settings.plain.slot_primes.is_empty()
    }

    /// How many slots make one of the two rows.
    pub(crate) fn slots_per_row(&self) -> usize {
        self.degree() / 2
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

    pub(crate) fn security(&self) -> Security {
        let main = security::rate(self.degree(), bits_of(self.primes()));
        let reply =
            self.settings.reply.map(|it| security::rate(it.degree, self.bits_at(it.level + 1)));
        let sparse = (self.settings.recrypt.as_ref())
            .map(|_| security::rate_sparse(self.degree(), self.bits_at(BOTTOM_LEVEL + 1)));
        let weaker = |a: Security, b: Security| if b.bits() < a.bits() { b } else { a };
        reply.into_iter().chain(sparse).fold(main, weaker)
    }
}
