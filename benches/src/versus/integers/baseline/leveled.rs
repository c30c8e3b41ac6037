//! Both schemes of Sun, Zhang, Yu and Xie, as they are written.

use chacha20::ChaCha20Rng;
use rand::RngExt;
use rug::Integer;

use super::{multiple, noise, parity, prime, random, rough};

#[derive(Clone, Copy)]
pub(crate) struct Parameters {
    pub(crate) rho: u32,
    pub(crate) eta: u32,
    pub(crate) gamma: u32,
}

fn subset_sum(elements: &[Integer], rng: &mut ChaCha20Rng) -> Integer {
    elements.iter().filter(|_| rng.random()).sum()
}

/// Section 2.4, with digits of one bit and full products. Only x0 differs: with noise it cannot work.
pub(crate) struct ScaleInvariant {
    parameters: Parameters,
    prime: Integer,
    x0: Integer,
    zeros: Vec<Integer>,
    one: Integer,
    /// Each `z_i`, times `2^kappa`, with its eta elements of sigma.
    conversion: Vec<(Integer, Vec<Integer>)>,
}

impl ScaleInvariant {
    pub(crate) fn generate(parameters: Parameters, theta: usize, rng: &mut ChaCha20Rng) -> Self {
        let Parameters { rho, eta, gamma } = parameters;
        let prime = prime(eta, rng);
        let (square, q0, bits) =
            (prime.clone().square(), rough(gamma - 2 * eta, rng), eta + 2 * gamma + 2);
        let chosen: Vec<bool> = (0..theta).map(|index| index == 0 || rng.random()).collect();
        let mut numbers: Vec<_> = (0..theta).map(|_| random(bits, rng)).collect();
        let others: Integer = numbers
            .iter()
            .zip(&chosen)
            .skip(1)
            .filter(|(_, chosen)| **chosen)
            .map(|(it, _)| it)
            .sum();
        numbers[0] = ((Integer::from(1) << bits) / &square - others).keep_bits(bits);

        let mut sample = |offset: Integer| multiple(&square, &q0, rng) + noise(rho, rng) + offset;
        let zeros = (0..gamma).map(|_| sample(Integer::new())).collect();
        let one = sample(prime.clone() >> 1);
        let mut sigma = |chosen: bool| {
            (0..eta)
                .map(|bit| sample((((prime.clone() * u32::from(chosen)) >> (eta - bit)) + 1) >> 1))
                .collect()
        };
        let conversion = numbers.into_iter().zip(chosen.into_iter().map(&mut sigma)).collect();
        Self { parameters, x0: q0 * square, prime, zeros, one, conversion }
    }

    pub(crate) fn encrypt(&self, bit: bool, rng: &mut ChaCha20Rng) -> Integer {
        (subset_sum(&self.zeros, rng) + &self.one * u32::from(bit)).modulo(&self.x0)
    }

    pub(crate) fn mul(&self, a: &Integer, b: &Integer) -> Integer {
        let (product, mut sum) = (Integer::from(a * b) * 2u32, Integer::new());
        for (number, sigma) in &self.conversion {
            let rounded = ((Integer::from(&product * number) >> (2 * self.parameters.gamma + 1))
                + 1u32)
                >> 1u32;
            sigma
                .iter()
                .zip(0..)
                .filter(|(_, bit)| rounded.get_bit(*bit))
                .for_each(|(element, _)| sum += element);
        }
        (sum * 2u32).modulo(&self.x0)
    }

    pub(crate) fn decrypt(&self, ciphertext: &Integer) -> bool {
        parity(&(ciphertext * 2u32).into(), &self.prime)
    }
}

/// Section 3, whose product is wrong.
pub(crate) struct Published {
    parameters: Parameters,
    square: Integer,
    /// x0, the largest, then x1, whose quotient is odd, and then the rest.
    samples: Vec<Integer>,
}

impl Published {
    pub(crate) fn generate(parameters: Parameters, rng: &mut ChaCha20Rng) -> Self {
        let Parameters { rho, eta, gamma } = parameters;
        let square = prime(eta, rng).square();
        let mut quotients: Vec<_> = (0..gamma).map(|_| random(gamma - 2 * eta, rng)).collect();
        let largest = (0..quotients.len()).max_by_key(|&index| &quotients[index]).unwrap_or(0);
        quotients.swap(0, largest);
        quotients[1].set_bit(0, true);
        let samples =
            quotients.into_iter().map(|quotient| quotient * &square + noise(rho, rng)).collect();
        Self { parameters, square, samples }
    }

    /// The paper's eta', which it leaves open. No value of it helps.
    fn precision(&self) -> u32 {
        3 * self.parameters.eta
    }

    pub(crate) fn multiplication_key(&self, rng: &mut ChaCha20Rng) -> Integer {
        let mask = random(self.parameters.gamma - 2 * self.parameters.eta, rng) * &self.square;
        let (reciprocal, _) =
            (Integer::from(1) << self.precision()).div_rem_round(self.square.clone());
        (reciprocal + (mask << (self.precision() - 1))).modulo(&self.samples[0])
    }

    pub(crate) fn encrypt(&self, bit: bool, rng: &mut ChaCha20Rng) -> Integer {
        let one = (self.samples[1].clone() + 1u32) >> 1u32;
        (subset_sum(&self.samples[1..], rng) + one * u32::from(bit)).modulo(&self.samples[0])
    }

    pub(crate) fn mul(&self, key: &Integer, a: &Integer, b: &Integer) -> Integer {
        ((Integer::from(a * b) * key) >> (self.precision() - 1)).modulo(&self.samples[0])
    }

    pub(crate) fn decrypt(&self, ciphertext: &Integer) -> bool {
        Integer::from(ciphertext * 2u32).div_rem_round(self.square.clone()).0.is_odd()
    }
}
