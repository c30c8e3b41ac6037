use std::fmt;
use std::sync::atomic::{AtomicU64, Ordering};

use quintet_traits::envelope::{Envelope, FieldWriter, Header, kind};
use quintet_traits::prelude::*;
use quintet_traits::rand_core::CryptoRng;
use quintet_traits::{BigInt, Error, Id, KeyOptions, KeyUse, Result, Security};

use super::value::{Value, bits};
use super::{Double, Model};
use crate::faults::Fault;

pub(super) const SECRET: usize = 0;
pub(super) const PUBLIC: usize = 1;
pub(super) const EVALUATOR: usize = 2;
pub(super) const PAYLOAD_BYTES: u64 = 12;
const KINDS: [&str; 3] = [kind::SECRET_KEY, kind::PUBLIC_KEY, kind::EVALUATION_KEY];

pub(crate) struct RoleKey<M, const ROLE: usize> {
    pub(super) scheme: Double<M>,
    pub(super) id: Id,
    pub(super) recrypts: bool,
    pub(super) moves: bool,
    secret: u64,
}

impl<M: Model, const ROLE: usize> RoleKey<M, ROLE> {
    pub(super) fn new(scheme: &Double<M>, id: Id, options: &KeyOptions, secret: u64) -> Self {
        let [recrypts, moves] =
            [KeyUse::Recrypt, KeyUse::MoveSlots].map(|it| options.contains(&it));
        Self { scheme: scheme.clone(), id, recrypts, moves, secret }
    }

    pub(super) fn has(&self, fault: Fault) -> bool {
        self.scheme.fault == fault
    }

    pub(super) fn check(&self, value: &Value<M>) -> Result<()> {
        if !self.has(Fault::UncheckedParameters) {
            Error::check_parameters(self.scheme.id(), value.scheme.id())?;
        }
        if self.has(Fault::UncheckedKeys) { Ok(()) } else { Error::check_key(self.id, value.key) }
    }

    pub(super) fn fresh(&self, count: usize, mut cells: Vec<BigInt>, nonce: u64) -> Value<M> {
        cells.resize(if self.id == Id::NONE { 0 } else { M::SLOTS }, BigInt::ZERO);
        let (scheme, range) = (self.scheme.clone(), Double::<M>::fresh_cells());
        Value { scheme, key: self.id, nonce, count, degree: 1, range, cells }
    }
}

impl<M: Model, const ROLE: usize> Key<Double<M>> for RoleKey<M, ROLE> {
    fn scheme(&self) -> &Double<M> {
        &self.scheme
    }

    fn key_id(&self) -> Id {
        self.id
    }
}

impl<M: Model> Encrypt<Double<M>> for RoleKey<M, PUBLIC> {
    fn encrypt<R: CryptoRng + ?Sized>(
        &self,
        plaintext: &Vec<BigInt>,
        rng: &mut R,
    ) -> Result<Value<M>> {
        static CALLS: AtomicU64 = AtomicU64::new(0);
        let nonce = match self.scheme.fault {
            Fault::FixedEncryption => 0,
            Fault::HiddenState => CALLS.fetch_add(1, Ordering::Relaxed),
            _ => rng.next_u64(),
        };
        let noisy = |value| value + 2 * (rng.next_u32() % (M::NOISE / 2 + 1));
        Ok(self.fresh(plaintext.len(), plaintext.iter().map(noisy).collect(), nonce))
    }
}

impl<M: Model> Decrypt<Double<M>> for RoleKey<M, SECRET> {
    fn decrypt(&self, value: &Value<M>) -> Result<Vec<BigInt>> {
        self.check(value)?;
        Ok(M::space().reduce_all(&value.cells[..value.count]))
    }

    fn measure_noise_bits(&self, value: &Value<M>) -> Result<f64> {
        self.check(value)?;
        Ok(value.cells.iter().map(bits).fold(0.0, f64::max))
    }
}

impl<M: Model, const ROLE: usize> fmt::Debug for RoleKey<M, ROLE> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let shown = self.has(Fault::SecretInDebug).then_some(self.secret);
        f.debug_tuple(KINDS[ROLE]).field(&self.id).field(&shown).finish()
    }
}

impl<M: Model, const ROLE: usize> Save for RoleKey<M, ROLE> {
    fn to_envelope(&self) -> Envelope {
        let mut fields = FieldWriter::default();
        fields.raw(&self.scheme.fields()).bool(self.recrypts).bool(self.moves).u64(self.secret);
        Envelope::new(
            Header::new(M::NAME, KINDS[ROLE], self.scheme.id(), self.id),
            fields.into_bytes(),
        )
    }
}

impl<M: Model, const ROLE: usize> Load for RoleKey<M, ROLE> {
    fn from_envelope_insecure(envelope: &Envelope) -> Result<Self> {
        let mut fields = envelope.open(M::NAME, KINDS[ROLE])?;
        let scheme = Double::read_fields(&mut fields, envelope.header())?;
        let (recrypts, moves, secret) = (fields.bool()?, fields.bool()?, fields.u64()?);
        fields.finish()?;
        Ok(Self { scheme, id: envelope.header().key(), recrypts, moves, secret })
    }

    fn rating_to_check(&self) -> Option<Security> {
        (self.scheme.fault != Fault::LoadsWeakKeys).then(|| self.scheme.security())
    }
}
