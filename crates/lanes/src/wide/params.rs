//! The parameters, and clear values under them.

use std::fmt;
use std::sync::Arc;

use bv_rlwe::envelope::FieldWriter;
use bv_rlwe::prelude::*;
use bv_rlwe::{BigInt, Error, Id, Interval, Result};

use crate::Lanes;

pub(super) const NAME: &str = "wide";

/// Exact integers in slots, as wide as the computation needs. Cloning one is cheap.
///
/// Each value is carried under several plaintext moduli, and joined after decryption. Get one from
/// [`builder`](Self::builder). Most of what it does is in [`HomomorphicScheme`].
#[derive(Clone)]
pub struct Wide(Arc<Shared>);

struct Shared {
    id: Id,
    inputs: Interval,
    lanes: Lanes,
}

/// Clear values, with the range that was declared for them.
#[derive(Clone)]
pub struct Plaintext {
    pub(super) parameters: Id,
    pub(super) values: Vec<BigInt>,
    pub(super) range: Interval,
    pub(super) lanes: Vec<bv_rlwe::Plaintext>,
}

impl Plaintext {
    /// The values, as many as were put in.
    pub fn values(&self) -> &[BigInt] {
        &self.values
    }
}

impl fmt::Debug for Plaintext {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Plaintext").field("range", &self.range).finish_non_exhaustive()
    }
}

impl Wide {
    /// Takes lanes that were chosen by hand. They must tell all the `inputs` apart.
    pub fn new(inputs: impl Into<Interval>, lanes: Lanes) -> Result<Self> {
        let scheme = Self::unchecked(inputs.into(), lanes);
        check_range(scheme.inputs(), scheme.lanes().capacity(), "an input").map(|()| scheme)
    }

    pub(super) fn unchecked(inputs: Interval, lanes: Lanes) -> Self {
        let mut fields = FieldWriter::default();
        lanes.sets().iter().fold(fields.interval(&inputs), |fields, set| fields.id(set.id()));
        Self(Arc::new(Shared { id: Id::of(NAME, &fields.into_bytes()), inputs, lanes }))
    }

    /// The parameter sets that carry the residues.
    pub fn lanes(&self) -> &Lanes {
        &self.0.lanes
    }

    pub(super) fn inputs(&self) -> &Interval {
        &self.0.inputs
    }

    pub(super) fn identity(&self) -> Id {
        self.0.id
    }

    /// Encodes values that are declared to lie in `range`, in place of the scheme's inputs.
    pub fn encode_in(&self, values: &[BigInt], range: impl Into<Interval>) -> Result<Plaintext> {
        let (range, lanes) = (range.into(), self.lanes());
        Error::check_length("the list of values", values.len(), lanes.slots())?;
        if let Some(index) = values.iter().position(|value| !range.contains(value)) {
            return Err(Error::ValueOutOfRange { index, range });
        }
        let encode = |(lane, set): (usize, &bv_rlwe::BvRlwe)| {
            set.encode(&Vec::from_iter(values.iter().map(|value| lanes.residue(value, lane))))
        };
        let lanes = lanes.sets().iter().enumerate().map(encode).collect::<Result<_>>()?;
        Ok(Plaintext { parameters: self.identity(), values: values.into(), range, lanes })
    }
}

/// Refuses a range with more members than the moduli tell apart.
pub(super) fn check_range(
    range: &Interval,
    capacity: &BigInt,
    operation: &'static str,
) -> Result<()> {
    let advice = "plan for it with `depth`, `terms`, `results` or `build_for`";
    Error::check_range(range, capacity, operation, advice)
}

impl fmt::Display for Wide {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (lanes, bits) = (self.lanes(), self.lanes().capacity().bits() - 1);
        write!(f, "n = {}, {} lane(s) that hold {bits} bits", lanes.slots(), lanes.sets().len())
    }
}

impl fmt::Debug for Wide {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{NAME}({self})")
    }
}
