//! Coron, Lepoint and Tibouchi's scheme (section 2.4). The bit sits at `(p - 1) / 2`, and x0 is an
//! exact multiple of p^2: the text's noise in it would swamp any product.

mod convert;
mod keys;
mod noise;
#[cfg(test)]
mod noise_tests;

use std::fmt;

use quintet_agcd::arith::{FACTOR_BITS, Modulus, Secret, Source, bytes_for, centred, log2};
use quintet_agcd::{Budget, Compressed, Construction, Footprint, Gates, Integer, Lengths};
use quintet_agcd::{Magnitude, Progress, attacks, ensure, least};
use quintet_traits::envelope::{FieldSource, FieldWriter};
use quintet_traits::{BigInt, KeyOptions, KeyUse, Requirements, Result, Security};

use crate::builder::Derive;
use crate::keys::Shaped;
use crate::secret::{INVALID, SecretSquare, Shape};
use crate::{Builder, ScaleInvariant};
use keys::{Evaluation, Public};
use noise::Noise;

/// The bits of a digit in the conversion, and of a weight in encryption.
const WORD_BITS: u64 = 64;

/// The numbers that define a parameter set of the scale-invariant scheme.
#[derive(Clone, Copy, Debug)]
pub struct ScaleInvariantSettings {
    shape: Shape,
    tau: u64,
    theta: u64,
}

impl ScaleInvariantSettings {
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

    /// The length of the secret bit vector: the paper's Theta.
    pub fn theta(&self) -> u64 {
        self.theta
    }

    fn selection_attack(&self) -> Security {
        attacks::subset_sum(self.theta, (self.theta - 1) as f64, self.fraction_shape().bits)
    }

    fn error(secret: &SecretSquare, ciphertext: &Integer) -> Secret {
        centred(&(ciphertext * 2u32).into(), &secret.prime)
    }
}

impl fmt::Display for ScaleInvariantSettings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, Theta = {}", self.shape, self.theta)
    }
}

impl Shaped for ScaleInvariantSettings {
    fn shape(&self) -> Shape {
        self.shape
    }

    fn tau(&self) -> u64 {
        self.tau
    }
}

impl Derive for ScaleInvariantSettings {
    const DIGIT_WIDTHS: &[u64] = &[WORD_BITS];

    fn complete(shape: Shape, _: u64, security: u32) -> Option<Self> {
        let with = |theta| Self {
            shape,
            tau: (shape.gamma + 2 * u64::from(security)).div_ceil(WORD_BITS),
            theta,
        };
        let fewest = attacks::selection_beyond_lll(with(2).fraction_shape().bits);
        let theta =
            least(fewest, |theta| with(theta).selection_attack().bits() >= f64::from(security))?;
        Some(with(theta)).filter(|_| theta <= u64::from(u32::MAX))
    }

    fn prime_attack(eta: u64) -> Security {
        attacks::factoring(eta, Lengths::least_gamma(2 * eta))
    }
}

impl Gates for ScaleInvariantSettings {}

#[doc(hidden)]
impl Construction for ScaleInvariantSettings {
    const NAME: &'static str = "scale-invariant";
    const PRODUCTS_NEED_A_KEY: bool = true;

    type Builder = Builder<Self>;
    type Noise = Noise;
    type Secret = SecretSquare;
    type Public = Public;
    type Evaluation = Evaluation;

    fn named_sets() -> Vec<(&'static str, ScaleInvariant)> {
        let sets = [
            ("insecure-depth-10", 17, 234, 8077, 127, 527),
            ("insecure-depth-40", 15, 706, 16_720, 262, 762),
        ];
        let build = |(name, rho, eta, gamma, tau, theta)| {
            let settings = Self { shape: Shape { rho, eta, gamma }, tau, theta };
            (name, ScaleInvariant::new(settings, KeyOptions::none().with(KeyUse::Multiply)))
        };
        sets.map(build).into()
    }

    fn candidates(requirements: &Requirements) -> Result<Vec<ScaleInvariant>> {
        Builder::candidates(requirements)
    }

    fn write(&self, fields: &mut FieldWriter) {
        self.shape.write(fields).u64(self.tau).u64(self.theta);
    }

    fn read(fields: &mut FieldSource<'_>) -> Result<Self> {
        let (shape, tau, theta) = (Shape::read(fields)?, fields.u64()?, fields.u64()?);
        let is_valid = [tau, theta].iter().all(|it| (2..=u32::MAX.into()).contains(it));
        ensure(is_valid, INVALID).map(|()| Self { shape, tau, theta })
    }

