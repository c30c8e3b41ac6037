use std::fmt;

use bv_rlwe::Id;

/// A 128-bit hash of a whole [`PublicKey`](crate::PublicKey): its schema, its parameters and its
/// polynomials. An owner who hears the same one from the analyst has the analyst's key.
///
/// It prints as eight groups of four hexadecimal digits, all of which must be compared.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Fingerprint([u8; 16]);

impl Fingerprint {
    pub(crate) fn of(key: &[u8]) -> Self {
        Self(Id::of("stats fingerprint", key).to_bytes())
    }
}

impl fmt::Display for Fingerprint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let groups = self.0.chunks(2).map(|pair| format!("{:02x}{:02x}", pair[0], pair[1]));
        f.pad(&groups.collect::<Vec<_>>().join(" "))
    }
}

impl fmt::Debug for Fingerprint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Fingerprint({self})")
    }
}
