//! The public facts about a ciphertext.

use quintet_traits::{Error, Id, Result};

use super::content::{Content, Encoding};
use crate::noise::Noise;
use crate::params::Params;
use crate::ring::modular;

/// The most parts in a ciphertext. Beyond that, the powers of the secret overflow a double.
pub(crate) const MOST_PARTS: usize = 33;

/// Everything about a ciphertext but its polynomials: what a [rehearsal](crate::Rehearsal) computes on.
#[derive(Clone, Debug, PartialEq)]
pub struct Bound {
    pub(crate) parameters: Id,
    pub(crate) level: usize,
    pub(crate) parts: usize,
    pub(crate) noise: Noise,
    pub(crate) limit_bits: f64,
    /// The plaintext modulus: the parameters' own, or a multiple of it between the steps of one
    /// operation. Only the former can be stored.
    pub(crate) t: u64,
    /// The phase is this unit times the message, modulo t. Dropping a prime changes it.
    pub(crate) factor: u64,
    pub(crate) content: Content,
}

impl Bound {
    /// The bound of an encryption that adds `noise` to a message with this content.
    pub(crate) fn fresh(params: &Params, content: Content, noise: Noise) -> Self {
        Self {
            parameters: params.id,
            level: params.levels(),
            parts: 2,
            noise: noise.plus(content.message_noise(params, params.t(), 1)),
            limit_bits: params.limit_at(params.levels()),
            t: params.t(),
            factor: 1,
            content,
        }
    }

    /// How many primes the modulus still has.
    pub fn level(&self) -> usize {
        self.level
    }

    /// How many polynomials the ciphertext has: two, unless it is a product that was not relinearized.
    pub fn parts(&self) -> usize {
        self.parts
    }

    /// Whether the values are in slots, and not in coefficients or digits.
    pub fn has_slots(&self) -> bool {
        self.content.encoding == Encoding::Slots
    }

    pub(crate) fn fits(&self) -> bool {
        self.noise.coefficient <= self.limit_bits
    }

    /// Refuses a bound under which decryption could be wrong.
    pub(crate) fn check(&self, operation: &'static str) -> Result<()> {
        self.content.check(self.t, operation)?;
        if self.fits() {
            return Ok(());
        }
        Err(Error::NoiseExceeded {
            operation,
            needed_bits: self.noise.coefficient,
            limit_bits: self.limit_bits,
            advice: "plan for it with a greater `depth`, or with `build_for`",
        })
    }

    /// Refuses to meet an operand or a key whose plaintext modulus is `t`, unless this one is too.
    pub(crate) fn check_modulus(&self, t: u64, operation: &'static str) -> Result<()> {
        let reason = "its operands differ in plaintext modulus";
        if self.t == t { Ok(()) } else { Err(Error::Unsupported { operation, reason }) }
    }

    pub(crate) fn with_noise(&self, noise: Noise) -> Self {
        Self { noise, ..self.clone() }
    }

    /// After a division down to `level`. With `rounds`, there is one even if the level stays.
    pub(crate) fn divided(&self, params: &Params, level: usize, rounds: bool) -> Self {
        Self {
            level,
            noise: self.noise_at(params, level, rounds),
            limit_bits: params.limit_at(level),
            factor: self.factor_at(params, level),
            ..self.clone()
        }
    }

    pub(crate) fn noise_at(&self, params: &Params, level: usize, rounds: bool) -> Noise {
        let divided = self.noise.shifted(params.bits_at(level) - params.bits_at(self.level));
        if rounds || level < self.level {
            divided.plus(params.rounding_noise(self.t, self.parts))
        } else {
            divided
        }
    }

    pub(crate) fn factor_at(&self, params: &Params, level: usize) -> u64 {
        let dropped = params.primes()[level..self.level].iter().copied();
        modular::div(self.factor, modular::product(dropped, self.t), self.t)
    }

    /// The lowest level at which the divided noise still outweighs the rounding, so that going
    /// there costs at most one bit and makes all later work cheaper.
    pub(crate) fn lowest_free_level(&self, params: &Params) -> usize {
        self.lowest_level_above(params, params.rounding_noise(self.t, self.parts))
    }

    /// The lowest level at which the divided noise still outweighs `floor`.
    pub(crate) fn lowest_level_above(&self, params: &Params, floor: Noise) -> usize {
        let is_free = |&level: &usize| {
            let divided = self.noise.shifted(params.bits_at(level) - params.bits_at(self.level));
            divided.covers(floor) && divided.plus(floor).coefficient <= params.limit_at(level)
        };
        (1..self.level).rev().take_while(is_free).last().unwrap_or(self.level)
    }
}

impl Params {
    /// The bound of a public-key encryption.
    pub(crate) fn fresh_bound(&self, content: Content) -> Bound {
        Bound::fresh(self, content, self.public_noise())
    }

    /// Refuses parameters under which not even an encryption of one value fits.
    pub(crate) fn check_fresh(&self) -> Result<()> {
        self.fresh_bound(Content::inputs(self, 1)).check("encryption")
    }
}

/// Implements `Bounded` for a type whose `bound` is the expression given.
macro_rules! bounded {
    ($type:ty, $this:ident => $bound:expr) => {
        impl quintet_traits::Bounded for $type {
            fn noise_bits(&self) -> f64 {
                let $this = self;
                $bound.noise.coefficient
            }

            fn budget_bits(&self) -> f64 {
                let $this = self;
                ($bound.limit_bits - $bound.noise.coefficient).max(0.0)
            }

            fn range(&self) -> Option<&quintet_traits::Interval> {
                let $this = self;
                $bound.content.value_range()
            }

            fn value_count(&self) -> usize {
                let $this = self;
                $bound.content.value_count()
            }
        }
    };
}

pub(super) use bounded;

bounded!(Bound, bound => bound);
