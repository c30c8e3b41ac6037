//! The rings and the bootstrapper, from settings that the comparison chooses.

use anyhow::{Context, Result};
use feanor_math::integer::{BigIntRing, int_cast};
use feanor_math::primitive_int::StaticRing;
use feanor_math::ring::*;
use feanor_math::rings::zn::{zn_64, zn_rns};
use fheanor::bgv::bootstrap::ThinBootstrapper;
use fheanor::bgv::modswitch::DefaultModswitchStrategy;
use fheanor::bgv::noise_estimator::NaiveBGVNoiseEstimator;
use fheanor::bgv::{BGVInstantiation, CiphertextRing, Pow2BGV};
use fheanor::number_ring::largest_prime_leq_congruent_to_one;
use fheanor::poly_eval::digit_extract::DigitExtract;
use serde::Deserialize;

use crate::maps;

pub type Strategy = DefaultModswitchStrategy<Pow2BGV, NaiveBGVNoiseEstimator, false>;
pub type Bootstrapper = ThinBootstrapper<Pow2BGV, Strategy>;

#[derive(Deserialize)]
pub struct Setup {
    degree: usize,
    plain_modulus: i64,
    /// All primes together. Fheanor takes its special primes from those that it has dropped.
    modulus_bits: f64,
    primes: usize,
    pub rotation_digits: usize,
    pub relinearization_digits: usize,
    to_coefficients_levels: usize,
    to_coefficients_primes: usize,
    to_slots_levels: usize,
    /// What the noise estimator takes for the secret's canonical norm, when it drops primes.
    pub secret_norm_bits: f64,
    pub sparse_weight: usize,
    pub sparse_primes: usize,
    digit_bound: i64,
    /// A folder for the linear maps, which are slow to derive.
    cache: String,
}

impl Setup {
    /// `build_pow2` would give both maps the same depth, and the first more primes than it needs.
    pub fn build(&self) -> Result<Bootstrapper> {
        let (scheme, t) = (Pow2BGV::new(2 * self.degree), self.plain_modulus);
        let [narrow, wide] = [t, t * t].map(|modulus| scheme.create_plaintext_ring(big(modulus)));
        let levels = [self.to_coefficients_levels, self.to_slots_levels];
        let [to_coefficients, to_slots] =
            maps::load(&scheme, [&narrow, &wide], levels, &self.cache);
        let scalars = [narrow.base_ring(), wide.base_ring()];
        let remove_digit = DigitExtract::new_bounded_error(&scalars, self.digit_bound)
            .embed_plaintext_ring(&[&narrow, &wide]);
        Ok(Bootstrapper::create(
            &scheme,
            narrow,
            wide,
            self.ciphertext_ring(&scheme)?,
            to_coefficients,
            to_slots,
            remove_digit,
            Strategy::new(NaiveBGVNoiseEstimator),
            self.to_coefficients_primes,
        ))
    }

    fn ciphertext_ring(&self, scheme: &Pow2BGV) -> Result<CiphertextRing<Pow2BGV>> {
        let mut limit = (self.modulus_bits / self.primes as f64).exp2() as i64;
        let mut primes = Vec::new();
        for _ in 0..self.primes {
            let prime = largest_prime_leq_congruent_to_one(limit, 2 * self.degree as i64)
                .context("too few primes of that size")?;
            primes.insert(0, zn_64::Zn::new(prime as u64));
            limit = prime - 1;
        }
        Ok(scheme.create_ciphertext_ring_with_rns_base(zn_rns::Zn::new(primes, BigIntRing::RING)))
    }
}

pub fn big(value: i64) -> El<BigIntRing> {
    int_cast(value, BigIntRing::RING, StaticRing::<i64>::RING)
}
