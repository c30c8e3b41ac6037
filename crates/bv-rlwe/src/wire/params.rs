//! Parameter sets, which every key also carries.

use quintet_traits::envelope::{Envelope, FieldReader, FieldWriter, kind};
use quintet_traits::internal::ensure;
use quintet_traits::{Error, Id, Load, Result, Save, Security};

use super::poly::seal;
use crate::keys::KeyName;
use crate::params::primes::PlainModulus;
use crate::params::settings::{ReplyRing, SecretDistribution, Settings, check_ring};
use crate::params::{BvRlwe, NAME};

const INVALID: Error = Error::Damaged("its parameters are not valid");

fn read_settings(fields: &mut FieldReader<'_>) -> Result<Settings> {
    let (degree, t) = (fields.u32()? as usize, fields.u64()?);
    check_ring(degree, t).map_err(|_| INVALID)?;
    let settings = Settings {
        degree,
        plain: PlainModulus::new(t, degree),
        inputs: fields.bool()?.then(|| fields.interval()).transpose()?,
        primes: (0..fields.u8()?).map(|_| fields.u64()).collect::<Result<_>>()?,
        levels: fields.u8()?.into(),
        group: fields.u8()?.into(),
        base: Some(fields.u32()?.into()).filter(|&base| base != 0),
        secret: if fields.bool()? {
            SecretDistribution::Gaussian
        } else {
            SecretDistribution::Ternary
        },
        reply: Some(ReplyRing { degree: fields.u32()? as usize, level: fields.u8()?.into() })
            .filter(|reply| (reply.degree, reply.level) != (0, 0)),
    };
    settings.check().map_err(|_| INVALID)?;
    Ok(settings)
}

pub(super) fn write_scheme(fields: &mut FieldWriter, scheme: &BvRlwe) {
    fields.raw(&scheme.params.settings.to_bytes()).key_options(&scheme.planned_keys);
}

/// The parameters that an object of `kind` starts with, and the rest of its payload.
pub(super) fn open_scheme<'a>(
    envelope: &'a Envelope,
    kind: &str,
) -> Result<(BvRlwe, FieldReader<'a>)> {
    let mut fields = envelope.open(NAME, kind)?;
    let settings = read_settings(&mut fields)?;
    let keys = fields.key_options()?;
    let scheme = BvRlwe::from_settings(settings, keys);
    ensure(
        scheme.params.id == envelope.header().parameters(),
        "its parameters differ from its header",
    )?;
    KeyName::all_for(&scheme.params, &scheme.planned_keys).map_err(|_| INVALID)?;
    Ok((scheme, fields))
}

impl Save for BvRlwe {
    fn to_envelope(&self) -> Envelope {
        let mut fields = FieldWriter::default();
        write_scheme(&mut fields, self);
        seal(kind::PARAMETERS, &self.params, Id::NONE, fields)
    }
}

impl Load for BvRlwe {
    fn from_envelope_insecure(envelope: &Envelope) -> Result<Self> {
        let (scheme, fields) = open_scheme(envelope, kind::PARAMETERS)?;
        fields.finish().map(|()| scheme)
    }

    fn rating_to_check(&self) -> Option<Security> {
        Some(self.params.security())
    }
}
