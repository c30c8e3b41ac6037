//! Clear values.

use std::fmt::{self, Debug};

use quintet_traits::{BigInt, Error, HomomorphicScheme, Id, Interval, PlaintextSpace, Result};

use super::{Construction, Scheme};

/// Clear values, with the range that was declared for them.
#[derive(Clone)]
pub struct Plaintext {
    pub(super) parameters: Id,
    pub(super) values: Vec<BigInt>,
    pub(super) range: Option<Interval>,
}

impl Plaintext {
    pub(super) fn checked<C: Construction>(scheme: &Scheme<C>, values: &[BigInt]) -> Result<Self> {
        Error::check_length("the list of values", values.len(), scheme.slots())?;
        let space = scheme.space();
        for (index, value) in values.iter().enumerate() {
            let range =
                space.modulus(index).map_or_else(|| space.inputs(), |it| Interval::new(0, it - 1));
            if !range.contains(value) {
                return Err(Error::ValueOutOfRange { index, range });
            }
        }
        Ok(Self { parameters: scheme.id(), values: values.into(), range: exact_inputs(&space) })
    }

    /// The values, as many as were put in.
    pub fn values(&self) -> &[BigInt] {
        &self.values
    }

    /// Whether each value is odd.
    pub fn bits(&self) -> Vec<bool> {
        self.values.iter().map(|value| value.bit(0)).collect()
    }
}

pub(super) fn exact_inputs(space: &PlaintextSpace) -> Option<Interval> {
    matches!(space, PlaintextSpace::Exact(_)).then(|| space.inputs())
}

/// Leaves out the values, which may be private.
impl Debug for Plaintext {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Plaintext").field("values", &self.values.len()).finish_non_exhaustive()
    }
}
