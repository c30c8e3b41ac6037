//! Encryption.

use std::fmt;
use std::sync::{Arc, OnceLock};

use ark_ff::Zero;
use quintet_traits::envelope::{Envelope, FieldWriter, Header, kind};
use quintet_traits::rand_core::CryptoRng;
use quintet_traits::{Encrypt, Error, Id, Key, Load, Result, Save};

use super::ElGamal;
use crate::cipher::Cipher;
use crate::curve::{G1, G2, Gt};
use crate::params::Settings;
use crate::value::{Group, Part, Value};
use crate::{Bgn2, Ciphertext, Curve, NAME, Plaintext};

/// Encrypts, and checks proofs. Clones share its tables, which are built at their first use.
#[derive(Clone)]
pub struct PublicKey<C: Curve>(Arc<Shared<C>>);

struct Shared<C: Curve> {
    scheme: Bgn2<C>,
    id: Id,
    /// The stored form, which the identity and every proof hash.
    payload: Vec<u8>,
    g1: ElGamal<G1<C>>,
    g2: ElGamal<G2<C>>,
    gt: OnceLock<ElGamal<Gt<C>>>,
}

impl<C: Curve> PublicKey<C> {
    /// Encrypts in `group` alone, where [`encrypt`](Encrypt::encrypt) takes [`Group::Both`].
    ///
    /// That saves time and space if you know which side of each product a value will be on.
    pub fn encrypt_in<R: CryptoRng + ?Sized>(
        &self,
        group: Group,
        plaintext: &Plaintext,
        rng: &mut R,
    ) -> Result<Ciphertext<C>> {
        let settings = &self.0.scheme.settings;
        let clear = plaintext.under(settings)?;
        let exponent = settings.modulus.map_or(clear.value, |modulus| {
            // A draw of 128 bits leaves a bias of at most 2^-96.
            let draw = u128::from(rng.next_u64()) << 64 | u128::from(rng.next_u64());
            (draw % modulus as u128) as i64
        });
        let payload = self.encrypt_exponent(group, exponent, rng);
        let mask = settings.mask((clear.value - exponent).into()).value;
        Ok(self.wrap(Value::simple(mask, Part { range: clear.range.clone(), payload })))
    }

    pub(super) fn new(scheme: Bgn2<C>, first: G1<C>, second: G2<C>) -> Result<Self> {
        if first.is_zero() || second.is_zero() {
            return Err(Error::Damaged(
                "the public key holds the identity, and would hide nothing",
            ));
        }
        let (engine, mut fields) = (C::engine(), FieldWriter::default());
        scheme.settings.write::<C>(&mut fields);
        engine.g1.write(&[first], &mut fields);
        engine.g2.write(&[second], &mut fields);
        let payload = fields.into_bytes();
        Ok(Self(Arc::new(Shared {
            scheme,
            id: Id::of(NAME, &payload),
            payload,
            g1: ElGamal::new(&*engine.g1, vec![first]),
            g2: ElGamal::new(&*engine.g2, vec![second]),
            gt: OnceLock::new(),
        })))
    }

    pub(crate) fn g1(&self) -> &ElGamal<G1<C>> {
        &self.0.g1
    }

    pub(crate) fn g2(&self) -> &ElGamal<G2<C>> {
        &self.0.g2
    }

    /// Its secrets are s2, s1 and -s1 s2, which is how a product's four pairings decrypt.
    pub(crate) fn gt(&self) -> &ElGamal<Gt<C>> {
        self.0.gt.get_or_init(|| {
            let engine = C::engine();
            let first = [engine.g1.generator(), self.0.g1.points[0]];
            let all = engine.tensor.sum(&[(&first, &[engine.g2.generator(), self.0.g2.points[0]])]);
            ElGamal::new(&*engine.gt, vec![all[1], all[2], -all[3]])
        })
    }

    pub(crate) fn payload(&self) -> &[u8] {
        &self.0.payload
    }

    pub(crate) fn encrypt_exponent<R: CryptoRng + ?Sized>(
        &self,
        group: Group,
        exponent: i64,
        rng: &mut R,
    ) -> Cipher<C> {
        Cipher {
            g1: if group.has(Group::G1) { self.g1().encrypt(exponent, rng) } else { Vec::new() },
            g2: if group.has(Group::G2) { self.g2().encrypt(exponent, rng) } else { Vec::new() },
            gt: if group.has(Group::Gt) { self.gt().encrypt(exponent, rng) } else { Vec::new() },
        }
    }

    /// Refuses an object of other parameters or of another key.
    pub(crate) fn check_owner(&self, parameters: Id, key: Id) -> Result<()> {
        Error::check_parameters(self.0.scheme.settings.id, parameters)?;
        Error::check_key(self.0.id, key)
    }

    pub(crate) fn open<'a>(&self, ciphertext: &'a Ciphertext<C>) -> Result<&'a Value<Cipher<C>>> {
        self.check_owner(ciphertext.settings.id, ciphertext.key).map(|()| &ciphertext.value)
    }

    pub(crate) fn wrap(&self, value: Value<Cipher<C>>) -> Ciphertext<C> {
        Ciphertext { settings: self.0.scheme.settings.clone(), key: self.0.id, value }
    }

    pub(crate) fn header(&self, kind: &str) -> Header {
        Header::new(NAME, kind, self.0.scheme.settings.id, self.0.id)
    }

    pub(crate) fn store_as(&self, kind: &str) -> Envelope {
        Envelope::new(self.header(kind), self.0.payload.clone())
    }

    pub(crate) fn load_as(kind: &str, envelope: &Envelope) -> Result<Self> {
        let (engine, mut fields) = (C::engine(), envelope.open(NAME, kind)?);
        let scheme = Bgn2::new(Settings::read::<C>(&mut fields, envelope.header().parameters())?);
        let (first, second) = (engine.g1.read(1, &mut fields)?, engine.g2.read(1, &mut fields)?);
        fields.finish()?;
        let public = Self::new(scheme, first[0], second[0])?;
        public.check_identity(envelope).map(|()| public)
    }

    pub(super) fn check_identity(&self, envelope: &Envelope) -> Result<()> {
        Error::check_key(self.0.id, envelope.header().key())
            .map_err(|_| Error::Damaged("the key is not the one that it names"))
    }
}

impl<C: Curve> Encrypt<Bgn2<C>> for PublicKey<C> {
    fn encrypt<R: CryptoRng + ?Sized>(
        &self,
        plaintext: &Plaintext,
        rng: &mut R,
    ) -> Result<Ciphertext<C>> {
        self.encrypt_in(Group::Both, plaintext, rng)
    }
}

impl<C: Curve> Key<Bgn2<C>> for PublicKey<C> {
    fn scheme(&self) -> &Bgn2<C> {
        &self.0.scheme
    }

    fn key_id(&self) -> Id {
        self.0.id
    }
}

impl<C: Curve> Save for PublicKey<C> {
    fn to_envelope(&self) -> Envelope {
        self.store_as(kind::PUBLIC_KEY)
    }
}

impl<C: Curve> Load for PublicKey<C> {
    fn from_envelope(envelope: &Envelope) -> Result<Self> {
        Self::load_as(kind::PUBLIC_KEY, envelope)
    }
}

impl<C: Curve> fmt::Debug for PublicKey<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PublicKey").field("id", &self.0.id).finish_non_exhaustive()
    }
}
