//! Keys that several holders share: any k of N decrypt, and the secret never exists in one place.
//!
//! These are the protocols of Mouchet, Troncoso-Pastoriza, Bossuat and Hubaux (ePrint 2020/304) in
//! BGV form, on replicated shares. A holder therefore answers alone, at any time, and always with
//! the same bytes.
//!
//! ```
//! use bv_rlwe::BvRlwe;
//! use bv_rlwe::committee::Committee;
//! use bv_rlwe::prelude::*;
//!
//! let mut rng = rand::rng();
//! let scheme = BvRlwe::builder().inputs(0..=100).committee(Committee::new(3, 2)?).build()?;
//! let (keys, public, evaluator) = scheme.generate_shared_keys(&mut rng)?;
//!
//! let x = public.encrypt(&scheme.encode(&[3, 4])?, &mut rng)?;
//! let y = public.encrypt(&scheme.encode(&[10, 20])?, &mut rng)?;
//! let revealed = scheme.ring_degree() as u64;
//! let sum = evaluator.for_release(&evaluator.add(&x, &y)?, revealed)?;
//!
//! // A holder takes the bound from a rehearsal, since uploads could understate theirs.
//! let rehearsal = scheme.rehearsal();
//! let expected = rehearsal.add(&rehearsal.input(), &rehearsal.input())?;
//! let expected = rehearsal.for_release(&expected, revealed)?;
//! let share = |holder: usize| keys[holder].share(&sum, &expected, revealed);
//! assert_eq!(sum.decrypt_with(&[share(2)?, share(0)?])?.values(), [13, 24]);
//! assert!(sum.decrypt_with(&[share(1)?]).is_err());
//! # Ok::<(), bv_rlwe::Error>(())
//! ```
//!
//! A [`Ceremony`] makes the same keys among parties who are apart.
//!
//! # A holder must know what it answers
//!
//! Whoever gets shares for a ciphertext of their choice can read any upload, and with a mask of 1
//! the pieces themselves. So repeat the computation from its inputs, and answer for your own result.
//! Shares give the result to whoever sees them: send them sealed. Holders are trusted to follow the
//! protocol; one who lies can spoil the keys or a result.

mod ceremony;
mod dealer;
mod digest;
mod joint;
mod key_share;
mod messages;
mod opening;
mod share;
#[cfg(test)]
mod tests;
mod together;
mod wire;

pub use ceremony::Ceremony;
pub use dealer::Dealer;
pub use joint::Joint;
pub use key_share::KeyShare;
pub use messages::{Commitment, FirstShare, Pieces, SecondShare};
pub use share::DecryptionShare;

pub use crate::params::committee::Committee;
