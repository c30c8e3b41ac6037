//! A ciphertext of which only the constant coefficient can be decrypted.

use std::fmt;
use std::sync::Arc;

use quintet_traits::{Bounded, Error, Id, Result};

use super::bound::{Bound, bounded};
use crate::params::Params;
use crate::ring::Poly;

/// The encrypted sum of a ciphertext's values.
///
/// One from [`total`](crate::Evaluator::total) reveals nothing else, even to the key holder. One
/// from [`bare_total`](crate::Evaluator::bare_total) makes no such promise.
#[derive(Clone)]
pub struct Total {
    pub(crate) params: Arc<Params>,
    pub(crate) key: Id,
    pub(crate) bound: Bound,
    /// The first part's constant coefficient, modulo each prime. The others are left out.
    pub(crate) constant: Vec<u64>,
    /// The second part.
    pub(crate) mask: Poly,
}

impl Total {
    /// The public bound.
    pub fn bound(&self) -> &Bound {
        &self.bound
    }

    pub(crate) fn check_origin(&self, params: &Params, key: Id) -> Result<()> {
        Error::check_parameters(params.id, self.params.id)?;
        Error::check_key(key, self.key)
    }
}

bounded!(Total, total => total.bound);

impl fmt::Debug for Total {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Total")
            .field("key", &self.key)
            .field("range", &self.range())
            .finish_non_exhaustive()
    }
}
