//! Exact integers of any width on [`bv_rlwe`], carried under several plaintext moduli.
//!
//! One plaintext modulus holds 60 bits. A *lane* is one such modulus, with parameters and keys of
//! its own. Every operation runs in each lane, and the Chinese remainder theorem joins the residues.
//!
//! ```
//! use quintet_lanes::prelude::*;
//! use quintet_lanes::{BigInt, Wide};
//!
//! let mut rng = rand::rng();
//! let scheme = Wide::builder().inputs(0..=u32::MAX).depth(1).build()?;
//! let (secret, public, evaluator) = scheme.generate_keys(&mut rng)?;
//! let x = public.encrypt(&scheme.encode(&[4_000_000_000, 7])?, &mut rng)?;
//! let y = public.encrypt(&scheme.encode(&[3_000_000_001, 6])?, &mut rng)?;
//!
//! let product = secret.decrypt(&evaluator.mul(&x, &y)?)?;
//! assert_eq!(product.values(), [12_000_000_004_000_000_000u64, 42].map(BigInt::from));
//! # Ok::<(), quintet_lanes::Error>(())
//! ```

mod lanes;
mod moduli;
mod streams;
mod wide;

pub use bv_rlwe::{self, BigInt, Error, Interval, KeyUse, Result, prelude};
pub use lanes::{LaneKeys, Lanes};
pub use moduli::{MODULUS_BITS, next_modulus};
pub use streams::Streams;
pub use wide::{
    Bound, Builder, Ciphertext, Evaluator, KeySet, Plaintext, PublicKey, Rehearsal, SecretKey,
    Value, Wide,
};
