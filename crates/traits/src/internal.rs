//! What Quintet's own crates share beyond the interface. It may change with any release.

use crate::envelope::FieldWriter;
use crate::{Error, Evaluate, Result, Security};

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
    let mut fields = FieldWriter::default();
    write(&mut fields);
    fields.into_bytes().len()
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

/// How many times in a row `value` can be squared.
pub fn squarings<E: Evaluate>(evaluator: &E, value: E::Value) -> u32 {
    std::iter::successors(Some(value), |it| evaluator.mul(it, it).ok()).skip(1).count() as u32
}
