//! Inputs as a scheme's stored objects, sealed so that they reach past the envelope's checks.
//!
//! An input has two parts: a byte for the kind and then the settings, if the object holds any, and
//! the rest of the payload.

use std::hint::black_box;

use quintet_conformance::suite::{Party, seeded};
use quintet_traits::envelope::{Envelope, Header, kind};
use quintet_traits::prelude::*;
use quintet_traits::{Id, Result};

use super::{Subject, program};
use crate::input::{Choices, one_in};
use crate::target::{allowed, show};
use crate::{Target, parts};

const KINDS: [&str; 5] =
    [kind::PARAMETERS, kind::SECRET_KEY, kind::PUBLIC_KEY, kind::EVALUATION_KEY, kind::CIPHERTEXT];

pub(super) struct Decoders<S: Subject> {
    party: Party<S>,
    kinds: Vec<&'static str>,
    sound: S::Ciphertext,
}

impl<S: Subject> Target for Decoders<S> {
    fn seeds(&self) -> Vec<Vec<u8>> {
        let Party { scheme, secret, public, evaluator, .. } = &self.party;
        let mut objects = S::own_objects(&self.party);
        objects.extend([scheme.to_envelope(), secret.to_envelope(), public.to_envelope()]);
        objects.extend([evaluator.to_envelope(), self.sound.to_envelope()]);
        objects.extend(evaluator.mul(&self.sound, &self.sound).map(|it| it.to_envelope()));
        let seed = |object: &Envelope| {
            let tag = self.kinds.iter().position(|&kind| kind == object.header().kind());
            let (settings, rest) = parts::split_settings(object);
            parts::join(&[parts::tagged(tag.expect("a known kind"), settings), rest.into()])
        };
        objects.iter().map(seed).collect()
    }

    fn run(&self, input: &[u8]) -> bool {
        // Bytes with no mark in them are taken as a whole file, for the envelope's own checks.
        let stored = self.sealed(input).unwrap_or_else(|| input.into());
        let envelope = Envelope::read_whole(&stored[..], 1 << 24);
        allowed(envelope.and_then(|envelope| self.load_and_use(&envelope, input))).is_some()
    }
}

impl<S: Subject> Decoders<S> {
    pub(super) fn new(party: Party<S>) -> Self {
        let sound = party.fresh(&mut seeded(2)).ciphertext;
        Self { party, kinds: [&KINDS, S::OWN_KINDS].concat(), sound }
    }

    fn sealed(&self, input: &[u8]) -> Option<Vec<u8>> {
        let [&[tag, ref settings @ ..], rest] = parts::split(input)[..] else { return None };
        let kind = self.kinds[usize::from(tag) % self.kinds.len()];
        let own = [self.party.scheme.id(), self.party.public.key_id()];
        let ids = if settings.is_empty() {
            own
        } else {
            let key = S::derived_key_id(&self.party, kind, settings, rest);
            [Id::of(S::NAME, settings), key.unwrap_or(own[1])]
        };
        Some(parts::seal(S::NAME, kind, ids, &[settings, rest].concat()))
    }

    /// An error means that the object did not load.
    fn load_and_use(&self, envelope: &Envelope, input: &[u8]) -> Result<()> {
        let party = &self.party;
        match envelope.header().kind() {
            kind::PARAMETERS => use_parameters(&load::<S>(envelope)?, input),
            kind::SECRET_KEY => {
                let secret: S::SecretKey = load(envelope)?;
                self.sound_under(&secret).inspect(|value| decrypt::<S>(&secret, value));
            }
            kind::PUBLIC_KEY => self.use_public_key(&load(envelope)?),
            kind::EVALUATION_KEY => {
                let evaluator: S::Evaluator = load(envelope)?;
                self.sound_under(&evaluator)
                    .inspect(|value| self.compute(&evaluator, value, value));
            }
            other if S::OWN_KINDS.contains(&other) => S::use_own_object(party, envelope)?,
            _ => {
                let value = party.scheme.open_ciphertext(envelope)?;
                self.use_result(&party.scheme, &value);
                self.compute(&party.evaluator, &value, &self.sound);
            }
        }
        Ok(())
    }

