//! The numbers that define a parameter set, and the ways to get one.

mod builder;
mod named;

use std::fmt;

use quintet_agcd::{RecryptMethod, SlotLayout, Slotted};

pub use builder::Builder;
pub(crate) use builder::candidates;
pub(crate) use named::named_sets;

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
}

#[doc(hidden)]
impl Slotted for Settings {
    fn layout(&self) -> &SlotLayout {
        &self.layout
    }
}

impl fmt::Display for Settings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.layout.fmt(f)
    }
}
