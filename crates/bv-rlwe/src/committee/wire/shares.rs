//! A holder's share of the key, and of a decryption.

use quintet_traits::envelope::{Envelope, FieldSource, FieldWriter, Header};
use quintet_traits::internal::ensure;
use quintet_traits::{Error, Id, Result, Save, Security, Streamed};
use zeroize::Zeroizing;

use crate::committee::KeyShare;
use crate::committee::share::{DecryptionShare, Subject};
use crate::evaluate::Rehearsal;
use crate::params::{BvRlwe, NAME, Params};
use crate::ring::sample::Seed;
use crate::rlwe::Bound;
use crate::wire::params::{read_scheme, write_scheme};
use crate::wire::poly::seal;

const DECRYPTION_SHARE: &str = "decryption share";
/// The holder, the level, the count, the flood's width and the mask's hash.
const HEAD_BYTES: usize = 1 + 1 + 4 + 4 + 32;

pub(super) fn read_seeds(
    fields: &mut FieldSource<'_>,
    count: usize,
) -> Result<Zeroizing<Vec<Seed>>> {
    Ok(Zeroizing::new(fields.lend(count * size_of::<Seed>())?.as_chunks().0.to_vec()))
}

/// A holder's number, and how many pieces it has.
fn read_holder(fields: &mut FieldSource<'_>, params: &Params) -> Result<(usize, usize)> {
    let holder = fields.u8()?.into();
    let committee = params.settings.committee.filter(|it| holder < it.holders());
    let committee = committee.ok_or(Error::Damaged("its parameters have no such holder"))?;
    Ok((holder, committee.pieces_of(holder).count()))
}

impl Streamed for KeyShare {
    const SCHEME: &'static str = NAME;
    const KIND: &'static str = "key share";

    fn identities(&self) -> [Id; 2] {
        [self.scheme.params.id, self.id]
    }

    fn write_payload(&self, fields: &mut FieldWriter<'_>) {
        write_scheme(fields, &self.scheme);
        fields.u8(self.holder as u8).raw(self.seeds.as_flattened());
    }

    fn read_payload(header: &Header, fields: &mut FieldSource<'_>) -> Result<Self> {
        let scheme = read_scheme(header, fields)?;
        let (holder, pieces) = read_holder(fields, &scheme.params)?;
        Ok(Self::new(scheme, header.key(), holder, read_seeds(fields, pieces)?))
    }

    fn rating(&self) -> Option<Security> {
        Some(self.scheme.params.security())
    }
}

impl Save for DecryptionShare {
    fn to_envelope(&self) -> Envelope {
        let Subject { mask, level, count } = &self.subject;
        let mut fields = FieldWriter::with_capacity(HEAD_BYTES + size_of_val(&*self.words));
        fields.u8(self.holder as u8).u8(*level as u8).u32(*count as u32).u32(self.flood_bits);
        fields.raw(mask).fill(size_of_val(&*self.words), |bytes| {
            let places = bytes.as_chunks_mut().0.iter_mut();
            places.zip(&self.words).for_each(|(place, word)| *place = word.to_le_bytes());
        });
        seal(DECRYPTION_SHARE, &self.params, self.key, fields)
    }
}

impl BvRlwe {
    /// Checks and opens a [`DecryptionShare`] that was stored under these parameters.
    pub fn open_decryption_share(&self, envelope: &Envelope) -> Result<DecryptionShare> {
        let (params, mut fields) = (self.params.clone(), envelope.open(NAME, DECRYPTION_SHARE)?);
        Error::check_parameters(params.id, envelope.header().parameters())?;
        let (holder, pieces) = read_holder(&mut fields, &params)?;
        let (level, count, flood_bits) =
            (fields.u8()?.into(), fields.u32()? as usize, fields.u32()?);
        let is_valid = (1..=params.levels()).contains(&level)
            && (1..=params.degree()).contains(&count)
            && f64::from(flood_bits) < params.bits_at(level);
        ensure(is_valid, "its size is not valid")?;
        let subject = Subject { mask: fields.array()?, level, count };
        let bytes = fields.raw(pieces * level * count * size_of::<u32>())?;
        let words: Vec<_> = bytes.as_chunks().0.iter().map(|it| u32::from_le_bytes(*it)).collect();
        let mut rows = words.chunks(count).zip(params.primes()[..level].iter().cycle());
        let is_reduced = rows.all(|(row, &prime)| row.iter().max() < Some(&(prime as u32)));
        ensure(is_reduced, "a residue is not below its prime")?;
        let key = envelope.header().key();
        fields.finish().map(|()| DecryptionShare {
            params,
            key,
            holder,
            subject,
            flood_bits,
            words,
        })
    }
}

impl Rehearsal {
    /// Rehearses a holder's answer for this bound, and gives the bytes that it takes when stored.
    /// It fails if the holders' floods do not fit.
    pub fn share_size(&self, value: &Bound, revealed: u64) -> Result<u64> {
        let params = self.params();
        self.accept(value)?.holders_flood(params, revealed)?;
        let pieces = params.committee("releasing")?.pieces_of(0).count();
        let words = pieces * value.level * value.coefficients_read(params);
        Ok(Envelope::OVERHEAD + (HEAD_BYTES + words * size_of::<u32>()) as u64)
    }
}
