//! A parameter set from requirements.

use quintet_traits::prelude::*;
use quintet_traits::{Error, KeyUse, Requirements, Result};

use super::{Builder, MOST_PAIRS, MOST_SEARCH_BITS};
use crate::{Bgn2, Curve, Rehearsal};

/// The builder's default limits if the job fits them, and otherwise the widest.
pub(crate) fn plan<C: Curve>(job: &Requirements) -> Result<Bgn2<C>> {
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
    let mut usual: Builder<C> = Bgn2::builder();
    usual.space = job.space.clone();
    let widest = usual.clone().search_bits(MOST_SEARCH_BITS).pairs(MOST_PAIRS);
    let attempt = |builder: Builder<C>| {
        let scheme = builder.build_insecure()?;
        rehearse(&scheme.rehearsal(), job).map_err(|it| Error::NothingFits(it.to_string()))?;
        Ok::<_, Error>(scheme)
    };
    let scheme = attempt(usual).or_else(|_| attempt(widest))?;
    if job.rerandomize {
        scheme.settings.require_exact("re-randomising")?;
    }
    let bytes = scheme.sizes(&job.keys)?.keys();
    Error::check_key_bytes(bytes, job.memory.unwrap_or(u64::MAX)).map(|()| scheme)
}

fn rehearse(rehearsal: &Rehearsal, job: &Requirements) -> Result<()> {
    let input = rehearsal.input();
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
