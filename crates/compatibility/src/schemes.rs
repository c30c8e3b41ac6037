//! Each scheme's objects.

use batch_dghv::BatchDghv;
use bgn2::{Bgn2, Bls12_381, Bn254, Curve, Group};
use bv_rlwe::{BvRlwe, SecretDistribution, pasta};
use chacha20::ChaCha20Rng;
use dghv::Dghv;
use leveled_integer::{LeveledInteger, ScaleInvariant};
use quintet_traits::prelude::*;
use quintet_traits::{KeyOptions, KeyUse};

use crate::{Files, Result, rng};

/// Sets far too weak to use, whose files take a few kilobytes.
pub(crate) fn small() -> Result<Vec<(&'static str, Files)>> {
    let slot_keys = KeyOptions::from_iter([KeyUse::Multiply, KeyUse::Rotate(1)]);
    let slots = BvRlwe::custom(64, 257).inputs(-5..=5).primes_of(5, 30.0).keys(slot_keys);
    let paper = BvRlwe::custom(32, 2).primes_of(3, 22.0).digit_base(16);
    let reply = BvRlwe::builder().modulus(2).depth(2).key(KeyUse::ShortReply);
    let batch = || BatchDghv::builder().security(12);
    let rotating = batch().slots(3).key(KeyUse::Rotate(1));
    let rotating = rotating.recrypt(batch_dghv::RecryptMethod::FiveProducts).build_insecure()?;
    let exact = batch().inputs(-5..=5).depth(1).build_insecure()?;
    let leveled = LeveledInteger::builder().security(16).depth(1).build_insecure()?;
    let invariant = ScaleInvariant::builder().security(20).depth(1).build_insecure()?;
    Ok(vec![
        ("bv-rlwe", with_total(slots.special_primes_of(1, 30.0).build_insecure()?)?),
        (
            "bv-rlwe-paper",
            seeded(paper.secret(SecretDistribution::Gaussian).build_insecure()?, &[1])?,
        ),
        ("bv-rlwe-reply", with_reply(reply.build()?)?),
        ("dghv", seeded(Dghv::named("insecure-test")?, &[1])?),
        ("batch-dghv", seeded(rotating, &[1, 0, 1])?),
        ("batch-dghv-exact", seeded(exact, &[-4])?),
        ("leveled-integer", seeded(leveled, &[1])?),
        ("scale-invariant", seeded(invariant, &[1])?),
        ("bgn2-bn254-exact", with_proofs::<Bn254>()?),
        ("bgn2-bn254-modular", with_high_levels::<Bn254>()?),
        ("bgn2-bls12-381-exact", with_proofs::<Bls12_381>()?),
        ("bgn2-bls12-381-modular", with_high_levels::<Bls12_381>()?),
    ])
}

/// Sets large enough for the work to reach the vector kernels and several threads.
pub(crate) fn large() -> Result<Vec<(&'static str, Files)>> {
    let planned = BvRlwe::builder().inputs(-5..=5).depth(2).key(KeyUse::Rotate(1)).rerandomize();
    let keys = pasta::keys().with(KeyUse::Recrypt);
    let recrypting = BvRlwe::custom(64, 65_537).primes_of(20, 30.0).recrypt(&[3, 3]).keys(keys);
    let deep = ScaleInvariant::builder().security(20).depth(12).build_insecure()?;
    Ok(vec![
        ("bv-rlwe-planned", with_total(planned.build()?)?),
        ("bv-rlwe-recrypt", with_small_uploads(recrypting.build_insecure()?)?),
        ("dghv-toy", seeded(Dghv::named("insecure-toy")?, &[1])?),
        ("batch-dghv-carry-save", seeded(BatchDghv::named("insecure-test")?, &[1, 0, 1])?),
        ("scale-invariant-deep", seeded(deep, &[1])?),
    ])
}

/// What every scheme stores, and the means to add a scheme's own objects.
struct Sample<S: HomomorphicScheme> {
    secret: S::SecretKey,
    public: S::PublicKey,
    evaluator: S::Evaluator,
    fresh: S::Ciphertext,
    square: S::Ciphertext,
    rng: ChaCha20Rng,
    files: Files,
}

