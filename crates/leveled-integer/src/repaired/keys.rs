//! The keys' material (section 3.1).

use std::sync::Arc;

use quintet_agcd::arith::{Modulus, Secret, Source, read_integer, write_integer};
use quintet_agcd::{Compressed, Construction, Integer, Material, Progress};
use quintet_traits::envelope::{FieldSource, FieldWriter};
use quintet_traits::{KeyOptions, KeyUse, Result};

use super::LeveledIntegerSettings;
use crate::keys;
use crate::secret::SecretSquare;

/// x0 starts with this many ones, which makes it the largest sample.
const LEADING_ONES: u32 = 32;

/// What the public key and the evaluator both hold.
pub struct Shared {
    pub(super) modulus: Modulus,
    /// `round(x1 / 2)`, an encryption of 1.
    pub(super) one: Integer,
}

pub(super) type Public = keys::Public<Shared>;
pub(super) type Evaluation = keys::Evaluation<Shared, Compressed>;

impl LeveledIntegerSettings {
    pub(super) fn generate_keys(
        &self,
        options: &KeyOptions,
        source: &mut Source,
        progress: &Progress<'_>,
    ) -> (SecretSquare, Public, Evaluation) {
        let secret = SecretSquare::generate(self.shape, source);
        let (square, gamma) = (secret.square.value(), self.gamma());
        let top =
            (Integer::from(1) << gamma as u32) - &*source.bits(gamma - u64::from(LEADING_ONES));
        let largest = Secret::new(top / square - 1u32);
        let mut odd = Secret::new(&*source.bits(gamma) % &*largest);
        odd.set_bit(0, true);
        let [x0, x1] = [largest, odd]
            .map(|quotient| Integer::from(&*source.signed(self.rho()) + &*quotient * square));
        let shared = Arc::new(Shared { modulus: Modulus::new(x0), one: (x1 + 1u32) >> 1 });
        let zeros = secret.samples(self.tau, source, progress, |_| Secret::default());
        let products = options
            .contains(&KeyUse::Multiply)
            .then(|| self.product_key(&secret, source, progress));
        (secret, Public { shared: shared.clone(), zeros }, Evaluation { shared, products })
    }
}

impl Material<LeveledIntegerSettings> for Shared {
    fn write(&self, settings: &LeveledIntegerSettings, fields: &mut FieldWriter) {
        self.modulus.write(fields);
        write_integer(fields, &self.one, settings.gamma());
    }

    fn read(settings: &LeveledIntegerSettings, fields: &mut FieldSource<'_>) -> Result<Self> {
        let modulus = Modulus::read(fields, settings.gamma())?;
        Ok(Self { modulus, one: read_integer(fields, settings.gamma())? })
    }
}

/// The key for products.
#[doc(hidden)]
impl Material<LeveledIntegerSettings> for Compressed {
    fn write(&self, _: &LeveledIntegerSettings, fields: &mut FieldWriter) {
        self.write(fields);
    }

    fn read(settings: &LeveledIntegerSettings, fields: &mut FieldSource<'_>) -> Result<Self> {
        Self::read(fields, settings.lengths(), settings.product_elements() as usize)
    }
}
