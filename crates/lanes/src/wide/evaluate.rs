//! Every operation runs in each lane, and its range is worked out once for all of them.

use std::ops::Range;
use std::sync::{Arc, Mutex, PoisonError};

use bv_rlwe::prelude::*;
use bv_rlwe::rand_core::CryptoRng;
use bv_rlwe::{BigInt, Error, Id, Interval, Operand, Result};
use rayon::prelude::*;

use super::keys::KeySet;
use super::params::{Plaintext, Wide, check_range};
use super::value::{Bound, Value};
use crate::{Lanes, Streams};

/// An [`Evaluator`] over bounds, which needs no keys.
pub type Rehearsal = Evaluator<bv_rlwe::Bound>;

/// Computes on wide integers, with the lanes in parallel. It holds no secret.
#[derive(Clone, Debug)]
pub struct Evaluator<V: Operand = bv_rlwe::Ciphertext> {
    pub(super) scheme: Wide,
    pub(super) key: Id,
    pub(super) lanes: Vec<bv_rlwe::Evaluator<V>>,
    /// While planning, lanes are yet to be added, and this is the most members of any range so far.
    pub(super) widest: Option<Arc<Mutex<BigInt>>>,
}

/// One lane's share of an operation.
type Step<'a, V> = &'a (dyn Fn(&bv_rlwe::Evaluator<V>, usize) -> Result<V> + Sync);

impl Evaluator {
    pub(super) fn with_keys(KeySet { scheme, key, lanes }: KeySet<bv_rlwe::Evaluator>) -> Self {
        Self { scheme, key, lanes, widest: None }
    }
}

impl<V: Operand> Evaluator<V> {
    /// The parameters.
    pub fn scheme(&self) -> &Wide {
        &self.scheme
    }

    /// The sum of all the values, as one value.
    pub fn sum_slots(&self, a: &Value<V>) -> Result<Value<V>> {
        let range = a.range.times(a.value_count());
        self.each("a sum of slots", &[a], range, &|lane, at| lane.sum_slots(&a.lanes[at]))
    }

    /// The sum of the products of the values, as one value.
    pub fn dot(&self, a: &Value<V>, b: &Value<V>) -> Result<Value<V>> {
        self.sum_slots(&self.mul(a, b)?)
    }

    /// The values, and then zeros up to `count` in all.
    pub fn pad(&self, a: &Value<V>, count: usize) -> Result<Value<V>> {
        self.each("padding", &[a], a.range_over(count), &|lane, at| lane.pad(&a.lanes[at], count))
    }

    /// The values at these places. See [`bv_rlwe::Evaluator::slice`] for what the rest then hold.
    pub fn slice(&self, a: &Value<V>, places: Range<usize>) -> Result<Value<V>> {
        self.each("a slice", &[a], a.range.clone(), &|lane, at| {
            lane.slice(&a.lanes[at], places.clone())
        })
    }

    /// Gives slot `i` the value at `sources[i]`.
    pub fn gather(&self, a: &Value<V>, sources: &[usize]) -> Result<Value<V>> {
        self.each("gathering", &[a], a.range.clone(), &|lane, at| {
            lane.gather(&a.lanes[at], sources)
        })
    }

    /// All the values, `copies` times over.
    pub fn replicate(&self, a: &Value<V>, copies: usize) -> Result<Value<V>> {
        self.each("replicating", &[a], a.range.clone(), &|lane, at| {
            lane.replicate(&a.lanes[at], copies)
        })
    }

    fn admit(&self, range: &Interval, operation: &'static str) -> Result<()> {
        let Some(widest) = &self.widest else {
            return check_range(range, self.scheme.lanes().capacity(), operation);
        };
        check_range(range, &(BigInt::from(1) << Lanes::MOST_BITS), operation)?;
        let mut widest = widest.lock().unwrap_or_else(PoisonError::into_inner);
        *widest = range.count().max(widest.clone());
        Ok(())
    }

    fn each(
        &self,
        operation: &'static str,
        operands: &[&Value<V>],
        range: Interval,
        step: Step<V>,
    ) -> Result<Value<V>> {
        for operand in operands {
            Error::check_parameters(self.scheme.identity(), operand.parameters)?;
            Error::check_key(self.key, operand.key)?;
        }
        self.admit(&range, operation)?;
        let outcomes: Vec<_> =
            self.lanes.par_iter().enumerate().map(|(at, lane)| step(lane, at)).collect();
        let lanes = outcomes.into_iter().collect::<Result<_>>()?;
        Ok(Value { parameters: self.scheme.identity(), key: self.key, range, lanes })
    }

    /// The ranges of `a` and of `b`, over the longer one's slots.
    fn plain_ranges(&self, a: &Value<V>, b: &Plaintext) -> Result<[Interval; 2]> {
        Error::check_parameters(self.scheme.identity(), b.parameters)?;
        let is_short = b.values.len() < a.value_count();
        Ok([
            a.range_over(b.values.len()),
            if is_short { b.range.with_zero() } else { b.range.clone() },
        ])
    }
}

fn ranges<V: Operand>(a: &Value<V>, b: &Value<V>) -> [Interval; 2] {
    [a.range_over(b.value_count()), b.range_over(a.value_count())]
}

fn product_range<V: Operand>(a: &Value<V>, b: &Value<V>) -> Interval {
    if std::ptr::eq(a, b) { a.range.squared() } else { &a.range * &b.range }
}

