//! Homomorphic encryption from pairings, for polynomials of degree up to 4.
//!
//! This is the scheme of Herbert, Biswas and Fontaine's "Design and Implementation of Low Depth
//! Pairing-based Homomorphic Encryption Scheme", with its formulas corrected. A ciphertext holds one
//! small integer in a few hundred bytes, and [proofs](PublicKey::encrypt_bit) can vouch for it.
//!
//! # Example
//!
//! ```
//! use bgn2::prelude::*;
//! use bgn2::{Bgn2, Bls12_381};
//!
//! let mut rng = rand::rng();
//! let scheme = Bgn2::<Bls12_381>::builder().modulus(10).build_insecure()?;
//! let (secret, public, evaluator) = scheme.generate_keys(&mut rng)?;
//!
//! let x = public.encrypt(&scheme.encode(&[7])?, &mut rng)?;
//! let square = evaluator.mul(&x, &x)?;
//! let fourth = evaluator.mul(&square, &square)?;
//! assert_eq!(secret.decrypt(&fourth)?.value(), 2401 % 10);
//! assert!(evaluator.mul(&fourth, &x).is_err());
//! # Ok::<(), bgn2::Error>(())
//! ```
//!
//! # Where to look
//!
//! | to | see |
//! |---|---|
//! | get parameters | [`Bgn2::builder`], [`Bgn2::named`](HomomorphicScheme::named) |
//! | encode | [`HomomorphicScheme::encode`], and [`PublicKey::encrypt_in`] to choose the group |
//! | compute | [`Evaluate`] for the basics, [`Evaluator`] for the rules on levels |
//! | ask what fits, without keys | [`Bounded`], [`Rehearsal`] |
//! | store things | [`Save`], [`Load`], [`HomomorphicScheme::load_ciphertext`] |
//! | prove an input or a result | [`PublicKey::encrypt_bit`], [`SecretKey::prove_decryption`] |
//!
//! # Security
//!
//! - [`Bls12_381`] rates about 126 bits and [`Bn254`] about 100. Both are below 128, so every way to
//!   a parameter set says `insecure`. Neither resists a quantum computer.
//! - Nothing here runs in constant time: neither arkworks, nor the table look-ups, nor the search for
//!   a logarithm, whose length shows how large the value is.
//! - A result of level 3 or 4 shows the key holder more than its value: the number of products in
//!   it, and each one's two masked factors, unreduced. See [`Evaluator::refresh`].
//!
//! # Building
//!
//! Unoptimised builds are very slow. Put `opt-level = 3` under `[profile.dev.package."*"]`.

mod arith;
mod cipher;
mod ciphertext;
mod curve;
mod decrypt;
mod encrypt;
mod evaluate;
mod keys;
mod params;
mod plaintext;
mod proofs;
mod rules;
mod scheme;
#[cfg(test)]
mod tests;
mod value;
mod wire;

pub use ciphertext::{Bound, Ciphertext};
pub use curve::{Bls12_381, Bn254, Curve};
pub use evaluate::{Evaluator, Rehearsal};
pub use keys::{PublicKey, SecretKey};
pub use params::Builder;
pub use plaintext::Plaintext;
pub use proofs::{BitProof, DecryptionProof};
pub use quintet_traits::*;
pub use scheme::Bgn2;
pub use value::Group;

const NAME: &str = "bgn2";
