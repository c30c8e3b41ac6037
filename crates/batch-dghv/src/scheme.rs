//! The scheme itself: slot j is the centred residue modulo the j-th secret prime, modulo its own modulus.

use quintet_agcd::arith::{Modulus, Source, bytes_for, to_big};
use quintet_agcd::{
    Budget, Compressed, Construction, Footprint, Gates, Integer, Lengths, Magnitude, Progress,
    RecryptKey, Selection, SlotLayout, SlotSecret, Squashing, attacks, ensure,
};
use quintet_traits::envelope::{FieldSource, FieldWriter};
use quintet_traits::{
    BigInt, Interval, KeyOptions, PlaintextSpace, Requirements, Result, Security,
};

use crate::keys::{Evaluation, Public};
use crate::values::Values;
use crate::{BatchDghv, Builder, Settings, params};

impl Gates for Settings {}

#[doc(hidden)]
impl Construction for Settings {
    const NAME: &'static str = "batch-dghv";

    type Builder = Builder;
    type Noise = Magnitude;
    type Secret = SlotSecret;
    type Public = Public;
    type Evaluation = Evaluation;

    fn named_sets() -> Vec<(&'static str, BatchDghv)> {
        params::named_sets()
    }

    fn candidates(requirements: &Requirements) -> Result<Vec<BatchDghv>> {
        params::candidates(requirements)
    }

    fn write(&self, fields: &mut FieldWriter) {
        self.layout.write(fields);
        self.values.write(fields.u64(self.tau).u64(self.alpha).u64(self.margin.unwrap_or(0)));
    }

    fn read(fields: &mut FieldSource<'_>) -> Result<Self> {
        let (layout, tau, alpha, margin) =
            (SlotLayout::read(fields)?, fields.u64()?, fields.u64()?, fields.u64()?);
        let values = Values::read(fields, layout.slots)?;
        let is_valid = (1..=layout.gamma).contains(&tau)
            && (1..=layout.eta).contains(&alpha)
            && margin <= layout.eta
            && (values.are_bits() || (margin == 0 && layout.squashing.is_none()));
        ensure(is_valid, "its parameters are not valid")?;
        Ok(Self { layout, values, tau, alpha, margin: Some(margin).filter(|&it| it > 0) })
    }

    fn lengths(&self) -> Lengths {
        self.layout.lengths()
    }

    fn security(&self) -> Security {
        let knapsack = attacks::encryption_knapsack(self.tau, self.alpha + 1, self.gamma());
        attacks::cheapest(self.layout.attacks().chain([knapsack]))
    }

    fn footprint(&self, options: &KeyOptions) -> Footprint {
        let [secret, evaluation] = self.layout.stored(options);
        let (slots, lengths) = (self.primes() as u64, self.lengths());
        let arrays = || [slots, self.tau].into_iter().chain(self.margin.map(|_| slots));
        let public = arrays()
            .map(|count| lengths.stored(count))
            .fold(bytes_for(lengths.gamma), u64::saturating_add);
        Footprint {
            stored: [secret, public, evaluation.saturating_add(lengths.stored(slots))],
            elements: self.layout.elements(options).saturating_add(arrays().sum()),
            steps: self.layout.steps(options) + arrays().sum::<u64>(),
            prime_bits: self.eta(),
        }
    }

    fn space(&self) -> PlaintextSpace {
        self.values.space()
    }

    fn slots(&self) -> usize {
        if self.values.inputs.is_some() { 1 } else { self.primes() }
    }

    fn capacity(&self) -> BigInt {
        to_big(&self.values.product())
    }

    fn squashing(&self) -> Option<(Squashing, Magnitude)> {
        self.layout.squashing.map(|it| (it, it.noise()))
    }

    fn limit_bits(&self) -> f64 {
        self.layout.limit_bits()
    }

    fn public_noise(&self) -> Magnitude {
        let zeros = Magnitude::of(self.tau)
            * Magnitude::power(self.alpha + self.zero_noise_bits())
            * self.values.largest();
        let spikes = self.margin.map(|margin| {
            let column = Magnitude::power(self.rho() + margin + 1)
                + Magnitude::of(self.primes() as u64) * self.secret_noise();
            column * Magnitude::power(self.alpha + margin)
        });
        [self.plain_noise(), zeros].into_iter().chain(spikes).sum()
    }

    fn secret_noise(&self) -> Magnitude {
        self.values.largest() * Magnitude::power(self.rho())
    }

    fn plain_noise(&self) -> Magnitude {
        self.plain_noise_in(None)
    }

    fn plain_noise_in(&self, range: Option<&Interval>) -> Magnitude {
        Magnitude::of(self.primes() as u64) * self.values.largest_in(range) * self.secret_noise()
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

    fn plain_product_noise(&self, a: Magnitude, range: Option<&Interval>) -> Magnitude {
        a * self.plain_noise_in(range)
    }

    fn generate(
        &self,
        options: &KeyOptions,
        source: &mut Source,
        progress: &Progress<'_>,
    ) -> (SlotSecret, Public, Evaluation) {
        self.generate_keys(options, source, progress)
    }

    fn encrypt(
        &self,
        key: &Public,
        values: &[BigInt],
        source: &mut Source,
        budget: &Budget,
    ) -> Integer {
        key.encrypt(self, values, source, budget)
    }

    fn encrypt_secretly(
        &self,
        key: &SlotSecret,
        values: &[BigInt],
        source: &mut Source,
    ) -> Compressed {
        let residues = self.values.spread(values);
        let noisy = |source: &mut Source| {
            self.noisy(key, self.rho(), source, |slot| residues[slot].clone())
        };
        Compressed::single(self.lengths(), key.primes.divisor(), source, noisy)
    }

    fn decrypt(&self, key: &SlotSecret, ciphertext: &Integer) -> Vec<BigInt> {
        self.values.gather(&key.primes.residues(ciphertext))
    }

    fn measure(&self, key: &SlotSecret, ciphertext: &Integer) -> f64 {
        key.noise_bits(ciphertext)
    }

    fn modulus(key: &Evaluation) -> &Modulus {
        &key.shared.modulus
    }

    fn embed(&self, key: &Evaluation, values: &[BigInt], budget: &Budget) -> Integer {
        key.units.weighted_sum(&self.values.centred(values), budget)
    }

    fn times_plain(
        &self,
        key: &Evaluation,
        a: &Integer,
        values: &[BigInt],
        budget: &Budget,
    ) -> Integer {
        key.shared.modulus.mul(a, &key.shared.modulus.reduce(self.embed(key, values, budget)))
    }

    fn recrypt_key(key: &Evaluation) -> Option<&RecryptKey> {
        key.shared.recrypt.as_ref()
    }

    fn selection(key: &SlotSecret) -> Option<&Selection> {
        key.selection.as_ref()
    }
}
