//! Bounds, decoding and loading, against figures that were worked out another way.

mod added_noise;
mod bounds;
mod decryption;
mod floods;
mod moduli;
mod norms;
mod operation_noise;
mod operation_ranges;
mod operation_values;
mod packed_totals;
mod plaintexts;
mod ranges;
mod replies;
mod stored_bounds;
mod stored_keys;
mod tails;

use std::f64::consts::PI;

use chacha20::ChaCha8Rng;
use quintet_traits::envelope::Envelope;
use quintet_traits::prelude::*;
use quintet_traits::{Error, KeyOptions, Keys, Result};
use rand_core::SeedableRng;

use crate::noise::Noise;
use crate::params::settings::{ReplyRing, Settings};
use crate::{BvRlwe, Custom};

const DEGREE: usize = 64;
/// A plaintext modulus that gives slots.
const T: u64 = 257;

fn small(plaintext_modulus: u64) -> Custom {
    BvRlwe::custom(DEGREE, plaintext_modulus).primes_of(4, 30.0)
}

fn modular() -> BvRlwe {
    small(T).build_insecure().unwrap()
}

fn exact() -> BvRlwe {
    small(T).inputs(-3..=9).build_insecure().unwrap()
}

/// A set whose short replies keep 32 coefficients under one prime.
fn with_replies(keys: KeyOptions) -> BvRlwe {
    let reply = Some(ReplyRing { degree: DEGREE / 2, level: 1 });
    BvRlwe::from_settings(Settings { reply, ..modular().params.settings.clone() }, keys)
}

fn rng() -> ChaCha8Rng {
    ChaCha8Rng::seed_from_u64(1)
}

fn keys(scheme: &BvRlwe) -> Keys<BvRlwe> {
    scheme.generate_keys(&mut rng()).unwrap()
}

/// Three norms as plain numbers, the canonical one first.
fn norms(plain: [f64; 3]) -> Noise {
    let [canonical, euclidean, coefficient] = plain.map(f64::log2);
    Noise { canonical, euclidean, coefficient }
}

/// The same bits in every norm.
fn flat(bits: f64) -> Noise {
    norms([1.0; 3]).shifted(bits)
}

#[track_caller]
fn assert_close(found: Noise, expected: Noise) {
    let pairs = found.norms().into_iter().zip(expected.norms());
    assert!(pairs.into_iter().all(|(a, b)| (a - b).abs() < 1e-6), "{found:?} is not {expected:?}");
}

/// The product modulo `x^degree + 1`, by the schoolbook method.
fn product(a: &[i64], b: &[i64], degree: usize) -> Vec<i64> {
    let mut sums = vec![0; degree];
    for (i, x) in a.iter().enumerate() {
        for (j, y) in b.iter().enumerate() {
            sums[(i + j) % degree] += if i + j < degree { x * y } else { -x * y };
        }
    }
    sums
}

/// The square of the canonical norm, by evaluating at each root of `x^degree + 1`.
pub(crate) fn greatest_square_at_a_root(polynomial: &[i64], degree: usize) -> f64 {
    let at_root = |exponent: usize| {
        let angle = |power: usize| PI * (power * exponent) as f64 / degree as f64;
        let sum = |part: fn(f64) -> f64| -> f64 {
            polynomial.iter().zip(0..).map(|(&it, power)| it as f64 * part(angle(power))).sum()
        };
        sum(f64::cos).powi(2) + sum(f64::sin).powi(2)
    };
    (1..2 * degree).step_by(2).map(at_root).fold(0.0, f64::max)
}

/// Every list of `count` entries from `choices`.
fn every_list(choices: &[i64], count: usize) -> Vec<Vec<i64>> {
    (0..count).fold(vec![vec![]], |lists, _| {
        lists.iter().flat_map(|list| choices.iter().map(|it| [list, &[*it][..]].concat())).collect()
    })
}

/// The stored form with its payload changed, as a faulty writer would leave it.
pub(crate) fn edited(object: &impl Save, edit: impl FnOnce(&mut Vec<u8>)) -> Envelope {
    let envelope = object.to_envelope();
    let mut payload = envelope.payload().to_vec();
    edit(&mut payload);
    Envelope::new(envelope.header().clone(), payload)
}

pub(crate) fn is_damage<T>(outcome: Result<T>) -> bool {
    matches!(outcome, Err(Error::Damaged(_)))
}
