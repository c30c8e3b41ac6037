//! The scheme itself: a bit is the parity of a ciphertext's centred residue modulo the secret prime.

use quintet_agcd::arith::{Modulus, Source, bytes_for};
use quintet_agcd::{
    Budget, Compressed, Construction, Footprint, Gates, Integer, Lengths, Magnitude, Progress,
    RecryptKey, Selection, SlotEvaluation, SlotLayout, SlotSecret, Squashing, attacks, ensure,
};
use quintet_traits::envelope::{FieldSource, FieldWriter};
use quintet_traits::{BigInt, KeyOptions, Requirements, Result, Security};

use crate::keys::QuadraticForm;
use crate::{Builder, Dghv, Settings, params};

impl Gates for Settings {}

#[doc(hidden)]
impl Construction for Settings {
    const NAME: &'static str = "dghv";

    type Builder = Builder;
    type Noise = Magnitude;
    type Secret = SlotSecret;
    type Public = QuadraticForm;
    type Evaluation = SlotEvaluation;

    fn named_sets() -> Vec<(&'static str, Dghv)> {
        params::named_sets()
    }

    fn candidates(requirements: &Requirements) -> Result<Vec<Dghv>> {
        params::candidates(requirements)
    }

    fn write(&self, fields: &mut FieldWriter) {
        self.layout.write(fields);
        fields.u64(self.beta).u64(self.alpha).u64(self.blinding);
    }

    fn read(fields: &mut FieldSource<'_>) -> Result<Self> {
        let (layout, beta, alpha, blinding) =
            (SlotLayout::read(fields)?, fields.u64()?, fields.u64()?, fields.u64()?);
        let is_valid = layout.slots == 1
            && [beta, alpha, blinding].iter().all(|it| (1..=1 << 30).contains(it));
        ensure(is_valid, "its parameters are not valid").map(|()| Self {
            layout,
            beta,
            alpha,
            blinding,
        })
    }

    fn lengths(&self) -> Lengths {
        self.layout.lengths()
    }

    fn security(&self) -> Security {
        // Section 7.4 takes far fewer weights than the proof needs, so they can be attacked too.
        let knapsack = attacks::encryption_knapsack(
            self.beta.saturating_mul(self.beta),
            self.alpha,
            self.gamma(),
        );
        attacks::cheapest(self.layout.attacks().chain([knapsack]))
    }

    fn footprint(&self, options: &KeyOptions) -> Footprint {
        let [secret, evaluation] = self.layout.stored(options);
        Footprint {
            stored: [
                secret,
                bytes_for(self.gamma()) + 2 * self.lengths().stored(self.beta),
                evaluation,
            ],
            elements: self.layout.elements(options) + 2 * self.beta,
            steps: self.layout.steps(options) + 2 * self.beta,
            prime_bits: self.eta(),
        }
    }

    fn squashing(&self) -> Option<(Squashing, Magnitude)> {
        self.layout.squashing.map(|it| (it, it.noise()))
    }

    fn limit_bits(&self) -> f64 {
        self.layout.limit_bits()
    }

    fn public_noise(&self) -> Magnitude {
        let weights =
            Magnitude::of(self.beta) * Magnitude::of(self.beta) * Magnitude::power(self.alpha);
        Magnitude::power(self.blinding + 1) + weights * Magnitude::power(2 * self.rho() + 1)
    }

    fn secret_noise(&self) -> Magnitude {
        Magnitude::power(self.rho() + 1)
    }

    fn plain_noise(&self) -> Magnitude {
        Magnitude::ONE
    }

    fn sum_noise(&self, a: Magnitude, b: Magnitude) -> Magnitude {
        a + b
    }

    fn scaled_noise(&self, a: Magnitude, factor: u64) -> Magnitude {
        a * Magnitude::of(factor)
    }

    fn product_noise(&self, pairs: &[(Magnitude, Magnitude)]) -> Magnitude {
        pairs.iter().map(|&(a, b)| a * b).sum()
    }

    fn generate(
        &self,
        options: &KeyOptions,
        source: &mut Source,
        progress: &Progress<'_>,
    ) -> (SlotSecret, QuadraticForm, SlotEvaluation) {
        let (secret, evaluation) = self.layout.generate(options, source, progress);
        let public = QuadraticForm::generate(self, &secret, &evaluation.modulus, source, progress);
        (secret, public, evaluation)
    }

    fn encrypt(
        &self,
        key: &QuadraticForm,
        values: &[BigInt],
        source: &mut Source,
        budget: &Budget,
    ) -> Integer {
        key.encrypt(self, values[0].bit(0), source, budget)
    }

    fn encrypt_secretly(
        &self,
        key: &SlotSecret,
        values: &[BigInt],
        source: &mut Source,
    ) -> Compressed {
        Compressed::single(self.lengths(), key.primes.divisor(), source, |source| {
            let mut residue = source.signed(self.rho());
            *residue <<= 1;
            *residue += u32::from(values[0].bit(0));
            residue
        })
    }

    fn decrypt(&self, key: &SlotSecret, ciphertext: &Integer) -> Vec<BigInt> {
        key.primes.residues(ciphertext).iter().map(|residue| residue.is_odd().into()).collect()
    }

    fn measure(&self, key: &SlotSecret, ciphertext: &Integer) -> f64 {
        key.noise_bits(ciphertext)
    }

    fn modulus(key: &SlotEvaluation) -> &Modulus {
        &key.modulus
    }

    fn embed(&self, _: &SlotEvaluation, values: &[BigInt], _: &Budget) -> Integer {
        values[0].bit(0).into()
    }

    fn recrypt_key(key: &SlotEvaluation) -> Option<&RecryptKey> {
        key.recrypt.as_ref()
    }

    fn selection(key: &SlotSecret) -> Option<&Selection> {
        key.selection.as_ref()
    }
}
