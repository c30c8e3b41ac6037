//! The secret and the public key.

mod elgamal;
mod public;
mod secret;

pub(crate) use elgamal::ElGamal;
pub use public::PublicKey;
pub use secret::SecretKey;
