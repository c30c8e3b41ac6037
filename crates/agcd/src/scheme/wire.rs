//! The payloads of stored objects. `docs/formats.md` lays them out.

use quintet_traits::envelope::{Envelope, FieldSource, FieldWriter, Header, kind};
use quintet_traits::internal::measure;
use quintet_traits::{
    Error, HomomorphicScheme, Id, KeyOptions, Rehearse, Result, Save, Security, Sizes, Streamed,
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

    fn read(header: &Header, fields: &mut FieldSource<'_>) -> Result<Self> {
        let scheme = Self::new(C::read(fields)?, fields.key_options()?);
        ensure(scheme.id() == header.parameters(), "its parameters differ from its header")?;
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
        Ok(scheme)
    }
}

impl<C: Construction> Streamed for Scheme<C> {
    const SCHEME: &'static str = C::NAME;
    const KIND: &'static str = kind::PARAMETERS;

    fn identities(&self) -> [Id; 2] {
        [self.id(), Id::NONE]
    }

    fn write_payload(&self, fields: &mut FieldWriter<'_>) {
        self.write(fields);
    }

    fn read_payload(header: &Header, fields: &mut FieldSource<'_>) -> Result<Self> {
        Self::read(header, fields)
    }

    fn rating(&self) -> Option<Security> {
        Some(self.security())
    }
}

/// A key is its parameters and then its material. The two closures take that out and put it in.
macro_rules! stored_key {
    ($type:ident, $kind:expr, |$key:ident| $material:expr, $assemble:expr) => {
        impl<C: Construction> Streamed for $type<C> {
            const SCHEME: &'static str = C::NAME;
            const KIND: &'static str = $kind;

            fn identities(&self) -> [Id; 2] {
                [self.scheme.id(), self.id]
            }

            fn write_payload(&self, fields: &mut FieldWriter<'_>) {
                let $key = self;
                self.scheme.write(fields);
                $material.write(self.scheme.settings(), fields);
            }

            fn read_payload(header: &Header, fields: &mut FieldSource<'_>) -> Result<Self> {
                let scheme = Scheme::<C>::read(header, fields)?;
                ensure(scheme.is_within_reach(), "no key can be made for its parameters")?;
                let material = Material::read(scheme.settings(), fields)?;
                Ok($assemble(scheme, header.key(), material))
            }

            fn rating(&self) -> Option<Security> {
                Some(self.scheme.security())
            }
        }
    };
}

stored_key!(SecretKey, kind::SECRET_KEY, |key| key.material, |scheme, id, material| {
    Self { scheme, id, material }
});
stored_key!(PublicKey, kind::PUBLIC_KEY, |key| key.material, |scheme, id, material| {
    Self { scheme, id, material, budget: Budget::default() }
});
stored_key!(
    Evaluator,
    kind::EVALUATION_KEY,
    |key| key.material.as_ref().expect("an evaluator of ciphertexts holds keys"),
    |scheme, id, material| Self::with_keys(&scheme, id, material)
);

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
        let header = Header::new(C::NAME, kind::CIPHERTEXT, self.scheme.id(), self.key);
        Envelope::new(header, fields.into_bytes())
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
