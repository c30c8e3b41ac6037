//! Conversions and wiping.

use std::ops::{Deref, DerefMut};

use quintet_traits::envelope::{FieldSource, FieldWriter};
use quintet_traits::{BigInt, Error, Result};
use rug::Integer;
use rug::integer::Order;
use rug::ops::RemRounding;

/// An integer that is wiped on drop. GMP's own temporaries are out of its reach.
#[derive(Clone, Default)]
pub struct Secret(Integer);

impl Secret {
    /// Takes charge of `value`.
    pub fn new(value: impl Into<Integer>) -> Self {
        Self(value.into())
    }
}

impl Deref for Secret {
    type Target = Integer;

    fn deref(&self) -> &Integer {
        &self.0
    }
}

impl DerefMut for Secret {
    fn deref_mut(&mut self) -> &mut Integer {
        &mut self.0
    }
}

impl Drop for Secret {
    fn drop(&mut self) {
        // As many limbs as are allocated, so GMP writes over them in place.
        let zeros = vec![0u64; self.0.capacity() / 64];
        self.0.assign_digits(&zeros, Order::Lsf);
    }
}

/// The remainder of least magnitude.
pub fn centred(value: &Integer, modulus: &Integer) -> Secret {
    let mut rest = Secret::new(value.rem_euc(modulus));
    if *rest > *Secret::new(modulus >> 1u32) {
        *rest -= modulus;
    }
    rest
}

/// The base-2 logarithm of the magnitude, or 0 for zero.
pub fn log2(value: &Integer) -> f64 {
    let (fraction, exponent) = value.to_f64_exp();
    (libm::log2(fraction.abs()) + f64::from(exponent)).max(0.0)
}

/// From the integer type of the public interface.
pub fn from_big(value: &BigInt) -> Integer {
    let magnitude = Integer::from_digits(&value.magnitude().to_u64_digits(), Order::Lsf);
    if *value < BigInt::ZERO { -magnitude } else { magnitude }
}

/// To the integer type of the public interface.
pub fn to_big(value: &Integer) -> BigInt {
    let mut bytes = value.to_digits::<u8>(Order::Lsf);
    bytes.push(0);
    let magnitude = BigInt::from_signed_bytes_le(&bytes);
    if value.is_negative() { -magnitude } else { magnitude }
}

/// The bytes that an integer of up to `bits` is stored in.
pub fn bytes_for(bits: u64) -> u64 {
    bits.div_ceil(8)
}

/// Stores an integer from `0..2^bits`, little-endian, at a fixed width.
pub fn write_integer(fields: &mut FieldWriter, value: &Integer, bits: u64) {
    fields.fill(bytes_for(bits) as usize, |bytes| {
        for (bytes, limb) in bytes.chunks_mut(8).zip(value.as_limbs()) {
            bytes.copy_from_slice(&limb.to_le_bytes()[..bytes.len()]);
        }
    });
}

/// Undoes [`write_integer`].
pub fn read_integer(fields: &mut FieldSource<'_>, bits: u64) -> Result<Integer> {
    let value = Integer::from_digits(fields.lend(bytes_for(bits) as usize)?, Order::Lsf);
    if u64::from(value.significant_bits()) > bits {
        return Err(Error::Damaged("an integer is too long"));
    }
    Ok(value)
}
