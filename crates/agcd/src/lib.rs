//! What Quintet's schemes over the integers share: `dghv`, `batch-dghv` and `leveled-integer`.
//!
//! In each, a ciphertext is an integer of gamma bits that lies near a multiple of a secret of eta
//! bits, at a distance of about rho bits. Recovering the secret is the approximate-GCD problem.
//!
//! Depend on one of those crates, and on this one only to write a function that serves them all:
//!
//! ```
//! use quintet_agcd::{Construction, Scheme};
//! use quintet_traits::prelude::*;
//!
//! fn round_trip<C: Construction>(scheme: &Scheme<C>, bit: bool) -> quintet_traits::Result<bool> {
//!     let mut rng = rand::rng();
//!     let (secret, public, _) = scheme.generate_keys(&mut rng)?;
//!     let ciphertext = public.encrypt(&scheme.encode_bits(&[bit])?, &mut rng)?;
//!     Ok(secret.decrypt(&ciphertext)?.bits()[0])
//! }
//!
//! assert!(round_trip(&dghv::Dghv::named("insecure-test")?, true)?);
//! # Ok::<(), quintet_traits::Error>(())
//! ```
//!
//! # Stability
//!
//! The items on this page are stable: they are the ones that the schemes' crates re-export.
//! [`Construction`] and [`Gates`] are stable as bounds, and are not for other crates to implement.
//! Whatever these pages leave out is internal, and may change with any release.

#[doc(hidden)]
pub mod arith;
#[doc(hidden)]
pub mod attacks;
mod cache;
mod compressed;
mod fractions;
mod noise;
mod progress;
mod scheme;
mod search;
mod secret_primes;
mod slot_keys;
mod squash;

pub use scheme::{
    Bound, Ciphertext, Construction, Evaluator, Expanded, Gates, Operand, Plaintext, PublicKey,
    Rehearsal, Resources, Scheme, SecretKey,
};
pub use squash::RecryptMethod;

#[doc(hidden)]
pub use {
    cache::{Budget, Cache},
    compressed::{Compressed, Lengths},
    fractions::{FractionShape, Fractions},
    noise::{Magnitude, NoiseBound},
    progress::Progress,
    quintet_traits::internal::ensure,
    rug::Integer,
    scheme::{
        Footprint, MOST_DEPTH, Material, nothing_fits, require_bits, require_secure, require_within,
    },
    search::{least, least_noise},
    secret_primes::SecretPrimes,
    slot_keys::{SlotEvaluation, SlotLayout, SlotSecret, Slotted},
    squash::{BOXES, RecryptKey, Selection, Squashing},
};
