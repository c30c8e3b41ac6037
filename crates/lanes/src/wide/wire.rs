//! Stored forms: a range, and then each lane's own stored object.

use bv_rlwe::envelope::{Envelope, FieldSource, FieldWriter, Header, kind};
use bv_rlwe::internal::ensure;
use bv_rlwe::prelude::*;
use bv_rlwe::{BvRlwe, Error, Id, Interval, Result, Security, Streamed};

use super::evaluate::Evaluator;
use super::keys::{KeySet, PublicKey, SecretKey, joint_id};
use super::params::{NAME, Wide};
use super::value::{Ciphertext, Value};
use crate::Lanes;

const MISFIT: &str = "its lanes do not belong together";

fn write(fields: &mut FieldWriter<'_>, range: &Interval, lanes: &[impl Save]) {
    lanes
        .iter()
        .fold(fields.interval(range).u32(lanes.len() as u32), |fields, lane| fields.object(lane));
}

/// The bytes of an object with this range, whose lanes take `lanes` bytes each.
pub(super) fn size(range: &Interval, lanes: impl Iterator<Item = u64>) -> u64 {
    let own = FieldWriter::count(|fields| _ = fields.interval(range).u32(0));
    Envelope::OVERHEAD + own + lanes.map(|bytes| 8 + bytes).sum::<u64>()
}

/// The parameters, and each lane's object.
fn read<T: Load>(
    header: &Header,
    fields: &mut FieldSource<'_>,
    set: fn(&T) -> &BvRlwe,
) -> Result<(Wide, Vec<T>)> {
    let (inputs, count) = (fields.interval()?, fields.u32()?);
    ensure(count as usize <= Lanes::MOST, MISFIT)?;
    let objects = (0..count).map(|_| fields.object_insecure()).collect::<Result<Vec<T>>>()?;
    let lanes = Lanes::new(objects.iter().map(|it| set(it).clone()).collect());
    let scheme =
        lanes.and_then(|lanes| Wide::new(inputs, lanes)).map_err(|_| Error::Damaged(MISFIT))?;
    ensure(scheme.identity() == header.parameters(), MISFIT).map(|()| (scheme, objects))
}

fn read_keys<K: Key<BvRlwe>>(header: &Header, fields: &mut FieldSource<'_>) -> Result<KeySet<K>> {
    let (scheme, lanes) = read(header, fields, K::scheme)?;
    let keys = KeySet::new(scheme, lanes);
    ensure(keys.key == header.key(), MISFIT).map(|()| keys)
}

impl Streamed for Wide {
    const SCHEME: &'static str = NAME;
    const KIND: &'static str = kind::PARAMETERS;

    fn identities(&self) -> [Id; 2] {
        [self.identity(), Id::NONE]
    }

    fn write_payload(&self, fields: &mut FieldWriter<'_>) {
        write(fields, self.inputs(), self.lanes().sets());
    }

    fn read_payload(header: &Header, fields: &mut FieldSource<'_>) -> Result<Self> {
        read::<BvRlwe>(header, fields, |set| set).map(|(scheme, _)| scheme)
    }

    fn rating(&self) -> Option<Security> {
        Some(self.lanes().security())
    }
}

macro_rules! stored_key {
    ($type:ty, $kind:expr, $from_keys:expr) => {
        impl Streamed for $type {
            const SCHEME: &'static str = NAME;
            const KIND: &'static str = $kind;

            fn identities(&self) -> [Id; 2] {
                [self.scheme.identity(), self.key]
            }

            fn write_payload(&self, fields: &mut FieldWriter<'_>) {
                write(fields, self.scheme.inputs(), &self.lanes);
            }

            fn read_payload(header: &Header, fields: &mut FieldSource<'_>) -> Result<Self> {
                read_keys(header, fields).map($from_keys)
            }

            fn rating(&self) -> Option<Security> {
                self.scheme.rating()
            }
        }

        impl Key<Wide> for $type {
            fn scheme(&self) -> &Wide {
                &self.scheme
            }

            fn key_id(&self) -> Id {
                self.key
            }
        }
    };
}

stored_key!(SecretKey, kind::SECRET_KEY, |keys| keys);
stored_key!(PublicKey, kind::PUBLIC_KEY, |keys| keys);
stored_key!(Evaluator, kind::EVALUATION_KEY, Evaluator::with_keys);

impl Save for Ciphertext {
    fn to_envelope(&self) -> Envelope {
        let mut fields = FieldWriter::default();
        write(&mut fields, &self.range, &self.lanes);
        Envelope::new(
            Header::new(NAME, kind::CIPHERTEXT, self.parameters, self.key),
            fields.into_bytes(),
        )
    }
}

pub(super) fn open_ciphertext(scheme: &Wide, envelope: &Envelope) -> Result<Ciphertext> {
    let (mut fields, header, sets) =
        (envelope.open(NAME, kind::CIPHERTEXT)?, envelope.header(), scheme.lanes().sets());
    Error::check_parameters(scheme.identity(), header.parameters())?;
    let range = fields.interval()?;
    ensure(
        fields.u32()? as usize == sets.len() && range.count() <= *scheme.lanes().capacity(),
        MISFIT,
    )?;
    let lanes = sets.iter().map(|set| set.load_ciphertext(fields.bytes()?, u64::MAX));
    let lanes = lanes.collect::<Result<Vec<_>>>()?;
    fields.finish()?;
    let key = joint_id(lanes.iter().map(bv_rlwe::Ciphertext::key_id));
    ensure(
        key == header.key() && lanes.iter().all(|it| it.value_count() == lanes[0].value_count()),
        MISFIT,
    )?;
    ensure(lanes.iter().all(|lane| lane.bound().has_slots()), MISFIT)?;
    Ok(Value { parameters: scheme.identity(), key, range, lanes })
}
