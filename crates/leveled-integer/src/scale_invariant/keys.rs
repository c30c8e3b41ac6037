//! The keys' material.

use std::sync::Arc;

use quintet_agcd::arith::{Modulus, Secret, Source, rough_multiple};
use quintet_agcd::{Compressed, Construction, Material, Progress};
use quintet_traits::envelope::{FieldReader, FieldWriter};
use quintet_traits::{KeyOptions, KeyUse, Result};

use super::ScaleInvariantSettings as Settings;
use super::convert::Conversion;
use crate::secret::SecretSquare;

pub(super) struct Shared {
    pub(super) modulus: Modulus,
    /// The paper's y, an encryption of 1.
    pub(super) one: Compressed,
}

/// The public key's material.
pub struct Public {
    pub(super) shared: Arc<Shared>,
    pub(super) zeros: Compressed,
}

/// The evaluator's material.
pub struct Evaluation {
    pub(super) shared: Arc<Shared>,
    pub(super) conversion: Option<Conversion>,
}

impl Settings {
    pub(super) fn generate_keys(
        &self,
        options: &KeyOptions,
        source: &mut Source,
        progress: &Progress<'_>,
    ) -> (SecretSquare, Public, Evaluation) {
        let secret = SecretSquare::generate(self.shape, source);
        let modulus =
            Modulus::new(rough_multiple(secret.square.value(), self.gamma(), source, progress));
        let shared = Arc::new(Shared { modulus, one: secret.sample(true, &secret.prime, source) });
        let zeros = secret.samples(self.tau, source, progress, |_| Secret::default());
        let conversion = options
            .contains(&KeyUse::Multiply)
            .then(|| Conversion::generate(self, &secret, source, progress));
        (secret, Public { shared: shared.clone(), zeros }, Evaluation { shared, conversion })
    }
}

impl Shared {
    fn write(&self, fields: &mut FieldWriter) {
        self.modulus.write(fields);
        self.one.write(fields);
    }

    fn read(settings: &Settings, fields: &mut FieldReader<'_>) -> Result<Arc<Self>> {
        let modulus = Modulus::read(fields, settings.gamma())?;
        Ok(Self { modulus, one: Compressed::read(fields, settings.lengths(), 1)? }.into())
    }
}

impl Material<Settings> for Public {
    fn write(&self, _: &Settings, fields: &mut FieldWriter) {
        self.shared.write(fields);
        self.zeros.write(fields);
    }

    fn read(settings: &Settings, fields: &mut FieldReader<'_>) -> Result<Self> {
        let shared = Shared::read(settings, fields)?;
        Ok(Self {
            shared,
            zeros: Compressed::read(fields, settings.lengths(), settings.tau as usize)?,
        })
    }
}

impl Material<Settings> for Evaluation {
    fn write(&self, _: &Settings, fields: &mut FieldWriter) {
        self.shared.write(fields);
        fields.bool(self.conversion.is_some());
        self.conversion.iter().for_each(|conversion| conversion.write(fields));
    }

    fn read(settings: &Settings, fields: &mut FieldReader<'_>) -> Result<Self> {
        let shared = Shared::read(settings, fields)?;
        Ok(Self {
            shared,
            conversion: fields.bool()?.then(|| Conversion::read(settings, fields)).transpose()?,
        })
    }
}

impl Material<Settings> for SecretSquare {
    fn write(&self, _: &Settings, fields: &mut FieldWriter) {
        self.write(fields);
    }

    fn read(settings: &Settings, fields: &mut FieldReader<'_>) -> Result<Self> {
        Self::read(settings.shape, fields)
    }
}
