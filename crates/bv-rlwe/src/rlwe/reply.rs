//! Short replies: results moved to a smaller ring before they are sent (section 6).
//!
//! The ring of degree n/k lies inside ours as the polynomials in `x^k`. Under a secret from there,
//! a ciphertext's terms in `x^k` decrypt on their own, to the sums of slots that lie n/2k apart.

use std::fmt;

use quintet_traits::Bounded;

use super::bound::bounded;
use super::{Ciphertext, Gadget};
use crate::params::BvRlwe;
use crate::params::settings::ReplyRing;

pub(crate) const NO_RING: &str = "no smaller ring is secure for these parameters; use `shrink`";

/// Small digits keep the switch's noise below its rounding, with only one special prime.
const DIGIT_BASE: u64 = 1 << 10;

/// A result in a smaller ring and the fewest primes. It can be stored and decrypted, and no more.
#[derive(Clone)]
pub struct Reply(pub(crate) Ciphertext);

/// The next prime of the chain serves as the special one, so the key's modulus stays small enough
/// for the smaller ring.
pub(crate) fn gadget(ring: ReplyRing) -> Gadget {
    Gadget { special: ring.level..ring.level + 1, group: 1, base: Some(DIGIT_BASE) }
}

impl BvRlwe {
    /// How many values a [short reply](crate::Evaluator::short_reply) holds, if this set has them.
    pub fn reply_slots(&self) -> Option<usize> {
        self.params.settings.reply.map(|ring| self.slot_count().min(ring.degree / 2))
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
