//! Public-key encryption (section 3.1).

use quintet_agcd::arith::{Secret, Source};
use quintet_agcd::{Budget, Integer};
use rayon::prelude::*;

use crate::Settings;
use crate::keys::QuadraticForm;

impl QuadraticForm {
    /// Sums the form row by row, which takes beta long products and one reduction.
    pub(crate) fn encrypt(
        &self,
        settings: &Settings,
        bit: bool,
        source: &mut Source,
        budget: &Budget,
    ) -> Integer {
        let streams = source.streams();
        let row = |index: usize| {
            let source = &mut streams.get(index);
            let weights: Vec<_> = (0..settings.beta).map(|_| source.bits(settings.alpha)).collect();
            let sum = Secret::new(self.vectors[1].weighted_sum(&weights, budget));
            self.modulus.unreduced(&[(&self.vectors[0].get(index, budget), &sum)])
        };
        let form =
            (0..settings.beta as usize).into_par_iter().map(row).reduce(Integer::new, |a, b| a + b);
        self.modulus.reduce((form + &*source.signed(settings.blinding)) * 2u32 + u32::from(bit))
    }
}
