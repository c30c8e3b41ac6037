//! The secret and the public key.

pub(crate) mod elgamal;
mod public;
mod secret;

pub(crate) use elgamal::ElGamal;
pub use public::PublicKey;
pub use secret::SecretKey;
