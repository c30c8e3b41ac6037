//! The only module that names concrete-ntt. It takes the transforms and nothing else: that crate's
//! pointwise products are wrong for some primes.
//!
//! concrete-ntt reaches AVX-512 only on a nightly compiler. Where the processor has it, the same
//! transforms come from that crate's successor, tfhe-ntt, and take two thirds of the time.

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
    #[cfg(target_arch = "x86_64")]
    NarrowAvx512(tfhe_ntt::prime32::Plan),
    Wide(prime64::Plan),
}

impl Transform {
    /// `prime` must be 1 modulo twice `degree`, which must be a power of two.
    pub(crate) fn new(degree: usize, prime: u64) -> Self {
        #[cfg(target_arch = "x86_64")]
        if prime >> NARROW_BITS == 0
            && quintet_traits::internal::Kernels::Avx512.is_allowed()
            && is_x86_feature_detected!("avx512vl")
            && let Some(plan) = tfhe_ntt::prime32::Plan::try_new(degree, prime as u32)
        {
            return Self::NarrowAvx512(plan);
        }
        Self::portable(degree, prime)
    }

    fn portable(degree: usize, prime: u64) -> Self {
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
            #[cfg(target_arch = "x86_64")]
            Self::NarrowAvx512(plan) => plan.fwd(row.narrow_mut()),
            Self::Wide(plan) => plan.fwd(row.wide_mut()),
        }
    }

    /// Undoes [`forward`](Self::forward), but for a factor of the degree.
    pub(crate) fn backward(&self, row: &mut Row) {
        match self {
            Self::Narrow(plan) => plan.inv(row.narrow_mut()),
            #[cfg(target_arch = "x86_64")]
            Self::NarrowAvx512(plan) => plan.inv(row.narrow_mut()),
            Self::Wide(plan) => plan.inv(row.wide_mut()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Other tests check the transform that this processor takes, and this one ties the two together.
    #[test]
    fn the_chosen_transform_equals_the_portable_one() {
        let small = primes_below(1024, 1 << NARROW_BITS).step_by(7).map(|prime| (64, prime));
        let large = (10..=16).flat_map(|bits| {
            [22, 26, 30]
                .map(|width| (1 << bits, primes_below(1 << bits, 1 << width).next().unwrap()))
        });
        for (degree, prime) in small.chain(large) {
            let outputs = [Transform::new(degree, prime), Transform::portable(degree, prime)].map(
                |transform| {
                    let mut row = Row::scratch(degree);
                    (row.narrow_mut().iter_mut().zip(1..))
                        .for_each(|(word, at)| *word = (prime - 1 - at * at * at % prime) as u32);
                    let mut other = row.clone();
                    transform.forward(&mut row);
                    transform.backward(&mut other);
                    [row.narrow(), other.narrow()].concat()
                },
            );
            assert!(outputs[0] == outputs[1], "{prime} at degree {degree}");
        }
    }
}
