//! Parameter sets derived from a security level.

use quintet_agcd::{Construction, MOST_DEPTH, NoiseBound, RecryptMethod, SlotLayout};
use quintet_agcd::{least_noise, nothing_fits, require_secure, require_within};
use quintet_traits::{BigInt, Error, Interval, KeyUse, PlaintextSpace, Requirements, Result};

use crate::values::{MOST_EXACT_BITS, Values};
use crate::{BatchDghv, Settings};

/// The budget that a fresh public-key ciphertext keeps in a set with recrypt.
const FRESH_BUDGET_BITS: u64 = 32;

/// Derives the smallest set at which every known attack costs a given number of bits.
///
/// By default that is section 4's scheme, on one slot, with the carry-save recrypt, at 128 bits.
/// Building takes no time whatever the size, so you can look at `sizes` before you make keys.
///
/// ```
/// use batch_dghv::prelude::*;
/// use batch_dghv::{BatchDghv, RecryptMethod};
///
/// let builder = BatchDghv::builder().security(30);
/// let bits = builder.clone().slots(16).recrypt(RecryptMethod::FiveProducts).build_insecure()?;
/// assert_eq!(bits.slots(), 16);
///
/// let mixed = builder.moduli([2, 10, 257]).depth(1).build_insecure()?;
/// assert!(mixed.encode(&[1, 9, 256]).is_ok() && mixed.encode(&[1, 10, 0]).is_err());
/// # Ok::<(), batch_dghv::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Builder {
    requirements: Requirements,
    method: Option<RecryptMethod>,
    is_leveled: bool,
}

impl Default for Builder {
    fn default() -> Self {
        Self {
            requirements: Requirements::new(PlaintextSpace::bits()),
            method: None,
            is_leveled: false,
        }
    }
}

impl Builder {
    fn map(self, change: impl FnOnce(Requirements) -> Requirements) -> Self {
        Self { requirements: change(self.requirements), ..self }
    }

    fn space(mut self, space: PlaintextSpace) -> Self {
        self.requirements.space = space;
        self
    }

    /// Takes section 3's scheme, with all its slots holding one exact integer, from inputs in `range`.
    pub fn inputs(self, range: impl Into<Interval>) -> Self {
        self.space(PlaintextSpace::exact(range))
    }

    /// Computes on residues, with this modulus in every slot. Any but 2 takes section 3's scheme.
    pub fn modulus(self, modulus: u64) -> Self {
        self.space(PlaintextSpace::modular(modulus))
    }

    /// Takes section 3's scheme, with a slot for each of these moduli. It has no recrypt.
    pub fn moduli<T: Into<BigInt>>(self, moduli: impl IntoIterator<Item = T>) -> Self {
        self.space(PlaintextSpace::PerSlot(moduli.into_iter().map(Into::into).collect()))
    }

    /// How many values one ciphertext holds.
    pub fn slots(self, slots: usize) -> Self {
        self.map(|it| it.with_slots(slots))
    }

    /// Does without recrypt, and allows this many products in a row. Each doubles the primes' length.
    pub fn depth(self, depth: u32) -> Self {
        Self { method: None, is_leveled: true, ..self.map(|it| it.with_depth(depth)) }
    }

    /// How many results are added up after the last product. There is always room for two.
    pub fn terms(self, terms: u64) -> Self {
        self.map(|it| it.with_terms(terms))
    }

    /// A range that holds every exact value on the way, in place of what the depth and terms imply.
    pub fn results(self, range: impl Into<Interval>) -> Self {
        self.map(|it| it.with_results(range))
    }

    /// Allows any depth on bits, through this kind of recrypt. The five-product one is several times
    /// faster, on longer primes.
    pub fn recrypt(self, method: RecryptMethod) -> Self {
        Self { method: Some(method), ..self }
    }

    /// Adds to the keys that `generate_keys` makes, such as one for a permutation.
    pub fn key(self, key_use: KeyUse) -> Self {
        self.map(|it| it.with_key(key_use))
    }

    /// The least rating.
    pub fn security(self, bits: u32) -> Self {
        self.map(|it| it.with_security(bits))
    }

    /// The most bytes that the three keys may take when stored.
    pub fn memory(self, bytes: u64) -> Self {
        self.map(|it| it.with_memory(bytes))
    }

    /// The set, unless it rates below 128 bits.
    pub fn build(self) -> Result<BatchDghv> {
        require_secure(self.build_insecure()?)
    }

