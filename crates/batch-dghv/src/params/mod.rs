//! The numbers that define a parameter set, and the ways to get one.

mod builder;
mod named;

use std::fmt;

use quintet_agcd::{RecryptMethod, SlotLayout, Slotted};

pub use builder::Builder;
pub(crate) use builder::candidates;
pub(crate) use named::named_sets;

use crate::values::Values;

/// The numbers that define a parameter set, under the paper's names.
#[derive(Clone, Debug)]
pub struct Settings {
    pub(crate) layout: SlotLayout,
    pub(crate) values: Values,
    pub(crate) tau: u64,
    pub(crate) alpha: u64,
    /// In section 4, by how many bits rho' and alpha' exceed rho and alpha. Section 3 has neither.
    pub(crate) margin: Option<u64>,
}

impl Settings {
    /// The number of secret primes: the paper's l.
    pub fn primes(&self) -> usize {
        self.layout.slots
    }

    /// The bits of the least noise in the key.
    pub fn rho(&self) -> u64 {
        self.layout.rho
    }

    /// The bits of each secret prime.
    pub fn eta(&self) -> u64 {
        self.layout.eta
    }

    /// The bits of a ciphertext.
    pub fn gamma(&self) -> u64 {
        self.layout.gamma
    }

    /// The number of encryptions of zero in the public key.
    pub fn tau(&self) -> u64 {
        self.tau
    }

    /// How recrypt works, if the set has it.
    pub fn recrypt_method(&self) -> Option<RecryptMethod> {
        self.layout.squashing.map(|it| it.method)
    }

    /// The bits of the noise in the encryptions of zero.
    pub(crate) fn zero_noise_bits(&self) -> u64 {
        self.margin.map_or(self.rho(), |margin| self.rho() + margin - 1)
    }
}

#[doc(hidden)]
impl Slotted for Settings {
    fn layout(&self) -> &SlotLayout {
        &self.layout
    }
}

impl fmt::Display for Settings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "l = {}, {}", self.primes(), self.layout)
    }
}
