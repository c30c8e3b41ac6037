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
//! use quintet_traits::{Evaluate, HomomorphicScheme, Rehearse, Result};
//!
//! fn cube<E: Evaluate>(evaluator: &E, x: &E::Value) -> Result<E::Value> {
//!     evaluator.mul(&evaluator.mul(x, x)?, x)
//! }
//!
//! fn cube_fits<S: HomomorphicScheme>(scheme: &S) -> bool {
//!     let rehearsal = scheme.rehearsal();
//!     cube(&rehearsal, &rehearsal.input()).is_ok()
//! }
//! ```

pub mod envelope;
mod error;
mod evaluate;
mod id;
mod interval;
mod key_options;
mod requirements;
mod scheme;
mod security;
mod space;

pub use envelope::{Load, Save};
pub use error::{Error, Result};
pub use evaluate::{Bounded, Evaluate, MoveSlots, Recrypt, Rehearse, Rerandomize};
pub use id::Id;
pub use interval::Interval;
pub use key_options::{KeyOptions, KeyUse};
pub use num_bigint::BigInt;
pub use rand_core;
pub use requirements::Requirements;
pub use scheme::{Decrypt, Encrypt, HomomorphicScheme, Key, Keys, Sizes};
pub use security::Security;
pub use space::PlaintextSpace;

/// Every trait, for `use quintet_traits::prelude::*`.
pub mod prelude {
    pub use crate::{
        Bounded, Decrypt, Encrypt, Evaluate, HomomorphicScheme, Key, Load, MoveSlots, Recrypt,
        Rehearse, Rerandomize, Save,
    };
}
