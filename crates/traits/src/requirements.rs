use crate::{Interval, KeyOptions, KeyUse, PlaintextSpace};

/// What a computation asks of a scheme, for [`plan`](crate::HomomorphicScheme::plan).
///
/// The computation is taken to be `depth` rounds of products, and then a sum of `terms` results.
///
/// ```
/// use quintet_traits::{PlaintextSpace, Requirements};
///
/// // The sum of the squares of 569 values.
/// let variance = Requirements::new(PlaintextSpace::exact(0..=30_000)).with_depth(1).with_terms(569);
/// assert_eq!(variance.degree, 2);
/// assert_eq!(variance.security_bits, 128);
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Requirements {
    /// The inputs, and whether results wrap.
    pub space: PlaintextSpace,
    /// For exact integers, a range that holds every value on the way, where the caller knows one
    /// narrower than `degree` and `terms` imply.
    pub results: Option<Interval>,
    /// The longest chain of products.
    pub depth: u32,
    /// The degree of the result as a polynomial in the inputs. `u32::MAX` stands for any.
    pub degree: u32,
    /// How many results are added up at the end.
    pub terms: u64,
    /// How many values one ciphertext must hold.
    pub slots: usize,
    /// Operations beyond arithmetic, such as rotations.
    pub keys: KeyOptions,
    /// Whether the result is [re-randomised](crate::Rerandomize).
    pub rerandomize: bool,
    /// The least acceptable rating.
    pub security_bits: u32,
    /// The most bytes that the keys may take, all together.
    pub memory: Option<u64>,
}

impl Requirements {
    /// Encrypting and decrypting one value of `space`, at 128 bits of security.
    pub fn new(space: PlaintextSpace) -> Self {
        Self {
            space,
            results: None,
            depth: 0,
            degree: 1,
            terms: 1,
            slots: 1,
            keys: KeyOptions::none(),
            rerandomize: false,
            security_bits: 128,
            memory: None,
        }
    }

    /// For exact integers from `inputs`, the [`results`](Self::results) or else what the degree and the
    /// terms imply, with room for two terms. `None` if their magnitude passes `most_bits`.
    #[doc(hidden)]
    pub fn result_range(&self, inputs: &Interval, most_bits: u64) -> Option<Interval> {
        let fits = |range: &Interval| range.magnitude().bits() <= most_bits;
        let implied = || {
            // Ranges within -1..=1 settle after two factors, and any other gains a bit with each.
            let mut factors = 1..u64::from(self.degree).min(most_bits.saturating_add(2));
            let power =
                factors.try_fold(inputs.clone(), |power, _| Some(&power * inputs).filter(fits));
            Some(power?.times(self.terms.max(2)))
        };
        self.results.clone().or_else(implied).filter(fits)
    }

    /// Sets the depth, and the degree to the most that this depth can reach.
    #[must_use]
    pub fn with_depth(self, depth: u32) -> Self {
        Self { depth, degree: 2u32.saturating_pow(depth), ..self }
    }

    /// Sets the degree, and raises the depth to the least that can reach it.
    #[must_use]
    pub fn with_degree(self, degree: u32) -> Self {
        let least_depth = u64::from(degree).next_power_of_two().ilog2();
        Self { degree, depth: self.depth.max(least_depth), ..self }
    }

    /// Sets [`terms`](Self::terms).
    #[must_use]
    pub fn with_terms(self, terms: u64) -> Self {
        Self { terms, ..self }
    }

    /// Sets [`results`](Self::results).
    #[must_use]
    pub fn with_results(self, range: impl Into<Interval>) -> Self {
        Self { results: Some(range.into()), ..self }
    }

    /// Sets [`slots`](Self::slots).
    #[must_use]
    pub fn with_slots(self, slots: usize) -> Self {
        Self { slots, ..self }
    }

    /// Adds to [`keys`](Self::keys).
    #[must_use]
    pub fn with_key(self, key_use: KeyUse) -> Self {
        Self { keys: self.keys.with(key_use), ..self }
    }

    /// Sets [`rerandomize`](Self::rerandomize).
    #[must_use]
    pub fn with_rerandomize(self) -> Self {
        Self { rerandomize: true, ..self }
    }

    /// Sets [`security_bits`](Self::security_bits).
    #[must_use]
    pub fn with_security(self, security_bits: u32) -> Self {
        Self { security_bits, ..self }
    }

    /// Sets [`memory`](Self::memory).
    #[must_use]
    pub fn with_memory(self, bytes: u64) -> Self {
        Self { memory: Some(bytes), ..self }
    }
}
