//! The three keys.

use quintet_traits::envelope::{Envelope, FieldWriter, Header, kind};
use quintet_traits::{Error, Key, Load, Result, Save, Security};
use zeroize::Zeroizing;

use crate::arith::scalar;
use crate::params::Settings;
use crate::{Bgn2, Curve, Evaluator, Group, NAME, PublicKey, SecretKey};

impl<C: Curve> PublicKey<C> {
    pub(crate) fn header(&self, kind: &str) -> Header {
        Header::new(NAME, kind, self.scheme().settings.id, self.key_id())
    }

    fn store_as(&self, kind: &str) -> Envelope {
        Envelope::new(self.header(kind), self.payload().into())
    }

    fn load_as(kind: &str, envelope: &Envelope) -> Result<Self> {
        let (engine, mut fields) = (C::engine(), envelope.open(NAME, kind)?);
        let scheme = Bgn2::new(Settings::read::<C>(&mut fields, envelope.header().parameters())?);
        let (first, second) = (engine.g1.read(1, &mut fields)?, engine.g2.read(1, &mut fields)?);
        fields.finish()?;
        let public = Self::new(scheme, first[0], second[0])?;
        public.check_identity(envelope).map(|()| public)
    }

    fn check_identity(&self, envelope: &Envelope) -> Result<()> {
        Error::check_key(self.key_id(), envelope.header().key())
            .map_err(|_| Error::Damaged("the key is not the one that it names"))
    }
}

impl<C: Curve> Save for SecretKey<C> {
    fn to_envelope(&self) -> Envelope {
        let mut fields = FieldWriter::with_capacity(Settings::STORED_BYTES + 2 * scalar::BYTES);
        self.scheme().settings.write::<C>(&mut fields);
        for group in [Group::G1, Group::G2] {
            scalar::write(self.secrets(group), &mut fields);
        }
        Envelope::new(self.public.header(kind::SECRET_KEY), fields.into_bytes())
    }
}

impl<C: Curve> Load for SecretKey<C> {
    fn from_envelope_insecure(envelope: &Envelope) -> Result<Self> {
        let mut fields = envelope.open(NAME, kind::SECRET_KEY)?;
        let scheme = Bgn2::new(Settings::read::<C>(&mut fields, envelope.header().parameters())?);
        let pair = Zeroizing::new([scalar::read(&mut fields)?, scalar::read(&mut fields)?]);
        fields.finish()?;
        let secret = Self::new(scheme, &*pair)?;
        secret.public.check_identity(envelope).map(|()| secret)
    }

    fn rating_to_check(&self) -> Option<Security> {
        None
    }
}

impl<C: Curve> Save for PublicKey<C> {
    fn to_envelope(&self) -> Envelope {
        self.store_as(kind::PUBLIC_KEY)
    }
}

impl<C: Curve> Load for PublicKey<C> {
    fn from_envelope_insecure(envelope: &Envelope) -> Result<Self> {
        Self::load_as(kind::PUBLIC_KEY, envelope)
    }

    fn rating_to_check(&self) -> Option<Security> {
        None
    }
}

impl<C: Curve> Save for Evaluator<C> {
    fn to_envelope(&self) -> Envelope {
        self.public.store_as(kind::EVALUATION_KEY)
    }
}

impl<C: Curve> Load for Evaluator<C> {
    fn from_envelope_insecure(envelope: &Envelope) -> Result<Self> {
        PublicKey::load_as(kind::EVALUATION_KEY, envelope).map(|public| Self { public })
    }

    fn rating_to_check(&self) -> Option<Security> {
        None
    }
}
