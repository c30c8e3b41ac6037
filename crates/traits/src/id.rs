use std::fmt;

use rand_core::CryptoRng;

/// The public identity of a parameter set or of a family of keys.
///
/// Identities catch objects that were mixed by mistake. They authenticate nothing.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Id([u8; 16]);

impl Id {
    /// Stands where an object belongs to no key.
    pub const NONE: Self = Self([0; 16]);

    /// The first 16 bytes of BLAKE3 over the name of `scheme`, a zero byte and `description`.
    pub fn of(scheme: &str, description: &[u8]) -> Self {
        let mut hasher = blake3::Hasher::new();
        hasher.update(scheme.as_bytes()).update(&[0]).update(description);
        let mut bytes = [0; 16];
        hasher.finalize_xof().fill(&mut bytes);
        Self(bytes)
    }

    /// A new identity that says nothing about what it names.
    pub fn random<R: CryptoRng + ?Sized>(rng: &mut R) -> Self {
        let mut bytes = [0; 16];
        rng.fill_bytes(&mut bytes);
        Self(bytes)
    }

    /// Restores a stored identity.
    pub const fn from_bytes(bytes: [u8; 16]) -> Self {
        Self(bytes)
    }

    /// The stored form.
    pub const fn to_bytes(self) -> [u8; 16] {
        self.0
    }
}

/// Shows the first eight bytes, which is enough for a person to tell two apart.
impl fmt::Display for Id {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0[..8].iter().try_for_each(|byte| write!(f, "{byte:02x}"))
    }
}

impl fmt::Debug for Id {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Id({self})")
    }
}
