//! The three keys.

use std::collections::BTreeMap;

use quintet_traits::envelope::{Envelope, FieldSource, FieldWriter, Header, kind};
use quintet_traits::internal::{ensure, measure};
use quintet_traits::{Error, Id, KeyOptions, Result, Security, Sizes, Streamed};
use zeroize::Zeroizing;

use super::params::{read_scheme, write_scheme};
use super::poly::{poly_size, read_poly, write_poly};
use crate::evaluate::Evaluator;
use crate::keys::{EvaluationKeys, KeyName, PublicKey, SecretKey};
use crate::params::{BvRlwe, NAME, Params};
use crate::ring::Balanced;
use crate::ring::sample::{GAUSSIAN_LIMIT, Seed};
use crate::rlwe::SwitchingKey;
use crate::rlwe::content::Content;
use crate::rlwe::sample::expand_mask;
use crate::rlwe::secret::{Screen, Secret, spread};

const SEED_BYTES: usize = size_of::<Seed>();

pub(crate) fn sizes(scheme: &BvRlwe, options: &KeyOptions) -> Result<Sizes> {
    let params = &scheme.params;
    let switching: usize = (KeyName::all_for(params, options)?.into_iter())
        .map(|name| {
            let (digits, rows) = name.shape(params);
            let bodies = digits * poly_size(params, rows, 1);
            let masks = if name.has_seed(params) { SEED_BYTES } else { bodies };
            measure(|it| write_name(it, name)) + masks + bodies
        })
        .sum();
    let public = SEED_BYTES + poly_size(params, params.levels(), 1);
    let stored =
        |bytes| Envelope::OVERHEAD + (measure(|it| write_scheme(it, scheme)) + bytes) as u64;
    let input = params.fresh_bound(Content::inputs(params, scheme.slot_count()));
    let ciphertext = scheme.ciphertext_size(&input)?;
    let evaluator = public + size_of::<u32>() + switching;
    Ok(Sizes::new(stored(secret_bytes(params)), stored(public), stored(evaluator), ciphertext))
}

/// The bytes of the secret, or of one holder's share of it.
fn secret_bytes(params: &Params) -> usize {
    if let Some(committee) = params.settings.committee {
        return 1 + committee.pieces_of(0).count() * SEED_BYTES;
    }
    params.degree() + params.settings.reply.map_or(0, |ring| ring.degree)
}

impl Streamed for SecretKey {
    const SCHEME: &'static str = NAME;
    const KIND: &'static str = kind::SECRET_KEY;

    fn identities(&self) -> [Id; 2] {
        [self.scheme.params.id, self.id]
    }

    fn write_payload(&self, fields: &mut FieldWriter<'_>) {
        let params = &self.scheme.params;
        write_scheme(fields, &self.scheme);
        let reply = self.reply.as_ref().zip(params.settings.reply.map(|ring| ring.degree));
        for (secret, count) in [(&self.main, params.degree())].into_iter().chain(reply) {
            fields.fill(count, |bytes| {
                for (index, byte) in bytes.iter_mut().enumerate() {
                    *byte = secret.coefficients.get(index * (params.degree() / count)) as u8;
                }
            });
        }
    }

    fn read_payload(header: &Header, fields: &mut FieldSource<'_>) -> Result<Self> {
        let scheme = read_scheme(header, fields)?;
        let (params, degree) = (&scheme.params, scheme.ring_degree());
        ensure(params.settings.committee.is_none(), "a committee has no whole secret")?;
        let screen = Screen::new(degree);
        let mut read = |count: usize, primes: usize| {
            let (bytes, limit) = (fields.lend(count)?, GAUSSIAN_LIMIT as u64);
            let is_small = |byte: &u8| u64::from(byte.cast_signed().unsigned_abs()) <= limit;
            ensure(bytes.iter().all(is_small), "the secret is not small")?;
            let dense = Zeroizing::new(Balanced::from_fn(count, limit, |at| {
                bytes[at].cast_signed().into()
            }));
            let coefficients = spread(&dense, degree / count, degree);
            ensure(screen.passes(&coefficients, params.limits.secret), "the secret is not small")?;
            Ok::<_, Error>(Secret::new(params, coefficients, primes))
        };
        let main = read(degree, params.primes().len())?;
        let reply =
            params.settings.reply.map(|ring| read(ring.degree, ring.level + 1)).transpose()?;
        Ok(Self { scheme, id: header.key(), main, reply })
    }

    fn rating(&self) -> Option<Security> {
        Some(self.scheme.params.security())
    }
}

