//! Criterion benchmarks of the operations that every scheme has.

use std::ops::Deref;
use std::time::Duration;

use criterion::measurement::WallTime;
use criterion::{BatchSize, BenchmarkGroup, Criterion, SamplingMode};
use quintet_traits::prelude::*;
use quintet_traits::{BigInt, KeyOptions, KeyUse, Result};

use crate::seeded_rng;

/// Criterion with short runs, since there are many. Its command-line flags override this.
pub fn criterion() -> Criterion {
    Criterion::default()
        .warm_up_time(Duration::from_millis(100))
        .measurement_time(Duration::from_millis(400))
        .sample_size(10)
        .nresamples(2000)
        .configure_from_args()
}

/// The benchmarks of one parameter set, named `SCHEME/SET/OPERATION`.
pub struct Group<'a>(BenchmarkGroup<'a, WallTime>);

impl<'a> Group<'a> {
    /// Starts the group of `S`'s parameter set `set`.
    pub fn new<S: HomomorphicScheme>(criterion: &'a mut Criterion, set: &str) -> Self {
        let mut group = criterion.benchmark_group(format!("{}/{set}", S::NAME));
        group.sampling_mode(SamplingMode::Flat);
        Self(group)
    }

    /// Times `operation`. A refusal is quick and would pass for speed, so it panics.
    pub fn time<T>(&mut self, name: &str, mut operation: impl FnMut() -> Result<T>) {
        self.0.bench_function(name, |bencher| {
            bencher.iter(|| operation().unwrap_or_else(|error| panic!("{name}: {error}")));
        });
    }

    /// The same on something that may be made at its first use, which is then off the clock.
    pub fn time_with<F, T>(
        &mut self,
        name: &str,
        lazy: &impl Deref<Target = F>,
        mut operation: impl FnMut(&F) -> Result<T>,
    ) {
        self.0.bench_function(name, |bencher| {
            let made = &**lazy;
            bencher.iter(|| operation(made).unwrap_or_else(|error| panic!("{name}: {error}")));
        });
    }

    /// Times `operation` on copies of `start`, which are made off the clock.
    pub fn time_in_place<T: Clone>(
        &mut self,
        name: &str,
        start: &T,
        operation: impl Fn(&mut T) -> Result<()>,
    ) {
        self.0.bench_function(name, |bencher| {
            let run =
                |value: &mut T| operation(value).unwrap_or_else(|error| panic!("{name}: {error}"));
            bencher.iter_batched_ref(|| start.clone(), run, BatchSize::PerIteration);
        });
    }
}

/// A scheme with keys and operands that fill every slot.
#[non_exhaustive]
pub struct Fixture<S: HomomorphicScheme> {
    /// The parameters.
    pub scheme: S,
    /// The evaluation keys that were made.
    pub options: KeyOptions,
    /// The secret key.
    pub secret: S::SecretKey,
    /// The public key.
    pub public: S::PublicKey,
    /// The evaluator.
    pub evaluator: S::Evaluator,
    /// Zeros and ones, which every scheme can encode.
    pub values: Vec<i64>,
    /// The values, encoded.
    pub plain: S::Plaintext,
    /// The values, encrypted.
    pub x: S::Ciphertext,
    /// The values, encrypted a second time.
    pub y: S::Ciphertext,
}

impl<S: HomomorphicScheme> Fixture<S> {
    /// Makes the keys that `options` names. They must allow one product.
    pub fn new(scheme: S, options: KeyOptions) -> Result<Self> {
        let rng = &mut seeded_rng();
        let (secret, public, evaluator) = scheme.generate_keys_with(&options, rng)?;
        let values: Vec<i64> = (1..=scheme.slots()).map(|i| (i.count_ones() % 2).into()).collect();
        let plain = scheme.encode(&values)?;
        let (x, y) = (public.encrypt(&plain, rng)?, public.encrypt(&plain, rng)?);
        Ok(Self { scheme, options, secret, public, evaluator, values, plain, x, y })
    }

