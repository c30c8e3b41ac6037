//! Sums and products at every level. Ciphertexts and bounds run through this same code.

use quintet_traits::rand_core::CryptoRng;
use quintet_traits::{Error, Interval, Result};
use rayon::prelude::*;

use crate::params::Settings;
use crate::value::{Clear, Part, Payload, Value, products};

/// Ranges stay within plus or minus 2 to this power, so that a search cannot overflow.
const MAGNITUDE_BITS: u64 = 62;

impl Settings {
    /// Refuses a value that decryption could not finish.
    pub(crate) fn check<P: Payload>(
        &self,
        operation: &'static str,
        value: &Value<P>,
    ) -> Result<()> {
        if value.pairs.len() > self.most_pairs as usize {
            let reason = "the result would hold too many products; raise the builder's `pairs`";
            return Err(Error::Unsupported { operation, reason });
        }
        for Part { range, .. } in value.parts() {
            let (bits, advice) = if range.count() > (1u64 << self.search_bits).into() {
                (self.search_bits, "take smaller inputs, or raise the builder's `search_bits`")
            } else if range.start().bits().max(range.end().bits()) > MAGNITUDE_BITS {
                (MAGNITUDE_BITS as u32 + 1, "values must stay between -2^62 and 2^62")
            } else {
                continue;
            };
            let (range, capacity) = (Box::new(range.clone()), (1u64 << bits).into());
            return Err(Error::RangeExceeded { operation, range, capacity, advice });
        }
        Ok(())
    }

    /// A mask with this residue, whose bound does not show it. Exact integers have only zero.
    pub(crate) fn mask(&self, residue: i128) -> Clear {
        match self.modulus {
            Some(modulus) => {
                let value = residue.rem_euclid(modulus.into()) as i64;
                Clear { value, range: self.inputs.clone() }
            }
            None => Clear::public(0),
        }
    }

    /// A uniform residue, if there is a modulus.
    pub(crate) fn random_residue<R: CryptoRng + ?Sized>(&self, rng: &mut R) -> Option<i64> {
        self.modulus.map(|modulus| {
            // A draw of 128 bits leaves a bias of at most 2^-96.
            let draw = u128::from(rng.next_u64()) << 64 | u128::from(rng.next_u64());
            (draw % modulus as u128) as i64
        })
    }

    /// The same message under a fresh mask. The old one is public, and would identify the value.
    pub(crate) fn remask<P: Payload, R: CryptoRng + ?Sized>(
        &self,
        value: &Value<P>,
        rng: &mut R,
    ) -> Value<P> {
        let Some(moved) = self.random_residue(rng).filter(|_| value.level <= 2) else {
            return value.clone();
        };
        let mask = self.mask((value.mask - moved).into()).value;
        Value::simple(mask, value.head.clone().shift(&self.mask(moved.into())))
    }

    /// The residue of least magnitude, which raises bounds the least.
    pub(crate) fn constant(&self, value: i64) -> Clear {
        let centred = |modulus| match value.rem_euclid(modulus) {
            residue if residue > modulus / 2 => residue - modulus,
            residue => residue,
        };
        Clear::public(self.modulus.map_or(value, centred))
    }

    pub(crate) fn shift<P: Payload>(&self, value: &Value<P>, amount: &Clear) -> Value<P> {
        let value = value.clone();
        if self.modulus.is_some() && value.level <= 2 {
            Value {
                mask: self.mask(i128::from(value.mask) + i128::from(amount.value)).value,
                ..value
            }
        } else {
            Value { head: value.head.shift(amount), ..value }
        }
    }

    pub(crate) fn scale<P: Payload>(&self, value: &Value<P>, factor: &Clear) -> Value<P> {
        Value {
            level: value.level,
            mask: self.mask(i128::from(value.mask) * i128::from(factor.value)).value,
            head: value.head.scale(factor),
            pairs: value.pairs.iter().map(|[u, v]| [u.scale(factor), v.clone()]).collect(),
        }
    }

