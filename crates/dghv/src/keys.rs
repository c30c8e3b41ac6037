//! The keys' material, and public-key encryption (section 3.1).

use quintet_agcd::arith::{Modulus, Secret, Source};
use quintet_agcd::{Budget, Compressed, Integer, Material, Progress, SlotEvaluation, SlotSecret};
use quintet_traits::Result;
use quintet_traits::envelope::{FieldReader, FieldWriter};
use rayon::prelude::*;

use crate::Settings;

/// x0, and the two vectors of near multiples whose quadratic form hides a message.
pub struct QuadraticForm {
    modulus: Modulus,
    vectors: [Compressed; 2],
}

impl QuadraticForm {
    pub(crate) fn generate(
        settings: &Settings,
        secret: &SlotSecret,
        modulus: &Modulus,
        source: &mut Source,
        progress: &Progress<'_>,
    ) -> Self {
        let (layout, count) = (settings.layout, settings.beta as usize);
        let noise = |_, source: &mut Source| source.signed(layout.rho);
        let vectors = [(); 2].map(|()| {
            Compressed::generate(
                layout.lengths(),
                secret.primes.divisor(),
                count,
                source,
                progress,
                noise,
            )
        });
        Self { modulus: Modulus::new(modulus.value().clone()), vectors }
    }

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

impl Material<Settings> for QuadraticForm {
    fn write(&self, _: &Settings, fields: &mut FieldWriter) {
        self.modulus.write(fields);
        self.vectors.iter().for_each(|vector| vector.write(fields));
    }

    fn read(settings: &Settings, fields: &mut FieldReader<'_>) -> Result<Self> {
        let modulus = Modulus::read(fields, settings.gamma())?;
        let mut vector =
            || Compressed::read(fields, settings.layout.lengths(), settings.beta as usize);
        Ok(Self { modulus, vectors: [vector()?, vector()?] })
    }
}

impl Material<Settings> for SlotSecret {
    fn write(&self, _: &Settings, fields: &mut FieldWriter) {
        self.write(fields);
    }

    fn read(settings: &Settings, fields: &mut FieldReader<'_>) -> Result<Self> {
        settings.layout.read_secret(fields)
    }
}

impl Material<Settings> for SlotEvaluation {
    fn write(&self, _: &Settings, fields: &mut FieldWriter) {
        self.write(fields);
    }

    fn read(settings: &Settings, fields: &mut FieldReader<'_>) -> Result<Self> {
        settings.layout.read_evaluation(fields)
    }
}
