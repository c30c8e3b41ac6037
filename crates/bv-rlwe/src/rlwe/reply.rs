//! Short replies: results moved to a smaller ring before they are sent (section 6).
//!
//! The ring of degree n/k lies inside ours as the polynomials in `x^k`. Under a secret from there,
//! a ciphertext's terms in `x^k` decrypt on their own, to the sums of slots that lie n/2k apart.
//! Coefficients are first [gathered](Gathering) into those terms.

use std::fmt;

use quintet_traits::Bounded;

use super::bound::bounded;
use super::content::{Content, Encoding};
use super::{Ciphertext, Gadget};
use crate::params::settings::ReplyRing;
use crate::params::{BvRlwe, Params};
use crate::ring::Balanced;

pub(crate) const NO_RING: &str = "these parameters have no smaller ring that is as secure, or no \
     prime to spare for the move; plan them with `KeyUse::ShortReply`, or use `shrink`";

/// Small digits keep the switch's noise below its rounding, with only one special prime.
const DIGIT_BASE: u64 = 1 << 10;

/// A result in a smaller ring and the fewest primes. It can be stored and decrypted, and no more.
#[derive(Clone)]
pub struct Reply(pub(crate) Ciphertext);

/// The next prime of the chain serves as the special one, so the key's modulus stays small enough
/// for the smaller ring.
pub(crate) fn gadget(ring: ReplyRing) -> Gadget {
    gadget_at(ring.level)
}

pub(super) fn gadget_at(level: usize) -> Gadget {
    Gadget { special: level..level + 1, group: 1, base: Some(DIGIT_BASE) }
}

impl ReplyRing {
    /// How many values fit in this encoding.
    pub(crate) fn capacity(self, encoding: &Encoding) -> usize {
        if *encoding == Encoding::Slots { self.degree / 2 } else { self.degree }
    }
}

/// How several coefficients reach the terms in `x^stride`.
///
/// Those whose powers are j modulo the stride make run j. A product with one monomial for each run
/// lays the runs end to end there, and whatever else it brings is padding, which is zero.
#[derive(Clone, Copy)]
pub(crate) struct Gathering {
    stride: usize,
    pub(crate) runs: usize,
    run_length: usize,
}

impl Gathering {
    /// `None` for slots and for a lone coefficient, which need not move.
    pub(crate) fn of(params: &Params, content: &Content) -> Option<Self> {
        let (stride, count) = (params.degree() / params.settings.reply?.degree, content.count);
        let gathering =
            Self { stride, runs: stride.min(count), run_length: count.div_ceil(stride) };
        (content.encoding != Encoding::Slots && count > 1).then_some(gathering)
    }

    /// The sum of the monomials.
    pub(crate) fn multiplier(self, degree: usize) -> Balanced {
        let step = self.stride * self.run_length - 1;
        Balanced::from_fn(degree, 1, |at| (at.is_multiple_of(step) && at / step < self.runs).into())
    }

    /// The power of x at which coefficient `index` ends up.
    pub(crate) fn place(self, index: usize) -> usize {
        self.stride * (index % self.stride * self.run_length + index / self.stride)
    }

    /// How many of the smaller ring's coefficients the runs cover.
    pub(crate) fn span(self) -> usize {
        self.runs * self.run_length
    }
}

impl BvRlwe {
    /// How many coefficients, or digits of an integer, a [short reply](crate::Evaluator::short_reply)
    /// holds, if this set has them.
    pub fn reply_coefficients(&self) -> Option<usize> {
        self.params.settings.reply.map(|ring| ring.capacity(&Encoding::Coefficients))
    }

    /// How many values a [short reply](crate::Evaluator::short_reply) holds, if this set has them.
    pub fn reply_slots(&self) -> Option<usize> {
        self.params
            .settings
            .reply
            .map(|ring| self.slot_count().min(ring.capacity(&Encoding::Slots)))
    }
}

bounded!(Reply, reply => reply.0.bound);

impl fmt::Debug for Reply {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Reply");
        fields
            .field("key", &self.0.key)
            .field("values", &self.value_count())
            .finish_non_exhaustive()
    }
}