impl Streamed for PublicKey {
    const SCHEME: &'static str = NAME;
    const KIND: &'static str = kind::PUBLIC_KEY;

    fn identities(&self) -> [Id; 2] {
        [self.scheme.params.id, self.id]
    }

    fn write_payload(&self, fields: &mut FieldWriter<'_>) {
        write_scheme(fields, &self.scheme);
        write_poly(fields.raw(&self.seed), &self.scheme.params, &self.parts[0], 1);
    }

    fn read_payload(header: &Header, fields: &mut FieldSource<'_>) -> Result<Self> {
        let scheme = read_scheme(header, fields)?;
        let (params, seed) = (&scheme.params, fields.array()?);
        let body = read_poly(fields, params, params.levels(), 1)?;
        let parts = [body, expand_mask(&params.fields()[..params.levels()], &seed, 0)];
        Ok(Self { scheme, id: header.key(), seed, parts })
    }

    fn rating(&self) -> Option<Security> {
        Some(self.scheme.params.security())
    }
}

fn write_name(fields: &mut FieldWriter, name: KeyName) {
    match name {
        KeyName::Square => fields.u8(0),
        KeyName::Automorphism(g) => fields.u8(1).u32(g),
        KeyName::Reply => fields.u8(2),
        KeyName::ToSparse => fields.u8(3),
        KeyName::FromSparse => fields.u8(4),
    };
}

fn read_name(fields: &mut FieldSource<'_>, params: &Params) -> Result<KeyName> {
    let is_a_map = |g: &u32| g % 2 == 1 && (3..2 * params.degree() as u32).contains(g);
    let name = match fields.u8()? {
        0 => Some(KeyName::Square),
        1 => Some(fields.u32()?).filter(is_a_map).map(KeyName::Automorphism),
        2 => params.settings.reply.map(|_| KeyName::Reply),
        3 => params.settings.recrypt.as_ref().map(|_| KeyName::ToSparse),
        4 => params.settings.recrypt.as_ref().map(|_| KeyName::FromSparse),
        _ => None,
    };
    name.ok_or(Error::Damaged("it holds a key of no known use"))
}

fn read_switching_key(
    fields: &mut FieldSource<'_>,
    params: &Params,
    name: KeyName,
) -> Result<SwitchingKey> {
    let seed = name.has_seed(params).then(|| fields.array()).transpose()?;
    let (digits, rows) = name.shape(params);
    let mut poly = || read_poly(fields, params, rows, 1);
    if let Some(seed) = seed {
        let bodies = (0..digits).map(|_| poly()).collect::<Result<_>>()?;
        return Ok(SwitchingKey::expand(params.fields(), seed, bodies));
    }
    let digits = (0..digits).map(|_| Ok([poly()?, poly()?])).collect::<Result<_>>()?;
    Ok(SwitchingKey { seed, digits })
}

impl Streamed for Evaluator {
    const SCHEME: &'static str = NAME;
    const KIND: &'static str = kind::EVALUATION_KEY;

    fn identities(&self) -> [Id; 2] {
        self.held().public.identities()
    }

    fn write_payload(&self, fields: &mut FieldWriter<'_>) {
        let EvaluationKeys { public, switching } = self.held();
        public.write_payload(fields);
        fields.u32(switching.len() as u32);
        for (&name, key) in switching {
            write_name(fields, name);
            fields.raw(key.seed.as_ref().map_or(&[], |seed| seed));
            let stored = if key.seed.is_some() { 1 } else { 2 };
            for poly in key.digits.iter().flat_map(|digit| &digit[..stored]) {
                write_poly(fields, self.params(), poly, 1);
            }
        }
    }

    fn read_payload(header: &Header, fields: &mut FieldSource<'_>) -> Result<Self> {
        let public = PublicKey::read_payload(header, fields)?;
        let (params, mut switching) = (&public.scheme.params, BTreeMap::new());
        for _ in 0..fields.u32()? {
            let name = read_name(fields, params)?;
            ensure(switching.keys().next_back() < Some(&name), "its keys are out of order")?;
            switching.insert(name, read_switching_key(fields, params, name)?.into());
        }
        // Each pair has a sparse secret of its own, so `add_keys` must never complete one.
        let [down, up] =
            [KeyName::ToSparse, KeyName::FromSparse].map(|it| switching.contains_key(&it));
        ensure(down == up, "it holds half of recrypt's pair of keys")?;
        Ok(Self::with_keys(EvaluationKeys { public, switching }))
    }

    fn rating(&self) -> Option<Security> {
        Some(self.params().security())
    }
}
