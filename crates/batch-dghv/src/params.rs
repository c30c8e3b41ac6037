//! The settings, and the named sets.

use std::fmt;

use quintet_agcd::{BOXES, Integer, RecryptMethod, SlotLayout, Squashing};
use quintet_traits::{KeyOptions, KeyUse};

use crate::BatchDghv;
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

    pub(crate) fn into_scheme(self, keys: KeyOptions) -> BatchDghv {
        let keys = if self.layout.squashing.is_some() { keys.with(KeyUse::Recrypt) } else { keys };
        BatchDghv::new(self, keys)
    }
}

/// The paper's Table 1. The other lengths are the least that its section 4.2 allows.
pub(crate) fn named_sets() -> Vec<(&'static str, BatchDghv)> {
    let sets = [
        // name, label, l, rho, eta, gamma, tau, Theta
        ("insecure-test", 16, 5, 8, 400, 16_000, 50, 45),
        ("insecure-small", 52, 37, 41, 1558, 900_000, 661, 555),
        ("insecure-medium", 62, 138, 56, 2128, 4_600_000, 2410, 2070),
        ("insecure-large", 72, 531, 71, 2698, 21_000_000, 8713, 7965),
    ];
    let build =
        |(name, label, slots, rho, eta, gamma, tau, theta): (_, u64, _, _, _, u64, _, usize)| {
            let squashing =
                Squashing { slots, box_size: theta / BOXES, rho, method: RecryptMethod::CarrySave };
            let settings = Settings {
                layout: SlotLayout { slots, rho, eta, gamma, squashing: Some(squashing) },
                values: Values { moduli: vec![Integer::from(2); slots].into(), inputs: None },
                tau,
                alpha: (gamma + label).div_ceil(tau),
                margin: Some(label),
            };
            (name, settings.into_scheme(KeyOptions::none()))
        };
    sets.map(build).into()
}

impl fmt::Display for Settings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "l = {}, {}", self.primes(), self.layout)
    }
}
