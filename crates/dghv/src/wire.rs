//! The public key's stored form.

use quintet_agcd::arith::Modulus;
use quintet_agcd::{Compressed, Material};
use quintet_traits::Result;
use quintet_traits::envelope::{FieldSource, FieldWriter};

use crate::Settings;
use crate::keys::QuadraticForm;

impl Material<Settings> for QuadraticForm {
    fn write(&self, _: &Settings, fields: &mut FieldWriter) {
        self.modulus.write(fields);
        self.vectors.iter().for_each(|vector| vector.write(fields));
    }

    fn read(settings: &Settings, fields: &mut FieldSource<'_>) -> Result<Self> {
        let modulus = Modulus::read(fields, settings.gamma())?;
        let mut vector =
            || Compressed::read(fields, settings.layout.lengths(), settings.beta as usize);
        Ok(Self { modulus, vectors: [vector()?, vector()?] })
    }
}
