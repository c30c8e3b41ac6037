//! Homomorphic encryption over the integers, with many values in one ciphertext.
//!
//! **For research and teaching.** Every parameter set that can be run with recrypt rates far below 128
//! bits. For real data, use `bv-rlwe`.
//!
//! These are both schemes of "Batch Fully Homomorphic Encryption over the Integers" by Cheon, Coron,
//! Kim, Lee, Lepoint, Tibouchi and Yun (2013), whose section numbers these pages use. Section 4's
//! holds bits, and can recrypt and permute them. Section 3's has a [modulus](Builder::moduli) for each
//! slot, and so also [exact integers](Builder::inputs) of any size.
//!
//! # Example
//!
//! ```
//! use batch_dghv::BatchDghv;
//! use batch_dghv::prelude::*;
//!
//! let mut rng = rand::rng();
//! let scheme = BatchDghv::named("insecure-test")?;
//! let (secret, public, evaluator) = scheme.generate_keys(&mut rng)?;
//!
//! // A public-key encryption is nearly full of noise, so recrypt it before the first AND.
//! let x = evaluator.recrypt(&public.encrypt(&scheme.encode(&[1, 1, 0, 0])?, &mut rng)?)?;
//! let y = secret.encrypt(&scheme.encode(&[1, 0, 1, 0])?, &mut rng)?;
//! assert_eq!(secret.decrypt(&evaluator.and(&x, &y)?)?.bits(), [true, false, false, false]);
//! # Ok::<(), batch_dghv::Error>(())
//! ```
//!
//! # Where to look
//!
//! | to | see |
//! |---|---|
//! | get parameters | [`Builder`], from `BatchDghv::builder`; or `BatchDghv::named` |
//! | encode | [`HomomorphicScheme::encode`], or `encode_bits` on [`BatchDghv`] |
//! | compute | [`Evaluate`], [`Recrypt`] and [`MoveSlots`] for the basics, [`Evaluator`] for gates by name |
//! | ask what fits, without keys | [`Bounded`], [`Rehearsal`] |
//! | store things | [`Save`], [`Load`], [`HomomorphicScheme::load_ciphertext`] |
//! | limit memory, or show progress | [`Resources`] |
//!
//! # Security
//!
//! - The paper's sets rate 33 to 50 bits. Below 128, a builder needs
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
mod params;
mod scheme;
#[cfg(test)]
mod tests;
mod values;
mod wire;

pub use params::{Builder, Settings};
pub use quintet_agcd::{Expanded, Operand, Plaintext, RecryptMethod, Resources};
pub use quintet_traits::*;

/// A parameter set. The named ones are `insecure-test`, and the paper's `insecure-small`,
/// `insecure-medium` and `insecure-large`.
pub type BatchDghv = quintet_agcd::Scheme<Settings>;
/// Decrypts, and makes short, quiet ciphertexts.
pub type SecretKey = quintet_agcd::SecretKey<Settings>;
/// Encrypts.
pub type PublicKey = quintet_agcd::PublicKey<Settings>;
/// Computes on ciphertexts.
pub type Evaluator<V = Ciphertext> = quintet_agcd::Evaluator<Settings, V>;
/// Computes on bounds alone.
pub type Rehearsal = Evaluator<Bound>;
/// Encrypted values.
pub type Ciphertext = quintet_agcd::Ciphertext<Settings>;
/// A ciphertext's public bound.
pub type Bound = quintet_agcd::Bound<Settings>;
