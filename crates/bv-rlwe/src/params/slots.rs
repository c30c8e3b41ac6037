//! Between slot values and polynomials modulo t.

use super::primes::PlainModulus;
use crate::ring::{Balanced, Field, modular, position_of};

/// `x -> x^GENERATOR` turns each row of slots by one.
pub(crate) const GENERATOR: u64 = 5;

/// Slot `c` of the first row is a plaintext's value at the least primitive root to the power `5^c`,
/// and slot `c` of the second its value at the power `-5^c`.
pub(crate) struct Slots {
    modulus: u64,
    fields: Vec<Field>,
    /// Where each slot lies in a row in stored order.
    positions: Vec<u32>,
    /// The slot at each position.
    owners: Vec<u32>,
}

impl Slots {
    pub(crate) fn new(degree: usize, plain: &PlainModulus) -> Self {
        let next = |power: &usize| Some(power * GENERATOR as usize % (2 * degree));
        let powers = std::iter::successors(Some(1), next).take(degree / 2);
        let exponents = powers.clone().chain(powers.map(|power| 2 * degree - power));
        let positions: Vec<_> = exponents.map(|it| position_of(it, degree) as u32).collect();
        let mut owners = vec![0; degree];
        positions.iter().zip(0..).for_each(|(&position, slot)| owners[position as usize] = slot);
        let fields = plain.slot_primes.iter().map(|&prime| Field::new(degree, prime)).collect();
        Self { modulus: plain.value, fields, positions, owners }
    }

    /// The polynomial whose first slots hold `values`, and whose others hold zero.
    pub(crate) fn encode(&self, values: &[i64]) -> Balanced {
        let t = self.modulus;
        let placed = Balanced::from_fn(self.owners.len(), t / 2, |position| {
            let value = values.get(self.owners[position] as usize).copied().unwrap_or(0);
            modular::centre(modular::reduce(value, t), t)
        });
        let rows = self
            .fields
            .iter()
            .map(|field| (field, field.to_working_order(&field.reduce(&[(&placed, 1)])), 1));
        Balanced::from_rows(rows)
    }

    /// The first `count` slots of `weight * polynomial`, each of least magnitude.
    pub(crate) fn decode(&self, polynomial: &Balanced, weight: u64, count: usize) -> Vec<i64> {
        let rows = self
            .fields
            .iter()
            .map(|field| (field, field.to_stored_order(&field.lift(&[(polynomial, weight)])), 1));
        let placed = Balanced::from_residues(rows);
        self.positions[..count].iter().map(|&position| placed.get(position as usize)).collect()
    }
}
