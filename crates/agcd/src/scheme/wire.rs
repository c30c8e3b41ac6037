//! The payloads of stored objects. `docs/formats.md` lays them out.

use quintet_traits::envelope::{Envelope, FieldReader, FieldWriter, Header, kind};
use quintet_traits::internal::measure;
use quintet_traits::{
    Error, HomomorphicScheme, Id, KeyOptions, Load, Rehearse, Result, Save, Security, Sizes,
};

use super::plaintext::exact_inputs;
use super::{Bound, Ciphertext, Construction, Evaluator, Material, PublicKey, Scheme, SecretKey};
use crate::arith::{bytes_for, read_integer, write_integer};
use crate::{Budget, Compressed, NoiseBound, ensure};

pub(super) fn sizes<C: Construction>(scheme: &Scheme<C>, options: &KeyOptions) -> Sizes {
    let (settings, header) =
        (scheme.settings(), Envelope::OVERHEAD + measure(|it| scheme.write(it)) as u64);
    let [secret, public, evaluation] =
        settings.footprint(options).stored.map(|it| it.saturating_add(header));
    let bound = measure(|fields| write_bound(fields, &scheme.rehearsal().input())) as u64;
    Sizes::new(
        secret,
        public,
        evaluation,
        Envelope::OVERHEAD + bound + 1 + bytes_for(settings.lengths().gamma),
    )
}

impl<C: Construction> Scheme<C> {
    fn write(&self, fields: &mut FieldWriter) {
        self.settings().write(fields);
        fields.key_options(&self.0.planned_keys);
    }

    fn seal(&self, kind: &str, key: Id, fields: FieldWriter) -> Envelope {
        Envelope::new(Header::new(C::NAME, kind, self.id(), key), fields.into_bytes())
    }

    fn seal_key(&self, kind: &str, key: Id, material: Option<&impl Material<C>>) -> Envelope {
        // Room for the secret from the start, so that growing leaves no copy of it.
        let mut fields =
            FieldWriter::with_capacity(sizes(self, &KeyOptions::none()).secret_key as usize);
        self.write(&mut fields);
        material.iter().for_each(|material| material.write(self.settings(), &mut fields));
        self.seal(kind, key, fields)
    }

    fn open<'a>(envelope: &'a Envelope, kind: &str) -> Result<(Self, FieldReader<'a>)> {
        let mut fields = envelope.open(C::NAME, kind)?;
        let scheme = Self::new(C::read(&mut fields)?, fields.key_options()?);
        ensure(
            scheme.id() == envelope.header().parameters(),
            "its parameters differ from its header",
        )?;
        let settings = scheme.settings();
        let mut fresh =
            settings.squashing().map(|it| it.1).into_iter().chain([settings.public_noise()]);
        ensure(
            fresh.all(|noise| noise.bits() <= settings.limit_bits()),
            "its parameters leave no room for a fresh ciphertext",
        )?;
        ensure(
            scheme.check_options(&scheme.0.planned_keys).is_ok(),
            "it names a key of no known use",
        )?;
        Ok((scheme, fields))
    }

    fn open_key<M: Material<C>>(envelope: &Envelope, kind: &str) -> Result<(Self, Id, M)> {
        let (scheme, mut fields) = Self::open(envelope, kind)?;
        ensure(scheme.is_within_reach(), "no key can be made for its parameters")?;
        let material = M::read(scheme.settings(), &mut fields)?;
        fields.finish().map(|()| (scheme, envelope.header().key(), material))
    }
}

impl<C: Construction> Save for Scheme<C> {
    fn to_envelope(&self) -> Envelope {
        let mut fields = FieldWriter::default();
        self.write(&mut fields);
        self.seal(kind::PARAMETERS, Id::NONE, fields)
    }
}

impl<C: Construction> Load for Scheme<C> {
    fn from_envelope_insecure(envelope: &Envelope) -> Result<Self> {
        let (scheme, fields) = Self::open(envelope, kind::PARAMETERS)?;
        fields.finish().map(|()| scheme)
    }

    fn rating_to_check(&self) -> Option<Security> {
        Some(self.security())
    }
}

