//! Uploads of 17 bits a value, under the stream cipher Pasta-4 (Dobraunig, Grassi, Helminger,
//! Rechberger, Schofnegger and Walch, ePrint 2021/731). This is section 1.1's upload under a
//! symmetric cipher.
//!
//! A client sends its [`Key`] once, encrypted. The server then [turns](crate::Evaluator::transcipher)
//! each [`Upload`] into ciphertexts. The plaintext modulus must be 65537, and leave room for five
//! products and five matrices, as that of the set `n32768` does.
//!
//! ```
//! use bv_rlwe::prelude::*;
//! use bv_rlwe::{BvRlwe, pasta};
//!
//! // Far from secure, but quick.
//! let scheme = BvRlwe::custom(64, 65537).primes_of(12, 30.0).keys(pasta::keys()).build_insecure()?;
//! let mut rng = rand::rng();
//! let (secret, public, evaluator) = scheme.generate_keys(&mut rng)?;
//!
//! let key = pasta::Key::generate(&scheme, &mut rng)?;
//! let (once, upload) = (key.encrypted(&public, &mut rng)?, key.encrypt(&[3, 1, 4], &mut rng)?);
//!
//! let ciphertexts = evaluator.transcipher(&once, &upload)?;
//! assert_eq!(secret.decrypt(&ciphertexts[0])?.values(), [3, 1, 4]);
//! # Ok::<(), bv_rlwe::Error>(())
//! ```
//!
//! Pasta's 128 bits are its designers' claim, and it has had far less study than AES. Nothing is
//! authenticated. Whoever holds the secret key can open an [`EncryptedKey`], and so every upload.

mod cipher;
mod client;
mod server;
#[cfg(test)]
mod tests;
mod wire;

pub use client::{EncryptedKey, Key, Upload};
pub use server::keys;
