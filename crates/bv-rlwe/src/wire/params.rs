//! Parameter sets, which every key also carries.

use quintet_traits::envelope::{Envelope, FieldReader, FieldWriter, kind};
use quintet_traits::{Error, HomomorphicScheme, Id, Load, Result, Save, Security};

use super::{ensure, seal};
use crate::BvRlwe;
use crate::keys::KeyName;
use crate::params::primes::PlainModulus;
use crate::params::settings::{ReplyRing, SecretDistribution, Settings, check_ring};

const INVALID: Error = Error::Damaged("its parameters are not valid");

/// The stored settings, which are also what the parameters' identity hashes.
pub(crate) fn settings_bytes(settings: &Settings) -> Vec<u8> {
    let mut fields = FieldWriter::default();
    fields.u32(settings.degree as u32).u64(settings.plain.value).bool(settings.inputs.is_some());
    if let Some(inputs) = &settings.inputs {
        fields.interval(inputs);
    }
    fields.u8(settings.primes.len() as u8);
    for &prime in &settings.primes {
        fields.u64(prime);
    }
    fields
        .u8(settings.levels as u8)
        .u8(settings.group as u8)
        .u32(settings.base.unwrap_or(0) as u32);
    fields.u8((settings.secret == SecretDistribution::Gaussian).into());
    let reply = settings.reply.unwrap_or(ReplyRing { degree: 0, level: 0 });
    fields.u32(reply.degree as u32).u8(reply.level as u8);
    fields.into_bytes()
}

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
    fields.raw(&settings_bytes(&scheme.params.settings)).key_options(&scheme.planned_keys);
}

/// The parameters that an object of `kind` starts with, and the rest of its payload.
pub(super) fn open_scheme<'a>(
    envelope: &'a Envelope,
    kind: &str,
) -> Result<(BvRlwe, FieldReader<'a>)> {
    let mut fields = envelope.open(BvRlwe::NAME, kind)?;
    let settings = read_settings(&mut fields)?;
    let keys = fields.key_options()?;
    let scheme = BvRlwe::from_settings(settings, keys);
    ensure(scheme.id() == envelope.header().parameters(), "its parameters differ from its header")?;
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
        Some(self.security())
    }
}
