//! Arithmetic on integers of millions of bits. It knows nothing of keys.

mod convolution;
mod divisor;
#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code, reason = "vector intrinsics")]
mod fermat;
mod integers;
mod modulus;
mod primes;
mod random;
#[cfg(test)]
mod tests;
mod weighted;
mod window;

pub(crate) use convolution::Spectrum;
pub use divisor::Divisor;
pub use integers::{
    Secret, bytes_for, centred, from_big, log2, read_integer, to_big, write_integer,
};
pub use modulus::Modulus;
pub(crate) use primes::product;
pub use primes::{FACTOR_BITS, random_prime, rough_multiple};
pub use random::{Seed, Source, Streams, expand_seed};
pub(crate) use weighted::Blocks;
pub use window::{product_window, top_of_product};
