//! Evaluation at the odd powers of a root of unity, in bit-reversed order.

use crate::automorphism::exponent_at;
use crate::kernels::{self, Twiddles, Word, plain};
use crate::primes::root_of_unity;
use crate::{NARROW_BITS, Row, modular};

/// The least degree that the transforms and the kernels take.
pub const LEAST_DEGREE: usize = 32;

/// The twiddles of the forward transform, and of the backward one.
pub(crate) enum Transform {
    Narrow([Twiddles<u32>; 2]),
    Wide([Twiddles<u64>; 2]),
}

pub(crate) fn twiddles<W: Word>(degree: usize, prime: u64) -> [Twiddles<W>; 2] {
    let root = root_of_unity(degree, prime);
    let powers = std::iter::successors(Some(1), |&it| Some(modular::mul(it, root, prime)));
    let powers: Vec<_> = powers.take(degree).collect();
    let forward = |node| powers[exponent_at(node, degree) / 2];
    // The root's power n is -1.
    let backward = |node| prime - powers[(degree - exponent_at(node, degree) / 2) % degree];
    [
        Twiddles::new(prime, (0..degree).map(forward)),
        Twiddles::new(prime, (0..degree).map(backward)),
    ]
}

impl Transform {
    /// `prime` must be 1 modulo twice `degree`, which must be a power of two.
    pub(crate) fn new(degree: usize, prime: u64) -> Self {
        match prime >> NARROW_BITS {
            0 => Self::Narrow(twiddles(degree, prime)),
            _ => Self::Wide(twiddles(degree, prime)),
        }
    }

    pub(crate) fn forward(&self, row: &mut Row) {
        match self {
            Self::Narrow([twiddles, _]) => kernels::forward(row.narrow_mut(), twiddles),
            Self::Wide([twiddles, _]) => plain::forward(row.wide_mut(), twiddles),
        }
    }

    /// Undoes [`forward`](Self::forward), but for a factor of the degree.
    pub(crate) fn backward(&self, row: &mut Row) {
        match self {
            Self::Narrow([_, twiddles]) => kernels::backward(row.narrow_mut(), twiddles),
            Self::Wide([_, twiddles]) => plain::backward(row.wide_mut(), twiddles),
        }
    }
}
