use std::panic::{AssertUnwindSafe, catch_unwind};

use chacha20::ChaCha8Rng;
use quintet_traits::envelope::{Envelope, FORMAT_VERSION, Header};
use quintet_traits::prelude::*;
use quintet_traits::{Error, Result};
use rand::RngExt;

use crate::Suite;
use crate::operation::Operation;
use crate::suite::{Party, seeded};

/// Where the envelope keeps its format version.
const VERSION_OFFSET: usize = 8;

/// Lengths, counts and bounds tend to sit this close to an end of a payload.
const FIELD_BYTES: usize = 128;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Object {
    Parameters,
    SecretKey,
    PublicKey,
    Evaluator,
    Ciphertext,
}

impl Object {
    const ALL: [Self; 5] =
        [Self::Parameters, Self::SecretKey, Self::PublicKey, Self::Evaluator, Self::Ciphertext];

    fn envelope<S: HomomorphicScheme>(self, party: &Party<S>) -> Envelope {
        match self {
            Self::Parameters => party.scheme.to_envelope(),
            Self::SecretKey => party.secret.to_envelope(),
            Self::PublicKey => party.public.to_envelope(),
            Self::Evaluator => party.evaluator.to_envelope(),
            Self::Ciphertext => party.fresh(&mut seeded(50)).ciphertext.to_envelope(),
        }
    }

    fn refusal<S: HomomorphicScheme>(self, scheme: &S, bytes: &[u8], limit: u64) -> Option<Error> {
        match self {
            Self::Parameters => S::load_insecure(bytes, limit).err(),
            Self::SecretKey => S::SecretKey::load_insecure(bytes, limit).err(),
            Self::PublicKey => S::PublicKey::load_insecure(bytes, limit).err(),
            Self::Evaluator => S::Evaluator::load_insecure(bytes, limit).err(),
            Self::Ciphertext => scheme.load_ciphertext(bytes, limit).err(),
        }
    }
}

fn stored(envelope: &Envelope) -> Vec<u8> {
    let mut bytes = Vec::new();
    envelope.write(&mut bytes).expect("writing to a Vec cannot fail");
    bytes
}

/// A file or a payload that is cut short or extended, and a file with a flipped bit, do not load.
pub fn damaged_files_are_refused<S: HomomorphicScheme>(suite: &Suite<S>) {
    for object in Object::ALL {
        let envelope = object.envelope(&suite.own);
        let (bytes, payload) = (stored(&envelope), envelope.payload());
        let repacked =
            |payload: &[u8]| stored(&Envelope::new(envelope.header().clone(), payload.into()));
        let mut files = vec![
            [&bytes[..], &[0]].concat(),
            repacked(&[payload, &[0]].concat()),
            repacked(&payload[..payload.len() - 1]),
            repacked(&[]),
        ];
        for position in [0, 20, bytes.len() / 2, bytes.len() - 1] {
            let mut flipped = bytes.clone();
            flipped[position] ^= 1;
            files.extend([flipped, bytes[..position].to_vec()]);
        }
        for (index, file) in files.iter().enumerate() {
            let error = object.refusal(&suite.own.scheme, file, u64::MAX);
            assert!(error.is_some(), "damaged file {index} loaded as {object:?}");
        }
    }
}

/// No object loads as one of another kind, or of another scheme.
pub fn files_of_another_kind_are_refused<S: HomomorphicScheme>(suite: &Suite<S>) {
    for object in Object::ALL {
        let envelope = object.envelope(&suite.own);
        let header = envelope.header();
        assert_eq!((header.scheme(), header.parameters()), (S::NAME, suite.own.scheme.id()));
        let renamed =
            Header::new("another scheme", header.kind(), header.parameters(), header.key());
        let renamed = stored(&Envelope::new(renamed, envelope.payload().into()));
        let bytes = stored(&envelope);
        for wanted in Object::ALL {
            let file = if wanted == object { &renamed } else { &bytes };
            let error = wanted.refusal(&suite.own.scheme, file, u64::MAX);
            assert!(
                matches!(error, Some(Error::WrongObject { .. })),
                "loading {object:?} as {wanted:?} gave {error:?}"
            );
        }
    }
}

