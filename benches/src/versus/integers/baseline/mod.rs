//! The papers' algorithms written plainly on GMP, on one thread: `*` and then `%`, full products in
//! Expand, and grade-school addition. Nothing here comes from Quintet's own arithmetic.

pub(super) mod batch;
pub(super) mod leveled;
pub(super) mod single;
mod squash;

use chacha20::ChaCha20Rng;
use rand::Rng;
use rug::Integer;
use rug::integer::Order;

const FACTOR_BITS: u32 = 1000;

/// Uniform in `0..2^bits`.
fn random(bits: u32, rng: &mut ChaCha20Rng) -> Integer {
    let limbs: Vec<u64> = (0..bits.div_ceil(64)).map(|_| rng.next_u64()).collect();
    Integer::from_digits(&limbs, Order::Lsf).keep_bits(bits)
}

/// Uniform in `-2^bits..2^bits`.
fn noise(bits: u32, rng: &mut ChaCha20Rng) -> Integer {
    random(bits + 1, rng).keep_signed_bits(bits + 1)
}

fn prime(bits: u32, rng: &mut ChaCha20Rng) -> Integer {
    (random(bits - 1, rng) + (Integer::from(1) << (bits - 1))).next_prime()
}

/// A product of primes of about 1000 bits, with at most `bits` in all.
fn rough(bits: u32, rng: &mut ChaCha20Rng) -> Integer {
    if bits < 2 * FACTOR_BITS {
        return prime(bits, rng);
    }
    let low = bits / FACTOR_BITS / 2 * FACTOR_BITS;
    rough(low, rng) * rough(bits - low, rng)
}

/// A random multiple of `secret` below `quotient` times it.
fn multiple(secret: &Integer, quotient: &Integer, rng: &mut ChaCha20Rng) -> Integer {
    random(quotient.significant_bits() + 64, rng) % quotient * secret
}

fn product(a: &Integer, b: &Integer, x0: &Integer) -> Integer {
    Integer::from(a * b).modulo(x0)
}

/// The parity of the centred residue.
fn parity(ciphertext: &Integer, prime: &Integer) -> bool {
    let residue = Integer::from(ciphertext.modulo_ref(prime));
    residue.is_odd() ^ (residue * 2 > *prime)
}
