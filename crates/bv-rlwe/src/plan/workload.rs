//! The computation that a [`Requirements`] outlines.

use quintet_traits::prelude::*;
use quintet_traits::{Error, Interval, KeyUse, Requirements, Result};

use crate::evaluate::Rehearsal;
use crate::params::settings::fits_words;
use crate::ring::WIDE_BITS;
use crate::rlwe::Bound;
use crate::rlwe::content::{Content, Encoding};

/// Alternating bits, from the lowest on, take the most steps in a row of any length.
const LONGEST_ROTATION: i64 = 0x5555_5555;

fn terms(requirements: &Requirements) -> u64 {
    requirements.terms.max(2)
}

/// How many integers the plaintext modulus must tell apart.
pub(super) fn value_count(requirements: &Requirements, inputs: &Interval) -> Result<u64> {
    // Moving a vector that does not fill its rows turns the padding into values.
    let is_a_move =
        |it: &KeyUse| matches!(it, KeyUse::Rotate(_) | KeyUse::SwapRows | KeyUse::MoveSlots);
    let moves = requirements.keys.uses().any(is_a_move);
    let padded = |range: &Interval| if moves { range.with_zero() } else { range.clone() };
    let inputs = &padded(inputs);
    let results =
        requirements.result_range(inputs, u64::BITS.into()).ok_or_else(too_many_values)?;
    let count =
        u64::try_from(results.count().max(inputs.count())).map_err(|_| too_many_values())?;
    if !fits_words(&results) {
        return Err(Error::NothingFits(format!(
            "exact results in {results} do not fit in 64 bits; move the inputs nearer to zero, or \
             use the integer encoding"
        )));
    }
    Ok(count)
}

pub(super) fn too_many_values() -> Error {
    Error::NothingFits(format!(
        "exact results need a plaintext modulus of 2^{WIDE_BITS} or more; narrow the inputs, state \
         the range of the results, or use `Wide` from quintet-lanes"
    ))
}

/// How many of the products can be squarings within the degree. The others bring in one input each,
/// which costs less noise but needs quieter key switching to show it.
fn squarings(requirements: &Requirements) -> u32 {
    let Requirements { depth, degree, .. } = *requirements;
    let is_within = |&count: &u32| (1u64 << count) + u64::from(depth - count) <= degree.into();
    if degree == u32::MAX {
        depth
    } else {
        (0..=depth.min(u32::BITS)).rfind(is_within).unwrap_or(depth)
    }
}

/// Rehearses the noise of the outline. [`value_count`] has seen to its range.
pub(super) fn rehearse(rehearsal: &Rehearsal, requirements: &Requirements) -> Result<()> {
    // Primes are dropped in whole steps, so the noisier run does not vouch for the quieter one.
    let recrypts = requirements.keys.contains(&KeyUse::Recrypt);
    let fresh = rehearsal.wrapping(rehearsal.input());
    let start = if recrypts { rehearsal.recrypt(&fresh)? } else { fresh };
    for summands in [1, 2] {
        let mut value = use_keys(rehearsal, requirements, start.clone())?;
        let input = rehearsal.sum_of_copies(&value, summands)?;
        for round in 0..requirements.depth {
            let factor = rehearsal.sum_of_copies(&value, summands)?;
            let is_square = round < squarings(requirements);
            value = rehearsal.mul(&factor, if is_square { &factor } else { &input })?;
        }
        value = rehearsal.sum_of_copies(&value, terms(requirements))?;
        value = use_keys(rehearsal, requirements, value)?;
        if recrypts {
            value = rehearsal.recrypt(&value)?;
        }
        if requirements.rerandomize {
            (value, _) = rehearsal.rerandomized_bound(&value)?;
        }
        if rehearsal.scheme().committee().is_some() {
            rehearsal.for_release(&value, rehearsal.scheme().ring_degree() as u64)?;
        }
        if requirements.keys.contains(&KeyUse::ShortReply) {
            let one_value = rehearsal.relabel(value, |content| content.count = 1);
            rehearsal.reply_size(&one_value)?;
            // Gathering coefficients adds noise, and the most when they fill the reply.
            let most = rehearsal.scheme().reply_coefficients().unwrap_or(1);
            let full = Content::new(Encoding::Coefficients, most, None);
            rehearsal.reply_size(&rehearsal.relabel(one_value, |content| *content = full))?;
        }
    }
    Ok(())
}

/// The noisiest result of using one of the keys on `value`. The rehearsal forgets these uses.
fn use_keys(rehearsal: &Rehearsal, requirements: &Requirements, value: Bound) -> Result<Bound> {
    let rehearsal = Rehearsal::new(rehearsal.scheme());
    let mut noisiest = value.clone();
    for key_use in requirements.keys.uses() {
        let result = match key_use {
            KeyUse::Rotate(steps) => rehearsal.rotate(&value, *steps)?,
            KeyUse::MoveSlots => rehearsal.rotate(&value, LONGEST_ROTATION)?,
            KeyUse::SwapRows => rehearsal.swap_rows(&value)?,
            KeyUse::Permute(sources) => {
                Error::check_length("the permutation", sources.len(), value.value_count())?;
                let shorter = rehearsal.relabel(value.clone(), |it| it.count = sources.len());
                let moved = rehearsal.permute(&shorter, sources)?;
                rehearsal.relabel(moved, |it| it.count = value.value_count())
            }
            KeyUse::Unpack(count) => rehearsal.unpacked_bound(&value, *count)?,
            _ => continue,
        };
        if result.budget_bits() < noisiest.budget_bits() {
            noisiest = result;
        }
    }
    Ok(noisiest)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::keys::rotation_path;

    #[test]
    fn no_rotation_takes_more_steps_than_the_rehearsed_one() {
        for row in (4..16).map(|bits| 1 << bits) {
            let most = (0..row as i64).map(|steps| rotation_path(steps, row).len()).max();
            assert_eq!(Some(rotation_path(LONGEST_ROTATION, row).len()), most, "{row}");
        }
    }
}
