//! Which switching keys each operation needs.

use std::collections::BTreeSet;

use quintet_traits::{Error, KeyOptions, KeyUse, Result};

use crate::evaluate::Diagonals;
use crate::params::Params;
use crate::reply;
use crate::ring::modular;
use crate::slots::GENERATOR;
use crate::switching::Gadget;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum KeyName {
    /// From the secret's square to the secret.
    Square,
    /// For the map `x -> x^g`.
    Automorphism(u32),
    /// From the secret to that of short replies.
    Reply,
}

/// The fewest powers of two, of either sign, that add up to `steps` in a row of `length`.
pub(crate) fn rotation_path(steps: i64, length: usize) -> Vec<i64> {
    let mut rest = steps.rem_euclid(length as i64);
    let take = |power: i64| {
        let step = match rest / power % 4 {
            1 => power,
            3 => -power,
            _ => return None,
        };
        rest -= step;
        Some(step)
    };
    (0..length.ilog2()).map(|bit| 1 << bit).filter_map(take).collect()
}

impl KeyName {
    pub(crate) fn rotation(steps: i64, degree: usize) -> Self {
        let steps = steps.rem_euclid(degree as i64 / 2) as u64;
        Self::Automorphism(modular::pow(GENERATOR, steps, 2 * degree as u64) as u32)
    }

    pub(crate) fn swap(degree: usize) -> Self {
        Self::Automorphism(2 * degree as u32 - 1)
    }

    /// The keys for unpacking `count` values, one to a round.
    pub(crate) fn unpacking(count: usize, degree: usize) -> impl Iterator<Item = Self> {
        let rounds = count.next_power_of_two().ilog2();
        (0..rounds).map(move |round| Self::Automorphism((degree >> round) as u32 + 1))
    }

    pub(crate) fn gadget(self, params: &Params) -> Gadget {
        match (self, params.settings.reply) {
            (Self::Reply, Some(ring)) => reply::gadget(ring),
            _ => params.gadget(),
        }
    }

    pub(crate) fn all_for(params: &Params, options: &KeyOptions) -> Result<BTreeSet<Self>> {
        let degree = params.degree();
        let refuse = |reason| Err(Error::Unsupported { operation: "making a key", reason });
        let mut names = BTreeSet::new();
        for key_use in options.uses() {
            match key_use {
                KeyUse::Multiply => names.extend([Self::Square]),
                KeyUse::Unpack(count) => {
                    Error::check_length("what is unpacked", *count, degree)?;
                    names.extend(Self::unpacking(*count, degree));
                }
                KeyUse::ShortReply if params.settings.reply.is_none() => {
                    return refuse(reply::NO_RING);
                }
                KeyUse::ShortReply => names.extend([Self::Reply]),
                KeyUse::Rotate(_) | KeyUse::SwapRows | KeyUse::MoveSlots | KeyUse::Permute(_)
                    if !params.has_slots() =>
                {
                    return refuse("this plaintext modulus gives no slots to move");
                }
                KeyUse::Rotate(steps) => names.extend([Self::rotation(*steps, degree)]),
                KeyUse::SwapRows => names.extend([Self::swap(degree)]),
                KeyUse::MoveSlots => {
                    let steps = (0..degree.ilog2() - 1).flat_map(|bit| [1 << bit, -1 << bit]);
                    names.extend(steps.map(|steps| Self::rotation(steps, degree)));
                    names.insert(Self::swap(degree));
                }
                KeyUse::Permute(sources) => {
                    Error::check_length("the permutation", sources.len(), degree)?;
                    Error::check_permutation(sources)?;
                    names.extend(Diagonals::of_permutation(sources, degree).keys());
                }
                _ => return refuse("bv-rlwe has no such operation"),
            }
        }
        names.remove(&Self::rotation(0, degree));
        Ok(names)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_adds_up_and_is_short() {
        for steps in (-70..70).chain([i64::MIN, i64::MAX]) {
            let path = rotation_path(steps, 64);
            assert_eq!(path.iter().sum::<i64>().rem_euclid(64), steps.rem_euclid(64));
            assert!(path.len() <= 3 && path.iter().all(|it| it.unsigned_abs().is_power_of_two()));
        }
    }
}
