//! A scheme that hides nothing, but otherwise behaves like one. A slot is an integer, the message
//! plus even noise, which wraps as soon as it outgrows the parameters.

mod evaluate;
mod keys;
mod value;

use std::fmt::Debug;
use std::marker::PhantomData;

use quintet_traits::envelope::{Envelope, FieldReader, Header, kind};
use quintet_traits::prelude::*;
use quintet_traits::rand_core::CryptoRng;
use quintet_traits::{
    BigInt, Error, Id, Interval, KeyOptions, KeyUse, Keys, Memory, PlaintextSpace, Requirements,
    Result, Security, Sizes,
};

use crate::faults::Fault;
use keys::{EVALUATOR, PUBLIC, RoleKey, SECRET};
use value::Value;

const LIMITS: std::ops::RangeInclusive<u8> = 8..=100;

/// What sets one double apart from another.
pub(crate) trait Model: Clone + Debug + PartialEq + Send + Sync + 'static {
    const NAME: &'static str;
    const SLOTS: usize;
    /// The greatest fresh noise, which is even.
    const NOISE: u32;
    const RECRYPTS_AND_MOVES: bool;
    const PLANS_FOR_SUMS: bool = true;

    fn space() -> PlaintextSpace;

    /// Refuses a result that is past the budget.
    fn admit(cells: &Interval, degree: u64, limit_bits: u8) -> Result<()>;
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Double<M> {
    limit_bits: u8,
    fault: Fault,
    model: PhantomData<M>,
}

impl<M: Model> Double<M> {
    pub(crate) fn new(limit_bits: u8) -> Self {
        Self { limit_bits, fault: Fault::None, model: PhantomData }
    }

    pub(crate) fn with_fault(self, fault: Fault) -> Self {
        Self { fault, ..self }
    }

    fn fresh_cells() -> Interval {
        &M::space().inputs() + &Interval::new(0, M::NOISE)
    }

    fn fields(&self) -> [u8; 2] {
        [self.limit_bits, self.fault as u8]
    }

    fn read_fields(fields: &mut FieldReader, header: &Header) -> Result<Self> {
        let [limit_bits, fault] = fields.array()?;
        let fault = Fault::ALL.get(usize::from(fault)).ok_or(Error::Damaged("unknown fault"))?;
        let scheme = Self::new(limit_bits).with_fault(*fault);
        Error::check_parameters(header.parameters(), scheme.id())?;
        Ok(scheme)
    }

    fn serves(&self, job: &Requirements) -> bool {
        let terms = if M::PLANS_FOR_SUMS { job.terms } else { 1 };
        let term = (0..job.depth).fold(Self::fresh_cells(), |cells, _| &cells * &cells);
        M::admit(&term.times(terms), job.degree.into(), self.limit_bits).is_ok()
    }
}

impl<M: Model> HomomorphicScheme for Double<M> {
    const NAME: &'static str = M::NAME;
    type Plaintext = Vec<BigInt>;
    type Ciphertext = Value<M>;
    type Bound = Value<M>;
    type SecretKey = RoleKey<M, SECRET>;
    type PublicKey = RoleKey<M, PUBLIC>;
    type Evaluator = RoleKey<M, EVALUATOR>;
    type Rehearsal = RoleKey<M, EVALUATOR>;

    fn plan(job: &Requirements) -> Result<Vec<Self>> {
        let largest = Self::new(*LIMITS.end());
        let bytes = largest.sizes(&job.keys)?.keys();
        let possible = job.space == M::space()
            && job.depth < 8
            && job.slots <= M::SLOTS
            && job.keys.uses().all(|it| largest.key_options().contains(it))
            && job.memory.is_none_or(|most| bytes <= most)
            && f64::from(job.security_bits) <= largest.security().bits();
        let least = LIMITS.map(Self::new).find(|set| possible && set.serves(job));
        least.map(|set| vec![set]).ok_or_else(|| Error::NothingFits("the job is too large".into()))
    }

    fn id(&self) -> Id {
        Id::of(M::NAME, &self.fields())
    }

    fn space(&self) -> PlaintextSpace {
        M::space()
    }

    fn slots(&self) -> usize {
        M::SLOTS
    }

    fn security(&self) -> Security {
        Security::new(0.0, "reading the ciphertext")
    }

    fn sizes(&self, _options: &KeyOptions) -> Result<Sizes> {
        let key = Envelope::OVERHEAD + keys::PAYLOAD_BYTES;
        let slots = M::SLOTS - usize::from(self.fault == Fault::WrongSize);
        Ok(Sizes::new(key, key, key, Envelope::OVERHEAD + value::payload_bytes(slots)))
    }

    fn memory(&self, _options: &KeyOptions) -> Result<Memory> {
        Ok(Memory::new(3 * size_of::<Self::SecretKey>() as u64, 0, 0))
    }

    fn ciphertext_memory(&self, _bound: &Value<M>) -> u64 {
        size_of::<Value<M>>() as u64 + value::payload_bytes(M::SLOTS)
    }

    fn encode_big(&self, values: &[BigInt]) -> Result<Vec<BigInt>> {
        Error::check_length("the plaintext", values.len(), M::SLOTS)?;
        let range = M::space().inputs();
        let values = M::space().reduce_all(values);
        match values.iter().position(|value| !range.contains(value)) {
            Some(index) if self.fault != Fault::UncheckedInputs => {
                Err(Error::ValueOutOfRange { index, range })
            }
            _ => Ok(values),
        }
    }

    fn decode(&self, plaintext: &Vec<BigInt>) -> Vec<BigInt> {
        plaintext.clone()
    }

    fn key_options(&self) -> KeyOptions {
        let uses = [KeyUse::Recrypt, KeyUse::MoveSlots, KeyUse::Rotate(1)];
        uses.into_iter().filter(|_| M::RECRYPTS_AND_MOVES).collect()
    }

    fn generate_keys_with<R: CryptoRng + ?Sized>(
        &self,
        options: &KeyOptions,
        rng: &mut R,
    ) -> Result<Keys<Self>> {
        let (id, secret) = (Id::random(rng), rng.next_u64());
        Ok((
            RoleKey::new(self, id, options, secret),
            RoleKey::new(self, id, options, 0),
            RoleKey::new(self, id, options, 0),
        ))
    }

    fn rehearsal(&self) -> Self::Rehearsal {
        RoleKey::new(self, Id::NONE, &self.key_options(), 0)
    }

    fn bound(&self, ciphertext: &Value<M>) -> Value<M> {
        Value { key: Id::NONE, nonce: 0, cells: Vec::new(), ..ciphertext.clone() }
    }

    fn open_ciphertext(&self, envelope: &Envelope) -> Result<Value<M>> {
        Value::open(self, envelope)
    }
}

impl<M: Model> Save for Double<M> {
    fn to_envelope(&self) -> Envelope {
        Envelope::new(
            Header::new(M::NAME, kind::PARAMETERS, self.id(), Id::NONE),
            self.fields().into(),
        )
    }
}

impl<M: Model> Load for Double<M> {
    fn from_envelope_insecure(envelope: &Envelope) -> Result<Self> {
        let mut fields = envelope.open(M::NAME, kind::PARAMETERS)?;
        let scheme = Self::read_fields(&mut fields, envelope.header())?;
        fields.finish().map(|()| scheme)
    }

    fn rating_to_check(&self) -> Option<Security> {
        Some(self.security())
    }
}
