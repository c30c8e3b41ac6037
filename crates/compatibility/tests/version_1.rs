//! Files stored in format version 1 load, decrypt, and work with what is made today.

use std::fs;
use std::path::Path;

use batch_dghv::BatchDghv;
use bgn2::{Bgn2, Bls12_381, Bn254, Curve};
use bv_rlwe::BvRlwe;
use bv_rlwe::committee::KeyShare;
use chacha20::ChaCha20Rng;
use dghv::Dghv;
use leveled_integer::{LeveledInteger, ScaleInvariant};
use quintet_stats::{EvaluationKey, Model, Options, PublicKey, Schema, SecretKey, Table};
use quintet_traits::Result;
use quintet_traits::envelope::Envelope;
use quintet_traits::prelude::*;
use quintet_traits::rand_core::SeedableRng;

fn read(set: &str, name: &str) -> Vec<u8> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("version-1");
    fs::read(folder.join(set).join(name)).unwrap()
}

fn envelope(set: &str, name: &str) -> Envelope {
    Envelope::read_whole(&read(set, name)[..], 1 << 20).unwrap()
}

fn rng() -> ChaCha20Rng {
    ChaCha20Rng::seed_from_u64(2)
}

struct Stored<S: HomomorphicScheme> {
    set: &'static str,
    scheme: S,
    secret: S::SecretKey,
    public: S::PublicKey,
    evaluator: S::Evaluator,
}

impl<S: HomomorphicScheme> Stored<S> {
    /// Checks what every scheme stores. The `fresh` ciphertext holds `values`.
    fn open(set: &'static str, values: &[i64]) -> Result<Self> {
        let stored = Self {
            set,
            scheme: S::from_envelope_insecure(&envelope(set, "parameters"))?,
            secret: Load::from_envelope_insecure(&envelope(set, "secret.key"))?,
            public: Load::from_envelope_insecure(&envelope(set, "public.key"))?,
            evaluator: Load::from_envelope_insecure(&envelope(set, "evaluation.key"))?,
        };
        let squares: Vec<_> = values.iter().map(|it| it * it).collect();
        let new = stored.public.encrypt(&stored.scheme.encode(values)?, &mut rng())?;
        let [old, new] = match stored.evaluator.as_recrypt() {
            Some(recrypter) => [stored.ciphertext("recrypted"), recrypter.recrypt(&new)?],
            None => [stored.ciphertext("fresh"), new],
        };
        assert_eq!(stored.decrypt(&stored.evaluator.mul(&old, &new)?), squares);
        stored.holds("fresh", values).holds("square", &squares);
        Ok(stored)
    }

    fn ciphertext(&self, name: &str) -> S::Ciphertext {
        self.scheme.open_ciphertext(&envelope(self.set, name)).unwrap()
    }

    fn decrypt(&self, ciphertext: &S::Ciphertext) -> Vec<i64> {
        let values = self.scheme.decode(&self.secret.decrypt(ciphertext).unwrap());
        values.iter().map(|it| it.try_into().unwrap()).collect()
    }

    #[track_caller]
    fn holds(&self, name: &str, values: &[i64]) -> &Self {
        assert_eq!(self.decrypt(&self.ciphertext(name)), values, "{}/{name}", self.set);
        self
    }

    /// The first slots of `fresh`, after a rotation by one.
    fn rotated(&self) -> Result<Vec<i64>> {
        let rotated =
            self.evaluator.as_move_slots().unwrap().rotate(&self.ciphertext("fresh"), 1)?;
        Ok(self.decrypt(&rotated)[..3].to_vec())
    }
}

#[test]
fn bv_rlwe() -> Result<()> {
    let stored = Stored::<BvRlwe>::open("bv-rlwe", &[3, -4, 5])?;
    stored.holds("seeded", &[3, -4, 5]).holds("coefficients", &[3, -4, 5]);
    stored.holds("three-parts", &[9, 16, 25]);
    assert_eq!(stored.rotated()?, [-4, 5, 0]);
    assert_eq!(stored.secret.decrypt(&stored.ciphertext("integer"))?.integer(), (-1000).into());
    let total = stored.scheme.open_total(&envelope("bv-rlwe", "total"))?;
    assert_eq!(stored.secret.decrypt_total(&total)?, 50);

    Stored::<BvRlwe>::open("bv-rlwe-paper", &[1])?.holds("seeded", &[1]);

    let secret = bv_rlwe::SecretKey::from_envelope(&envelope("bv-rlwe-reply", "secret.key"))?;
    let reply = secret.scheme().open_reply(&envelope("bv-rlwe-reply", "reply"))?;
    assert_eq!(secret.decrypt_reply(&reply)?.values(), [1]);
    Ok(())
}

#[test]
fn a_committee() -> Result<()> {
    let file = |name| envelope("bv-rlwe-committee", name);
    for name in ["share-0.key", "share-2.key"] {
        let key = KeyShare::from_envelope_insecure(&file(name))?;
        let (scheme, square) = (key.scheme(), key.scheme().open_ciphertext(&file("square"))?);
        let stored = scheme.open_decryption_share(&file("answer-1"))?;
        let new = key.share(&square, square.bound(), 64)?;
        assert_eq!(square.decrypt_with(&[stored, new])?.values(), [9, 16, 25]);
    }
    Ok(())
}

