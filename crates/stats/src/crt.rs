//! Joins a value's residues in the first lanes, by Garner's method.

use bv_rlwe::Interval;
use num_bigint::BigInt;
use num_integer::Integer;

use crate::Plan;

pub(crate) struct Crt {
    /// Each lane's modulus, and the inverse there of the product of the earlier ones.
    lanes: Vec<(BigInt, BigInt)>,
}

impl Crt {
    pub(crate) fn new(plan: &Plan) -> Self {
        let mut product = BigInt::from(1);
        let lanes = plan.parameter_sets().map(|lane| {
            let modulus = BigInt::from(lane.plaintext_modulus());
            let inverse = product.modinv(&modulus).expect("a plan's moduli share no factor");
            product *= &modulus;
            (modulus, inverse)
        });
        Self { lanes: lanes.collect() }
    }

    /// The value in `range` that has these residues, if there is one.
    pub(crate) fn join(
        &self,
        residues: impl Iterator<Item = i64>,
        range: &Interval,
    ) -> Option<BigInt> {
        let (mut known, mut product) = (BigInt::ZERO, BigInt::from(1));
        for (residue, (modulus, inverse)) in residues.zip(&self.lanes) {
            known += ((residue - &known) * inverse).mod_floor(modulus) * &product;
            product *= modulus;
        }
        Some(range.lift(&known, &product)).filter(|value| range.contains(value))
    }
}
