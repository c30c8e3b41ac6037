//! The names of switching keys.

use crate::params::Params;
use crate::params::slots::GENERATOR;
use crate::ring::modular;
use crate::rlwe::{Gadget, reply, sparse};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum KeyName {
    /// From the secret's square to the secret.
    Square,
    /// For the map `x -> x^g`.
    Automorphism(u32),
    /// From the secret to that of short replies.
    Reply,
    /// From the secret to recrypt's sparse one, at the bottom of the chain.
    ToSparse,
    /// Back from that one, at the top and modulo t^2.
    FromSparse,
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
            (Self::ToSparse, _) => sparse::gadget_down(),
            (Self::FromSparse, _) => sparse::gadget_up(params),
            _ => params.gadget(),
        }
    }

    /// Whether the key's masks expand from a seed. A committee's for products are sums of shares.
    pub(crate) fn has_seed(self, params: &Params) -> bool {
        self != Self::Square || params.settings.committee.is_none()
    }

    /// How many digits the key has, and how many rows each.
    pub(crate) fn shape(self, params: &Params) -> (usize, usize) {
        let gadget = self.gadget(params);
        (gadget.digits(params, gadget.special.start).len(), gadget.special.end)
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
