use quintet_traits::prelude::*;
use quintet_traits::{Error, KeyUse, PlaintextSpace, Requirements, Result};

use crate::Suite;
use crate::suite::seeded;

/// Every set that `plan` offers meets the requirements, and the rehearsed computation fits it.
pub fn planned_parameters_fit<S: HomomorphicScheme>(suite: &Suite<S>) {
    let scheme = &suite.own.scheme;
    let variance =
        Requirements::new(PlaintextSpace::exact(0..=30_000)).with_depth(1).with_terms(569);
    let long_sum = Requirements::new(PlaintextSpace::exact(0..=65_535)).with_terms(1_000_000);
    let mut jobs = vec![variance, long_sum];
    for security_bits in [128, (scheme.security().bits() as u32).min(80)] {
        let basic = Requirements::new(scheme.space()).with_security(security_bits);
        let product = basic.clone().with_depth(1);
        jobs.extend([
            basic.clone(),
            basic.clone().with_terms(1000),
            basic.clone().with_slots(scheme.slots()),
            basic.clone().with_slots(2).with_key(KeyUse::Rotate(1)),
            basic.clone().with_depth(2),
            basic.with_depth(3).with_terms(3),
            product.clone().with_terms(100),
            product.clone().with_rerandomize(),
            product.with_memory(1 << 22),
        ]);
    }
    let mut planned = 0;
    for job in &jobs {
        match S::plan(job) {
            Ok(sets) => {
                assert!(!sets.is_empty(), "plan gave an empty list for {job:?}");
                sets.iter().for_each(|set| check_fit(set, job));
                planned += 1;
            }
            Err(error) => assert!(explains(&error), "plan gave {error:?} for {job:?}"),
        }
    }
    assert!(planned > 0, "plan found nothing for the scheme's own plaintext space");
}

/// A job that nothing can serve gets a reason, not a panic or a set that falls short.
pub fn impossible_plans_are_refused<S: HomomorphicScheme>(suite: &Suite<S>) {
    let basic = Requirements::new(suite.own.scheme.space());
    let jobs = [
        basic.clone().with_memory(1),
        basic.clone().with_slots(usize::MAX),
        basic.clone().with_security(u32::MAX).with_memory(1 << 30),
        Requirements::new(PlaintextSpace::exact(-9..=9)).with_depth(u32::MAX).with_terms(u64::MAX),
        Requirements::new(PlaintextSpace::modular(0)),
    ];
    for job in jobs {
        let error = S::plan(&job).err();
        assert!(error.as_ref().is_some_and(explains), "plan gave {error:?} for {job:?}");
    }
}

fn explains(error: &Error) -> bool {
    matches!(
        error,
        Error::NothingFits(_)
            | Error::InvalidParameters(_)
            | Error::Insecure { .. }
            | Error::TooLarge { .. }
            | Error::Unsupported { .. }
    )
}

pub(super) fn check_fit<S: HomomorphicScheme>(set: &S, job: &Requirements) {
    let holds_inputs = match (set.space(), &job.space) {
        (PlaintextSpace::Exact(offered), PlaintextSpace::Exact(wanted)) => {
            offered.hull(wanted) == offered
        }
        (offered, wanted) => offered == *wanted,
    };
    assert!(holds_inputs, "plan offered {} for {job:?}", set.space());
    assert!(set.slots() >= job.slots, "plan offered too few slots for {job:?}");
    let security = set.security();
    assert!(security.bits() >= job.security_bits.into(), "plan offered {security} for {job:?}");

    let options = set.key_options();
    assert!(job.keys.uses().all(|it| options.contains(it)), "plan left out a key for {job:?}");
    assert!(
        job.depth > 0 || !options.contains(&KeyUse::Multiply),
        "a sum got a multiplication key"
    );
    let bytes = set.sizes(&options).expect("the sizes of the planned keys").keys();
    assert!(job.memory.is_none_or(|most| bytes <= most), "the keys take {bytes} bytes for {job:?}");

    if let Err(error) = rehearse(set, job) {
        panic!("the planned set does not fit {job:?}: {error}");
    }
}

fn rehearse<S: HomomorphicScheme>(set: &S, job: &Requirements) -> Result<S::Bound> {
    let rehearsal = set.rehearsal();
    let recrypt = rehearsal.as_recrypt().filter(|_| set.key_options().contains(&KeyUse::Recrypt));
    type Binary<R, V> = fn(&R, &V, &V) -> Result<V>;
    let combine = |operation: Binary<S::Rehearsal, S::Bound>, a: &S::Bound, b: &S::Bound| {
        operation(&rehearsal, a, b).or_else(|error| match recrypt {
            Some(it) => operation(&rehearsal, &it.recrypt(a)?, &it.recrypt(b)?),
            None => Err(error),
        })
    };
    let mut term = rehearsal.input();
    for _ in 0..job.depth {
        // A copy, so that the product cannot pass for a square, whose range is narrower.
        term = combine(Evaluate::mul, &term, &term.clone())?;
    }
    let mut sum = term.clone();
    for bit in (0..job.terms.ilog2()).rev() {
        sum = combine(Evaluate::add, &sum, &sum.clone())?;
        if job.terms >> bit & 1 == 1 {
            sum = combine(Evaluate::add, &sum, &term)?;
        }
    }
    if !job.rerandomize {
        return Ok(sum);
    }
    let hider = rehearsal.as_rerandomize().expect("plan offered a set that cannot re-randomise");
    hider.rerandomize(&sum, &mut seeded(60))
}
