//! The public key.

use std::fmt;
use std::sync::{Arc, OnceLock};

use ark_ff::Zero;
use quintet_traits::envelope::FieldWriter;
use quintet_traits::{Error, Id, Key, Result};

use super::ElGamal;
use crate::cipher::Cipher;
use crate::curve::{G1, G2, Gt};
use crate::value::Value;
use crate::{Bgn2, Ciphertext, Curve, NAME};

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
    pub(crate) fn new(scheme: Bgn2<C>, first: G1<C>, second: G2<C>) -> Result<Self> {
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
}

impl<C: Curve> Key<Bgn2<C>> for PublicKey<C> {
    fn scheme(&self) -> &Bgn2<C> {
        &self.0.scheme
    }

    fn key_id(&self) -> Id {
        self.0.id
    }
}

impl<C: Curve> fmt::Debug for PublicKey<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "PublicKey({}, {})", self.key_id(), self.scheme())
    }
}