impl<V: Operand> Evaluate for Evaluator<V> {
    type Value = Value<V>;
    type Plaintext = Plaintext;

    fn add(&self, a: &Value<V>, b: &Value<V>) -> Result<Value<V>> {
        let [x, y] = ranges(a, b);
        self.each("a sum", &[a, b], &x + &y, &|lane, at| lane.add(&a.lanes[at], &b.lanes[at]))
    }

    fn sub(&self, a: &Value<V>, b: &Value<V>) -> Result<Value<V>> {
        let [x, y] = ranges(a, b);
        self.each("a difference", &[a, b], &x - &y, &|lane, at| {
            lane.sub(&a.lanes[at], &b.lanes[at])
        })
    }

    fn mul(&self, a: &Value<V>, b: &Value<V>) -> Result<Value<V>> {
        self.sum_of_products(&[(a, b)])
    }

    fn add_plain(&self, a: &Value<V>, b: &Plaintext) -> Result<Value<V>> {
        let [x, y] = self.plain_ranges(a, b)?;
        self.each("a sum", &[a], &x + &y, &|lane, at| lane.add_plain(&a.lanes[at], &b.lanes[at]))
    }

    fn sub_plain(&self, a: &Value<V>, b: &Plaintext) -> Result<Value<V>> {
        let [x, y] = self.plain_ranges(a, b)?;
        self.each("a difference", &[a], &x - &y, &|lane, at| {
            lane.sub_plain(&a.lanes[at], &b.lanes[at])
        })
    }

    fn mul_plain(&self, a: &Value<V>, b: &Plaintext) -> Result<Value<V>> {
        Error::check_parameters(self.scheme.identity(), b.parameters)?;
        self.each("a product", &[a], &a.range * &b.range, &|lane, at| {
            lane.mul_plain(&a.lanes[at], &b.lanes[at])
        })
    }

    fn add_constant(&self, a: &Value<V>, constant: i64) -> Result<Value<V>> {
        let range = &a.range + &Interval::point(constant);
        self.each("a sum", &[a], range, &|lane, at| lane.add_constant(&a.lanes[at], constant))
    }

    fn mul_constant(&self, a: &Value<V>, constant: i64) -> Result<Value<V>> {
        self.each("a product", &[a], a.range.times(constant), &|lane, at| {
            lane.mul_constant(&a.lanes[at], constant)
        })
    }

    fn sum_of_products(&self, pairs: &[(&Value<V>, &Value<V>)]) -> Result<Value<V>> {
        let longest = pairs.iter().map(|(a, _)| a.value_count()).max().unwrap_or(0);
        let range = pairs.iter().fold(Interval::point(0), |sum, (a, b)| {
            let product = product_range(a, b);
            &sum + &if a.value_count() < longest { product.with_zero() } else { product }
        });
        let operands: Vec<_> = pairs.iter().flat_map(|&(a, b)| [a, b]).collect();
        self.each("a product", &operands, range, &|lane, at| {
            lane.sum_of_products(&Vec::from_iter(
                pairs.iter().map(|(a, b)| (&a.lanes[at], &b.lanes[at])),
            ))
        })
    }

    fn shrink(&self, a: &Value<V>) -> Result<Value<V>> {
        self.each("shrinking", &[a], a.range.clone(), &|lane, at| lane.shrink(&a.lanes[at]))
    }

    fn as_move_slots(&self) -> Option<&dyn MoveSlots<Value<V>>> {
        Some(self)
    }

    fn as_rerandomize(&self) -> Option<&dyn Rerandomize<Value<V>>> {
        Some(self)
    }
}

impl<V: Operand> MoveSlots<Value<V>> for Evaluator<V> {
    fn row_length(&self) -> usize {
        self.lanes[0].row_length()
    }

    fn rotate(&self, a: &Value<V>, steps: i64) -> Result<Value<V>> {
        let range = a.range_over(a.value_count().next_multiple_of(self.row_length()));
        self.each("a rotation", &[a], range, &|lane, at| lane.rotate(&a.lanes[at], steps))
    }

    fn permute(&self, a: &Value<V>, sources: &[usize]) -> Result<Value<V>> {
        self.each("a permutation", &[a], a.range.clone(), &|lane, at| {
            lane.permute(&a.lanes[at], sources)
        })
    }
}

/// Each lane is flooded on its own, so the result is within 2^-40 times the number of lanes.
impl<V: Operand> Rerandomize<Value<V>> for Evaluator<V> {
    fn rerandomize(&self, a: &Value<V>, rng: &mut dyn CryptoRng) -> Result<Value<V>> {
        let streams = Streams::new(rng);
        self.each("re-randomising", &[a], a.range.clone(), &|lane, at| {
            lane.rerandomize(&a.lanes[at], &mut streams.get(at as u64))
        })
    }
}

impl Rehearse for Rehearsal {
    fn input(&self) -> Bound {
        let (range, lanes) =
            (self.scheme.inputs().clone(), self.lanes.iter().map(Rehearse::input).collect());
        Value { parameters: self.scheme.identity(), key: self.key, range, lanes }
    }

    fn input_like(&self, plaintext: &Plaintext) -> Result<Bound> {
        Error::check_parameters(self.scheme.identity(), plaintext.parameters)?;
        self.each("encryption", &[], plaintext.range.clone(), &|lane, at| {
            lane.input_like(&plaintext.lanes[at])
        })
    }
}
