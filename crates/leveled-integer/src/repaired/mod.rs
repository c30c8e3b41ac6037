//! The paper's scheme (section 3). With P = p^2, a ciphertext is `q P + m P/2 + e`, and x0 has noise too.

mod keys;
#[cfg(test)]
mod noise_tests;
mod product;
#[cfg(test)]
mod published;

use std::fmt;

use quintet_agcd::arith::{Modulus, Secret, Source, bytes_for, centred, log2};
use quintet_agcd::{Budget, Compressed, Construction, Footprint, Gates, Integer, Lengths};
use quintet_agcd::{Magnitude, Progress, attacks, ensure};
use quintet_traits::envelope::{FieldSource, FieldWriter};
use quintet_traits::{BigInt, Interval, KeyOptions, KeyUse, Requirements, Result, Security};

use crate::builder::Derive;
use crate::keys::Shaped;
use crate::secret::{INVALID, SecretSquare, Shape};
use crate::{Builder, LeveledInteger};
use keys::{Evaluation, Public};

/// The numbers that define a parameter set of the paper's scheme.
#[derive(Clone, Copy, Debug)]
pub struct LeveledIntegerSettings {
    shape: Shape,
    tau: u64,
    /// The bits of a digit in the product.
    width: u64,
}

impl LeveledIntegerSettings {
    /// The bits of the noise in the key.
    pub fn rho(&self) -> u64 {
        self.shape.rho
    }

    /// The bits of the secret p.
    pub fn eta(&self) -> u64 {
        self.shape.eta
    }

    /// The bits of a ciphertext.
    pub fn gamma(&self) -> u64 {
        self.shape.gamma
    }

    /// A sample's noise, and the half that rounding may add.
    fn sample_noise(&self) -> Magnitude {
        Magnitude::power(self.rho()) + Magnitude::ONE
    }

    /// What reducing adds to a sum of `terms` integers, each of which is below twice x0.
    fn reduction_noise(&self, terms: Magnitude) -> Magnitude {
        terms * Magnitude::power(self.rho() + 1)
    }
}

impl fmt::Display for LeveledIntegerSettings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, digits of {} bits", self.shape, self.width)
    }
}

impl Shaped for LeveledIntegerSettings {
    fn shape(&self) -> Shape {
        self.shape
    }

    fn tau(&self) -> u64 {
        self.tau
    }
}

impl Derive for LeveledIntegerSettings {
    const DIGIT_WIDTHS: &[u64] = &[4, 8, 16, 24];

    fn complete(shape: Shape, width: u64, security: u32) -> Option<Self> {
        // Section 2.2: enough for the leftover hash lemma.
        Some(Self { shape, tau: shape.gamma + 2 * u64::from(security), width })
    }

    fn prime_attack(eta: u64) -> Security {
        attacks::guessing(eta)
    }
}

impl Gates for LeveledIntegerSettings {}

#[doc(hidden)]
impl Construction for LeveledIntegerSettings {
    const NAME: &'static str = "leveled-integer";
    const PRODUCTS_NEED_A_KEY: bool = true;

    type Builder = Builder<Self>;
    type Noise = Magnitude;
    type Secret = SecretSquare;
    type Public = Public;
    type Evaluation = Evaluation;

    fn named_sets() -> Vec<(&'static str, LeveledInteger)> {
        let settings =
            Self { shape: Shape { rho: 10, eta: 92, gamma: 4374 }, tau: 4422, width: 24 };
        vec![(
            "insecure-depth-4",
            LeveledInteger::new(settings, KeyOptions::none().with(KeyUse::Multiply)),
        )]
    }

    fn candidates(requirements: &Requirements) -> Result<Vec<LeveledInteger>> {
        Builder::candidates(requirements)
    }

    fn write(&self, fields: &mut FieldWriter) {
        self.shape.write(fields).u64(self.tau).u64(self.width);
    }

    fn read(fields: &mut FieldSource<'_>) -> Result<Self> {
        let (shape, tau, width) = (Shape::read(fields)?, fields.u64()?, fields.u64()?);
        let is_valid = (1..=1 << 37).contains(&tau) && (1..=product::MOST_WIDTH).contains(&width);
        ensure(is_valid, INVALID).map(|()| Self { shape, tau, width })
    }

    fn lengths(&self) -> Lengths {
        self.shape.lengths()
    }

