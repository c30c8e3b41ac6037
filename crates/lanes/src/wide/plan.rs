//! Chooses the ring, and as many moduli as the computation's ranges need.

use std::sync::{Arc, Mutex, PoisonError};

use bv_rlwe::{BigInt, BvRlwe, Error, Id, Interval, KeyUse, PlaintextSpace, Requirements, Result};

use super::evaluate::{Evaluator, Rehearsal};
use super::params::Wide;
use crate::{Lanes, next_modulus};

const RING_DEGREES: [usize; 5] = [4096, 8192, 16_384, 32_768, 65_536];
/// The widths that are tried. Fewer, wider lanes are cheaper wherever they fit the ring.
const WIDTHS: [u32; 7] = [60, 50, 40, 30, 25, 22, 19];

type Computation<'a> = &'a dyn Fn(&Rehearsal) -> Result<()>;

/// The cheapest parameters in the two smallest rings that serve.
pub(super) fn search(requirements: &Requirements, computation: Computation) -> Result<Wide> {
    let PlaintextSpace::Exact(inputs) = &requirements.space else {
        return Err(Error::NothingFits(
            "lanes carry exact integers; give their range with `inputs`".into(),
        ));
    };
    let moves =
        requirements.keys.uses().any(|it| matches!(it, KeyUse::Rotate(_) | KeyUse::MoveSlots));
    let padded = if moves { inputs.with_zero() } else { inputs.clone() };
    let results = requirements.result_range(&padded, Lanes::MOST_BITS).ok_or_else(too_wide)?;
    let search =
        Search { requirements, computation, inputs, outlined: results.count().max(padded.count()) };
    let (mut found, mut refusal) =
        (Vec::new(), Error::NothingFits("no ring has that many slots".into()));
    for degree in RING_DEGREES.into_iter().filter(|&degree| degree >= requirements.slots) {
        for widest in WIDTHS {
            match search.attempt(degree, widest) {
                Ok(Some(scheme)) => {
                    found.push(scheme);
                    break;
                }
                Ok(None) => {}
                Err(error @ (Error::NothingFits(_) | Error::TooLarge { .. })) => refusal = error,
                Err(error) => return Err(error),
            }
        }
        if found.len() == 2 {
            break;
        }
    }
    let words =
        |set: &BvRlwe| set.ring_degree() * (set.primes().len() + set.special_primes().len());
    found
        .into_iter()
        .min_by_key(|it| it.lanes().sets().iter().map(words).sum::<usize>())
        .ok_or(refusal)
}

fn too_wide() -> Error {
    Error::NothingFits(format!(
        "the results are too wide for {} lanes; narrow the inputs",
        Lanes::MOST
    ))
}

struct Search<'a> {
    requirements: &'a Requirements,
    computation: Computation<'a>,
    inputs: &'a Interval,
    /// How many integers the outlined computation tells apart.
    outlined: BigInt,
}

impl Search<'_> {
    /// `None` where moduli of this width are too few, or need a larger ring.
    fn attempt(&self, degree: usize, widest: u32) -> Result<Option<Wide>> {
        let (needed, mut sets, mut moduli) =
            (Arc::new(Mutex::new(self.outlined.clone())), Vec::new(), Vec::new());
        loop {
            // Rehearsing a lane shows how wide the computation's own ranges are.
            let count = needed.lock().unwrap_or_else(PoisonError::into_inner).clone();
            if !moduli.is_empty() && count <= moduli.iter().product() {
                break;
            } else if moduli.len() == Lanes::MOST {
                return Err(too_wide());
            }
            let Some(modulus) = next_modulus(degree, &moduli, &count, widest) else {
                return Ok(None);
            };
            let set = self.lane(degree, modulus, &needed)?;
            if set.ring_degree() != degree {
                return Ok(None);
            }
            moduli.push(modulus);
            sets.push(set);
        }
        let scheme = Wide::new(self.inputs.clone(), Lanes::new(sets)?)?;
        if let Some(limit) = self.requirements.memory {
            Error::check_key_bytes(scheme.stored_sizes(&scheme.planned_keys())?.keys(), limit)?;
        }
        Ok(Some(scheme))
    }

    fn lane(&self, degree: usize, modulus: u64, needed: &Arc<Mutex<BigInt>>) -> Result<BvRlwe> {
        let Requirements { depth, terms, security_bits, rerandomize, ref keys, .. } =
            *self.requirements;
        let builder = BvRlwe::builder()
            .modulus(modulus)
            .slots(degree)
            .depth(depth)
            .terms(terms)
            .security(security_bits);
        let builder = keys.uses().cloned().fold(builder, |builder, key| builder.key(key));
        let builder = if rerandomize { builder.rerandomize() } else { builder };
        builder.build_for(|lane| {
            let scheme =
                Wide::unchecked(self.inputs.clone(), Lanes::new(vec![lane.scheme().clone()])?);
            let (lanes, widest) = (vec![lane.clone()], Some(needed.clone()));
            (self.computation)(&Evaluator { scheme, key: Id::NONE, lanes, widest })
        })
    }
}
