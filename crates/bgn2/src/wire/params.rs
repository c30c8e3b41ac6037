//! Parameter sets.

use quintet_traits::envelope::{Envelope, FieldWriter, Header, kind};
use quintet_traits::{HomomorphicScheme, Id, Load, Result, Save, Security};

use crate::params::Settings;
use crate::{Bgn2, Curve, NAME};

impl<C: Curve> Save for Bgn2<C> {
    fn to_envelope(&self) -> Envelope {
        let mut fields = FieldWriter::default();
        self.settings.write::<C>(&mut fields);
        Envelope::new(Header::new(NAME, kind::PARAMETERS, self.id(), Id::NONE), fields.into_bytes())
    }
}

impl<C: Curve> Load for Bgn2<C> {
    fn from_envelope_insecure(envelope: &Envelope) -> Result<Self> {
        let mut fields = envelope.open(NAME, kind::PARAMETERS)?;
        let settings = Settings::read::<C>(&mut fields, envelope.header().parameters())?;
        fields.finish().map(|()| Self::new(settings))
    }

    /// Every set is weak, so there is no choice to make.
    fn rating_to_check(&self) -> Option<Security> {
        None
    }
}
