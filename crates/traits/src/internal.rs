//! What Quintet's own crates share beyond the interface. It may change with any release.

use crate::envelope::FieldWriter;
pub use crate::kernels::Kernels;
use crate::{BigInt, Error, Interval, PlaintextSpace, Result, Security};

/// The rating below which a set is built or loaded only under a name that says `insecure`.
const SECURE_BITS: u32 = 128;

/// Refuses a weak rating, and names the method that accepts it.
pub fn require_secure(rating: Security, insecure_name: &str) -> Result<()> {
    if rating.bits() >= f64::from(SECURE_BITS) {
        return Ok(());
    }
    let advice = format!("if that is what you want, call `{insecure_name}`");
    Err(Error::Insecure { rated_bits: rating.bits(), required_bits: SECURE_BITS, advice })
}

/// Refuses stored data unless a condition holds.
pub fn ensure(holds: bool, damage: &'static str) -> Result<()> {
    if holds { Ok(()) } else { Err(Error::Damaged(damage)) }
}

/// How many bytes `write` writes.
pub fn measure(write: impl FnOnce(&mut FieldWriter)) -> usize {
    FieldWriter::count(write) as usize
}

/// The set called `name`, in any letter case. A refusal lists the names that there are.
pub fn find_named<T>(name: &str, sets: impl IntoIterator<Item = (&'static str, T)>) -> Result<T> {
    let mut names = Vec::new();
    for (known, set) in sets {
        if known.eq_ignore_ascii_case(name) {
            return Ok(set);
        }
        names.push(known);
    }
    Err(Error::InvalidParameters(format!("no set is named {name:?}; take {}", names.join(", "))))
}

/// The part of `range` that lies in the inputs of an exact `space`, if it holds all of `values`.
pub fn declared_range(
    space: &PlaintextSpace,
    values: &[BigInt],
    range: &Interval,
) -> Result<Interval> {
    let PlaintextSpace::Exact(inputs) = space else {
        let reason = "residues have no range; plan the parameters with `inputs`";
        return Err(Error::Unsupported { operation: "declaring a range", reason });
    };
    Error::check_length("the list of values", values.len(), usize::MAX)?;
    for range in [range, inputs] {
        if let Some(index) = values.iter().position(|value| !range.contains(value)) {
            return Err(Error::ValueOutOfRange { index, range: range.clone() });
        }
    }
    let (start, end) = (range.start().max(inputs.start()), range.end().min(inputs.end()));
    Ok(Interval::new(start.clone(), end.clone()))
}
