//! Parameter sets chosen by hand.

use quintet_traits::{Error, Interval, KeyOptions, KeyUse, Result};

use super::complete::complete;
use crate::keys::KeyName;
use crate::params::committee::Committee;
use crate::params::primes::PlainModulus;
use crate::params::settings::{MOST_PRIMES, SecretDistribution, Settings, check_ring, require};
use crate::params::{BvRlwe, security};
use crate::ring::{NARROW_BITS, primes_below};

/// A parameter set in the making, for those who would rather not use the [planner](BvRlwe::builder).
///
/// ```
/// use bv_rlwe::BvRlwe;
/// use bv_rlwe::prelude::*;
///
/// let scheme = BvRlwe::custom(4096, 65537).primes_of(3, 26.5).special_primes_of(1, 26.5).build()?;
/// assert_eq!(scheme.depth(), Some(1));
/// // A larger modulus is weaker, not stronger.
/// assert!(BvRlwe::custom(1024, 65537).primes_of(8, 25.0).build().is_err());
/// # Ok::<(), bv_rlwe::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Custom {
    degree: usize,
    plaintext_modulus: u64,
    inputs: Option<Interval>,
    chain: Primes,
    special: Primes,
    group: usize,
    base: Option<u64>,
    secret: SecretDistribution,
    committee: Option<Committee>,
    recrypt: Option<Vec<u8>>,
    keys: KeyOptions,
}

#[derive(Clone, Debug)]
pub(super) enum Primes {
    Listed(Vec<u64>),
    Sized { count: usize, bits: f64 },
}

impl Primes {
    /// Appends the primes to `taken`. Those chosen by size avoid it and the factors of `t`.
    pub(super) fn append_to(&self, taken: &mut Vec<u64>, degree: usize, t: u64) -> Result<()> {
        let (count, bits) = match *self {
            Self::Sized { count, bits } => (count, bits),
            Self::Listed(ref primes) => {
                taken.extend(primes);
                return Ok(());
            }
        };
        require(
            count <= MOST_PRIMES && bits <= NARROW_BITS.into(),
            format!("ask for at most {MOST_PRIMES} primes of at most {NARROW_BITS} bits"),
        )?;
        let is_free = |prime: &u64| !taken.contains(prime) && !t.is_multiple_of(*prime);
        let found: Vec<_> =
            primes_below(degree, libm::exp2(bits) as u64).filter(is_free).take(count).collect();
        taken.extend(&found);
        require(
            found.len() == count,
            format!("there are not {count} primes of at most {bits} bits for degree {degree}"),
        )
    }
}

impl BvRlwe {
    /// Starts a parameter set by hand, from the degree n and the plaintext modulus t.
    pub fn custom(ring_degree: usize, plaintext_modulus: u64) -> Custom {
        Custom {
            degree: ring_degree,
            plaintext_modulus,
            inputs: None,
            chain: Primes::Listed(Vec::new()),
            special: Primes::Listed(Vec::new()),
            group: 1,
            base: None,
            secret: SecretDistribution::default(),
            committee: None,
            recrypt: None,
            keys: KeyOptions::none().with(KeyUse::Multiply),
        }
    }
}

impl Custom {
    /// Computes on exact integers with inputs from `range`, in place of residues modulo t.
    pub fn inputs(self, range: impl Into<Interval>) -> Self {
        Self { inputs: Some(range.into()), ..self }
    }

    /// The primes of q: each 1 modulo 2n and below 2^30. A prime that stands alone may reach 2^60,
    /// at several times the cost.
    pub fn primes(self, primes: &[u64]) -> Self {
        Self { chain: Primes::Listed(primes.into()), ..self }
    }

    /// Takes for q the `count` largest suitable primes below `2^bits`.
    pub fn primes_of(self, count: usize, bits: f64) -> Self {
        Self { chain: Primes::Sized { count, bits }, ..self }
    }

    /// Adds special primes, which divide the noise of key switching by their product.
    pub fn special_primes_of(self, count: usize, bits: f64) -> Self {
        Self { special: Primes::Sized { count, bits }, ..self }
    }

    pub(super) fn special_primes(self, primes: &[u64]) -> Self {
        Self { special: Primes::Listed(primes.into()), ..self }
    }

    /// How many primes make one digit of key switching. More is faster, and noisier. The default is 1.
    pub fn primes_per_digit(self, count: usize) -> Self {
        Self { group: count, ..self }
    }

    /// Switches keys through digits in this base, as the paper does with base t.
    pub fn digit_base(self, base: u64) -> Self {
        Self { base: Some(base), ..self }
    }

    /// How the secret is drawn.
    pub fn secret(self, distribution: SecretDistribution) -> Self {
        Self { secret: distribution, ..self }
    }

    /// Shares the key among several holders.
    pub fn committee(self, committee: Committee) -> Self {
        Self { committee: Some(committee), ..self }
    }

    /// Allows [recrypt](crate::Recrypt), with so many layers in each stage of its linear maps: log2 n
    /// in all, and at most 8 each. Fewer stages take less budget, and more time and memory.
    ///
    /// t must be one prime that gives slots, and the first two primes about 6 bits wider than it.
    /// [`BvRlwe::depth_between_recrypts`] tells whether the others suffice.
    pub fn recrypt(self, layers: &[u8]) -> Self {
        Self { recrypt: Some(layers.into()), ..self }
    }

    /// The keys that `generate_keys` makes. The default is the one for products.
    pub fn keys(self, options: KeyOptions) -> Self {
        Self { keys: options, ..self }
    }

    /// Checks the set, and refuses it unless it rates 128 bits or more.
    pub fn build(self) -> Result<BvRlwe> {
        let scheme = self.build_insecure()?;
        let (rated_bits, required_bits) = (scheme.params.security().bits(), security::LEVELS[0]);
        if rated_bits >= required_bits.into() {
            return Ok(scheme);
        }
        let (degree, bits) = (scheme.ring_degree(), scheme.total_modulus_bits());
        let limit = security::modulus_limit(degree, required_bits);
        let advice = format!(
            "degree {degree} allows {limit} bits of modulus, not {bits:.1}: raise the degree, or \
             take fewer primes"
        );
        Err(Error::Insecure { rated_bits, required_bits, advice })
    }

    /// Checks the set, and accepts it however weak it is.
    pub fn build_insecure(self) -> Result<BvRlwe> {
        let scheme = complete(self.settings()?, self.keys)?;
        KeyName::all_for(&scheme.params, &scheme.planned_keys)?;
        Ok(scheme)
    }

    /// The settings, still unchecked but for the ring.
    pub(super) fn settings(&self) -> Result<Settings> {
        let Self { degree, plaintext_modulus: t, group, base, secret, committee, .. } = *self;
        check_ring(degree, t)?;
        let mut primes = Vec::new();
        self.chain.append_to(&mut primes, degree, t)?;
        let (levels, inputs, recrypt) = (primes.len(), self.inputs.clone(), self.recrypt.clone());
        self.special.append_to(&mut primes, degree, t)?;
        let plainest = Settings::new(degree, PlainModulus::new(t, degree), primes);
        Ok(Settings { inputs, levels, group, base, secret, committee, recrypt, ..plainest })
    }
}
