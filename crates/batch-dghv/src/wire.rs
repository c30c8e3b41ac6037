//! The stored forms of the public key and the evaluator.

use quintet_agcd::arith::Modulus;
use quintet_agcd::{Compressed, Material, SlotEvaluation};
use quintet_traits::Result;
use quintet_traits::envelope::{FieldSource, FieldWriter};

use crate::Settings;
use crate::keys::{Evaluation, Public};

impl Material<Settings> for Public {
    fn write(&self, _: &Settings, fields: &mut FieldWriter) {
        self.modulus.write(fields);
        [&*self.units, &self.zeros]
            .into_iter()
            .chain(&self.spikes)
            .for_each(|array| array.write(fields));
    }

    fn read(settings: &Settings, fields: &mut FieldSource<'_>) -> Result<Self> {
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
    fn write(&self, settings: &Settings, fields: &mut FieldWriter) {
        self.shared.write(settings, fields);
        self.units.write(fields);
    }

    fn read(settings: &Settings, fields: &mut FieldSource<'_>) -> Result<Self> {
        let shared = SlotEvaluation::read(settings, fields)?;
        Ok(Self {
            shared,
            units: Compressed::read(fields, settings.layout.lengths(), settings.primes())?.into(),
        })
    }
}
