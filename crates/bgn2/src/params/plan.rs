//! A parameter set from requirements.

use quintet_traits::prelude::*;
use quintet_traits::{Error, Interval, KeyUse, PlaintextSpace, Requirements, Result};

use super::{MOST_PAIRS, MOST_SEARCH_BITS, Settings};
use crate::{Bgn2, Curve, Rehearsal};

const USUAL_SEARCH_BITS: u32 = 40;
const USUAL_PAIRS: u32 = 4096;

/// Limits that are not given are the usual ones if the job fits those, and otherwise the widest.
pub(super) fn plan<C: Curve>(
    job: &Requirements,
    search_bits: Option<u32>,
    pairs: Option<u32>,
) -> Result<Bgn2<C>> {
    if f64::from(job.security_bits) > C::SECURITY_BITS {
        return Err(Error::Insecure {
            rated_bits: C::SECURITY_BITS,
            required_bits: job.security_bits,
            advice: format!("{} gives no more, so ask for fewer bits or use bv-rlwe", C::NAME),
        });
    }
    if job.slots > 1 || job.keys.uses().any(|it| *it != KeyUse::Multiply) {
        return Err(Error::NothingFits("bgn2 has one slot, and cannot recrypt".into()));
    }
    let attempt = |bits_unless_set, pairs_unless_set| {
        let (bits, pairs) =
            (search_bits.unwrap_or(bits_unless_set), pairs.unwrap_or(pairs_unless_set));
        let scheme = Bgn2::new(Settings::new::<C>(&job.space, bits, pairs)?);
        rehearse(&scheme.rehearsal(), job).map_err(|it| Error::NothingFits(it.to_string()))?;
        Ok::<_, Error>(scheme)
    };
    let scheme = attempt(USUAL_SEARCH_BITS, USUAL_PAIRS)
        .or_else(|_| attempt(MOST_SEARCH_BITS, MOST_PAIRS))?;
    if job.rerandomize {
        scheme.settings.require_exact("re-randomising")?;
    }
    let bytes = scheme.sizes(&job.keys)?.keys();
    Error::check_key_bytes(bytes, job.memory.unwrap_or(u64::MAX)).map(|()| scheme)
}

fn rehearse(rehearsal: &Rehearsal, job: &Requirements) -> Result<()> {
    let input = match (&job.space, &job.results) {
        // The caller vouches for the range, which leaves only the degree to rehearse.
        (PlaintextSpace::Exact(_), Some(results)) => {
            rehearsal.input_within(results.clone())?;
            rehearsal.input_within(Interval::point(0))?
        }
        _ => rehearsal.input(),
    };
    let chain = |count| (1..count).try_fold(input.clone(), |it, _| rehearsal.mul(&it, &input));
    let mut shapes = Vec::new();
    if job.degree == 4 {
        shapes.push(rehearsal.mul(&chain(2)?, &chain(2)?)?);
    }
    if job.degree != 4 || job.depth > 2 {
        shapes.push(chain(job.degree)?);
    }
    for term in shapes {
        let (terms, mut sum) = (job.terms.max(1), term.clone());
        for bit in (0..terms.ilog2()).rev() {
            let extra = (terms >> bit & 1 == 1).then_some(&term);
            sum = rehearsal.sum([&sum, &sum].into_iter().chain(extra))?;
        }
    }
    Ok(())
}
