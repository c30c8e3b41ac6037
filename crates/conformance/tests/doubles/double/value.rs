use quintet_traits::envelope::{Envelope, FieldWriter, Header, kind};
use quintet_traits::prelude::*;
use quintet_traits::{BigInt, Error, Id, Interval, PlaintextSpace, Result};

use super::{Double, Model};
use crate::faults::Fault;

/// A ciphertext or, with no cells, its bound.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Value<M> {
    pub(super) scheme: Double<M>,
    pub(super) key: Id,
    pub(super) nonce: u64,
    pub(super) count: usize,
    pub(super) degree: u64,
    /// Holds every cell in use.
    pub(super) range: Interval,
    pub(super) cells: Vec<BigInt>,
}

pub(super) fn payload_bytes(slots: usize) -> u64 {
    10 + 16 * (2 + slots as u64)
}

pub(super) fn bits(value: &BigInt) -> f64 {
    value.bits() as f64
}

impl<M: Model> Value<M> {
    pub(super) fn open(scheme: &Double<M>, envelope: &Envelope) -> Result<Self> {
        let mut fields = envelope.open(M::NAME, kind::CIPHERTEXT)?;
        Error::check_parameters(scheme.id(), envelope.header().parameters())?;
        let (count, degree, nonce) = (fields.u8()?.into(), fields.u8()?.into(), fields.u64()?);
        let mut number = || fields.array().map(|bytes| BigInt::from(i128::from_le_bytes(bytes)));
        let range = Interval::new(number()?, number()?);
        let cells = (0..M::SLOTS).map(|_| number()).collect::<Result<_>>()?;
        if scheme.fault != Fault::IgnoresTrailingBytes {
            fields.finish()?;
        }
        if scheme.fault != Fault::TrustsTheCount {
            Error::check_length("the ciphertext", count, M::SLOTS)?;
        }
        M::admit(&range, degree, scheme.limit_bits)?;
        let key = envelope.header().key();
        Ok(Self { scheme: scheme.clone(), key, nonce, count, degree, range, cells })
    }
}

impl<M: Model> Save for Value<M> {
    fn to_envelope(&self) -> Envelope {
        let degree = if self.scheme.fault == Fault::ForgetsDegree { 1 } else { self.degree };
        let mut fields = FieldWriter::default();
        fields.u8(self.count as u8).u8(degree as u8).u64(self.nonce);
        for number in [self.range.start(), self.range.end()].into_iter().chain(&self.cells) {
            fields.raw(&i128::try_from(number).expect("within the limit").to_le_bytes());
        }
        let header = Header::new(M::NAME, kind::CIPHERTEXT, self.scheme.id(), self.key);
        Envelope::new(header, fields.into_bytes())
    }
}

impl<M: Model> Bounded for Value<M> {
    fn noise_bits(&self) -> f64 {
        let understated = self.scheme.fault == Fault::LowNoiseBound && self.degree > 1;
        bits(&self.range.magnitude()) - if understated { 2.0 } else { 0.0 }
    }

    fn budget_bits(&self) -> f64 {
        (f64::from(self.scheme.limit_bits) - self.noise_bits()).max(0.0)
    }

    fn range(&self) -> Option<&Interval> {
        matches!(M::space(), PlaintextSpace::Exact(_)).then_some(&self.range)
    }

    fn value_count(&self) -> usize {
        self.count
    }
}
