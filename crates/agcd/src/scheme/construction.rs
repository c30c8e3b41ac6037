//! What a scheme over the integers must supply.

use std::fmt::{Debug, Display};

use quintet_traits::envelope::{FieldSource, FieldWriter};
use quintet_traits::{
    BigInt, Interval, KeyOptions, PlaintextSpace, Requirements, Result, Security,
};
use rug::Integer;

use super::Scheme;
use crate::arith::{Modulus, Source};
use crate::{Budget, Compressed, Lengths, NoiseBound, Progress, RecryptKey, Selection, Squashing};

/// Marks the schemes whose values can be bits, which gives their evaluators gates by name.
///
/// Like [`Construction`], it is not for other crates to implement.
pub trait Gates: Construction {}

/// The secret material of one key, or its public material.
pub trait Material<C>: Sized + Send + Sync {
    /// Stores it, in as many bytes as [`Footprint`] says.
    fn write(&self, settings: &C, fields: &mut FieldWriter);

    /// Reads and checks it.
    fn read(settings: &C, fields: &mut FieldSource<'_>) -> Result<Self>;
}

/// What a family of keys costs, known before any is made.
#[derive(Clone, Copy, Debug)]
pub struct Footprint {
    /// The stored bytes of the secret, public and evaluation material.
    pub stored: [u64; 3],
    /// How many integers of gamma bits that expands to.
    pub elements: u64,
    /// About how many steps generation reports.
    pub steps: u64,
    /// The bits of the secret primes that it must find.
    pub prime_bits: u64,
}

/// The settings of one of the schemes over the integers, as a bound for code that serves them all.
///
/// It is not for other crates to implement: but for `Builder`, its items are internal.
pub trait Construction: Clone + Debug + Display + Send + Sync + 'static {
    // Ciphertexts are integers from 0 to `2^gamma`, which add and scale modulo x0. Plaintext values
    // arrive checked against the space.

    /// The scheme's name.
    #[doc(hidden)]
    const NAME: &'static str;
    /// Whether products need [`KeyUse::Multiply`](quintet_traits::KeyUse::Multiply).
    #[doc(hidden)]
    const PRODUCTS_NEED_A_KEY: bool = false;

    /// What [`Scheme::builder`] gives.
    type Builder: Default;
    /// The public noise bound.
    #[doc(hidden)]
    type Noise: NoiseBound;
    /// The secret key's material.
    #[doc(hidden)]
    type Secret: Material<Self>;
    /// The public key's material.
    #[doc(hidden)]
    type Public: Material<Self>;
    /// The evaluator's material.
    #[doc(hidden)]
    type Evaluation: Material<Self>;

