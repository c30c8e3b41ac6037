//! Ciphertexts.

use std::sync::Arc;

use quintet_traits::envelope::{Envelope, FieldReader, FieldWriter, Header, kind};
use quintet_traits::{Error, Interval, Result, Save};

use crate::cipher::Cipher;
use crate::params::Settings;
use crate::value::{Group, Part, Payload, Value};
use crate::{Ciphertext, Curve, NAME};

/// A group's stored tag is its index here.
const GROUPS: [Group; 4] = [Group::G1, Group::G2, Group::Both, Group::Gt];

impl<C: Curve> Save for Ciphertext<C> {
    fn to_envelope(&self) -> Envelope {
        let (value, mut fields) = (&self.value, FieldWriter::default());
        fields.u8(value.level).u32(value.mask as u32).u32(value.pairs.len() as u32);
        for part in value.parts() {
            let tag = GROUPS.iter().take_while(|it| **it != part.payload.group()).count();
            let (start, end) = part.ends().into_inner();
            fields.u8(tag as u8).u64(start as u64).u64(end as u64);
            part.payload.write(&mut fields);
        }
        let header = Header::new(NAME, kind::CIPHERTEXT, self.settings.id, self.key);
        Envelope::new(header, fields.into_bytes())
    }
}

impl<C: Curve> Ciphertext<C> {
    /// The bytes of a stored ciphertext of level 1 or 2.
    pub(crate) fn stored_size(group: Group) -> u64 {
        Envelope::OVERHEAD + (1 + 4 + 4) + (1 + 8 + 8) + Cipher::<C>::stored_bytes(group) as u64
    }

    pub(crate) fn open(settings: &Arc<Settings>, envelope: &Envelope) -> Result<Self> {
        let mut fields = envelope.open(NAME, kind::CIPHERTEXT)?;
        Error::check_parameters(settings.id, envelope.header().parameters())?;
        let (level, mask, count) = (fields.u8()?, i64::from(fields.u32()?), fields.u32()?);
        let is_possible = match (level, settings.modulus) {
            (1 | 2, modulus) => count == 0 && mask < modulus.unwrap_or(1),
            (3 | 4, Some(_)) => (1..=settings.most_pairs).contains(&count) && mask == 0,
            _ => false,
        };
        if !is_possible {
            return Err(Error::Damaged("its level, mask and number of products do not agree"));
        }
        let in_gt = |group| group == Group::Gt;
        let head = read_part(&mut fields, |group| in_gt(group) == (level > 1))?;
        let read_pair = |_| {
            let first = read_part(&mut fields, |group| level == 4 || !in_gt(group))?;
            Ok([first, read_part(&mut fields, in_gt)?])
        };
        let pairs = (0..count).map(read_pair).collect::<Result<_>>()?;
        fields.finish()?;
        let value = Value { level, mask, head, pairs };
        if settings.check("loading", &value).is_err() {
            return Err(Error::Damaged("its bound is past what its parameters allow"));
        }
        Ok(Self { settings: settings.clone(), key: envelope.header().key(), value })
    }
}

fn read_part<C: Curve>(
    fields: &mut FieldReader,
    belongs: impl Fn(Group) -> bool,
) -> Result<Part<Cipher<C>>> {
    let group = GROUPS.get(usize::from(fields.u8()?)).filter(|group| belongs(**group));
    let group = *group.ok_or(Error::Damaged("a part lies in a group that its level rules out"))?;
    let (start, end) = (fields.u64()? as i64, fields.u64()? as i64);
    if start > end {
        return Err(Error::Damaged("a range ends before it starts"));
    }
    Ok(Part { range: Interval::new(start, end), payload: Cipher::read(group, fields)? })
}
