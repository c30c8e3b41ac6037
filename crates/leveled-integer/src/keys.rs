//! The shape and the stored form that the two schemes' keys share.

use std::sync::Arc;

use quintet_agcd::{Compressed, Material};
use quintet_traits::Result;
use quintet_traits::envelope::{FieldSource, FieldWriter};

use crate::secret::Shape;

/// What reading a key needs of either scheme's settings.
pub(crate) trait Shaped {
    fn shape(&self) -> Shape;

    /// How many encryptions of zero the public key has.
    fn tau(&self) -> u64;
}

/// The public key's material. It shares `S`, which is x0 and an encryption of 1, with the evaluator.
pub struct Public<S> {
    pub(crate) shared: Arc<S>,
    pub(crate) zeros: Compressed,
}

/// The evaluator's material.
pub struct Evaluation<S, P> {
    pub(crate) shared: Arc<S>,
    /// The key for products, if it was asked for.
    pub(crate) products: Option<P>,
}

impl<C: Shaped, S: Material<C>> Material<C> for Public<S> {
    fn write(&self, settings: &C, fields: &mut FieldWriter) {
        self.shared.write(settings, fields);
        self.zeros.write(fields);
    }

    fn read(settings: &C, fields: &mut FieldSource<'_>) -> Result<Self> {
        let shared = S::read(settings, fields)?.into();
        let zeros = Compressed::read(fields, settings.shape().lengths(), settings.tau() as usize)?;
        Ok(Self { shared, zeros })
    }
}

impl<C, S: Material<C>, P: Material<C>> Material<C> for Evaluation<S, P> {
    fn write(&self, settings: &C, fields: &mut FieldWriter) {
        self.shared.write(settings, fields);
        fields.bool(self.products.is_some());
        self.products.iter().for_each(|products| products.write(settings, fields));
    }

    fn read(settings: &C, fields: &mut FieldSource<'_>) -> Result<Self> {
        let shared = S::read(settings, fields)?.into();
        let products = fields.bool()?.then(|| P::read(settings, fields)).transpose()?;
        Ok(Self { shared, products })
    }
}
