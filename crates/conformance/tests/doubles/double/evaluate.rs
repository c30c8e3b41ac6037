use quintet_traits::prelude::*;
use quintet_traits::rand_core::CryptoRng;
use quintet_traits::{BigInt, Error, Id, Interval, KeyUse, Result};

use super::Model;
use super::keys::{EVALUATOR, RoleKey};
use super::value::Value;
use crate::faults::Fault;

/// Under [`Id::NONE`] it is the rehearsal.
type Evaluator<M> = RoleKey<M, EVALUATOR>;

impl<M: Model> Evaluator<M> {
    fn combine(
        &self,
        [a, b]: [&Value<M>; 2],
        mut range: Interval,
        degree: u64,
        cell: fn(&BigInt, &BigInt) -> BigInt,
    ) -> Result<Value<M>> {
        self.check(a).and(self.check(b))?;
        if a.count != b.count {
            range = range.hull(&a.range).hull(&b.range).hull(&-&b.range).with_zero();
        }
        let limit_bits = self.scheme.limit_bits;
        match self.scheme.fault {
            Fault::RefusesAll => {
                return Err(Error::Unsupported { operation: "this", reason: "no" });
            }
            Fault::RefusesMixedLevels if a.degree != b.degree && b.degree > 0 => {
                return Err(Error::Unsupported { operation: "this", reason: "the levels differ" });
            }
            Fault::BlamesTheData => return Err(Error::Damaged("it looks odd")),
            Fault::GloomyRehearsal if self.id == Id::NONE => range = range.times(2),
            Fault::NoLimit => {}
            Fault::NoLimitOnSums if range == &a.range + &b.range => {}
            _ => M::admit(&range, degree, limit_bits)?,
        }
        let window = Interval::new(-1i128 << limit_bits, 1i128 << limit_bits);
        let wrapped = |(x, y)| window.lift(&cell(x, y), &window.count());
        let cells = a.cells.iter().zip(&b.cells).map(wrapped).collect();
        // Only a model with levels needs the degree, and it stays small there.
        let degree = degree.min(u8::MAX.into());
        let count = if self.has(Fault::DropsTheTail) { b.count } else { a.count.max(b.count) };
        Ok(Value { count, degree, range, cells, ..a.clone() })
    }

    fn plain(&self, values: &[BigInt]) -> Value<M> {
        let range = match self.has(Fault::BoundFromValues) {
            true => Interval::point(values[0].clone()),
            false => M::space().inputs(),
        };
        Value { degree: 0, range, ..self.fresh(values.len(), values.to_vec(), 0) }
    }

    fn constant(&self, count: usize, constant: i64) -> Value<M> {
        let unsigned = self.has(Fault::UnsignedConstants);
        let constant = if unsigned { constant.wrapping_abs() } else { constant };
        let constant = M::space().reduce(0, &constant.into());
        let filled = if self.has(Fault::DirtyPadding) { M::SLOTS } else { count };
        let range = Interval::point(constant.clone());
        Value { degree: 0, range, ..self.fresh(count, vec![constant; filled], 0) }
    }

    fn moved(&self, value: &Value<M>, sources: &[usize]) -> Result<Value<M>> {
        self.check(value)?;
        if !self.moves {
            return Err(Error::MissingKey(KeyUse::MoveSlots));
        }
        let cells = sources.iter().filter_map(|&source| value.cells.get(source)).cloned().collect();
        let (degree, range) = (value.degree, value.range.with_zero());
        Ok(Value { degree, range, ..self.fresh(sources.len(), cells, value.nonce) })
    }
}

impl<M: Model> Evaluate for Evaluator<M> {
    type Value = Value<M>;
    type Plaintext = Vec<BigInt>;

    fn add(&self, a: &Value<M>, b: &Value<M>) -> Result<Value<M>> {
        self.combine([a, b], &a.range + &b.range, a.degree.max(b.degree), |x, y| x + y)
    }

    fn sub(&self, a: &Value<M>, b: &Value<M>) -> Result<Value<M>> {
        let (a, b) = if self.has(Fault::SwappedSub) { (b, a) } else { (a, b) };
        self.combine([a, b], &a.range - &b.range, a.degree.max(b.degree), |x, y| x - y)
    }

