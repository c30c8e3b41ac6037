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
//! It computes with GMP, whose build needs a C compiler, `make` and `m4`.

mod builder;
mod repaired;
mod scale_invariant;
mod secret;

pub use builder::Builder;
pub use quintet_agcd::{
    Bound, Ciphertext, Evaluator, Operand, Plaintext, PublicKey, Rehearsal, Resources, SecretKey,
};
pub use quintet_traits::*;
pub use repaired::RepairedSettings;
pub use scale_invariant::ScaleInvariantSettings;

/// A parameter set of the paper's scheme, with the repaired product. The named one is `insecure-depth-4`.
pub type LeveledInteger = quintet_agcd::Scheme<RepairedSettings>;

/// A parameter set of the scale-invariant scheme. The named ones are `insecure-depth-10` and
/// `insecure-depth-40`.
pub type ScaleInvariant = quintet_agcd::Scheme<ScaleInvariantSettings>;
