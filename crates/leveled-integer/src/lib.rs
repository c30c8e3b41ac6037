//! Homomorphic encryption of bits over the integers, in which a product adds a fixed number of bits of
//! noise. Deep circuits then need no recrypt.
//!
//! **For research and teaching.** A set for more than a product or two that can be run at all rates far
//! below 128 bits. For real data, use `bv-rlwe`.
//!
//! These are the two schemes in "An Improved Leveled Fully Homomorphic Encryption Scheme over the
//! Integers" by Sun, Zhang, Yu and Xie (2017), whose section numbers these pages use.
//!
//! - [`ScaleInvariant`] is Coron, Lepoint and Tibouchi's, from section 2.4. Take this one.
//! - [`LeveledInteger`] is the paper's own, from section 3. Its published product gives a random bit, so
//!   it has Cheon and Stehlé's in its place, whose key grows with the square of a ciphertext.
//!
//! # Example
//!
//! ```
//! use leveled_integer::ScaleInvariant;
//! use leveled_integer::prelude::*;
//!
//! let mut rng = rand::rng();
//! let scheme = ScaleInvariant::builder().depth(20).security(24).build_insecure()?;
//! let (secret, public, evaluator) = scheme.generate_keys(&mut rng)?;
//!
//! let mut bit = public.encrypt(&scheme.encode_bits(&[true])?, &mut rng)?;
//! for _ in 0..20 {
//!     bit = evaluator.not(&evaluator.and(&bit, &bit)?)?;
//! }
//! assert_eq!(secret.decrypt(&bit)?.bits(), [true]);
//! # Ok::<(), leveled_integer::Error>(())
//! ```
//!
//! # Where to look
//!
//! | to | see |
//! |---|---|
//! | get parameters | [`Scheme::builder`], [`Scheme::named`] |
//! | encode | [`HomomorphicScheme::encode`], [`Scheme::encode_bits`] |
//! | compute | [`Evaluate`] for the basics, [`Evaluator`] for gates by name |
//! | ask what fits, without keys | [`Bounded`], [`Rehearsal`] |
//! | store things | [`Save`], [`Load`], [`HomomorphicScheme::load_ciphertext`] |
//! | limit memory, or show progress | [`Resources`] |
//! | write for both schemes | [`Scheme`], with [`Construction`] or [`Gates`] as the bound |
//!
//! # Security
//!
//! - The named sets rate 24 bits. Below 128, a builder needs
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

mod builder;
mod keys;
mod repaired;
mod scale_invariant;
mod secret;

pub use builder::Builder;
pub use quintet_agcd::{
    Bound, Ciphertext, Construction, Evaluator, Gates, Operand, Plaintext, PublicKey, Rehearsal,
    Resources, Scheme, SecretKey,
};
pub use quintet_traits::*;
pub use repaired::LeveledIntegerSettings;
pub use scale_invariant::ScaleInvariantSettings;

/// A parameter set of the paper's scheme, with the repaired product. The named one is `insecure-depth-4`.
pub type LeveledInteger = Scheme<LeveledIntegerSettings>;

/// A parameter set of the scale-invariant scheme. The named ones are `insecure-depth-10` and
/// `insecure-depth-40`.
pub type ScaleInvariant = Scheme<ScaleInvariantSettings>;
