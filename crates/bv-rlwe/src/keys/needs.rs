//! Which switching keys each operation needs.

use std::collections::BTreeSet;

use quintet_traits::{Error, KeyOptions, KeyUse, Result};

use super::{Diagonals, KeyName};
use crate::params::Params;
use crate::rlwe::reply;

impl KeyName {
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
