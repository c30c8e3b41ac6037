//! The keys' material.

use std::sync::Arc;

use quintet_agcd::arith::{Modulus, Secret, Source, rough_multiple};
use quintet_agcd::{Compressed, Construction, Material, Progress};
use quintet_traits::envelope::{FieldSource, FieldWriter};
use quintet_traits::{KeyOptions, KeyUse, Result};

use super::ScaleInvariantSettings as Settings;
use super::convert::Conversion;
use crate::keys;
use crate::secret::SecretSquare;

/// What the public key and the evaluator both hold.
pub struct Shared {
    pub(super) modulus: Modulus,
    /// The paper's y, an encryption of 1.
    pub(super) one: Compressed,
}

pub(super) type Public = keys::Public<Shared>;
pub(super) type Evaluation = keys::Evaluation<Shared, Conversion>;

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
        let products = options
            .contains(&KeyUse::Multiply)
            .then(|| Conversion::generate(self, &secret, source, progress));
        (secret, Public { shared: shared.clone(), zeros }, Evaluation { shared, products })
    }
}

impl Material<Settings> for Shared {
    fn write(&self, _: &Settings, fields: &mut FieldWriter) {
        self.modulus.write(fields);
        self.one.write(fields);
    }

    fn read(settings: &Settings, fields: &mut FieldSource<'_>) -> Result<Self> {
        let modulus = Modulus::read(fields, settings.gamma())?;
        Ok(Self { modulus, one: Compressed::read(fields, settings.lengths(), 1)? })
    }
}
