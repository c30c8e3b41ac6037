//! The settings, and the named sets.

use std::fmt;

use quintet_agcd::{BOXES, RecryptMethod, SlotLayout, Squashing};
use quintet_traits::{KeyOptions, KeyUse};

use crate::Dghv;

/// The numbers that define a parameter set, under the paper's names.
#[derive(Clone, Copy, Debug)]
pub struct Settings {
    pub(crate) layout: SlotLayout,
    pub(crate) beta: u64,
    pub(crate) alpha: u64,
    /// The bits of the noise that encryption adds: the paper's rho'.
    pub(crate) blinding: u64,
}

impl Settings {
    /// The bits of the noise in the key.
    pub fn rho(&self) -> u64 {
        self.layout.rho
    }

    /// The bits of the secret prime.
    pub fn eta(&self) -> u64 {
        self.layout.eta
    }

    /// The bits of a ciphertext.
    pub fn gamma(&self) -> u64 {
        self.layout.gamma
    }

    /// The side of the quadratic form that encrypts.
    pub fn beta(&self) -> u64 {
        self.beta
    }

    /// How recrypt works, if the set has it.
    pub fn recrypt_method(&self) -> Option<RecryptMethod> {
        self.layout.squashing.map(|it| it.method)
    }

    pub(crate) fn into_scheme(self, keys: KeyOptions) -> Dghv {
        Dghv::new(
            self,
            if self.layout.squashing.is_some() { keys.with(KeyUse::Recrypt) } else { keys },
        )
    }
}

/// The paper's Table 1. It gives no alpha or rho', so those follow its section 3.2.
pub(crate) fn named_sets() -> Vec<(&'static str, Dghv)> {
    let sets = [
        // name, label, rho, eta, gamma, beta, Theta
        ("insecure-test", 16, 8, 704, 20_000, 4, 45),
        ("insecure-toy", 42, 16, 1088, 160_000, 12, 144),
        ("insecure-small", 52, 24, 1632, 860_000, 23, 533),
        ("insecure-medium", 62, 32, 2176, 4_200_000, 44, 1972),
        ("insecure-large", 72, 39, 2652, 19_000_000, 88, 7897),
    ];
    let build = |(name, label, rho, eta, gamma, beta, theta): (_, u64, _, _, _, _, usize)| {
        let (box_size, method) = (theta.div_ceil(BOXES), RecryptMethod::FiveProducts);
        let squashing = Some(Squashing { slots: 1, box_size, rho, method });
        let layout = SlotLayout { slots: 1, rho, eta, gamma, squashing };
        (
            name,
            Settings { layout, beta, alpha: label, blinding: 4 * label }
                .into_scheme(KeyOptions::none()),
        )
    };
    sets.map(build).into()
}

impl fmt::Display for Settings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.layout.fmt(f)
    }
}