    fn lengths(&self) -> Lengths {
        self.shape.lengths()
    }

    fn security(&self) -> Security {
        let Shape { rho, eta, gamma } = self.shape;
        attacks::cheapest([
            attacks::noise_search(rho, gamma, 1),
            attacks::orthogonal_lattice(rho, 2 * eta, gamma),
            attacks::splitting(eta, gamma),
            attacks::encryption_knapsack(self.tau, WORD_BITS + 1, gamma),
            self.selection_attack(),
        ])
    }

    fn footprint(&self, options: &KeyOptions) -> Footprint {
        let (lengths, multiplies) =
            (self.lengths(), u64::from(options.contains(&KeyUse::Multiply)));
        let shared = bytes_for(self.gamma()) + lengths.stored(1);
        let conversion = lengths
            .stored(self.conversion_elements())
            .saturating_add(self.fraction_shape().stored());
        let elements = self.tau + multiplies * self.conversion_elements();
        Footprint {
            stored: [
                self.shape.secret_bytes(),
                shared + lengths.stored(self.tau),
                (multiplies * conversion).saturating_add(shared + 1),
            ],
            elements: elements + multiplies * self.theta,
            steps: elements + (self.gamma() - lengths.secret) / FACTOR_BITS,
            prime_bits: self.eta(),
        }
    }

    /// Half of the least p.
    fn limit_bits(&self) -> f64 {
        self.eta() as f64 - 2.0 - 1e-6
    }

    fn public_noise(&self) -> Noise {
        let zeros = Magnitude::of(self.tau) * Magnitude::power(WORD_BITS + self.rho() + 1);
        Noise { error: zeros + self.plain_noise().error, multiple: Magnitude::ONE }
    }

    fn secret_noise(&self) -> Noise {
        Noise { error: Magnitude::power(self.rho() + 1) + Magnitude::ONE, multiple: Magnitude::ONE }
    }

    fn plain_noise(&self) -> Noise {
        self.secret_noise()
    }

    fn sum_noise(&self, a: Noise, b: Noise) -> Noise {
        Noise { error: a.error + b.error, multiple: a.multiple + b.multiple }
    }

    fn scaled_noise(&self, a: Noise, factor: u64) -> Noise {
        Noise {
            error: a.error * Magnitude::of(factor),
            multiple: a.multiple * Magnitude::of(factor),
        }
    }

    fn product_noise(&self, pairs: &[(Noise, Noise)]) -> Noise {
        // The last term, e1 e2 / p, is below e1.
        let carried =
            pairs.iter().map(|(a, b)| a.error * b.multiple + b.error * a.multiple + a.error);
        let Noise { error, multiple } = self.conversion_noise();
        Noise { error: carried.sum::<Magnitude>() + error, multiple }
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
        let zero = key.zeros.wide_sum(WORD_BITS, source, budget);
        key.shared
            .modulus
            .reduce(zero + &*key.shared.one.get(0, budget) * u32::from(values[0].bit(0)))
    }

    fn encrypt_secretly(
        &self,
        key: &SecretSquare,
        values: &[BigInt],
        source: &mut Source,
    ) -> Compressed {
        key.sample(values[0].bit(0), &key.prime, source)
    }

    fn decrypt(&self, key: &SecretSquare, ciphertext: &Integer) -> Vec<BigInt> {
        vec![Self::error(key, ciphertext).is_odd().into()]
    }

    fn measure(&self, key: &SecretSquare, ciphertext: &Integer) -> f64 {
        log2(&Self::error(key, ciphertext))
    }

    fn modulus(key: &Evaluation) -> &Modulus {
        &key.shared.modulus
    }

    fn embed(&self, key: &Evaluation, values: &[BigInt], budget: &Budget) -> Integer {
        (&*key.shared.one.get(0, budget) * u32::from(values[0].bit(0))).into()
    }

    /// Conversion reads its input modulo p^2 alone, so reducing by x0 first halves its work.
    fn multiply(
        &self,
        key: &Evaluation,
        pairs: &[(&Integer, &Integer)],
        budget: &Budget,
    ) -> Integer {
        let modulus = &key.shared.modulus;
        let conversion = key.products.as_ref().expect("the evaluator checks for its key");
        conversion.convert(self, &modulus.reduce(modulus.unreduced(pairs) * 2u32), budget)
    }

    fn can_multiply(key: &Evaluation) -> bool {
        key.products.is_some()
    }
}
