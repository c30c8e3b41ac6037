//! Which switching keys each operation needs.

use std::collections::BTreeSet;

use quintet_traits::{Error, KeyOptions, KeyUse, Result};

use super::{Diagonals, KeyName};
use crate::params::Params;
use crate::params::stage::Stage;
use crate::rlwe::reply;

impl KeyName {
    pub(crate) fn all_for(params: &Params, options: &KeyOptions) -> Result<BTreeSet<Self>> {
        let degree = params.degree();
        let refuse = |reason| Err(Error::Unsupported { operation: "making a key", reason });
        let mut names = BTreeSet::new();
        for key_use in options.uses() {
            match key_use {
                KeyUse::Multiply => names.extend([Self::Square]),
                KeyUse::Recrypt => names.extend(Self::recrypting(params)?),
                KeyUse::Unpack(count) => {
                    Error::check_length("what is unpacked", *count, degree)?;
                    names.extend(Self::unpacking(*count, degree));
                }
                KeyUse::ShortReply if params.settings.committee.is_some() => {
                    return refuse("a committee has no short replies");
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
                    names.extend(Diagonals::of_sources(sources, degree).keys());
                }
                _ => return refuse("bv-rlwe has no such operation"),
            }
        }
        names.remove(&Self::rotation(0, degree));
        Ok(names)
    }

    pub(crate) fn recrypting(params: &Params) -> Result<Vec<Self>> {
        if params.settings.recrypt.is_none() {
            let reason = "these parameters were not made for it; plan them with `KeyUse::Recrypt`, \
                          or take the set n32768";
            return Err(Error::Unsupported { operation: "recrypt", reason });
        }
        let degree = params.degree();
        let rotations = params.stages().into_iter().flat_map(Stage::rotations);
        let others = [Self::Square, Self::swap(degree), Self::ToSparse, Self::FromSparse];
        Ok(rotations.map(|steps| Self::rotation(steps, degree)).chain(others).collect())
    }

    /// The uses that `names` serve. It undoes [`all_for`](Self::all_for).
    pub(crate) fn uses_of(params: &Params, names: &BTreeSet<Self>) -> KeyOptions {
        let (degree, half_row) = (params.degree(), params.slots_per_row() as i64 / 2);
        let is_served = |key_use: &KeyUse| {
            let needed = Self::all_for(params, &KeyOptions::none().with(key_use.clone()));
            needed.is_ok_and(|needed| needed.is_subset(names))
        };
        let rotations = (1 - half_row..=half_row)
            .filter(|&steps| params.has_slots() && names.contains(&Self::rotation(steps, degree)))
            .map(KeyUse::Rotate);
        let unpacking = (1..=degree.ilog2()).map(|bits| KeyUse::Unpack(1 << bits)).rfind(is_served);
        let others = [
            KeyUse::Multiply,
            KeyUse::Recrypt,
            KeyUse::SwapRows,
            KeyUse::MoveSlots,
            KeyUse::ShortReply,
        ];
        others.into_iter().filter(is_served).chain(rotations).chain(unpacking).collect()
    }
}
