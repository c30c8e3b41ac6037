//! The inner loops. Each has a plain form and vector twins, chosen at run time.

#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code, reason = "vector intrinsics")]
mod avx2;
#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code, reason = "vector intrinsics")]
mod avx512;
pub(crate) mod plain;
#[cfg(all(test, target_arch = "x86_64"))]
mod tests;
#[cfg(target_arch = "x86_64")]
mod transform;
mod twiddles;

#[cfg(target_arch = "x86_64")]
use quintet_traits::internal::Kernels;
pub(crate) use twiddles::{Twiddles, Word};

/// Words in a vector.
pub(crate) const LANES: usize = 8;

/// Twelve products of 30-bit words and a Montgomery correction still fit in 64 bits.
pub(crate) const MOST_TERMS: usize = 12;

/// A prime below 2^30, prepared for Montgomery reduction by 2^32.
#[derive(Clone, Copy)]
pub(crate) struct Modulus {
    prime: u32,
    minus_inverse: u32,
}

impl Modulus {
    pub(crate) fn new(prime: u32) -> Self {
        // Each Newton step doubles the number of right bits, starting from three.
        let step = |x: u32, _| x.wrapping_mul(2u32.wrapping_sub(x.wrapping_mul(prime)));
        Self { prime, minus_inverse: (0..4).fold(prime, step).wrapping_neg() }
    }
}

/// `keep * out + constant + scaled rows + products of rows`: at most [`MOST_TERMS`] terms.
///
/// Every word is below 2^30, and one factor of each term is below the prime.
#[derive(Clone, Copy)]
pub(crate) struct Sum<'a> {
    pub(crate) keep: u32,
    pub(crate) constant: u32,
    pub(crate) scaled: &'a [(&'a [u32], u32)],
    pub(crate) products: &'a [(&'a [u32], &'a [u32])],
}

#[cfg(target_arch = "x86_64")]
impl Sum<'_> {
    /// Whether it may reduce to four times the prime, and not just twice.
    ///
    /// # Panics
    /// Unless it is within its limit of terms, and every row has `length` words.
    fn is_long(&self, length: usize) -> bool {
        assert!(self.scaled.iter().all(|(row, _)| row.len() == length));
        assert!(self.products.iter().all(|(a, b)| a.len() == length && b.len() == length));
        let terms = usize::from(self.keep != 0) + self.scaled.len() + self.products.len();
        assert!(terms <= MOST_TERMS);
        terms > MOST_TERMS / 3
    }
}

/// A permutation that moves whole vectors and reorders their lanes.
pub(crate) struct Shuffle {
    /// For each vector, the position that its first lane comes from.
    pub(crate) firsts: Vec<u32>,
    /// The order of the lanes, by the lane that comes first.
    pub(crate) lanes: [[u32; LANES]; LANES],
}

/// A kernel with `=> out` has an AVX-512 twin too, for some lengths of `out`.
macro_rules! dispatch {
    ($($(#[$doc:meta])* $visibility:vis fn $name:ident($($argument:ident: $type:ty),*) $(=> $out:ident)?;)*) => {$(
        $(#[$doc])*
        $visibility fn $name($($argument: $type),*) {
            dispatch!(@widest $name($($argument),*) $($out)?);
            #[cfg(target_arch = "x86_64")]
            if let Some(vectors) = avx2::Avx2::detect().filter(|_| Kernels::Avx2.is_allowed()) {
                return vectors.$name($($argument),*);
            }
            plain::$name($($argument),*)
        }
    )*};
    (@widest $name:ident $arguments:tt) => {};
    (@widest $name:ident $arguments:tt $out:ident) => {
        #[cfg(target_arch = "x86_64")]
        if let Some(vectors) = avx512::Avx512::detect($out.len()).filter(|_| Kernels::Avx512.is_allowed()) {
            return vectors.$name $arguments;
        }
    };
}

dispatch! {
    /// Sets `out` to `sum / 2^32`, fully reduced.
    pub(crate) fn multiply_add(out: &mut [u32], sum: Sum<'_>, modulus: Modulus) => out;
    /// Sets `out` to `a + b`, or to `a - b`. Without an `a`, `out` stands in for it.
    pub(crate) fn add(out: &mut [u32], a: Option<&[u32]>, b: &[u32], subtract: bool, modulus: Modulus);
    /// Cooley and Tukey's transform, from reduced words to reduced words.
    pub(crate) fn forward(row: &mut [u32], twiddles: &Twiddles<u32>) => row;
    /// Gentleman and Sande's, likewise.
    pub(crate) fn backward(row: &mut [u32], twiddles: &Twiddles<u32>) => row;
    pub(crate) fn permute(out: &mut [u32], row: &[u32], shuffle: &Shuffle);
    /// Sets each word to `tails.len()` plus or minus the number of tails above a draw's low 63
    /// bits. The top bit gives the sign.
    pub fn count_tails(out: &mut [u32], draws: &[u64], tails: &[i64]) => out;
}
