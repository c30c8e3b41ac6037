//! A ciphertext of which only the first coefficients can be decrypted.

use std::fmt;
use std::sync::Arc;

use quintet_traits::{Bounded, Error, Id, Result};
use zeroize::Zeroizing;

use super::Ciphertext;
use super::bound::{Bound, bounded};
use crate::params::Params;
use crate::ring::{Balanced, Field, Poly, Row, modular};

/// The encrypted sum of a ciphertext's values, or [several such sums](crate::Evaluator::packed_total).
///
/// One from [`total`](crate::Evaluator::total) reveals nothing else, even to the key holder. One
/// from [`bare_total`](crate::Evaluator::bare_total) makes no such promise.
#[derive(Clone)]
pub struct Total {
    pub(crate) params: Arc<Params>,
    pub(crate) key: Id,
    pub(crate) bound: Bound,
    /// For each prime, the first part's coefficients that hold totals. The others are left out.
    pub(crate) body: Vec<u64>,
    /// For each total after the first, the unit that brings its phase to the bound's factor.
    pub(crate) weights: Vec<u64>,
    /// The second part.
    pub(crate) mask: Poly,
}

/// The first `count` coefficients of a transformed row.
pub(crate) fn leading_coefficients(field: &Field, row: &Row, count: usize) -> Zeroizing<Vec<u64>> {
    if count == 1 {
        return vec![field.constant_coefficient(row)].into();
    }
    let all = Zeroizing::new(Balanced::from_sums([(field, vec![(row, 1)])]));
    Vec::from_iter((0..count).map(|at| all.residue(at, field.prime()))).into()
}

impl Total {
    /// What is kept of a ciphertext in two parts, whose first coefficients have this bound.
    pub(crate) fn of(value: &Ciphertext, bound: Bound, weights: Vec<u64>) -> Self {
        let Ciphertext { params, key, parts, .. } = value;
        let rows = parts[0].iter().zip(params.fields());
        let count = bound.content.count;
        let body = rows.flat_map(|(row, field)| leading_coefficients(field, row, count).to_vec());
        let (body, mask) = (body.collect(), parts[1].clone());
        Self { params: params.clone(), key: *key, bound, body, weights, mask }
    }

    /// The kept coefficients, modulo the prime of this index.
    pub(crate) fn body_under(&self, index: usize) -> &[u64] {
        let count = self.bound.content.count;
        &self.body[index * count..][..count]
    }

    /// The totals in a centred phase.
    pub(crate) fn read_phase(&self, phase: &Balanced) -> Result<Vec<i64>> {
        let Bound { t, factor, ref content, .. } = self.bound;
        let weights = [1].iter().chain(&self.weights).map(|&it| modular::div(it, factor, t));
        let value = |(at, weight)| modular::mul(phase.residue(at, t), weight, t) as i64;
        let mut values: Vec<_> = weights.enumerate().map(value).collect();
        content.lift(&mut values, t).map(|()| values)
    }

    /// Refuses to give one value for several.
    pub(crate) fn check_single(&self) -> Result<()> {
        let reason = "it packs several; use `decrypt_packed_total` or `decrypt_packed_with`";
        let several = Error::Unsupported { operation: "decrypting one total", reason };
        if self.weights.is_empty() { Ok(()) } else { Err(several) }
    }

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