    pub(crate) fn add<P: Payload>(&self, a: Value<P>, b: Value<P>) -> Value<P> {
        let (level, head) = (a.level.max(b.level), a.head.add(b.head));
        let mask = self.mask((a.mask + b.mask).into());
        if level <= 2 {
            return Value::simple(mask.value, head);
        }
        let head = if a.level.min(b.level) <= 2 { head.shift(&mask) } else { head };
        let mut pairs = a.pairs;
        pairs.extend(b.pairs);
        Value { level, mask: 0, head, pairs }
    }

    /// The sum of the products, checked before any pairing is computed.
    pub(crate) fn dot<P: Payload>(
        &self,
        operation: &'static str,
        factors: &[(&Value<P>, &Value<P>)],
    ) -> Result<Value<P>> {
        Error::check_length("the list of products", factors.len(), usize::MAX)?;
        let (limit, advice) = match self.modulus {
            Some(_) => (4, "no parameters of bgn2 go further"),
            None => (2, "degrees 3 and 4 need masks, so set a modulus"),
        };
        let needed = factors.iter().map(|(a, b)| u64::from(a.level + b.level)).max().unwrap_or(0);
        if needed > limit {
            return Err(Error::DegreeExceeded { operation, needed, limit, advice });
        }
        if P::IS_COSTLY {
            let outlines: Vec<_> =
                factors.iter().map(|(a, b)| (a.outline(), b.outline())).collect();
            let outlines: Vec<_> = outlines.iter().map(|(a, b)| (a, b)).collect();
            self.check(operation, &self.dot(operation, &outlines)?)?;
        }

        let (low, high): (Vec<_>, Vec<_>) =
            factors.iter().partition(|(a, b)| a.level + b.level == 2);
        let high = high.par_iter().map(|(a, b)| self.high_product(a, b));
        let mut terms = high.collect::<Result<Vec<_>>>()?;
        if !low.is_empty() {
            terms.push(self.low_products(&low)?);
        }
        Ok(terms.into_iter().reduce(|a, b| self.add(a, b)).expect("there is a product"))
    }

    /// Level 1 times level 1: the head is the sum of (c1 + a1)(c2 + a2) - a1 a2.
    fn low_products<P: Payload>(&self, factors: &[(&Value<P>, &Value<P>)]) -> Result<Value<P>> {
        let unmask = |it: &Value<P>| it.head.payload.clone().shift(it.mask.into());
        let messages: Vec<_> = factors.iter().map(|(a, b)| (unmask(a), unmask(b))).collect();
        let payload = products(&messages.iter().map(|(a, b)| (a, b)).collect::<Vec<_>>())?;
        let clear: i128 =
            factors.iter().map(|(a, b)| i128::from(a.mask) * i128::from(b.mask)).sum();
        let mask = self.mask(clear);
        let range = factors.iter().fold(Interval::point(0), |sum, (a, b)| {
            let (a, b) = (&a.head.range, &b.head.range);
            &(&sum + &(a * b)) + &(&(a * &mask.range) + &(b * &mask.range))
        });
        Ok(Value::simple(mask.value, Part { range, payload: payload.shift(-clear) }))
    }

    /// A product of level 3 or 4.
    fn high_product<P: Payload>(&self, a: &Value<P>, b: &Value<P>) -> Result<Value<P>> {
        let (a, b) = if a.level <= b.level { (a, b) } else { (b, a) };
        let (level, a_mask) = (a.level + b.level, self.mask(a.mask.into()));
        let head = b.head.scale(&a_mask);
        if b.level == 2 {
            let head = head.add(a.head.scale(&self.mask(b.mask.into())));
            let head = head.shift(&self.mask(i128::from(a.mask) * i128::from(b.mask)));
            return Ok(Value {
                level,
                mask: 0,
                head,
                pairs: vec![[a.head.clone(), b.head.clone()]],
            });
        }
        let message = a.head.clone().shift(&a_mask);
        let raise = |[u, v]: &[Part<P>; 2]| {
            let payload = products(&[(&u.payload, &message.payload)])?;
            Ok([Part { range: &u.range * &message.range, payload }, v.clone()])
        };
        let mut pairs = b.pairs.par_iter().map(raise).collect::<Result<Vec<_>>>()?;
        pairs.push([a.head.clone().map(P::narrow), b.head.clone()]);
        Ok(Value { level, mask: 0, head, pairs })
    }
}
