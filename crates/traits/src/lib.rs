//! What Quintet's homomorphic encryption schemes have in common.
//!
//! A [`HomomorphicScheme`] is a checked parameter set. It makes three keys, one for each role:
//! who [decrypts](Decrypt), who [encrypts](Encrypt) and who [evaluates](Evaluate). Every
//! ciphertext carries a public [bound](Bounded), and an operation that could break it returns an
//! [`Error`] in place of a wrong answer.
//!
//! A computation written against [`Evaluate`] runs on ciphertexts and, with no keys at all, on
//! their bounds:
//!
//! ```
//! use quintet_traits::prelude::*;
//! use quintet_traits::{BigInt, Result};
//!
//! fn cube<E: Evaluate>(evaluator: &E, x: &E::Value) -> Result<E::Value> {
//!     evaluator.mul(&evaluator.mul(x, x)?, x)
//! }
//!
//! fn cube_of_three<S: HomomorphicScheme>(scheme: &S) -> Result<Vec<BigInt>> {
//!     // If the cube does not fit, this says so before any key is made.
//!     let rehearsal = scheme.rehearsal();
//!     cube(&rehearsal, &rehearsal.input())?;
//!
//!     let mut rng = rand::rng();
//!     let (secret, public, evaluator) = scheme.generate_keys(&mut rng)?;
//!     let x = public.encrypt(&scheme.encode(&[3])?, &mut rng)?;
//!     Ok(scheme.decode(&secret.decrypt(&cube(&evaluator, &x)?)?))
//! }
//!
//! let builder = bv_rlwe::BvRlwe::builder().inputs(-9..=9);
//! assert_eq!(cube_of_three(&builder.clone().depth(2).build()?)?, [27.into()]);
//! assert!(cube_of_three(&builder.build()?).is_err());
//! # Ok::<(), quintet_traits::Error>(())
//! ```
//!
//! Every scheme's crate re-exports all of this one. Items that these pages leave out serve
//! Quintet's own crates, and may change with any release.

pub mod envelope;
mod error;
mod evaluate;
mod id;
#[doc(hidden)]
pub mod internal;
mod interval;
mod kernels;
mod key_options;
mod memory;
mod requirements;
mod scheme;
mod security;
mod space;
mod store;
mod streamed;

pub use error::{Error, Result};
pub use evaluate::{Bounded, Evaluate, MoveSlots, Recrypt, Rehearse, Rerandomize};
pub use id::Id;
pub use interval::Interval;
pub use key_options::{KeyOptions, KeyUse};
pub use memory::Memory;
pub use num_bigint::BigInt;
pub use rand_core;
pub use requirements::Requirements;
pub use scheme::{Decrypt, Encrypt, HomomorphicScheme, Key, Keys, Sizes};
pub use security::Security;
pub use space::PlaintextSpace;
pub use store::{Load, Save};
#[doc(hidden)]
pub use streamed::Streamed;

/// Every trait, to import at once.
pub mod prelude {
    pub use crate::{
        Bounded, Decrypt, Encrypt, Evaluate, HomomorphicScheme, Key, Load, MoveSlots, Recrypt,
        Rehearse, Rerandomize, Save,
    };
}
