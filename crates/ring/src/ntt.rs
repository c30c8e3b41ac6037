//! The only module that names concrete-ntt. It takes the transforms and nothing else: that crate's
//! pointwise products are wrong for some primes.

use concrete_ntt::{prime32, prime64};

use crate::{NARROW_BITS, Row};

/// The least degree that the transforms and the kernels take.
pub const LEAST_DEGREE: usize = 32;

/// Whether `value` is prime, with certainty.
pub fn is_prime(value: u64) -> bool {
    concrete_ntt::prime::is_prime64(value)
}

/// The primes below `limit` that have a transform of this degree, from the largest down.
pub fn primes_below(degree: usize, limit: u64) -> impl Iterator<Item = u64> + use<> {
    let step = (degree as u64).saturating_mul(2);
    let most = limit.saturating_sub(2).checked_div(step).unwrap_or(0);
    (1..=most).rev().map(move |multiple| multiple * step + 1).filter(|&it| is_prime(it))
}

/// Evaluation at the odd powers of a root of unity, in bit-reversed order.
pub(crate) enum Transform {
    Narrow(prime32::Plan),
    Wide(prime64::Plan),
}

impl Transform {
    /// `prime` must be 1 modulo twice `degree`, which must be a power of two.
    pub(crate) fn new(degree: usize, prime: u64) -> Self {
        let plan = if prime >> NARROW_BITS == 0 {
            prime32::Plan::try_new(degree, prime as u32).map(Self::Narrow)
        } else {
            prime64::Plan::try_new(degree, prime).map(Self::Wide)
        };
        plan.expect("parameters are checked before their tables are built")
    }

    pub(crate) fn forward(&self, row: &mut Row) {
        match self {
            Self::Narrow(plan) => plan.fwd(row.narrow_mut()),
            Self::Wide(plan) => plan.fwd(row.wide_mut()),
        }
    }

    /// Undoes [`forward`](Self::forward), but for a factor of the degree.
    pub(crate) fn backward(&self, row: &mut Row) {
        match self {
            Self::Narrow(plan) => plan.inv(row.narrow_mut()),
            Self::Wide(plan) => plan.inv(row.wide_mut()),
        }
    }
}
