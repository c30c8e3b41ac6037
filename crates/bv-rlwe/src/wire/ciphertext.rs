//! Ciphertexts, and the bounds that they and other objects start with.

use std::sync::Arc;

use quintet_traits::envelope::{Envelope, FieldReader, FieldWriter, kind};
use quintet_traits::internal::{ensure, measure};
use quintet_traits::{Error, Result, Save};

use super::poly::{poly_size, read_poly, seal, write_poly};
use crate::noise::Noise;
use crate::params::settings::fits_words;
use crate::params::{BvRlwe, NAME, Params};
use crate::ring::modular;
use crate::rlwe::bound::MOST_PARTS;
use crate::rlwe::content::{Content, Encoding};
use crate::rlwe::sample::expand_mask;
use crate::rlwe::{Bound, Ciphertext};

pub(super) const BAD_BOUND: &str = "its bound is not valid";

/// Far past any modulus, and far from overflowing.
const MOST_NOISE_BITS: f64 = 1e6;

pub(super) fn write_bound(fields: &mut FieldWriter, bound: &Bound) {
    fields.u8(bound.level as u8).u8(bound.parts as u8).u64(bound.factor);
    for norm in bound.noise.norms() {
        fields.f64(norm);
    }
    let Content { encoding, count, clean, range } = &bound.content;
    match encoding {
        Encoding::Slots => fields.u8(0),
        Encoding::Coefficients => fields.u8(1),
        Encoding::Binary(integer) => fields.u8(2).interval(integer),
    };
    fields.u32(*count as u32).bool(*clean);
    if let Some(range) = range {
        fields.interval(range);
    }
}

/// The checked bound that an object of `kind` starts with, and the rest of its payload.
pub(super) fn open_bound<'a>(
    params: &Params,
    envelope: &'a Envelope,
    kind: &str,
) -> Result<(Bound, FieldReader<'a>)> {
    let mut fields = envelope.open(NAME, kind)?;
    Error::check_parameters(params.id, envelope.header().parameters())?;
    let (level, parts, factor) = (fields.u8()?.into(), fields.u8()?.into(), fields.u64()?);
    let noise =
        Noise { canonical: fields.f64()?, euclidean: fields.f64()?, coefficient: fields.f64()? };
    let content = read_content(&mut fields, params)?;
    let is_valid = (1..=params.levels()).contains(&level)
        && (2..=MOST_PARTS).contains(&parts)
        && factor < params.t()
        && modular::is_unit(factor, params.t())
        && noise.norms().iter().all(|norm| (0.0..MOST_NOISE_BITS).contains(norm));
    ensure(is_valid, BAD_BOUND)?;
    let (limit_bits, t) = (params.limit_at(level), params.t());
    let bound =
        Bound { parameters: params.id, level, parts, noise, limit_bits, t, factor, content };
    bound.check("loading").map_err(|_| Error::Damaged(BAD_BOUND))?;
    Ok((bound, fields))
}

fn read_content(fields: &mut FieldReader<'_>, params: &Params) -> Result<Content> {
    let encoding = match fields.u8()? {
        0 if params.has_slots() => Encoding::Slots,
        1 => Encoding::Coefficients,
        2 => Encoding::Binary(fields.interval()?),
        _ => return Err(Error::Damaged(BAD_BOUND)),
    };
    let (count, clean) = (fields.u32()? as usize, fields.bool()?);
    let (is_exact, integer_bits) = match &encoding {
        Encoding::Binary(integer) => (true, integer.magnitude().bits()),
        _ => (params.settings.inputs.is_some(), 0),
    };
    let range = is_exact.then(|| fields.interval()).transpose()?;
    let is_valid = (1..=params.degree()).contains(&count)
        && (clean || encoding == Encoding::Slots)
        && integer_bits <= count as u64 + u64::from(u64::BITS)
        && range.iter().all(fits_words);
    ensure(is_valid, BAD_BOUND)?;
    Ok(Content { encoding, count, clean, range })
}

pub(super) fn stored_size(bound: &Bound, rest: usize) -> u64 {
    Envelope::OVERHEAD + (measure(|fields| write_bound(fields, bound)) + rest) as u64
}

impl Save for Ciphertext {
    fn to_envelope(&self) -> Envelope {
        self.sealed_as(kind::CIPHERTEXT)
    }
}

impl Ciphertext {
    pub(super) fn sealed_as(&self, kind: &str) -> Envelope {
        let (params, bound) = (&self.params, &self.bound);
        let parts = if self.seed.is_some() { &self.parts[..1] } else { &self.parts };
        let room = stored_size(bound, parts.len() * poly_size(params, bound.level, 1));
        let mut fields = FieldWriter::with_capacity(room as usize);
        write_bound(&mut fields, bound);
        fields.bool(self.seed.is_some()).raw(self.seed.as_ref().map_or(&[], |seed| seed));
        parts.iter().for_each(|part| write_poly(&mut fields, params, part, 1));
        seal(kind, params, self.key, fields)
    }
}

pub(crate) fn open_ciphertext(params: &Arc<Params>, envelope: &Envelope) -> Result<Ciphertext> {
    open_as(params, envelope, kind::CIPHERTEXT)
}

pub(super) fn open_as(params: &Arc<Params>, envelope: &Envelope, kind: &str) -> Result<Ciphertext> {
    let (bound, mut fields) = open_bound(params, envelope, kind)?;
    let seed = fields.bool()?.then(|| fields.array()).transpose()?;
    ensure(seed.is_none() || bound.parts == 2, BAD_BOUND)?;
    let stored = (usize::from(seed.is_some())..bound.parts)
        .map(|_| read_poly(&mut fields, params, bound.level, 1));
    let mut parts = stored.collect::<Result<Vec<_>>>()?;
    fields.finish()?;
    parts.extend(seed.map(|seed| expand_mask(&params.fields()[..bound.level], &seed, 0)));
    Ok(Ciphertext { params: params.clone(), key: envelope.header().key(), bound, parts, seed })
}

impl BvRlwe {
    /// The bytes that a ciphertext with this bound takes when stored. A fresh secret-key encryption
    /// takes about half.
    pub fn ciphertext_size(&self, bound: &Bound) -> Result<u64> {
        Error::check_parameters(self.params.id, bound.parameters)?;
        Ok(stored_size(bound, 1 + bound.parts * poly_size(&self.params, bound.level, 1)))
    }
}