    /// The named sets.
    #[doc(hidden)]
    fn named_sets() -> Vec<(&'static str, Scheme<Self>)>;
    /// Sets that meet the requirements, the cheapest first, whatever their size.
    #[doc(hidden)]
    fn candidates(requirements: &Requirements) -> Result<Vec<Scheme<Self>>>;
    /// Stores the settings, which is also what their identity hashes.
    #[doc(hidden)]
    fn write(&self, fields: &mut FieldWriter);
    /// Reads and checks the settings.
    #[doc(hidden)]
    fn read(fields: &mut FieldSource<'_>) -> Result<Self>;

    /// The lengths of a ciphertext and of the secret.
    #[doc(hidden)]
    fn lengths(&self) -> Lengths;
    /// The rating.
    #[doc(hidden)]
    fn security(&self) -> Security;
    /// The cost of keys with these options.
    #[doc(hidden)]
    fn footprint(&self, options: &KeyOptions) -> Footprint;
    /// What the values are.
    #[doc(hidden)]
    fn space(&self) -> PlaintextSpace {
        PlaintextSpace::bits()
    }
    /// How many values a ciphertext holds.
    #[doc(hidden)]
    fn slots(&self) -> usize {
        1
    }
    /// How many exact integers a ciphertext tells apart.
    #[doc(hidden)]
    fn capacity(&self) -> BigInt {
        2.into()
    }
    /// The parameters of recrypt, and the bound that it leaves.
    #[doc(hidden)]
    fn squashing(&self) -> Option<(Squashing, Self::Noise)> {
        None
    }

    /// The bits that [`NoiseBound::bits`] may reach.
    #[doc(hidden)]
    fn limit_bits(&self) -> f64;
    /// The noise of a public-key encryption.
    #[doc(hidden)]
    fn public_noise(&self) -> Self::Noise;
    /// The noise of a secret-key encryption.
    #[doc(hidden)]
    fn secret_noise(&self) -> Self::Noise;
    /// The noise of an [embedded](Self::embed) plaintext.
    #[doc(hidden)]
    fn plain_noise(&self) -> Self::Noise;
    /// The same where its values are declared to lie in `range`, if they are exact.
    #[doc(hidden)]
    fn plain_noise_in(&self, _range: Option<&Interval>) -> Self::Noise {
        self.plain_noise()
    }
    /// The noise of a sum or a difference.
    #[doc(hidden)]
    fn sum_noise(&self, a: Self::Noise, b: Self::Noise) -> Self::Noise;
    /// The noise of a multiple.
    #[doc(hidden)]
    fn scaled_noise(&self, a: Self::Noise, factor: u64) -> Self::Noise;
    /// The noise of a sum of products.
    #[doc(hidden)]
    fn product_noise(&self, pairs: &[(Self::Noise, Self::Noise)]) -> Self::Noise;
    /// The noise of a [product with a plaintext](Self::times_plain) that has this range.
    #[doc(hidden)]
    fn plain_product_noise(&self, a: Self::Noise, _range: Option<&Interval>) -> Self::Noise {
        a
    }

    /// Makes the material of the three keys.
    #[doc(hidden)]
    fn generate(
        &self,
        options: &KeyOptions,
        source: &mut Source,
        progress: &Progress<'_>,
    ) -> (Self::Secret, Self::Public, Self::Evaluation);
    /// Encrypts under the public key.
    #[doc(hidden)]
    fn encrypt(
        &self,
        key: &Self::Public,
        values: &[BigInt],
        source: &mut Source,
        budget: &Budget,
    ) -> Integer;
    /// Encrypts under the secret key, as one compressed element.
    #[doc(hidden)]
    fn encrypt_secretly(
        &self,
        key: &Self::Secret,
        values: &[BigInt],
        source: &mut Source,
    ) -> Compressed;
    /// Each slot's least residue; for an exact integer, its residue modulo the capacity.
    #[doc(hidden)]
    fn decrypt(&self, key: &Self::Secret, ciphertext: &Integer) -> Vec<BigInt>;
    /// The true size of what [`NoiseBound::bits`] bounds.
    #[doc(hidden)]
    fn measure(&self, key: &Self::Secret, ciphertext: &Integer) -> f64;

    /// x0.
    #[doc(hidden)]
    fn modulus(key: &Self::Evaluation) -> &Modulus;
    /// A quiet encryption of the values that hides nothing.
    #[doc(hidden)]
    fn embed(&self, key: &Self::Evaluation, values: &[BigInt], budget: &Budget) -> Integer;
    /// The product with a plaintext. As given, it suits one bit.
    #[doc(hidden)]
    fn times_plain(
        &self,
        _key: &Self::Evaluation,
        a: &Integer,
        values: &[BigInt],
        _budget: &Budget,
    ) -> Integer {
        if values[0].bit(0) { a.clone() } else { Integer::new() }
    }
    /// The sum of the pairs' products.
    #[doc(hidden)]
    fn multiply(
        &self,
        key: &Self::Evaluation,
        pairs: &[(&Integer, &Integer)],
        _budget: &Budget,
    ) -> Integer {
        Self::modulus(key).sum_of_products(pairs)
    }
    /// Whether the evaluator can multiply.
    #[doc(hidden)]
    fn can_multiply(_key: &Self::Evaluation) -> bool {
        true
    }
    /// The evaluator's key for recrypt.
    #[doc(hidden)]
    fn recrypt_key(_key: &Self::Evaluation) -> Option<&RecryptKey> {
        None
    }
    /// The secret of squashed decryption.
    #[doc(hidden)]
    fn selection(_key: &Self::Secret) -> Option<&Selection> {
        None
    }

    /// The noise after `depth` rounds of products and a sum of `terms`, or of two if that is more.
    #[doc(hidden)]
    fn noise_after(&self, depth: u32, terms: u64) -> Self::Noise {
        let product = (0..depth).fold(self.public_noise(), |it, _| self.product_noise(&[(it, it)]));
        (0..=(terms.max(2) - 1).ilog2()).fold(product, |it, _| self.sum_noise(it, it))
    }
}