    /// Times the shared traits' operations, and each ability that the scheme and its keys offer.
    pub fn time_all(&self, group: &mut Group) {
        self.time_roles(group);
        self.time_arithmetic(group);
        self.time_abilities(group);
        self.time_storage(group);
    }

    fn time_roles(&self, group: &mut Group) {
        let Self { scheme, secret, plain, x, .. } = self;
        let rng = &mut seeded_rng();
        let big: Vec<BigInt> = self.values.iter().map(|&value| value.into()).collect();
        group.time("generate_keys", || scheme.generate_keys(rng));
        group.time("encode", || scheme.encode(&self.values));
        group.time("encode_big", || scheme.encode_big(&big));
        group.time("decode", || Ok(scheme.decode(plain)));
        group.time("encrypt", || self.public.encrypt(plain, rng));
        group.time("decrypt", || secret.decrypt(x));
        group.time("measure_noise_bits", || secret.measure_noise_bits(x));
        let rehearsal = scheme.rehearsal();
        let input = scheme.bound(x);
        group.time("rehearse_mul", || rehearsal.mul(&input, &input));
    }

    fn time_arithmetic(&self, group: &mut Group) {
        let Self { evaluator, plain, x, y, .. } = self;
        group.time("add", || evaluator.add(x, y));
        group.time("sub", || evaluator.sub(x, y));
        group.time("neg", || evaluator.neg(x));
        group.time("mul", || evaluator.mul(x, y));
        group.time("square", || evaluator.mul(x, x));
        group.time("sum_of_4_products", || evaluator.sum_of_products(&[(x, y); 4]));
        group.time("add_plain", || evaluator.add_plain(x, plain));
        group.time("sub_plain", || evaluator.sub_plain(x, plain));
        group.time("mul_plain", || evaluator.mul_plain(x, plain));
        group.time("add_constant", || evaluator.add_constant(x, 3));
        group.time("mul_constant", || evaluator.mul_constant(x, 3));
    }

    fn time_abilities(&self, group: &mut Group) {
        let Self { evaluator, x, .. } = self;
        for key_use in self.options.uses() {
            match (key_use, evaluator.as_move_slots(), evaluator.as_recrypt()) {
                (&KeyUse::Rotate(steps), Some(mover), _) => {
                    group.time(&format!("rotate_by_{steps}"), || mover.rotate(x, steps));
                }
                (KeyUse::Permute(sources), Some(mover), _) => {
                    group.time("permute", || mover.permute(x, sources));
                }
                (KeyUse::Recrypt, _, Some(recrypter)) => {
                    group.time("recrypt", || recrypter.recrypt(x));
                }
                _ => {}
            }
        }
        // Flooding takes more room than a small set has, and the rehearsal knows which.
        let (rehearsal, rng) = (self.scheme.rehearsal(), &mut seeded_rng());
        let rehearsed =
            rehearsal.as_rerandomize().map(|it| it.rerandomize(&rehearsal.input(), rng));
        if let (Some(rerandomizer), Some(Ok(_))) = (evaluator.as_rerandomize(), rehearsed) {
            group.time("rerandomize", || rerandomizer.rerandomize(x, rng));
        }
    }

    fn time_storage(&self, group: &mut Group) {
        let bytes = self.x.to_bytes();
        group.time("save_ciphertext", || Ok(self.x.to_bytes()));
        group.time("load_ciphertext", || self.scheme.load_ciphertext(&bytes[..], u64::MAX));
        time_stored(group, "secret_key", &self.secret);
        time_stored(group, "public_key", &self.public);
        time_stored(group, "evaluator", &self.evaluator);
    }
}

fn time_stored<T: Save + Load>(group: &mut Group, name: &str, object: &T) {
    let bytes = object.to_bytes();
    group.time(&format!("save_{name}"), || Ok(object.to_bytes()));
    group.time(&format!("load_{name}"), || T::from_bytes_insecure(&bytes));
}
