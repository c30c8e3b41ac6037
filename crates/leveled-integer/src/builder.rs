//! Parameter sets derived from a depth and a security level.

use std::marker::PhantomData;

use quintet_agcd::{Construction, Lengths, MOST_DEPTH, NoiseBound, Scheme, require_within};
use quintet_agcd::{attacks, least, least_noise, nothing_fits, require_bits, require_secure};
use quintet_traits::{KeyOptions, KeyUse, Requirements, Result, Security};

use crate::secret::Shape;

/// What the search needs of a scheme.
pub(crate) trait Derive: Construction {
    /// The widths of digit to try, in bits.
    const DIGIT_WIDTHS: &[u64];

    /// The cheapest settings of this shape whose further parts resist at `security` bits.
    fn complete(shape: Shape, width: u64, security: u32) -> Option<Self>;

    /// The least cost of finding a p of `eta` bits directly, which no noise raises.
    fn prime_attack(eta: u64) -> Security;
}

/// Derives the smallest set of a depth at which every known attack costs a given number of bits.
///
/// Building takes no time, whatever the size, so you can look before you make keys:
///
/// ```
/// use leveled_integer::ScaleInvariant;
/// use leveled_integer::prelude::*;
///
/// let secure = ScaleInvariant::builder().depth(40).build()?;
/// assert!(secure.sizes(&secure.key_options())?.ciphertext > 10_000_000);
/// assert!(secure.generate_keys(&mut rand::rng()).is_err());
/// # Ok::<(), leveled_integer::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Builder<C> {
    security: u32,
    depth: u32,
    fan_in: u64,
    terms: u64,
    memory: Option<u64>,
    scheme: PhantomData<C>,
}

/// One product, at 128 bits.
impl<C> Default for Builder<C> {
    fn default() -> Self {
        Self { security: 128, depth: 1, fan_in: 4, terms: 1, memory: None, scheme: PhantomData }
    }
}

#[allow(private_bounds, reason = "it serves this crate's two schemes alone")]
impl<C: Derive> Builder<C> {
    /// The longest chain of products.
    pub fn depth(self, depth: u32) -> Self {
        Self { depth, ..self }
    }

    /// How many values each factor of a product may be the sum of. The default is four.
    pub fn fan_in(self, summands: u64) -> Self {
        Self { fan_in: summands, ..self }
    }

    /// How many results are added up after the last product. There is always room for two.
    pub fn terms(self, terms: u64) -> Self {
        Self { terms, ..self }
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
    pub fn build(self) -> Result<Scheme<C>> {
        require_secure(self.build_insecure()?)
    }

    /// The set, however weak.
    pub fn build_insecure(self) -> Result<Scheme<C>> {
        let memory = self.memory;
        require_within(self.build_with(KeyOptions::none())?, memory)
    }

    pub(crate) fn candidates(requirements: &Requirements) -> Result<Vec<Scheme<C>>> {
        require_bits(requirements)?;
        let builder =
            Self::default().security(requirements.security_bits).depth(requirements.depth);
        Ok(vec![builder.terms(requirements.terms).build_with(requirements.keys.clone())?])
    }

    fn build_with(self, keys: KeyOptions) -> Result<Scheme<C>> {
        let keys = if self.depth > 0 { keys.with(KeyUse::Multiply) } else { keys };
        let with_width =
            |&width: &u64| least_noise(self.security, |rho| self.with_noise(rho, width));
        let work = |it: &C| it.footprint(&keys).elements.saturating_mul(it.lengths().gamma);
        let sets =
            C::DIGIT_WIDTHS.iter().filter(|_| self.depth <= MOST_DEPTH).filter_map(with_width);
        Ok(Scheme::new(sets.min_by_key(work).ok_or_else(nothing_fits)?, keys))
    }

    /// The set with the shortest secret that holds the computation.
    fn with_noise(&self, rho: u64, width: u64) -> Option<C> {
        let suffices = |eta| self.with_secret(rho, eta, width).is_none_or(|it| self.fits(&it));
        let resists = |eta| C::prime_attack(eta).bits() >= f64::from(self.security);
        self.with_secret(rho, least(least(Shape::LEAST_ETA, resists)?, suffices)?, width)
    }

    fn with_secret(&self, rho: u64, eta: u64, width: u64) -> Option<C> {
        let resists = |gamma| {
            attacks::orthogonal_lattice(rho, 2 * eta, gamma).bits() >= f64::from(self.security)
        };
        let gamma = least(Lengths::least_gamma(2 * eta), resists)?;
        C::complete(Some(Shape { rho, eta, gamma }).filter(Shape::is_valid)?, width, self.security)
    }

    fn fits(&self, settings: &C) -> bool {
        let sum_of = |noise, count: u64| {
            let doublings = u64::BITS - count.saturating_sub(1).leading_zeros();
            (0..doublings).fold(noise, |it, _| settings.sum_noise(it, it))
        };
        let level = |noise, _| {
            let factor = settings.sum_noise(sum_of(noise, self.fan_in), settings.plain_noise());
            settings.product_noise(&[(factor, factor)])
        };
        let product = (0..self.depth).fold(settings.public_noise(), level);
        sum_of(product, self.terms.max(2)).bits() <= settings.limit_bits()
    }
}
