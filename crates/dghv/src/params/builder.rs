//! Parameter sets derived from a security level.

use quintet_agcd::{
    Construction, MOST_DEPTH, NoiseBound, RecryptMethod, SlotLayout, require_within,
};
use quintet_agcd::{attacks, least, least_noise, nothing_fits, require_bits, require_secure};
use quintet_traits::{KeyOptions, KeyUse, Requirements, Result};

use crate::{Dghv, Settings};

/// Derives the smallest set at which every known attack costs a given number of bits.
///
/// Building takes no time, whatever the size, so you can look before you make keys:
///
/// ```
/// use dghv::Dghv;
/// use dghv::prelude::*;
///
/// let secure = Dghv::builder().build()?;
/// assert!(secure.sizes(&secure.key_options())?.ciphertext > 100_000_000);
/// assert!(secure.generate_keys(&mut rand::rng()).is_err());
///
/// let toy = Dghv::builder().security(24).build_insecure()?;
/// assert!(toy.security().bits() >= 24.0);
/// # Ok::<(), dghv::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Builder {
    security: u32,
    method: Option<RecryptMethod>,
    depth: u32,
    terms: u64,
    memory: Option<u64>,
}

/// 128 bits, with the five-product recrypt.
impl Default for Builder {
    fn default() -> Self {
        Self {
            security: 128,
            method: Some(RecryptMethod::FiveProducts),
            depth: 0,
            terms: 1,
            memory: None,
        }
    }
}

impl Builder {
    /// Does without recrypt, and allows this many products in a row. Each doubles the secret's length.
    pub fn depth(self, depth: u32) -> Self {
        Self { depth, method: None, ..self }
    }

    /// How many results are added up after the last product. There is always room for two.
    pub fn terms(self, terms: u64) -> Self {
        Self { terms, ..self }
    }

    /// Allows any depth, through this kind of recrypt.
    pub fn recrypt(self, method: RecryptMethod) -> Self {
        Self { method: Some(method), ..self }
    }

    /// The least rating.
    pub fn security(self, bits: u32) -> Self {
        Self { security: bits, ..self }
    }

    /// The most bytes that the three keys may take when stored.
    pub fn memory(self, bytes: u64) -> Self {
        Self { memory: Some(bytes), ..self }
    }

    /// The set, unless it rates below 128 bits.
    pub fn build(self) -> Result<Dghv> {
        require_secure(self.build_insecure()?)
    }

    /// The set, however weak.
    pub fn build_insecure(self) -> Result<Dghv> {
        let settings = self.settings().ok_or_else(nothing_fits)?;
        require_within(Dghv::planned(settings, KeyOptions::none()), self.memory)
    }

    fn settings(&self) -> Option<Settings> {
        least_noise(self.security, |rho| self.with_noise(rho))
    }

    fn with_noise(&self, rho: u64) -> Option<Settings> {
        let security = f64::from(self.security);
        let alpha = u64::from(self.security).max(16);
        // Section 3.2 wants the added noise to drown the quadratic form's.
        let blinding = 2 * rho + 2 * alpha;
        let complete = |layout: SlotLayout| {
            let resists = |beta: u64| {
                attacks::encryption_knapsack(beta.saturating_mul(beta), alpha, layout.gamma).bits()
                    >= security
            };
            Some(Settings { layout, beta: least(2, resists)?, alpha, blinding })
        };
        let noise_bits = |gamma| {
            let bare = complete(SlotLayout { slots: 1, rho, eta: 0, gamma, squashing: None });
            bare.map_or(f64::INFINITY, |it| {
                it.noise_after(self.depth.min(MOST_DEPTH), self.terms).bits()
            })
        };
        complete(SlotLayout::derive(1, rho, self.method, security, noise_bits)?)
    }
}

/// A set without recrypt where that is the smaller, and one with it.
pub(crate) fn candidates(requirements: &Requirements) -> Result<Vec<Dghv>> {
    require_bits(requirements)?;
    let with_recrypt = Builder::default().security(requirements.security_bits);
    let without = with_recrypt.clone().depth(requirements.depth).terms(requirements.terms);
    let without = without.settings().filter(|_| !requirements.keys.contains(&KeyUse::Recrypt));
    let mut sets: Vec<_> = without.into_iter().chain(with_recrypt.settings()).collect();
    sets.sort_by_key(Settings::gamma);
    Ok(sets.into_iter().map(|it| Dghv::planned(it, requirements.keys.clone())).collect())
}
