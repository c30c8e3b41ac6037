//! Recrypt step by step, with the secrets at hand.

use std::collections::BTreeSet;

use chacha20::ChaCha8Rng;
use quintet_traits::KeyOptions;
use quintet_traits::prelude::*;
use rand::{RngExt, SeedableRng};

use super::butterflies::Butterflies;
use super::low_digit::{MOST_LOW_DIGIT, slope_inverse};
use super::*;
use crate::keys::SecretKey;
use crate::ring::sample::Sampler;
use crate::rlwe::compact::reversed_in_row;
use crate::rlwe::secret::{Screen, Secret};
use crate::rlwe::sparse;
use crate::slot_primes;
use crate::tests::greatest_square_at_a_root;

fn tiny(degree: usize, t: u64, layers: &[u8]) -> BvRlwe {
    let bottom = slot_primes(degree, t.ilog2() + 6).take(2);
    let primes: Vec<_> = bottom.chain(slot_primes(degree, 30).take(25)).collect();
    let custom = BvRlwe::custom(degree, t).primes(&primes).special_primes_of(3, 30.0);
    custom.primes_per_digit(3).recrypt(layers).build_insecure().unwrap()
}

struct Keys {
    secret: SecretKey,
    sparse: Secret,
    evaluator: Evaluator,
}

impl Keys {
    fn new(scheme: &BvRlwe, rng: &mut ChaCha8Rng) -> Self {
        let (params, screen) = (&scheme.params, Screen::new(scheme.ring_degree()));
        let (secret, seed) =
            (scheme.generate_keys_with(&KeyOptions::none(), rng).unwrap().0, rng.random());
        let names = BTreeSet::from_iter(KeyName::recrypting(params).unwrap());
        let keys = secret.evaluation_keys(names, &screen, &mut Sampler::from_seed(&seed));
        // The sparse secret is not kept, so the draws up to it are made again.
        let replay = &mut Sampler::from_seed(&seed);
        secret.evaluation_keys(BTreeSet::new(), &screen, replay);
        Self {
            sparse: sparse::draw(params, &screen, replay),
            secret,
            evaluator: Evaluator::with_keys(keys),
        }
    }

    /// Every step, against its bound and against what the method says that it holds.
    fn recrypt(&self, x: &Ciphertext, values: &[i64]) -> Ciphertext {
        let (evaluator, main, params) = (&self.evaluator, &self.secret.main, &x.params);
        let within = |secret: &Secret, step: &str, x: Result<Ciphertext>| {
            let x = x.unwrap();
            let measured = secret.phase(&x, x.bound.level).magnitude_bits();
            assert!(measured <= x.noise_bits(), "{step}: {measured} > {}", x.noise_bits());
            println!(
                "{step}: {} primes, {measured:.1} of {:.1} bits",
                x.bound.level,
                x.noise_bits()
            );
            x
        };
        let coefficients = |secret: &Secret, x: &Ciphertext| {
            let (phase, t) = (secret.phase(x, x.bound.level), x.bound.t);
            let weight = modular::inverse(x.bound.factor, t);
            Vec::from_iter(
                (0..values.len()).map(|at| modular::mul(phase.residue(at, t), weight, t)),
            )
        };
        let entry = evaluator.entry_level(&x.bound).unwrap();
        let mut y =
            within(main, "entry", evaluator.settle(x, entry, RECRYPT).map(|it| it.into_owned()));
        for stage in params.stages() {
            y = within(
                main,
                "to coefficients",
                evaluator.through(&y, stage, Direction::ToCoefficients),
            );
        }
        let bottom = within(&self.sparse, "bottom", evaluator.down_from(x, entry));
        let placed =
            (0..values.len()).map(|at| values[reversed_in_row(at, values.len() / 2)] as u64);
        assert!(coefficients(&self.sparse, &bottom).into_iter().eq(placed));

        y = within(main, "lifted", evaluator.lifted(&bottom));
        let low = |it: &u64| modular::centre(it % params.t(), params.t()).abs();
        let greatest = coefficients(main, &y).iter().map(low).max().unwrap();
        assert!((1..=MOST_LOW_DIGIT).contains(&greatest));
        for stage in params.stages().into_iter().rev() {
            y = within(main, "to slots", evaluator.through(&y, stage, Direction::ToSlots));
        }
        y = within(main, "result", evaluator.without_low_digit(y));
        evaluator.restored(y, &bottom.bound, &x.bound.content)
    }
}

