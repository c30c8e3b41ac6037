//! What the two schemes share: a secret p, and near multiples of its square.

use std::fmt;

use quintet_agcd::arith::{
    Divisor, Secret, Source, bytes_for, centred, random_prime, read_integer, write_integer,
};
use quintet_agcd::{Compressed, Integer, Lengths, Material, Progress, ensure};
use quintet_traits::Result;
use quintet_traits::envelope::{FieldSource, FieldWriter};

use crate::keys::Shaped;

pub(crate) const INVALID: &str = "its parameters are not valid";

/// The integer nearest to the quotient.
pub(crate) fn rounded_quotient(dividend: &Integer, divisor: &Integer) -> Secret {
    let multiple = Secret::new(dividend - &*centred(dividend, divisor));
    Secret::new(multiple.div_exact_ref(divisor))
}

/// The bits of the noise, of p and of a ciphertext.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Shape {
    pub(crate) rho: u64,
    pub(crate) eta: u64,
    pub(crate) gamma: u64,
}

impl Shape {
    pub(crate) const LEAST_ETA: u64 = 32;

    pub(crate) fn is_valid(&self) -> bool {
        (1..=1 << 12).contains(&self.rho)
            && (Self::LEAST_ETA..=1 << 20).contains(&self.eta)
            && (Lengths::least_gamma(2 * self.eta)..=1 << 36).contains(&self.gamma)
    }

    pub(crate) fn lengths(&self) -> Lengths {
        Lengths { gamma: self.gamma, secret: 2 * self.eta }
    }

    pub(crate) fn secret_bytes(&self) -> u64 {
        bytes_for(self.eta)
    }

    pub(crate) fn write<'a, 'b>(&self, fields: &'a mut FieldWriter<'b>) -> &'a mut FieldWriter<'b> {
        fields.u64(self.rho).u64(self.eta).u64(self.gamma)
    }

    pub(crate) fn read(fields: &mut FieldSource<'_>) -> Result<Self> {
        let shape = Self { rho: fields.u64()?, eta: fields.u64()?, gamma: fields.u64()? };
        ensure(shape.is_valid(), INVALID).map(|()| shape)
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "rho = {}, eta = {}, gamma = {}", self.rho, self.eta, self.gamma)
    }
}

/// The secret key's material.
pub struct SecretSquare {
    shape: Shape,
    pub(crate) prime: Secret,
    pub(crate) square: Divisor,
}

impl SecretSquare {
    pub(crate) fn generate(shape: Shape, source: &mut Source) -> Self {
        Self::new(shape, random_prime(shape.eta, source))
    }

    fn new(shape: Shape, prime: Secret) -> Self {
        Self { shape, square: Divisor::new(Secret::new(prime.square_ref()), shape.gamma), prime }
    }

    /// `count` near multiples of the square, each plus its `offset`.
    pub(crate) fn samples(
        &self,
        count: u64,
        source: &mut Source,
        progress: &Progress<'_>,
        offset: impl Fn(usize) -> Secret + Sync,
    ) -> Compressed {
        let residue = |index, source: &mut Source| {
            Secret::new(&*offset(index) + &*source.signed(self.shape.rho))
        };
        Compressed::generate(
            self.shape.lengths(),
            &self.square,
            count as usize,
            source,
            progress,
            residue,
        )
    }

    /// One near multiple, plus half of `whole` if the bit is set.
    pub(crate) fn sample(&self, bit: bool, whole: &Integer, source: &mut Source) -> Compressed {
        let half = |_| Secret::new(&*Secret::new(whole >> 1u32) * u32::from(bit));
        self.samples(1, source, &Progress::new(1, &|_, _| ()), half)
    }
}

impl<C: Shaped> Material<C> for SecretSquare {
    fn write(&self, _: &C, fields: &mut FieldWriter) {
        write_integer(fields, &self.prime, self.shape.eta);
    }

    fn read(settings: &C, fields: &mut FieldSource<'_>) -> Result<Self> {
        let shape = settings.shape();
        let prime = Secret::new(read_integer(fields, shape.eta)?);
        ensure(
            prime.is_odd() && u64::from(prime.significant_bits()) == shape.eta,
            "its prime is not valid",
        )?;
        Ok(Self::new(shape, prime))
    }
}
