//! An exponent under lifted ElGamal, which is what the paper's projections come to.

use ark_ff::Zero;
use quintet_traits::Result;
use quintet_traits::envelope::{FieldReader, FieldWriter};

use crate::curve::{Curve, G1, G2, Gt, plain_data};
use crate::value::{Group, Payload};

/// Two elements in G1, two in G2, or four in GT. A group that the exponent is not in has none.
#[derive(Clone)]
pub(crate) struct Cipher<C: Curve> {
    pub(crate) g1: Vec<G1<C>>,
    pub(crate) g2: Vec<G2<C>>,
    pub(crate) gt: Vec<Gt<C>>,
}

plain_data!(Cipher);

/// How many elements of G1, G2 and GT a ciphertext in `group` has.
fn counts(group: Group) -> [usize; 3] {
    [(Group::G1, 2), (Group::G2, 2), (Group::Gt, 4)]
        .map(|(member, count)| if group.has(member) { count } else { 0 })
}

impl<C: Curve> Cipher<C> {
    pub(crate) fn stored_bytes(group: Group) -> usize {
        let (engine, [g1, g2, gt]) = (C::engine(), counts(group));
        g1 * engine.g1.stored_bytes()
            + g2 * engine.g2.stored_bytes()
            + gt * engine.gt.stored_bytes()
    }

    pub(crate) fn write(&self, fields: &mut FieldWriter) {
        let engine = C::engine();
        engine.g1.write(&self.g1, fields);
        engine.g2.write(&self.g2, fields);
        engine.gt.write(&self.gt, fields);
    }

    pub(crate) fn read(group: Group, fields: &mut FieldReader) -> Result<Self> {
        let (engine, [g1, g2, gt]) = (C::engine(), counts(group));
        Ok(Self {
            g1: engine.g1.read(g1, fields)?,
            g2: engine.g2.read(g2, fields)?,
            gt: engine.gt.read(gt, fields)?,
        })
    }
}

impl<C: Curve> Payload for Cipher<C> {
    const IS_COSTLY: bool = true;

    fn group(&self) -> Group {
        match (self.g1.is_empty(), self.g2.is_empty()) {
            (false, false) => Group::Both,
            (false, true) => Group::G1,
            (true, false) => Group::G2,
            (true, true) => Group::Gt,
        }
    }

    fn add(&self, other: &Self) -> Self {
        let engine = C::engine();
        Self {
            g1: engine.g1.add(&self.g1, &other.g1),
            g2: engine.g2.add(&self.g2, &other.g2),
            gt: engine.gt.add(&self.gt, &other.gt),
        }
    }

    fn scale(&self, factor: i64) -> Self {
        let engine = C::engine();
        Self {
            g1: engine.g1.scale(&self.g1, factor),
            g2: engine.g2.scale(&self.g2, factor),
            gt: engine.gt.scale(&self.gt, factor),
        }
    }

    fn shift(mut self, amount: i128) -> Self {
        let engine = C::engine();
        self.g1.iter_mut().take(1).for_each(|first| *first = engine.g1.shift(*first, amount));
        self.g2.iter_mut().take(1).for_each(|first| *first = engine.g2.shift(*first, amount));
        self.gt.iter_mut().take(1).for_each(|first| *first = engine.gt.shift(*first, amount));
        self
    }

    fn products(factors: &[(&Self, &Self)]) -> Self {
        let products: Vec<_> = factors.iter().map(|(a, b)| (&a.g1[..], &b.g2[..])).collect();
        Self { g1: Vec::new(), g2: Vec::new(), gt: C::engine().tensor.sum(&products) }
    }

    /// A product with (g, 0), which encrypts 1 under every key and costs two pairings.
    fn lift(self) -> Self {
        let engine = C::engine();
        let gt = match self.group() {
            Group::Gt => return self,
            Group::G2 => engine.tensor.sum(&[(&[engine.g1.generator(), Zero::zero()], &self.g2)]),
            _ => engine.tensor.sum(&[(&self.g1, &[engine.g2.generator(), Zero::zero()])]),
        };
        Self { g1: Vec::new(), g2: Vec::new(), gt }
    }

    fn narrow(self) -> Self {
        if self.g1.is_empty() { self } else { Self { g2: Vec::new(), ..self } }
    }
}
