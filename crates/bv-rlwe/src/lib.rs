//! Homomorphic encryption from ring-LWE that never gives a silently wrong answer.
//!
//! This is Brakerski and Vaikuntanathan's scheme, as in "Can Homomorphic Encryption be Practical?"
//! by Lauter, Naehrig and Vaikuntanathan (2011), with slots, modulus switching and planned
//! parameters. Section numbers in these pages are that paper's.
//!
//! # Example
//!
//! ```
//! use bv_rlwe::BvRlwe;
//! use bv_rlwe::prelude::*;
//!
//! let mut rng = rand::rng();
//! let scheme = BvRlwe::builder().inputs(-100..=100).depth(1).build()?; // rated at 128 bits
//! let (secret, public, evaluator) = scheme.generate_keys(&mut rng)?;
//!
//! let x = public.encrypt(&scheme.encode(&[3, -4, 5])?, &mut rng)?;
//! let square = evaluator.mul(&x, &x)?;
//! assert_eq!(secret.decrypt(&square)?.values(), [9, 16, 25]);
//!
//! // One product more than was planned is an error, not a wrong number.
//! assert!(evaluator.mul(&square, &square).is_err());
//! # Ok::<(), bv_rlwe::Error>(())
//! ```
//!
//! # Where to look
//!
//! | to | see |
//! |---|---|
//! | get parameters | [`BvRlwe::builder`], and [`Builder::build_for`] to plan from the code itself |
//! | encode | [`HomomorphicScheme::encode`], [`BvRlwe::encode_integer`] for integers of any size |
//! | compute | [`Evaluate`] for the basics, [`Evaluator`] for vectors, matrices, polynomials and comparisons |
//! | compute to any depth | [`Recrypt`], [`BvRlwe::depth_between_recrypts`] |
//! | upload in few bytes | [`pasta`], [`SecretKey::encrypt_compact`] |
//! | add a key that was left out | [`SecretKey::generate_evaluator`], [`Evaluator::add_keys`] |
//! | ask what fits, without keys | [`Bounded`], [`Rehearsal`] |
//! | store things | [`Save`], [`Load`], [`HomomorphicScheme::load_ciphertext`] |
//! | share a key, so that nobody decrypts alone | [`committee`] |
//! | send a result back | [`Rerandomize`], [`Evaluator::total`], [`Evaluator::packed_total`], [`Evaluator::short_reply`] |
//!
//! # Security
//!
//! - Planned sets rate 128, 192 or 256 bits. A weaker one takes [`Custom::build_insecure`], or has
//!   `insecure` in its name, and it and its keys load only by [`Load::load_insecure`] and its like.
//! - Nothing here is promised to run in constant time.
//! - A result's noise shows the key holder something of how it was computed, unless it is
//!   [re-randomised](Rerandomize).
//!
//! # Building
//!
//! Unoptimised builds are very slow. Put `opt-level = 3` under `[profile.dev.package."*"]`.

// The layers, from the bottom. Each uses only those before it.
mod ring;

mod noise;

mod params;

mod rlwe;

mod keys;

mod evaluate;

mod wire;

pub mod committee;

mod plan;

mod scheme;

pub mod applications;
pub mod paper;
pub mod pasta;
#[cfg(test)]
mod tests;

pub use evaluate::{Comparand, Evaluator, Matrix, Operand, Rehearsal};
pub use keys::{PublicKey, SecretKey};
pub use params::BvRlwe;
pub use params::primes::slot_primes;
pub use params::security::modulus_limit;
pub use params::settings::SecretDistribution;
pub use plan::{Builder, Custom};
pub use quintet_traits::*;
pub use rlwe::{Bound, Ciphertext, Compact, Parked, Plaintext, Reply, Total};
