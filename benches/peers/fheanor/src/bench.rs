//! The keys, and one ciphertext that is squared and bootstrapped again and again.

use std::time::Instant;

use anyhow::Result;
use feanor_math::integer::BigIntRing;
use feanor_math::ring::*;
use feanor_math::rings::zn::ZnRingStore;
use feanor_math::seq::VectorView;
use fheanor::bgv::bootstrap::SparseKeyEncapsulationKey;
use fheanor::bgv::modswitch::{BGVModswitchStrategy, ModulusAwareCiphertext};
use fheanor::bgv::noise_estimator::NaiveBGVNoiseEstimator;
use fheanor::bgv::{
    BGVInstantiation, CiphertextRing, KeySwitchKey, PlaintextRing, Pow2BGV, SecretKey,
    SecretKeyDistribution,
};
use fheanor::circuit::PlaintextCircuit;
use fheanor::gadget_product::digits::RNSGadgetVectorDigitIndices;
use fheanor::number_ring::galois::GaloisGroupEl;
use serde::Serialize;

use crate::setup::{Bootstrapper, Setup, Strategy, big};
use crate::slots::{decode, encode};

const SIGMA: f64 = 3.2;

pub struct Bench {
    bootstrapper: Bootstrapper,
    secret: SecretKey<Pow2BGV>,
    secret_norm: SecretKeyDistribution,
    relinearization: KeySwitchKey<Pow2BGV>,
    rotations: Vec<(GaloisGroupEl, KeySwitchKey<Pow2BGV>)>,
    sparse: SparseKeyEncapsulationKey<Pow2BGV>,
    x: ModulusAwareCiphertext<Pow2BGV, Strategy>,
}

/// The widest modulus under each secret.
#[derive(Serialize)]
pub struct Moduli {
    total_bits: f64,
    sparse_bits: f64,
}

impl Bench {
    pub fn new(setup: &Setup, values: &[i64]) -> Result<Self> {
        let bootstrapper = setup.build()?;
        let (narrow, wide) =
            (bootstrapper.base_plaintext_ring(), bootstrapper.intermediate_plaintext_ring());
        let (ring, rng) = (bootstrapper.master_ciphertext_ring(), &mut rand::rng());
        let split =
            |digits| RNSGadgetVectorDigitIndices::select_digits(digits, ring.base_ring().len());
        let secret = Pow2BGV::gen_sk(ring, &mut *rng, SecretKeyDistribution::UniformTernary);
        let secret_norm = SecretKeyDistribution::Custom(setup.secret_norm_bits);

        let digits = split(setup.relinearization_digits);
        let relinearization = Pow2BGV::gen_rk(wide, ring, &mut *rng, &secret, &digits, SIGMA);
        let (steps, digits) =
            (bootstrapper.required_galois_keys(narrow), split(setup.rotation_digits));
        let rotations = Pow2BGV::gen_gks(wide, ring, &mut *rng, &secret, steps, &digits, SIGMA);
        let (primes, weight) = (setup.sparse_primes, setup.sparse_weight);
        let sparse =
            SparseKeyEncapsulationKey::new(wide, ring, &secret, primes, weight, &mut *rng, SIGMA);

        let x = Pow2BGV::enc_sym(narrow, ring, rng, &encode(narrow, values), &secret, SIGMA);
        let x = strategy().fresh_encryption(narrow, ring, x, secret_norm);
        Ok(Self { bootstrapper, secret, secret_norm, relinearization, rotations, sparse, x })
    }

    pub fn moduli(&self) -> Moduli {
        let bits = |ring: &CiphertextRing<Pow2BGV>| {
            ring.base_ring().as_iter().map(|prime| (*prime.modulus() as f64).log2()).sum()
        };
        Moduli { total_bits: bits(self.ring()), sparse_bits: bits(&self.sparse.C_sparse_sk) }
    }

    pub fn square_and_add(&mut self, constant: i64) {
        let integers = BigIntRing::RING;
        let terms = PlaintextCircuit::square(integers)
            .tensor(PlaintextCircuit::constant_int(big(constant), integers), integers);
        let mut outputs = strategy().evaluate_circuit(
            &PlaintextCircuit::add(integers).compose(terms, integers),
            integers,
            self.plain(),
            self.ring(),
            std::slice::from_ref(&self.x),
            Some(&self.relinearization),
            &[],
            None,
        );
        self.x = outputs.remove(0);
    }

    /// Returns the seconds that it took.
    pub fn bootstrap(&mut self) -> f64 {
        let input = strategy().clone_ct(self.plain(), self.ring(), &self.x);
        let start = Instant::now();
        let mut output = self.bootstrapper.bootstrap_thin(
            &input.dropped_rns_factor_indices,
            input.data,
            &self.relinearization,
            &self.rotations,
            self.secret_norm,
            Some(&self.sparse),
            None,
        );
        let seconds = start.elapsed().as_secs_f64();
        // Fheanor leaves the estimator's copy of the scale modulo t².
        output.info.implicit_scale = output.data.implicit_scale;
        self.x = output;
        seconds
    }

    pub fn decrypt(&self) -> Vec<i64> {
        let (ring, secret) = self.level();
        let x = Pow2BGV::clone_ct(self.plain(), &ring, &self.x.data);
        decode(self.plain(), &Pow2BGV::dec(self.plain(), &ring, x, &secret))
    }

    pub fn budget_bits(&self) -> usize {
        let (ring, secret) = self.level();
        Pow2BGV::noise_budget(self.plain(), &ring, &self.x.data, &secret)
    }

    fn plain(&self) -> &PlaintextRing<Pow2BGV> {
        self.bootstrapper.base_plaintext_ring()
    }

    fn ring(&self) -> &CiphertextRing<Pow2BGV> {
        self.bootstrapper.master_ciphertext_ring()
    }

    /// The ring and the secret on the primes that x still has.
    fn level(&self) -> (CiphertextRing<Pow2BGV>, SecretKey<Pow2BGV>) {
        let ring = Pow2BGV::mod_switch_down_C(self.ring(), &self.x.dropped_rns_factor_indices);
        let secret = Pow2BGV::mod_switch_sk(&ring, self.ring(), &self.secret);
        (ring, secret)
    }
}

fn strategy() -> Strategy {
    Strategy::new(NaiveBGVNoiseEstimator)
}
