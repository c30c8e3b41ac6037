//! Section 4 of Cheon et al., with its keys held whole in memory.

use chacha20::ChaCha20Rng;
use rand::RngExt;
use rug::Integer;

use super::squash::{self, BOXES, Hints};
use super::{multiple, noise, parity, prime, product, rough};

#[derive(Clone, Copy)]
pub(crate) struct Parameters {
    pub(crate) label: u32,
    pub(crate) slots: usize,
    pub(crate) rho: u32,
    pub(crate) eta: u32,
    pub(crate) gamma: u32,
    pub(crate) tau: usize,
    pub(crate) box_size: usize,
}

pub(crate) struct Keys {
    parameters: Parameters,
    primes: Vec<Integer>,
    x0: Integer,
    zeros: Vec<Integer>,
    units: Vec<Integer>,
    spikes: Vec<Integer>,
    hints: Hints,
    key_bits: Vec<Integer>,
}

impl Keys {
    pub(crate) fn generate(parameters: Parameters, rng: &mut ChaCha20Rng) -> Self {
        let Parameters { label, slots, rho, eta, gamma, tau, box_size } = parameters;
        let primes: Vec<_> = (0..slots).map(|_| prime(eta, rng)).collect();
        let secret: Integer = primes.iter().product();
        let q0 = rough(gamma - secret.significant_bits(), rng);
        let basis_element = |prime: &Integer| {
            let others = Integer::from(&secret / prime);
            others.clone().invert(prime).expect("random primes are distinct") * others
        };
        let basis: Vec<_> = primes.iter().map(basis_element).collect();
        let mut select = |slot| {
            [slot]
                .into_iter()
                .chain((1..BOXES).map(|it| it * box_size + rng.random_range(0..box_size)))
                .collect()
        };
        let selections: Vec<Vec<usize>> = (0..slots).map(&mut select).collect();
        let secrets: Vec<_> = primes.iter().zip(selections.iter().map(|it| &it[..])).collect();
        let hints = Hints::new(BOXES * box_size, gamma, &secrets, rng);

        let mut array =
            |count: usize, bits: u32, offset: &dyn Fn(usize, usize) -> Integer| -> Vec<Integer> {
                let element = |index| {
                    let add = |sum, (slot, unit): (usize, &Integer)| {
                        sum + unit * &(noise(bits, rng) * 2u32 + offset(index, slot))
                    };
                    let residue: Integer = basis.iter().enumerate().fold(Integer::new(), add);
                    multiple(&secret, &q0, rng) + residue.modulo(&secret)
                };
                (0..count).map(element).collect()
            };
        Self {
            zeros: array(tau, rho + label - 1, &|_, _| 0.into()),
            units: array(slots, rho, &|index, slot| (index == slot).into()),
            spikes: array(slots, rho, &|index, slot| {
                Integer::from(index == slot) << (rho + label + 1)
            }),
            key_bits: array(BOXES * box_size, rho, &|index, slot| {
                selections[slot].contains(&index).into()
            }),
            x0: q0 * secret,
            parameters,
            primes,
            hints,
        }
    }

    pub(crate) fn encrypt(&self, bits: &[bool], rng: &mut ChaCha20Rng) -> Integer {
        let Parameters { label, gamma, tau, .. } = self.parameters;
        let alpha = (gamma + label).div_ceil(tau as u32);
        let mut sum: Integer =
            self.units.iter().zip(bits).filter(|(_, bit)| **bit).map(|(unit, _)| unit).sum();
        for (array, bits) in [(&self.zeros, alpha), (&self.spikes, alpha + label)] {
            array.iter().for_each(|element| sum += element * &noise(bits, rng));
        }
        sum.modulo(&self.x0)
    }

    pub(crate) fn decrypt(&self, ciphertext: &Integer) -> Vec<bool> {
        self.primes.iter().map(|prime| parity(ciphertext, prime)).collect()
    }

    pub(crate) fn mul(&self, a: &Integer, b: &Integer) -> Integer {
        product(a, b, &self.x0)
    }

    pub(crate) fn expand(&self, ciphertext: &Integer) -> Vec<u8> {
        self.hints.expand(ciphertext)
    }

    pub(crate) fn recrypt(&self, ciphertext: &Integer, digits: &[u8]) -> Integer {
        squash::recrypt(ciphertext, digits, |index| &self.key_bits[index], &self.x0)
    }
}