/// A later format names both versions, and a file past the caller's limit names both sizes.
pub fn newer_and_oversized_files_are_refused<S: HomomorphicScheme>(suite: &Suite<S>) {
    for object in Object::ALL {
        let mut file = stored(&object.envelope(&suite.own));
        let size = file.len() as u64;
        let error = object.refusal(&suite.own.scheme, &file, size - 1);
        assert!(
            matches!(error, Some(Error::TooLarge { bytes, limit, .. }) if (bytes, limit) == (size, size - 1)),
            "{object:?} past the limit gave {error:?}"
        );
        let newer = FORMAT_VERSION + 1;
        file[VERSION_OFFSET..][..2].copy_from_slice(&newer.to_le_bytes());
        let error = object.refusal(&suite.own.scheme, &file, size);
        assert!(
            matches!(error, Some(Error::NewerFormat { found, supported: FORMAT_VERSION }) if found == newer),
            "{object:?} in a newer format gave {error:?}"
        );
    }
}

/// A payload that was altered under a valid checksum is refused, or can be computed on.
pub fn altered_payloads_never_panic<S: HomomorphicScheme>(suite: &Suite<S>) {
    let (party, rng) = (&suite.own, &mut seeded(51));
    let sound = party.fresh(rng).ciphertext;
    for object in Object::ALL {
        let envelope = object.envelope(party);
        for _ in 0..4 * suite.cases {
            let (payload, position) = alter(envelope.payload(), rng);
            let altered = Envelope::new(envelope.header().clone(), payload);
            let outcome = catch_unwind(AssertUnwindSafe(|| {
                load_and_use(party, object, &altered, &sound, rng)
            }));
            assert!(outcome.is_ok(), "{object:?} panics when altered from byte {position} on");
        }
    }
}

fn alter(payload: &[u8], rng: &mut ChaCha8Rng) -> (Vec<u8>, usize) {
    let mut payload = payload.to_vec();
    let near = rng.random_range(0..payload.len().min(FIELD_BYTES));
    let position = match rng.random_range(0..4) {
        0 => rng.random_range(0..payload.len()),
        1 => payload.len() - 1 - near,
        _ => near,
    };
    let end = payload.len().min(position + [1, 4, 8][rng.random_range(0..3)]);
    match rng.random_range(0..4) {
        0 => payload[position..end].fill(0),
        1 => payload[position..end].fill(0xff),
        2 => payload[position] ^= 1 << rng.random_range(0..8),
        _ => payload[position] = payload[position].wrapping_add(1),
    }
    (payload, position)
}

/// Any answer and any error will do here.
fn load_and_use<S: HomomorphicScheme>(
    party: &Party<S>,
    object: Object,
    altered: &Envelope,
    sound: &S::Ciphertext,
    rng: &mut ChaCha8Rng,
) -> Result<()> {
    let open = |secret: &S::SecretKey, value: &S::Ciphertext| {
        let _ = (value.noise_bits(), value.budget_bits(), format!("{value:?}"), value.to_bytes());
        let _ = secret.measure_noise_bits(value);
        let _ = secret.decrypt(value).map(|plaintext| secret.scheme().decode(&plaintext));
    };
    let compute = |evaluator: &S::Evaluator, value: &S::Ciphertext, rng: &mut ChaCha8Rng| {
        for operation in Operation::all(party, party.scheme.slots(), rng) {
            let operands = &[value, sound, value, value][..operation.arity()];
            if let Some(Ok(result)) = operation.run(&party.scheme, evaluator, operands, rng) {
                let _ = party.secret.decrypt(&result);
            }
        }
    };
    match object {
        Object::Parameters => {
            let scheme = S::from_envelope_insecure(altered)?;
            let _ = (scheme.security(), scheme.sizes(&scheme.key_options()), scheme.encode(&[1]));
            let rehearsal = scheme.rehearsal();
            rehearsal.mul(&rehearsal.input(), &rehearsal.input())?;
        }
        Object::SecretKey => open(&S::SecretKey::from_envelope_insecure(altered)?, sound),
        Object::PublicKey => {
            let public = S::PublicKey::from_envelope_insecure(altered)?;
            let plaintext = public.scheme().encode_big(&[party.nearest_input(1)])?;
            open(&party.secret, &public.encrypt(&plaintext, rng)?);
        }
        Object::Evaluator => compute(&S::Evaluator::from_envelope_insecure(altered)?, sound, rng),
        Object::Ciphertext => {
            let value = party.scheme.open_ciphertext(altered)?;
            open(&party.secret, &value);
            compute(&party.evaluator, &value, rng);
        }
    }
    Ok(())
}
