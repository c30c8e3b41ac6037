//! The secret primes, one for each slot.

use quintet_traits::envelope::{FieldSource, FieldWriter};
use quintet_traits::{Error, Result};
use rayon::prelude::*;
use rug::Integer;
use rug::ops::RemRounding;

use crate::arith::{Divisor, Secret, Source, bytes_for, centred, product, random_prime};
use crate::arith::{read_integer, write_integer};
use crate::{Progress, ensure};

/// The units grow with the square of the number of primes, so past this they are not kept.
const MOST_UNIT_BYTES: u64 = 256 << 20;

/// Distinct primes of one length, prepared for residues of long integers.
pub struct SecretPrimes {
    tree: Tree,
    primes: Vec<Secret>,
    divisor: Divisor,
    /// For each prime, the inverse modulo it of the others' product.
    inverses: Vec<Secret>,
    /// For each prime, the number that is 1 modulo it and 0 modulo the others.
    units: Option<Vec<Secret>>,
}

/// The products of ever smaller runs of the primes.
struct Tree {
    product: Secret,
    halves: Option<Box<[Tree; 2]>>,
}

impl Tree {
    fn new(primes: &[Secret]) -> Self {
        if primes.len() == 1 {
            return Self { product: product(primes), halves: None };
        }
        let (low, high) = primes.split_at(primes.len() / 2);
        let (low, high) = rayon::join(|| Self::new(low), || Self::new(high));
        Self {
            product: Secret::new(&*low.product * &*high.product),
            halves: Some([low, high].into()),
        }
    }

    fn residues(&self, value: &Integer) -> Vec<Secret> {
        let Some([low, high]) = self.halves.as_deref() else {
            return vec![centred(value, &self.product)];
        };
        let rest = Secret::new(value.rem_euc(&*self.product));
        let (mut low, high) = rayon::join(|| low.residues(&rest), || high.residues(&rest));
        low.extend(high);
        low
    }

    /// For each prime, the inverse modulo it of `outside` times the others, if they all have one.
    fn inverses(&self, outside: &Integer) -> Option<Vec<Secret>> {
        let Some([low, high]) = self.halves.as_deref() else {
            return Some(vec![Secret::new(outside.invert_ref(&self.product)?)]);
        };
        let descend = |half: &Self, other: &Self| {
            half.inverses(&Secret::new(&*Secret::new(outside * &*other.product) % &*half.product))
        };
        let (low, high) = rayon::join(|| descend(low, high), || descend(high, low));
        Some(low?.into_iter().chain(high?).collect())
    }

    /// The sum of each prime's weight times the product of the others.
    fn weighted_sum(&self, weights: &[Secret]) -> Secret {
        let Some([low, high]) = self.halves.as_deref() else { return weights[0].clone() };
        let (first, second) = weights.split_at(weights.len() / 2);
        let first = Secret::new(&*low.weighted_sum(first) * &*high.product);
        Secret::new(&*first + &*high.weighted_sum(second) * &*low.product)
    }
}

impl SecretPrimes {
    /// Draws `count` primes of `eta` bits, for integers of `gamma`. `progress` gets a step for each.
    pub fn generate(
        count: usize,
        eta: u64,
        gamma: u64,
        source: &mut Source,
        progress: &Progress<'_>,
    ) -> Self {
        loop {
            let streams = source.streams();
            let prime = |index| progress.after(random_prime(eta, &mut streams.get(index)));
            if let Some(primes) = Self::new((0..count).into_par_iter().map(prime).collect(), gamma)
            {
                return primes;
            }
        }
    }

    /// `None` if two of the primes share a factor.
    fn new(primes: Vec<Secret>, gamma: u64) -> Option<Self> {
        let tree = Tree::new(&primes);
        let inverses = tree.inverses(&Integer::from(1))?;
        let unit = |(prime, inverse): (&Secret, &Secret)| {
            Secret::new(&*Secret::new(tree.product.div_exact_ref(prime)) * &**inverse)
        };
        let unit_bytes = primes.len() as u64 * bytes_for(tree.product.significant_bits().into());
        let units = (unit_bytes <= MOST_UNIT_BYTES)
            .then(|| primes.par_iter().zip(&inverses).map(unit).collect());
        let divisor = Divisor::new(tree.product.clone(), gamma);
        Some(Self { tree, primes, divisor, inverses, units })
    }

    /// The primes.
    pub fn primes(&self) -> &[Secret] {
        &self.primes
    }

    /// Their product.
    pub fn divisor(&self) -> &Divisor {
        &self.divisor
    }

    /// The residues of least magnitude.
    pub fn residues(&self, value: &Integer) -> Vec<Secret> {
        self.tree.residues(&self.divisor.remainder(value))
    }

    /// An integer with `residue(slot)` modulo each prime. It is cheap while those are short.
    pub fn combine(&self, mut residue: impl FnMut(usize) -> Secret) -> Secret {
        let Some(units) = &self.units else {
            let weight =
                |(slot, inverse): (usize, &Secret)| Secret::new(&**inverse * &*residue(slot));
            let weights: Vec<_> = self.inverses.iter().enumerate().map(weight).collect();
            return self.tree.weighted_sum(&weights);
        };
        let mut sum =
            Secret::new(Integer::with_capacity(2 * self.tree.product.significant_bits() as usize));
        units.iter().enumerate().for_each(|(slot, unit)| *sum += &**unit * &*residue(slot));
        sum
    }

    /// The bytes that [`write`](Self::write) writes.
    pub fn stored(count: usize, eta: u64) -> u64 {
        count as u64 * bytes_for(eta)
    }

    /// Stores the primes.
    pub fn write(&self, fields: &mut FieldWriter) {
        self.primes.iter().for_each(|it| write_integer(fields, it, it.significant_bits().into()));
    }

    /// Reads what [`generate`](Self::generate) made.
    pub fn read(fields: &mut FieldSource<'_>, count: usize, eta: u64, gamma: u64) -> Result<Self> {
        const DAMAGE: &str = "its primes are not valid";
        let primes = (0..count)
            .map(|_| read_integer(fields, eta).map(Secret::new))
            .collect::<Result<Vec<_>>>()?;
        ensure(
            primes.iter().all(|it| it.is_odd() && u64::from(it.significant_bits()) == eta),
            DAMAGE,
        )?;
        Self::new(primes, gamma).ok_or(Error::Damaged(DAMAGE))
    }
}

#[cfg(test)]
#[test]
fn residues_combine_with_the_units_and_without_them() {
    for (count, keeps_units) in [(1, true), (7, true), (6001, false)] {
        let next = |prime: &Secret| Some(Secret::new(prime.next_prime_ref()));
        let start = next(&Secret::new(1u64 << 63));
        let mut list: Vec<_> = std::iter::successors(start, next).take(count).collect();
        let primes = SecretPrimes::new(list.clone(), 1 << 20).unwrap();
        assert_eq!(primes.units.is_some(), keeps_units);
        let residues = primes.residues(&primes.combine(|slot| Secret::new(slot as i64 - 3)));
        assert!(residues.iter().map(|it| it.to_i64().unwrap()).eq(-3..count as i64 - 3));
        list.push(list[0].clone());
        assert!(SecretPrimes::new(list, 1 << 20).is_none());
    }
}
