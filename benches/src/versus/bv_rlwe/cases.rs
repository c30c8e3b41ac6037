//! What is timed, on which moduli, and the right answers.

use rand::RngExt;

use crate::seeded_rng;

pub(super) const PLAIN_MODULUS: i64 = 65537;

/// A ring degree and the peers' prime sizes there.
pub(super) struct Size {
    pub(super) degree: usize,
    /// SEAL's default, less its special prime: the fewest primes below 2^50.
    pub(super) prime_bits: &'static [u32],
    /// As many bits in the fewest primes that SEAL, with its limit of 60 bits, accepts.
    pub(super) wide_prime_bits: &'static [u32],
    pub(super) special_bits: u32,
    /// Quick operations get more turns, which evens out more of the machine's swings.
    pub(super) rounds: usize,
}

pub(super) const SIZES: [Size; 3] = [
    Size {
        degree: 4096,
        prime_bits: &[36, 36],
        wide_prime_bits: &[36, 36],
        special_bits: 37,
        rounds: 45,
    },
    Size {
        degree: 8192,
        prime_bits: &[43, 43, 44, 44],
        wide_prime_bits: &[58, 58, 58],
        special_bits: 44,
        rounds: 25,
    },
    Size {
        degree: 16384,
        prime_bits: &[48, 48, 48, 49, 49, 49, 49, 49],
        wide_prime_bits: &[55, 55, 55, 56, 56, 56, 56],
        special_bits: 49,
        rounds: 11,
    },
];

#[derive(Clone, Copy)]
pub(super) enum Operation {
    MulRelin,
    Encrypt,
    Rotate,
    Decrypt,
    Keygen,
    ModSwitch,
}

impl Operation {
    pub(super) const ALL: [Self; 6] =
        [Self::MulRelin, Self::Encrypt, Self::Rotate, Self::Decrypt, Self::Keygen, Self::ModSwitch];

    pub(super) fn name(self) -> &'static str {
        match self {
            Self::MulRelin => "mul_relin",
            Self::Encrypt => "encrypt",
            Self::Rotate => "rotate",
            Self::Decrypt => "decrypt",
            Self::Keygen => "keygen",
            Self::ModSwitch => "mod_switch",
        }
    }
}

/// The slot values that every side encrypts.
pub(super) struct Operands {
    pub(super) a: Vec<i64>,
    pub(super) b: Vec<i64>,
}

impl Operands {
    pub(super) fn random(slots: usize) -> Self {
        let mut rng = seeded_rng();
        let mut values = || (0..slots).map(|_| rng.random_range(0..PLAIN_MODULUS)).collect();
        Self { a: values(), b: values() }
    }

    /// What the result of `operation` must decrypt to. New keys are tried on a product.
    pub(super) fn expected(&self, operation: Operation) -> Vec<i64> {
        match operation {
            Operation::MulRelin | Operation::Keygen => product(&self.a, &self.b),
            Operation::Rotate => {
                let mut values = self.a.clone();
                values.chunks_mut(self.a.len() / 2).for_each(|row| row.rotate_left(1));
                values
            }
            Operation::Encrypt | Operation::Decrypt | Operation::ModSwitch => self.a.clone(),
        }
    }
}

pub(super) fn product(a: &[i64], b: &[i64]) -> Vec<i64> {
    a.iter().zip(b).map(|(a, b)| a * b % PLAIN_MODULUS).collect()
}
