//! A parameter set, as users hold it.

use std::fmt;
use std::sync::Arc;

use quintet_traits::KeyOptions;

use super::committee::Committee;
use super::derived::{NAME, Params};
use super::settings::{Settings, bits_of};

/// A checked parameter set, with the list of evaluation keys that it was planned for.
///
/// Get one from [`builder`](Self::builder), [`named`](quintet_traits::HomomorphicScheme::named)
/// or [`custom`](Self::custom).
/// Most of what it does is in [`HomomorphicScheme`](crate::HomomorphicScheme). Cloning is cheap.
#[derive(Clone)]
pub struct BvRlwe {
    pub(crate) params: Arc<Params>,
    pub(crate) planned_keys: Arc<KeyOptions>,
}

impl BvRlwe {
    /// Takes checked settings as they are.
    pub(crate) fn from_settings(settings: Settings, planned_keys: KeyOptions) -> Self {
        Self { params: Arc::new(Params::new(settings)), planned_keys: Arc::new(planned_keys) }
    }

    /// The degree n of the ring.
    pub fn ring_degree(&self) -> usize {
        self.params.degree()
    }

    /// The plaintext modulus t.
    pub fn plaintext_modulus(&self) -> u64 {
        self.params.t()
    }

    /// Who shares the key, if the set was made for several holders.
    pub fn committee(&self) -> Option<Committee> {
        self.params.settings.committee
    }

    pub(crate) fn slot_count(&self) -> usize {
        if self.params.has_slots() { self.ring_degree() } else { 1 }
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
}

impl fmt::Display for BvRlwe {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (degree, t) = (self.ring_degree(), self.plaintext_modulus());
        write!(f, "n = {degree}, t = {t}, q of {:.0} bits", self.modulus_bits())?;
        if !self.special_primes().is_empty() {
            write!(f, " and {:.0} more for key switching", bits_of(self.special_primes()))?;
        }
        if self.params.settings.recrypt.is_some() {
            write!(f, ", with recrypt")?;
        }
        self.committee().map_or(Ok(()), |committee| write!(f, ", for {committee} holders"))
    }
}

impl fmt::Debug for BvRlwe {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}({self})", NAME)
    }
}