impl<S: HomomorphicScheme> Sample<S> {
    fn new(scheme: &S, values: &[i64]) -> Result<Self> {
        let mut rng = rng();
        let (secret, public, evaluator) = scheme.generate_keys(&mut rng)?;
        let fresh = public.encrypt(&scheme.encode(values)?, &mut rng)?;
        let recrypted = evaluator.as_recrypt().map(|it| it.recrypt(&fresh)).transpose()?;
        let factor = recrypted.as_ref().unwrap_or(&fresh);
        let square = evaluator.mul(factor, factor)?;
        let mut files = vec![
            ("parameters", scheme.to_bytes()),
            ("secret.key", secret.to_bytes()),
            ("public.key", public.to_bytes()),
            ("evaluation.key", evaluator.to_bytes()),
            ("fresh", fresh.to_bytes()),
            ("square", square.to_bytes()),
        ];
        files.extend(recrypted.map(|it| ("recrypted", it.to_bytes())));
        Ok(Self { secret, public, evaluator, fresh, square, rng, files })
    }

    /// Encryption under the secret key gives a shorter form.
    fn and_seeded(mut self, values: &[i64]) -> Result<Self>
    where
        S::SecretKey: Encrypt<S>,
    {
        let plaintext = self.public.scheme().encode(values)?;
        self.files.push(("seeded", self.secret.encrypt(&plaintext, &mut self.rng)?.to_bytes()));
        Ok(self)
    }
}

fn seeded<S: HomomorphicScheme<SecretKey: Encrypt<S>>>(scheme: S, values: &[i64]) -> Result<Files> {
    Ok(Sample::new(&scheme, values)?.and_seeded(values)?.files)
}

fn with_total(scheme: BvRlwe) -> Result<Files> {
    let values = [3, -4, 5];
    let Sample { public, evaluator, fresh, square, mut rng, mut files, .. } =
        Sample::new(&scheme, &values)?.and_seeded(&values)?;
    let coefficients = public.encrypt(&scheme.encode_coefficients(&values)?, &mut rng)?;
    let integer = public.encrypt(&scheme.encode_integer(-1000, -1000..=1000)?, &mut rng)?;
    files.extend([
        ("coefficients", coefficients.to_bytes()),
        ("integer", integer.to_bytes()),
        ("three-parts", evaluator.tensor(&fresh, &fresh)?.to_bytes()),
        ("total", evaluator.total(&square, 1, &mut rng)?.to_bytes()),
    ]);
    Ok(files)
}

fn with_small_uploads(scheme: BvRlwe) -> Result<Files> {
    let values = [3, 1, 4];
    let Sample { secret, public, evaluator, mut rng, mut files, .. } =
        Sample::new(&scheme, &values)?;
    let compact = secret.encrypt_compact(&scheme.encode(&values)?, &mut rng)?;
    let key = pasta::Key::generate(&scheme, &mut rng)?;
    let (once, upload) = (key.encrypted(&public, &mut rng)?, key.encrypt(&values, &mut rng)?);
    files.extend([
        ("compact", compact.to_bytes()),
        ("expanded", evaluator.expand(&compact)?.to_bytes()),
        ("pasta.key", key.to_bytes()),
        ("encrypted-pasta.key", once.to_bytes()),
        ("upload", upload.to_bytes()),
        ("transciphered", evaluator.transcipher(&once, &upload)?[0].to_bytes()),
    ]);
    Ok(files)
}

fn with_reply(scheme: BvRlwe) -> Result<Files> {
    let Sample { secret, evaluator, square, .. } = Sample::new(&scheme, &[1])?;
    // Only secure sets have short replies, and their other files are large.
    Ok(vec![
        ("secret.key", secret.to_bytes()),
        ("reply", evaluator.short_reply(&square)?.to_bytes()),
    ])
}

fn with_proofs<C: Curve>() -> Result<Files> {
    let scheme = Bgn2::<C>::builder().inputs(-5..=5).build_insecure()?;
    let Sample { secret, public, square, mut rng, mut files, .. } = Sample::new(&scheme, &[-4])?;
    let (ballot, is_bit) = public.encrypt_bit(Group::G1, true, b"sample", &mut rng)?;
    let (_, opening) = secret.prove_decryption(&square, b"sample", &mut rng)?;
    files.extend([
        ("ballot", ballot.to_bytes()),
        ("bit-proof", is_bit.to_bytes()),
        ("decryption-proof", opening.to_bytes()),
    ]);
    Ok(files)
}

fn with_high_levels<C: Curve>() -> Result<Files> {
    let scheme = Bgn2::<C>::builder().modulus(101).build_insecure()?;
    let Sample { public, evaluator, fresh, square, mut rng, mut files, .. } =
        Sample::new(&scheme, &[3])?;
    files.extend([
        ("in-g2", public.encrypt_in(Group::G2, &scheme.encode(&[3])?, &mut rng)?.to_bytes()),
        ("cube", evaluator.mul(&square, &fresh)?.to_bytes()),
        ("fourth-power", evaluator.mul(&square, &square)?.to_bytes()),
    ]);
    Ok(files)
}