/// x^2 + 3 as often as the set allows, and then a recrypt. Squares alone would soon be 0 or 1.
fn go_round(scheme: &BvRlwe, rounds: usize) {
    let (rng, t) = (&mut ChaCha8Rng::seed_from_u64(19), scheme.plaintext_modulus() as i64);
    let (keys, rehearsal) = (Keys::new(scheme, rng), scheme.rehearsal());
    let mut values: Vec<_> = (0..scheme.slots()).map(|_| rng.random_range(0..t)).collect();
    values[..5].copy_from_slice(&[0, 1, t - 1, t / 2, t / 2 + 1]);
    let mut x = keys.evaluator.public_key().encrypt(&scheme.encode(&values).unwrap(), rng).unwrap();
    let depth = scheme.depth_between_recrypts().unwrap();
    assert!(depth > 0);
    for _ in 0..rounds {
        let expected = rehearsal.recrypt(&x.bound).unwrap();
        x = keys.recrypt(&x, &values);
        assert_eq!(x.bound, expected);
        assert_eq!(keys.secret.decrypt(&x).unwrap().values(), values);
        for _ in 0..depth {
            x = keys.evaluator.add_constant(&keys.evaluator.mul(&x, &x).unwrap(), 3).unwrap();
            values.iter_mut().for_each(|it| *it = (*it * *it + 3) % t);
            assert!(keys.secret.measure_noise_bits(&x).unwrap() <= x.noise_bits());
        }
    }
    assert_eq!(keys.secret.decrypt(&keys.evaluator.recrypt(&x).unwrap()).unwrap().values(), values);
}

#[test]
fn ten_recrypts_keep_the_values_and_every_bound() {
    go_round(&tiny(256, 65_537, &[2, 3, 3]), 10);
}

#[test]
fn any_split_into_stages_works() {
    go_round(&tiny(32, 65_537, &[1, 2, 2]), 1);
    go_round(&tiny(32, 193, &[1, 1, 1, 1, 1]), 1);
    go_round(&tiny(64, 786_433, &[3, 3]), 1);
    go_round(&tiny(128, 257, &[7]), 1);
}

#[test]
#[ignore = "it takes a minute and 4 GB"]
fn ten_recrypts_at_degree_32768() {
    go_round(&BvRlwe::named("n32768").unwrap(), 10);
}

#[test]
#[ignore = "it takes five minutes and 11 GB"]
fn ten_recrypts_at_degree_65536() {
    go_round(&BvRlwe::named("n65536").unwrap(), 10);
}

#[test]
fn the_low_digit_goes_up_to_its_limit_and_no_further() {
    for t in [193, 65_537, 786_433] {
        let (slope, square) = (slope_inverse(t), t * t);
        for (e, m) in (-16..=16).flat_map(|e| [0, 1, 100, t - 1].map(|m| (e, m))) {
            let x = e + (t * m) as i64;
            let null =
                modular::product((-15..=15).map(|it| modular::reduce(x - it, square)), square);
            let at = slope.iter().rfold(0, |high, low| (high * e * e + low).rem_euclid(t as i64));
            let is_right = null.is_multiple_of(t) && modular::mul(null / t, at as u64, t) == m;
            assert_eq!(is_right, e.abs() <= MOST_LOW_DIGIT, "{e} and {m} modulo {t}");
        }
    }
}

#[test]
fn a_stage_has_the_norms_of_its_diagonals() {
    let stages = tiny(64, 65_537, &[2, 2, 2]).params.stages().into_iter();
    for (stage, way) in
        stages.flat_map(|it| [(it, Direction::ToCoefficients), (it, Direction::ToSlots)])
    {
        let (butterflies, mut sums) = (Butterflies::new(stage, way, 65_537), [0.0; 2]);
        for step in stage.steps() {
            let diagonal: Vec<_> = butterflies.diagonal(step).small_values().collect();
            sums[0] += greatest_square_at_a_root(&diagonal, 64).sqrt();
            sums[1] += diagonal.iter().map(|&it| (it as f64).powi(2)).sum::<f64>().sqrt();
        }
        let mut pairs = sums.into_iter().zip(butterflies.norms().norms());
        assert!(pairs.all(|(sum, bits)| (sum.log2() - bits).abs() < 1e-9));
    }
}

#[test]
fn half_of_the_sparse_keys_does_not_load() {
    let evaluator = Keys::new(&tiny(32, 193, &[5]), &mut ChaCha8Rng::seed_from_u64(1)).evaluator;
    let mut keys = evaluator.held().clone();
    keys.switching.remove(&KeyName::FromSparse);
    let loaded = Evaluator::from_bytes_insecure(&Evaluator::with_keys(keys).to_bytes());
    assert!(matches!(loaded, Err(Error::Damaged(_))), "{loaded:?}");
}