#[test]
fn packed_totals() -> quintet_stats::Result<()> {
    let file = |name| envelope("bv-rlwe-packed", name);
    let secret = bv_rlwe::SecretKey::from_envelope_insecure(&file("secret.key"))?;
    let total = secret.scheme().open_total(&file("total"))?;
    assert_eq!(secret.decrypt_packed_total(&total)?, [50, 8, 4]);

    let secret = SecretKey::read(&read("stats-packed", "secret.key")[..])?;
    assert!(secret.plan().totals_per_ciphertext() > 1);
    let report = secret.decrypt(&read("stats-packed", "result")[..])?;
    let sums = |group: usize| {
        let columns = report.groups[group].columns.iter();
        Vec::from_iter(columns.map(|it| format!("{}/{}", it.sum, it.count))).join(" ")
    };
    assert_eq!(sums(0), "1/1 14/2 26/2 38/2 50/2 62/2 74/2 86/2 900000009/2");
    assert_eq!(sums(1), "90/1 80/1 70/1 60/1 50/1 40/1 30/1 20/1 0/0");
    // Of two values, it is half the square of their difference.
    let variances = report.groups[0].columns[1..].iter().map(|it| it.variance.unwrap());
    let gaps = [10i64, 20, 30, 40, 50, 60, 70, 899_999_991];
    assert!(variances.eq(gaps.map(|it| (it * it) as f64 / 2.0)));
    Ok(())
}

#[test]
fn the_schemes_over_the_integers() -> Result<()> {
    Stored::<Dghv>::open("dghv", &[1])?.holds("seeded", &[1]);
    Stored::<LeveledInteger>::open("leveled-integer", &[1])?.holds("seeded", &[1]);
    Stored::<ScaleInvariant>::open("scale-invariant", &[1])?.holds("seeded", &[1]);
    Stored::<BatchDghv>::open("batch-dghv-exact", &[-4])?.holds("seeded", &[-4]);
    let bits = Stored::<BatchDghv>::open("batch-dghv", &[1, 0, 1])?;
    assert_eq!(bits.holds("seeded", &[1, 0, 1]).rotated()?, [0, 1, 1]);
    Ok(())
}

fn check_curve<C: Curve>(exact: &'static str, modular: &'static str) -> Result<()> {
    let levels = Stored::<Bgn2<C>>::open(modular, &[3])?;
    levels.holds("in-g2", &[3]).holds("cube", &[27]).holds("fourth-power", &[81]);

    let stored = Stored::<Bgn2<C>>::open(exact, &[-4])?;
    let (public, ballot) = (&stored.public, stored.holds("ballot", &[1]).ciphertext("ballot"));
    public.verify_bit(&ballot, &Load::from_envelope(&envelope(exact, "bit-proof"))?, b"sample")?;
    let proof = Load::from_envelope(&envelope(exact, "decryption-proof"))?;
    public.verify_decryption(&stored.ciphertext("square"), 16, &proof, b"sample")
}

#[test]
fn bgn2() -> Result<()> {
    check_curve::<Bn254>("bgn2-bn254-exact", "bgn2-bn254-modular")?;
    check_curve::<Bls12_381>("bgn2-bls12-381-exact", "bgn2-bls12-381-modular")
}

#[test]
fn statistics() -> quintet_stats::Result<()> {
    let file = |name| std::io::Cursor::new(read("stats", name));
    let (secret, public) =
        (SecretKey::read(file("secret.key"))?, PublicKey::read(file("public.key"))?);
    let (evaluation, options) = (EvaluationKey::read(file("evaluation.key"))?, Options::new());
    assert_eq!(&Schema::read(file("schema.toml"))?, public.plan().schema());

    let total = |result: &[u8]| {
        let column = secret.decrypt(result).unwrap().columns.remove(0);
        (column.count, column.sum.to_string())
    };
    assert_eq!(total(&read("stats", "result")), (3, "4.7".into()));
    let mut new = Vec::new();
    public.encrypt(Table::new(&b"dose\n2\n"[..]), &mut new, &options, &mut rng())?;
    for old in ["upload", "partial"] {
        let (both, mut result) = (evaluation.aggregator(&options)?.add(file(old))?, Vec::new());
        both.add(&new[..])?.finish(&mut result, &mut rng())?;
        assert_eq!(total(&result), (4, "6.7".into()));
    }

    let (model, mut rescored) = (Model::read(file("model.toml"))?, Vec::new());
    evaluation.score(file("upload"), &model, &mut rescored, &options, &mut rng())?;
    for (scores, has_probability) in [(read("stats", "scores"), true), (rescored, false)] {
        let scores = secret.decrypt_scores(&scores[..])?.map(|it| it.unwrap());
        let scores = scores.inspect(|it| assert_eq!(it.probability.is_some(), has_probability));
        let found: Vec<_> =
            scores.map(|it| format!("{}: {}", it.line, it.score.unwrap())).collect();
        assert_eq!(found, ["2: -0.25", "4: 3.5", "5: 0.8"]);
    }
    Ok(())
}
