//! Twice a ciphertext is `e + M p` modulo `2 p^2`, where e and M both have the message's parity.

use quintet_agcd::{Magnitude, NoiseBound};
use quintet_traits::Result;
use quintet_traits::envelope::{FieldSource, FieldWriter};

/// Bounds on e and M. Decryption needs only the first, but a product multiplies each e by the other M.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Noise {
    pub(super) error: Magnitude,
    pub(super) multiple: Magnitude,
}

impl NoiseBound for Noise {
    fn bits(self) -> f64 {
        self.error.bits()
    }

    fn write(self, fields: &mut FieldWriter) {
        self.error.write(fields);
        self.multiple.write(fields);
    }

    fn read(fields: &mut FieldSource<'_>) -> Result<Self> {
        Ok(Self { error: Magnitude::read(fields)?, multiple: Magnitude::read(fields)? })
    }
}