impl<C: Construction> Save for SecretKey<C> {
    fn to_envelope(&self) -> Envelope {
        self.scheme.seal_key(kind::SECRET_KEY, self.id, Some(&self.material))
    }
}

impl<C: Construction> Load for SecretKey<C> {
    fn from_envelope_insecure(envelope: &Envelope) -> Result<Self> {
        Scheme::open_key(envelope, kind::SECRET_KEY).map(|(scheme, id, material)| Self {
            scheme,
            id,
            material,
        })
    }

    fn rating_to_check(&self) -> Option<Security> {
        Some(self.scheme.security())
    }
}

impl<C: Construction> Save for PublicKey<C> {
    fn to_envelope(&self) -> Envelope {
        self.scheme.seal_key(kind::PUBLIC_KEY, self.id, Some(&self.material))
    }
}

impl<C: Construction> Load for PublicKey<C> {
    fn from_envelope_insecure(envelope: &Envelope) -> Result<Self> {
        let (scheme, id, material) = Scheme::open_key(envelope, kind::PUBLIC_KEY)?;
        Ok(Self { scheme, id, material, budget: Budget::default() })
    }

    fn rating_to_check(&self) -> Option<Security> {
        Some(self.scheme.security())
    }
}

impl<C: Construction> Save for Evaluator<C> {
    fn to_envelope(&self) -> Envelope {
        self.scheme.seal_key(kind::EVALUATION_KEY, self.id, self.material.as_ref())
    }
}

impl<C: Construction> Load for Evaluator<C> {
    fn from_envelope_insecure(envelope: &Envelope) -> Result<Self> {
        let (scheme, id, material) = Scheme::open_key(envelope, kind::EVALUATION_KEY)?;
        Ok(Self::with_keys(&scheme, id, material))
    }

    fn rating_to_check(&self) -> Option<Security> {
        Some(self.scheme.security())
    }
}

fn write_bound<C: Construction>(fields: &mut FieldWriter, bound: &Bound<C>) {
    bound.noise.write(fields);
    fields.u32(bound.count as u32);
    if let Some(range) = &bound.range {
        fields.interval(range);
    }
}

impl<C: Construction> Save for Ciphertext<C> {
    fn to_envelope(&self) -> Envelope {
        let mut fields = FieldWriter::default();
        write_bound(&mut fields, &self.bound);
        fields.bool(self.compressed.is_some());
        match &self.compressed {
            Some(compressed) => compressed.write(&mut fields),
            None => {
                write_integer(&mut fields, &self.integer, self.scheme.settings().lengths().gamma)
            }
        }
        self.scheme.seal(kind::CIPHERTEXT, self.key, fields)
    }
}

pub(super) fn open_ciphertext<C: Construction>(
    scheme: &Scheme<C>,
    envelope: &Envelope,
) -> Result<Ciphertext<C>> {
    const BAD_BOUND: &str = "its bound is not valid";
    let mut fields = envelope.open(C::NAME, kind::CIPHERTEXT)?;
    Error::check_parameters(scheme.id(), envelope.header().parameters())?;
    ensure(scheme.is_within_reach(), "no key can be made for its parameters")?;
    let (noise, count) = (C::Noise::read(&mut fields)?, fields.u32()? as usize);
    let range = exact_inputs(&scheme.space()).map(|_| fields.interval()).transpose()?;
    ensure((1..=scheme.slots()).contains(&count), BAD_BOUND)?;
    let bound = scheme
        .checked_bound("loading", noise, count, range)
        .map_err(|_| Error::Damaged(BAD_BOUND))?;
    let lengths = scheme.settings().lengths();
    let compressed =
        fields.bool()?.then(|| Compressed::read(&mut fields, lengths, 1)).transpose()?;
    let integer = match &compressed {
        Some(compressed) => compressed.expand(0),
        None => read_integer(&mut fields, lengths.gamma)?,
    };
    ensure(!integer.is_negative(), "its integer is negative")?;
    let (scheme, key) = (scheme.clone(), envelope.header().key());
    fields.finish().map(|()| Ciphertext {
        scheme,
        key,
        bound,
        integer,
        compressed: compressed.map(Into::into),
    })
}
