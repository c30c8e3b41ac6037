//! Dividing by primes while keeping the residue modulo t, up to a known factor
//! (Brakerski, Gentry and Vaikuntanathan).

use std::ops::Range;

use super::threads::Threads;
use super::{Balanced, Field, Poly, Row, modular};

/// One division by the special primes and by those from `target` up to `level`.
pub(crate) struct Rescale<'a> {
    pub(crate) fields: &'a [Field],
    pub(crate) plaintext_modulus: u64,
    pub(crate) level: usize,
    pub(crate) target: usize,
    pub(crate) special: Range<usize>,
    pub(crate) threads: Threads,
}

impl Rescale<'_> {
    /// Divides `raised + P * scale * part`, where P is the product of the special primes.
    ///
    /// `raised` has `level` rows and then one for each special prime; `part` has `level` rows.
    pub(crate) fn apply(&self, raised: Option<&[Row]>, part: Option<(&[Row], i64)>) -> Poly {
        let Self { fields, plaintext_modulus: t, level, target, .. } = *self;
        let special = &fields[self.special.clone()];
        let dropped = || fields[target..level].iter().chain(special);
        let terms = |index: usize, prime: u64, weight: u64| {
            let raised = raised.map(|rows| (&rows[index], weight));
            let part = part.filter(|_| index < level).map(|(rows, scale)| {
                let factors = [weight, modular::reduce(scale, prime)];
                let factors = special.iter().map(Field::prime).chain(factors);
                (&rows[index], modular::product(factors, prime))
            });
            raised.into_iter().chain(part).collect::<Vec<_>>()
        };

        // t times this is the multiple of t that makes the dividend divisible.
        let remainder = Balanced::from_sums(dropped().zip(target..).map(|(field, index)| {
            let prime = field.prime();
            (field, terms(index, prime, modular::inverse(t, prime)))
        }));
        let divide = |index: usize| {
            let (field, prime) = (&fields[index], fields[index].prime());
            if dropped().next().is_none() {
                return field.combine(&terms(index, prime, 1));
            }
            let over =
                modular::inverse(modular::product(dropped().map(Field::prime), prime), prime);
            let mut row = field.lift(&[(&remainder, modular::mul(prime - over, t, prime))]);
            field.update(&mut row, 1, &terms(index, prime, over), &[]);
            row
        };
        self.threads.map(target, divide)
    }
}
