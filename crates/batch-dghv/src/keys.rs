//! The keys' material, and public-key encryption (sections 3.1 and 4.1).

use std::sync::Arc;

use quintet_agcd::arith::{Modulus, Secret, Source};
use quintet_agcd::{Budget, Compressed, Integer, Material, Progress, SlotEvaluation, SlotSecret};
use quintet_traits::envelope::{FieldReader, FieldWriter};
use quintet_traits::{BigInt, KeyOptions, Result};

use crate::Settings;

/// The public key's material.
pub struct Public {
    modulus: Modulus,
    /// The `x'_i`: encryptions of a one in each slot.
    units: Arc<Compressed>,
    /// The `x_i`: encryptions of zero.
    zeros: Compressed,
    /// Section 4's `Pi_i`, whose multiples make each slot's noise independent of the others'.
    spikes: Option<Compressed>,
}

/// The evaluator's material. The units let clear vectors enter a computation.
pub struct Evaluation {
    pub(crate) shared: SlotEvaluation,
    pub(crate) units: Arc<Compressed>,
}

impl Settings {
    /// An integer that is `offset(slot)` plus noise of `bits` times the slot's modulus, in every slot.
    pub(crate) fn noisy(
        &self,
        secret: &SlotSecret,
        bits: u64,
        source: &mut Source,
        offset: impl Fn(usize) -> Secret,
    ) -> Secret {
        secret.primes.combine(|slot| {
            Secret::new(&*offset(slot) + &*source.signed(bits) * &self.values.moduli[slot])
        })
    }

    pub(crate) fn generate_keys(
        &self,
        options: &KeyOptions,
        source: &mut Source,
        progress: &Progress<'_>,
    ) -> (SlotSecret, Public, Evaluation) {
        let (secret, shared) = self.layout.generate(options, source, progress);
        let mut array = |count: usize, bits: u64, diagonal: Integer| {
            let offset =
                |on_diagonal| if on_diagonal { Secret::new(&diagonal) } else { Secret::default() };
            let residue = |index, source: &mut Source| {
                self.noisy(&secret, bits, source, |slot| offset(slot == index))
            };
            Compressed::generate(
                self.layout.lengths(),
                secret.primes.divisor(),
                count,
                source,
                progress,
                residue,
            )
        };
        let units = Arc::new(array(self.primes(), self.rho(), 1.into()));
        let zeros = array(self.tau as usize, self.zero_noise_bits(), 0.into());
        let spikes = self.margin.map(|margin| {
            array(self.primes(), self.rho(), Integer::from(2) << (self.rho() + margin) as u32)
        });
        let public = Public {
            modulus: Modulus::new(shared.modulus.value().clone()),
            units: units.clone(),
            zeros,
            spikes,
        };
        (secret, public, Evaluation { shared, units })
    }

    /// The sum of each slot's residue times its unit.
    pub(crate) fn embed_with(
        &self,
        units: &Compressed,
        values: &[BigInt],
        budget: &Budget,
    ) -> Integer {
        units.weighted_sum(&self.values.spread(values), budget)
    }
}

impl Public {
    pub(crate) fn encrypt(
        &self,
        settings: &Settings,
        values: &[BigInt],
        source: &mut Source,
        budget: &Budget,
    ) -> Integer {
        let mut sum = settings.embed_with(&self.units, values, budget)
            + self.zeros.wide_sum(settings.alpha, source, budget);
        if let Some((spikes, margin)) = self.spikes.as_ref().zip(settings.margin) {
            sum += spikes.wide_sum(settings.alpha + margin, source, budget);
        }
        self.modulus.reduce(sum)
    }
}

impl Material<Settings> for Public {
    fn write(&self, _: &Settings, fields: &mut FieldWriter) {
        self.modulus.write(fields);
        [&*self.units, &self.zeros]
            .into_iter()
            .chain(&self.spikes)
            .for_each(|array| array.write(fields));
    }

    fn read(settings: &Settings, fields: &mut FieldReader<'_>) -> Result<Self> {
        let modulus = Modulus::read(fields, settings.gamma())?;
        let mut array = |count| Compressed::read(fields, settings.layout.lengths(), count);
        let (units, zeros) = (array(settings.primes())?.into(), array(settings.tau as usize)?);
        Ok(Self {
            modulus,
            units,
            zeros,
            spikes: settings.margin.map(|_| array(settings.primes())).transpose()?,
        })
    }
}

impl Material<Settings> for Evaluation {
    fn write(&self, _: &Settings, fields: &mut FieldWriter) {
        self.shared.write(fields);
        self.units.write(fields);
    }

    fn read(settings: &Settings, fields: &mut FieldReader<'_>) -> Result<Self> {
        let shared = settings.layout.read_evaluation(fields)?;
        Ok(Self {
            shared,
            units: Compressed::read(fields, settings.layout.lengths(), settings.primes())?.into(),
        })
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
