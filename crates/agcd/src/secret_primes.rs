//! The secret primes, one for each slot.

use quintet_traits::envelope::{FieldReader, FieldWriter};
use quintet_traits::{Error, Result};
use rayon::prelude::*;
use rug::Integer;
use rug::ops::RemRounding;

use crate::arith::{Divisor, Secret, Source, bytes_for, centred, product, random_prime};
use crate::arith::{read_integer, write_integer};
use crate::{Progress, ensure};

/// Distinct primes of one length, prepared for residues of long integers.
pub struct SecretPrimes {
    tree: Tree,
    primes: Vec<Secret>,
    divisor: Divisor,
    /// For each prime, the number that is 1 modulo it and 0 modulo the others.
    units: Vec<Secret>,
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
        let unit = |prime: &Secret| {
            let others = Secret::new(tree.product.div_exact_ref(prime));
            Some(Secret::new(&*others * &*Secret::new(others.invert_ref(prime)?)))
        };
        let units = primes.par_iter().map(unit).collect::<Option<_>>()?;
        Some(Self { divisor: Divisor::new(tree.product.clone(), gamma), tree, primes, units })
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
        let mut sum =
            Secret::new(Integer::with_capacity(2 * self.tree.product.significant_bits() as usize));
        self.units.iter().enumerate().for_each(|(slot, unit)| *sum += &**unit * &*residue(slot));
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
    pub fn read(fields: &mut FieldReader<'_>, count: usize, eta: u64, gamma: u64) -> Result<Self> {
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
