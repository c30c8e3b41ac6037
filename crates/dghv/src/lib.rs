//! Fully homomorphic encryption of single bits, over the integers.
//!
//! **For research and teaching.** Every parameter set that can be run with recrypt rates far below 128
//! bits. For real data, use `bv-rlwe`.
//!
//! This is van Dijk, Gentry, Halevi and Vaikuntanathan's scheme, as in "Fully Homomorphic Encryption
//! over the Integers with Shorter Public Keys" by Coron, Mandal, Naccache and Tibouchi (2011).
//! Section numbers in these pages are that paper's.
//!
//! # Example
//!
//! ```
//! use dghv::Dghv;
//! use dghv::prelude::*;
//!
//! let mut rng = rand::rng();
//! let scheme = Dghv::named("insecure-test")?;
//! let (secret, public, evaluator) = scheme.generate_keys(&mut rng)?;
//!
//! let mut bit = public.encrypt(&scheme.encode_bits(&[true])?, &mut rng)?;
//! for _ in 0..5 {
//!     // Recrypt brings the noise back down, so there is no limit on depth.
//!     bit = evaluator.recrypt(&evaluator.not(&evaluator.and(&bit, &bit)?)?)?;
//! }
//! assert_eq!(secret.decrypt(&bit)?.bits(), [false]);
//! # Ok::<(), dghv::Error>(())
//! ```
//!
//! # Where to look
//!
//! | to | see |
//! |---|---|
//! | get parameters | [`Builder`], from `Dghv::builder`; or `Dghv::named` |
//! | encode | [`HomomorphicScheme::encode`], or `encode_bits` on [`Dghv`] |
//! | compute | [`Evaluate`] and [`Recrypt`] for the basics, [`Evaluator`] for gates by name |
//! | ask what fits, without keys | [`Bounded`], [`Rehearsal`] |
//! | store things | [`Save`], [`Load`], [`HomomorphicScheme::load_ciphertext`] |
//! | limit memory, or show progress | [`Resources`] |
//!
//! # Security
//!
//! - The paper's sets rate 23 to 47 bits. Below 128, a builder needs
//!   [`build_insecure`](Builder::build_insecure), and stored parameters and keys need
//!   [`load_insecure`](Load::load_insecure) or its like.
//! - Nothing here runs in constant time, and GMP's own temporaries are not wiped.
//! - A result cannot be re-randomised, so its noise shows the key holder something of how it was computed.
//!
//! # Building
//!
//! It computes with GMP, whose build needs a C compiler, `make` and `m4`.
//!
//! Unoptimised builds are very slow. Put `opt-level = 3` under `[profile.dev.package."*"]`.

mod encrypt;
mod keys;
#[cfg(test)]
mod noise_tests;
mod params;
mod scheme;
mod wire;

pub use params::{Builder, Settings};
pub use quintet_agcd::{Expanded, Operand, Plaintext, RecryptMethod, Resources};
pub use quintet_traits::*;

/// A parameter set. The named ones are `insecure-test`, and the paper's `insecure-toy`,
/// `insecure-small`, `insecure-medium` and `insecure-large`.
pub type Dghv = quintet_agcd::Scheme<Settings>;
/// Decrypts, and makes short, quiet ciphertexts.
pub type SecretKey = quintet_agcd::SecretKey<Settings>;
/// Encrypts.
pub type PublicKey = quintet_agcd::PublicKey<Settings>;
/// Computes on ciphertexts.
pub type Evaluator<V = Ciphertext> = quintet_agcd::Evaluator<Settings, V>;
/// Computes on bounds alone.
pub type Rehearsal = Evaluator<Bound>;
/// An encrypted bit.
pub type Ciphertext = quintet_agcd::Ciphertext<Settings>;
/// A ciphertext's public bound.
pub type Bound = quintet_agcd::Bound<Settings>;
