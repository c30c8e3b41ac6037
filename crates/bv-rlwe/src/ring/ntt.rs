//! The only module that names concrete-ntt. It takes the transforms and nothing else: that crate's
//! pointwise products are wrong for some primes.

use concrete_ntt::{prime32, prime64};

use super::{NARROW_BITS, Row};

/// The least degree that the transforms and the kernels take.
pub(crate) const LEAST_DEGREE: usize = 32;

pub(crate) fn is_prime(value: u64) -> bool {
    concrete_ntt::prime::is_prime64(value)
}

/// Evaluation at the odd powers of a root of unity, in bit-reversed order.
pub(super) enum Transform {
    Narrow(prime32::Plan),
    Wide(prime64::Plan),
}

impl Transform {
    /// `prime` must be 1 modulo twice `degree`, which must be a power of two.
    pub(super) fn new(degree: usize, prime: u64) -> Self {
        let plan = if prime >> NARROW_BITS == 0 {
            prime32::Plan::try_new(degree, prime as u32).map(Self::Narrow)
        } else {
            prime64::Plan::try_new(degree, prime).map(Self::Wide)
        };
        plan.expect("parameters are checked before their tables are built")
    }

    pub(super) fn forward(&self, row: &mut Row) {
        match self {
            Self::Narrow(plan) => plan.fwd(row.narrow_mut()),
            Self::Wide(plan) => plan.fwd(row.wide_mut()),
        }
    }

    /// Undoes [`forward`](Self::forward), but for a factor of the degree.
    pub(super) fn backward(&self, row: &mut Row) {
        match self {
            Self::Narrow(plan) => plan.inv(row.narrow_mut()),
            Self::Wide(plan) => plan.inv(row.wide_mut()),
        }
    }
}