    fn security(&self) -> Security {
        let Shape { rho, eta, gamma } = self.shape;
        let lattice = attacks::orthogonal_lattice(rho, 2 * eta, gamma);
        attacks::cheapest([
            attacks::noisy_search(rho, gamma),
            lattice,
            attacks::guessing(eta),
            attacks::encryption_knapsack(self.tau, 1, gamma),
        ])
    }

    fn footprint(&self, options: &KeyOptions) -> Footprint {
        let (lengths, shared) = (self.lengths(), 2 * bytes_for(self.gamma()));
        let products = options.contains(&KeyUse::Multiply).then(|| self.product_elements());
        let evaluation =
            products.map_or(0, |count| lengths.stored(count)).saturating_add(shared + 1);
        let elements = products.unwrap_or(0).saturating_add(self.tau);
        Footprint {
            stored: [self.shape.secret_bytes(), shared + lengths.stored(self.tau), evaluation],
            elements,
            steps: elements,
            prime_bits: self.eta(),
        }
    }

    /// A quarter of the least P.
    fn limit_bits(&self) -> f64 {
        2.0 * self.eta() as f64 - 4.0 - 1e-6
    }

    fn public_noise(&self) -> Magnitude {
        let terms = Magnitude::of(self.tau + 1);
        terms * self.sample_noise() + self.reduction_noise(terms)
    }

    fn secret_noise(&self) -> Magnitude {
        self.sample_noise()
    }

    fn plain_noise(&self) -> Magnitude {
        self.sample_noise()
    }

    fn sum_noise(&self, a: Magnitude, b: Magnitude) -> Magnitude {
        a + b + self.reduction_noise(Magnitude::of(2))
    }

    fn scaled_noise(&self, a: Magnitude, factor: u64) -> Magnitude {
        a * Magnitude::of(factor) + self.reduction_noise(Magnitude::of(factor))
    }

    fn plain_product_noise(&self, a: Magnitude, _: Option<&Interval>) -> Magnitude {
        self.scaled_noise(a, 1)
    }

    fn product_noise(&self, pairs: &[(Magnitude, Magnitude)]) -> Magnitude {
        let digit_sum = Magnitude::of(self.digits()) * Magnitude::power(self.width);
        let weights = digit_sum * digit_sum;
        let added = weights * self.sample_noise() + self.reduction_noise(weights);
        pairs.iter().map(|&(a, b)| digit_sum * (a + b) + added).sum()
    }

    fn generate(
        &self,
        options: &KeyOptions,
        source: &mut Source,
        progress: &Progress<'_>,
    ) -> (SecretSquare, Public, Evaluation) {
        self.generate_keys(options, source, progress)
    }

    fn encrypt(
        &self,
        key: &Public,
        values: &[BigInt],
        source: &mut Source,
        budget: &Budget,
    ) -> Integer {
        let subset = source.bits(self.tau);
        let sum = key.zeros.word_sum(|index| subset.get_bit(index as u32).into(), budget);
        key.shared.modulus.reduce(sum + &key.shared.one * u32::from(values[0].bit(0)))
    }

    fn encrypt_secretly(
        &self,
        key: &SecretSquare,
        values: &[BigInt],
        source: &mut Source,
    ) -> Compressed {
        key.sample(values[0].bit(0), key.square.value(), source)
    }

    fn decrypt(&self, key: &SecretSquare, ciphertext: &Integer) -> Vec<BigInt> {
        // The nearest integer to 2c/P is odd when c lies over a quarter of P from a multiple of it.
        let distance = Secret::new(&*centred(ciphertext, key.square.value()) * 4u32);
        vec![distance.cmp_abs(key.square.value()).is_gt().into()]
    }

    fn measure(&self, key: &SecretSquare, ciphertext: &Integer) -> f64 {
        (log2(&centred(&(ciphertext * 2u32).into(), key.square.value())) - 1.0).max(0.0)
    }

    fn modulus(key: &Evaluation) -> &Modulus {
        &key.shared.modulus
    }

    fn embed(&self, key: &Evaluation, values: &[BigInt], _: &Budget) -> Integer {
        (&key.shared.one * u32::from(values[0].bit(0))).into()
    }

    fn multiply(
        &self,
        key: &Evaluation,
        pairs: &[(&Integer, &Integer)],
        budget: &Budget,
    ) -> Integer {
        self.sum_of_products(
            key.products.as_ref().expect("the evaluator checks for its key"),
            pairs,
            budget,
        )
    }

    fn can_multiply(key: &Evaluation) -> bool {
        key.products.is_some()
    }
}
