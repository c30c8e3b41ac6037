//! Saying why no parameters fit.

use quintet_traits::Error;

/// Whether a larger ring might cure the error.
pub(super) fn depends_on_ring(error: &Error) -> bool {
    error.is_out_of_budget() || may_be_for_slots(error)
}

fn may_be_for_slots(error: &Error) -> bool {
    matches!(error, Error::WrongLength { .. } | Error::Unsupported { .. })
}

/// An operation's own advice on noise is to plan for more, which is no help to the planner's caller.
fn cause(error: &Error) -> String {
    match error {
        Error::NoiseExceeded { operation, .. } => {
            format!(
                "{operation} has too much noise; take fewer products in a row or smaller values, \
                 or plan with `KeyUse::Recrypt`"
            )
        }
        _ => error.to_string(),
    }
}

/// The degree and the error of the largest ring that failed with slots, and of the largest without.
/// A modulus loses its slots as the ring grows.
#[derive(Default)]
pub(super) struct Refusals {
    with_slots: Option<(usize, Error)>,
    without_slots: Option<(usize, Error)>,
}

impl Refusals {
    pub(super) fn note(&mut self, error: Error, degree: usize, has_slots: bool) {
        *if has_slots { &mut self.with_slots } else { &mut self.without_slots } =
            Some((degree, error));
    }

    /// Why the largest ring that could have served did not.
    pub(super) fn nothing_fits(&self, security_bits: u32) -> Error {
        Error::NothingFits(match (&self.with_slots, &self.without_slots) {
            (None, None) => format!("no ring is rated at {security_bits} bits"),
            // Neither slots nor a larger ring would help.
            (Some((_, error @ Error::Unsupported { .. })), _) => error.to_string(),
            (Some((degree, error)), Some((_, last))) if may_be_for_slots(last) => format!(
                "at degree {degree}, {}. A larger ring needs another modulus, from `slot_primes`",
                cause(error)
            ),
            (None, Some((_, Error::WrongLength { most: 1, .. }))) => {
                "the modulus gives no slots in a secure ring; take one from `slot_primes`".into()
            }
            (_, Some((degree, error))) | (Some((degree, error)), None) => {
                format!("even at degree {degree}, {}", cause(error))
            }
        })
    }

    /// The computation fits at `degree`, but the modulus has lost its slots there.
    pub(super) fn only_without_slots(&self, degree: usize) -> Error {
        let smaller = self.with_slots.as_ref().map_or_else(String::new, |(degree, error)| {
            format!(". At degree {degree}, where it gives slots, {}", cause(error))
        });
        Error::NothingFits(format!(
            "this takes degree {degree}, where the modulus gives one slot only; take a modulus \
             from `slot_primes({degree}, ..)`, or accept that with `slots(1)`{smaller}"
        ))
    }
}