    /// A valid ciphertext, labelled so that `key` takes it even if its settings were changed.
    fn sound_under(&self, key: &impl Key<S>) -> Option<S::Ciphertext> {
        let header = Header::new(S::NAME, kind::CIPHERTEXT, key.scheme().id(), key.key_id());
        let relabelled = Envelope::new(header, self.sound.to_envelope().payload().into());
        allowed(key.scheme().open_ciphertext(&relabelled))
    }

    fn use_public_key(&self, public: &S::PublicKey) {
        let scheme = public.scheme();
        let plaintext = allowed(scheme.encode_big(&Choices(&[]).some_inputs(scheme)));
        let value = plaintext.and_then(|it| allowed(public.encrypt(&it, &mut seeded(3))));
        value.inspect(|value| self.use_result(scheme, value));
    }

    fn compute(&self, evaluator: &S::Evaluator, a: &S::Ciphertext, b: &S::Ciphertext) {
        let (scheme, rng) = (evaluator.scheme(), &mut seeded(4));
        // The last code recrypts two values, which would triple the time and show nothing new.
        for code in 0..program::SHARED_CODES - 1 {
            let operation = program::operation(code, scheme, a.value_count(), &mut Choices(&[1]));
            let result = operation.run(scheme, evaluator, &[a, b, a, a][..operation.arity()], rng);
            result.and_then(allowed).inspect(|result| self.use_result(scheme, result));
        }
        S::use_own_operations(&self.party, evaluator, a);
    }

    fn use_result(&self, scheme: &S, value: &S::Ciphertext) {
        show(format_args!("{value:?} {} {}", value.noise_bits(), value.budget_bits()));
        allowed(scheme.open_ciphertext(&value.to_envelope()));
        decrypt::<S>(&self.party.secret, value);
    }
}

/// Loads an object, and checks that what it then stores is stable.
pub(super) fn load<T: Load + Save + std::fmt::Debug>(envelope: &Envelope) -> Result<T> {
    let object = T::from_envelope_insecure(envelope)?;
    show(format_args!("{object:?} {:?}", object.rating_to_check()));
    let stored = object.to_envelope();
    if stored.payload() != envelope.payload() {
        let again = T::from_envelope_insecure(&stored).expect("what was stored loads");
        assert!(
            again.to_envelope().payload() == stored.payload(),
            "storing again gave other bytes"
        );
    }
    Ok(object)
}

fn decrypt<S: Subject>(secret: &S::SecretKey, value: &S::Ciphertext) {
    allowed(secret.decrypt(value)).inspect(|it| _ = black_box(secret.scheme().decode(it)));
    allowed(secret.measure_noise_bits(value));
}

/// A set that loads is as good as any other, so under new keys its answers must be right.
fn use_parameters<S: Subject>(scheme: &S, input: &[u8]) {
    show(format_args!("{} {} {}", scheme.security(), scheme.space(), scheme.slots()));
    let (options, rehearsal) = (scheme.key_options(), scheme.rehearsal());
    allowed(rehearsal.mul(&rehearsal.input(), &rehearsal.input()));
    let is_quick = allowed(scheme.sizes(&options)).is_some_and(|sizes| scheme.is_quick(sizes));
    if !is_quick || !one_in(4, input) {
        return;
    }
    let full = scheme.encode_big(&Choices(&[]).some_inputs(scheme)).expect("valid inputs encode");
    if allowed(rehearsal.input_like(&full)).is_none() {
        return;
    }
    if let Some((secret, public, evaluator)) = allowed(scheme.generate_keys(&mut seeded(5))) {
        let party = Party {
            scheme: scheme.clone(),
            options,
            secret: load(&secret.to_envelope()).expect("a new secret key loads"),
            public: load(&public.to_envelope()).expect("a new public key loads"),
            evaluator: load(&evaluator.to_envelope()).expect("a new evaluation key loads"),
        };
        program::run(&party, blake3::hash(input).as_bytes());
    }
}
