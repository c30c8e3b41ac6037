//! What a run costs, to compare the sets of one scheme.

use quintet_traits::prelude::*;

use crate::gate::Gate;

pub(super) fn recrypt_price<S: HomomorphicScheme>(scheme: &S) -> Option<f64> {
    scheme.rehearsal().as_recrypt()?.price_in_products()
}

/// The time of a run in no fixed unit, given each wire's bytes. A product's follows its size.
pub(super) fn price<S: HomomorphicScheme>(scheme: &S, gates: &[Gate], bytes: &[u64]) -> f64 {
    let fresh = scheme.ciphertext_memory(&scheme.rehearsal().input()) as f64;
    let recrypt = recrypt_price(scheme).unwrap_or(0.0) * fresh;
    let each = |(gate, &bytes): (&Gate, &u64)| match gate {
        Gate::Mul(..) | Gate::Permute(..) => bytes as f64,
        Gate::Recrypt(_) => recrypt,
        _ => 0.0,
    };
    gates.iter().zip(bytes).map(each).sum()
}
