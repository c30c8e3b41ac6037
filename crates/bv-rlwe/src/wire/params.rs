//! Parameter sets, which every key also carries.

use quintet_traits::envelope::{FieldSource, FieldWriter, Header, kind};
use quintet_traits::internal::ensure;
use quintet_traits::{Error, Id, Result, Security, Streamed};

use crate::keys::KeyName;
use crate::params::committee::Committee;
use crate::params::primes::PlainModulus;
use crate::params::settings::{
    COMMITTEE_TAG, GAUSSIAN_SECRET, HAS_TAGS, RECRYPT_TAG, ReplyRing, SecretDistribution, Settings,
    check_ring,
};
use crate::params::{BvRlwe, NAME};

const INVALID: Error = Error::Damaged("its parameters are not valid");

fn read_settings(fields: &mut FieldSource<'_>) -> Result<Settings> {
    let (degree, t) = (fields.u32()? as usize, fields.u64()?);
    check_ring(degree, t).map_err(|_| INVALID)?;
    let inputs = fields.bool()?.then(|| fields.interval()).transpose()?;
    let primes = (0..fields.u8()?).map(|_| fields.u64()).collect::<Result<_>>()?;
    let (levels, group) = (fields.u8()?.into(), fields.u8()?.into());
    let (base, flags) = (Some(fields.u32()?.into()).filter(|&base| base != 0), fields.u8()?);
    ensure(flags <= GAUSSIAN_SECRET | HAS_TAGS, "its parameters are not valid")?;
    let mut settings = Settings {
        inputs,
        levels,
        group,
        base,
        reply: Some(ReplyRing { degree: fields.u32()? as usize, level: fields.u8()?.into() })
            .filter(|reply| (reply.degree, reply.level) != (0, 0)),
        ..Settings::new(degree, PlainModulus::new(t, degree), primes)
    };
    if flags & GAUSSIAN_SECRET != 0 {
        settings.secret = SecretDistribution::Gaussian;
    }
    if flags & HAS_TAGS != 0 {
        read_tagged(fields, &mut settings)?;
    }
    settings.check().map_err(|_| INVALID)?;
    Ok(settings)
}

fn read_tagged(fields: &mut FieldSource<'_>, settings: &mut Settings) -> Result<()> {
    let mut tag = fields.u8()?;
    ensure(tag != 0, "its parameters are not valid")?;
    if tag == COMMITTEE_TAG {
        let committee = Committee::new(fields.u8()?.into(), fields.u8()?.into());
        (settings.committee, tag) = (Some(committee.map_err(|_| INVALID)?), fields.u8()?);
    }
    if tag == RECRYPT_TAG {
        let stages = fields.u8()?.into();
        (settings.recrypt, tag) = (Some(fields.lend(stages)?.into()), fields.u8()?);
    }
    let reason = "the parameters have a setting from a later release; upgrade Quintet";
    if tag == 0 { Ok(()) } else { Err(Error::Unsupported { operation: "loading", reason }) }
}

pub(crate) fn write_scheme(fields: &mut FieldWriter, scheme: &BvRlwe) {
    fields.raw(&scheme.params.settings.to_bytes()).key_options(&scheme.planned_keys);
}

/// The parameters that a payload starts with.
pub(crate) fn read_scheme(header: &Header, fields: &mut FieldSource<'_>) -> Result<BvRlwe> {
    let scheme = BvRlwe::from_settings(read_settings(fields)?, fields.key_options()?);
    ensure(scheme.params.id == header.parameters(), "its parameters differ from its header")?;
    KeyName::all_for(&scheme.params, &scheme.planned_keys).map_err(|_| INVALID)?;
    Ok(scheme)
}

impl Streamed for BvRlwe {
    const SCHEME: &'static str = NAME;
    const KIND: &'static str = kind::PARAMETERS;

    fn identities(&self) -> [Id; 2] {
        [self.params.id, Id::NONE]
    }

    fn write_payload(&self, fields: &mut FieldWriter<'_>) {
        write_scheme(fields, self);
    }

    fn read_payload(header: &Header, fields: &mut FieldSource<'_>) -> Result<Self> {
        read_scheme(header, fields)
    }

    fn rating(&self) -> Option<Security> {
        Some(self.params.security())
    }
}