    fn mul(&self, a: &Value<M>, b: &Value<M>) -> Result<Value<M>> {
        let mut range = &a.range * &b.range;
        if self.has(Fault::NarrowRange) {
            range = Interval::new(0, range.magnitude());
        }
        self.combine([a, b], range, a.degree + b.degree, |x, y| x * y)
    }

    fn add_plain(&self, a: &Value<M>, b: &Vec<BigInt>) -> Result<Value<M>> {
        self.add(a, &self.plain(b))
    }

    fn sub_plain(&self, a: &Value<M>, b: &Vec<BigInt>) -> Result<Value<M>> {
        self.sub(a, &self.plain(b))
    }

    fn mul_plain(&self, a: &Value<M>, b: &Vec<BigInt>) -> Result<Value<M>> {
        self.mul(a, &self.plain(b))
    }

    fn add_constant(&self, a: &Value<M>, constant: i64) -> Result<Value<M>> {
        self.add(a, &self.constant(a.count, constant))
    }

    fn mul_constant(&self, a: &Value<M>, constant: i64) -> Result<Value<M>> {
        self.mul(a, &self.constant(a.count, constant))
    }

    fn as_recrypt(&self) -> Option<&dyn Recrypt<Value<M>>> {
        M::RECRYPTS_AND_MOVES.then_some(self)
    }

    fn as_move_slots(&self) -> Option<&dyn MoveSlots<Value<M>>> {
        M::RECRYPTS_AND_MOVES.then_some(self)
    }

    fn as_rerandomize(&self) -> Option<&dyn Rerandomize<Value<M>>> {
        Some(self)
    }
}

impl<M: Model> Rehearse for Evaluator<M> {
    fn input(&self) -> Value<M> {
        self.fresh(M::SLOTS, Vec::new(), 0)
    }

    fn input_like(&self, plaintext: &Vec<BigInt>) -> Result<Value<M>> {
        Ok(self.fresh(plaintext.len(), Vec::new(), 0))
    }
}

impl<M: Model> Recrypt<Value<M>> for Evaluator<M> {
    fn recrypt(&self, value: &Value<M>) -> Result<Value<M>> {
        self.check(value)?;
        if !self.recrypts {
            return Err(Error::MissingKey(KeyUse::Recrypt));
        }
        if self.has(Fault::IdleRecrypt) {
            return Ok(value.clone());
        }
        let cells = M::space().reduce_all(&value.cells);
        Ok(self.fresh(value.count, cells, value.nonce))
    }
}

impl<M: Model> MoveSlots<Value<M>> for Evaluator<M> {
    fn row_length(&self) -> usize {
        M::SLOTS / 2
    }

    fn rotate(&self, value: &Value<M>, steps: i64) -> Result<Value<M>> {
        let row = self.row_length();
        let steps = steps.rem_euclid(row as i64) as usize;
        let steps = if self.has(Fault::BackwardRotation) { row - steps } else { steps };
        let source = |slot| slot / row * row + (slot + steps) % row;
        self.moved(value, &(0..value.count.next_multiple_of(row)).map(source).collect::<Vec<_>>())
    }

    fn permute(&self, value: &Value<M>, sources: &[usize]) -> Result<Value<M>> {
        self.check(value)?;
        let (found, count) = (sources.len(), value.count);
        if found != count {
            return Err(Error::WrongLength { what: "the list", found, least: count, most: count });
        }
        Error::check_permutation(sources)?;
        self.moved(value, sources)
    }
}

impl<M: Model> Rerandomize<Value<M>> for Evaluator<M> {
    fn rerandomize(&self, value: &Value<M>, rng: &mut dyn CryptoRng) -> Result<Value<M>> {
        let same = self.add_constant(value, 0)?;
        let idle = self.id == Id::NONE || self.has(Fault::IdleRerandomize);
        Ok(Value { nonce: if idle { same.nonce } else { rng.next_u64() }, ..same })
    }
}
