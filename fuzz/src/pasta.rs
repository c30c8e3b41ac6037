//! Pasta's keys and uploads, each in the place of an honest one.

use bv_rlwe::pasta::{self, EncryptedKey, Key, Upload};
use bv_rlwe::{BvRlwe, Evaluator, SecretKey};
use quintet_conformance::suite::seeded;
use quintet_traits::Result;
use quintet_traits::envelope::Envelope;
use quintet_traits::prelude::*;

use crate::target::{allowed, show};
use crate::{Target, parts};

const VALUES: [i64; 3] = [1, 2, 3];

/// An input is a tag, and the payload of one of the `honest` objects.
struct Server {
    secret: SecretKey,
    evaluator: Evaluator,
    key: EncryptedKey,
    upload: Upload,
    honest: [Envelope; 3],
}

/// Loads each kind of object, and transciphers with it.
pub fn pasta() -> Box<dyn Target> {
    Box::new(Server::new().expect("an honest upload succeeds"))
}

impl Server {
    fn new() -> Result<Self> {
        let (set, rng) = (BvRlwe::custom(64, 65_537).primes_of(12, 30.0), &mut seeded(1));
        let scheme = set.keys(pasta::keys()).build_insecure()?;
        let (secret, public, evaluator) = scheme.generate_keys(rng)?;
        let own = Key::generate(&scheme, rng)?;
        let (key, upload) = (own.encrypted(&public, rng)?, own.encrypt(&VALUES, rng)?);
        let honest = [own.to_envelope(), key.to_envelope(), upload.to_envelope()];
        Ok(Self { secret, evaluator, key, upload, honest })
    }

    fn open(&self, key: &EncryptedKey, upload: &Upload) -> Result<Vec<i64>> {
        show(format_args!("{key:?} {upload:?}"));
        Ok(self.secret.decrypt(&self.evaluator.transcipher(key, upload)?[0])?.values().into())
    }

    fn go_on(&self, kind: usize, stored: &Envelope) -> Result<()> {
        match kind {
            0 => {
                let (own, rng) = (Key::from_envelope_insecure(stored)?, &mut seeded(2));
                let key = own.encrypted(self.evaluator.public_key(), rng)?;
                assert_eq!(self.open(&key, &own.encrypt(&VALUES, rng)?)?, VALUES);
            }
            1 => drop(allowed(
                self.open(&EncryptedKey::from_envelope_insecure(stored)?, &self.upload),
            )),
            _ => drop(allowed(self.open(&self.key, &Upload::from_envelope(stored)?))),
        }
        Ok(())
    }
}

impl Target for Server {
    fn seeds(&self) -> Vec<Vec<u8>> {
        parts::tagged_payloads(&self.honest)
    }

    fn run(&self, input: &[u8]) -> bool {
        let forged = parts::in_place_of(&self.honest, input);
        forged.is_some_and(|(kind, stored)| allowed(self.go_on(kind, &stored)).is_some())
    }
}