    /// The set, however weak.
    pub fn build_insecure(self) -> Result<BatchDghv> {
        let values = self.values()?;
        let is_section_4 = self.requirements.space == PlaintextSpace::bits();
        let method =
            self.method.or((is_section_4 && !self.is_leveled).then_some(RecryptMethod::CarrySave));
        if method.is_some() && !is_section_4 {
            return Err(Error::InvalidParameters(
                "only bits can be recrypted; give a `depth`".into(),
            ));
        }
        let with_noise = |rho| self.with_noise(rho, &values, method, is_section_4);
        let settings =
            least_noise(self.requirements.security_bits, with_noise).ok_or_else(nothing_fits)?;
        let Requirements { keys, memory, .. } = self.requirements;
        require_within(BatchDghv::planned(settings, keys), memory)
    }

    fn values(&self) -> Result<Values> {
        let (requirements, slots) = (&self.requirements, self.requirements.slots.max(1));
        match &requirements.space {
            PlaintextSpace::Modular(modulus) => {
                Values::residues(std::iter::repeat_n(modulus.clone(), slots))
            }
            PlaintextSpace::PerSlot(moduli) if slots <= moduli.len().max(1) => {
                Values::residues(moduli.iter().cloned())
            }
            PlaintextSpace::Exact(inputs) if slots == 1 => {
                let results = requirements
                    .result_range(inputs, MOST_EXACT_BITS)
                    .filter(|_| inputs.magnitude().bits() <= MOST_EXACT_BITS);
                let too_long = || {
                    Error::NothingFits(format!(
                        "exact values may have at most {MOST_EXACT_BITS} bits"
                    ))
                };
                Ok(Values::exact(
                    inputs.clone(),
                    &results.ok_or_else(too_long)?.count().max(inputs.count()),
                ))
            }
            space => Err(Error::NothingFits(format!(
                "a ciphertext cannot hold {slots} values that are {space}"
            ))),
        }
    }

    fn with_noise(
        &self,
        rho: u64,
        values: &Values,
        method: Option<RecryptMethod>,
        is_section_4: bool,
    ) -> Option<Settings> {
        let Requirements { security_bits, depth, terms, .. } = self.requirements;
        let (slots, lambda) = (values.moduli.len(), u64::from(security_bits).max(16));
        // The weights hold enough randomness to make a ciphertext uniform (sections 3.2 and 4.2).
        let complete = |layout: SlotLayout, alpha: u64| {
            let (tau, margin) =
                ((layout.gamma + lambda).div_ceil(alpha), is_section_4.then_some(lambda));
            Settings { layout, values: values.clone(), tau, alpha, margin }
        };
        // Wider weights take fewer key elements and longer primes. These balance the two.
        let least_alpha = (rho + values.largest().bits() as u64).max(64);
        let noise_bits = |gamma| {
            let bare =
                complete(SlotLayout { slots, rho, eta: 0, gamma, squashing: None }, least_alpha);
            match method {
                Some(_) => bare.public_noise().bits() + FRESH_BUDGET_BITS as f64,
                None => bare.noise_after(depth.min(MOST_DEPTH), terms).bits(),
            }
        };
        let layout = SlotLayout::derive(slots, rho, method, security_bits.into(), noise_bits)?;
        // Recrypt needs long primes anyway, so the weights may fill them.
        let spare = method.map_or(0.0, |_| layout.limit_bits() - noise_bits(layout.gamma));
        Some(complete(layout, least_alpha + spare as u64))
    }
}

/// For bits, a set without recrypt and one with each kind. For other values, section 3's.
pub(crate) fn candidates(requirements: &Requirements) -> Result<Vec<BatchDghv>> {
    let build = |method| {
        // The caller weighs each candidate's memory.
        let builder = Builder { requirements: requirements.clone(), method, is_leveled: true };
        builder.memory(u64::MAX).build_insecure()
    };
    let leveled = build(None);
    if requirements.space != PlaintextSpace::bits() {
        return Ok(vec![leveled?]);
    }
    let mut sets: Vec<_> =
        leveled.into_iter().chain([build(Some(RecryptMethod::FiveProducts))?]).collect();
    sets.sort_by_key(|set| set.settings().gamma());
    // Carry-save takes shorter integers, but nine times the products.
    Ok(sets.into_iter().chain(build(Some(RecryptMethod::CarrySave))).collect())
}
