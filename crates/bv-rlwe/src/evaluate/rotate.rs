//! Rotations, and sums over slots.

use std::borrow::Cow;

use quintet_traits::{KeyUse, Result};

use super::{Evaluator, Operand};
use crate::keys::{KeyName, rotation_path};
use crate::ring::{Automorphism, Poly};
use crate::rlwe::content::{Content, Encoding};
use crate::rlwe::{Bound, Plaintext};

const ROTATION: &str = "a rotation";

impl<V: Operand> Evaluator<V> {
    /// Several [rotations](crate::MoveSlots::rotate) of one ciphertext, which share its decomposition.
    pub fn rotations(&self, a: &V, steps: &[i64]) -> Result<Vec<V>> {
        let (a, row) = (self.movable(a, ROTATION)?, self.params().slots_per_row());
        let count = a.bound().content.count.next_multiple_of(row);
        let plan = |&steps: &i64| {
            let (route, switches) = self.rotation_route(steps)?;
            let bound = self.moved_bound(a.bound(), count, switches);
            bound.check(ROTATION)?;
            Ok((bound, route))
        };
        let plans = steps.iter().map(plan).collect::<Result<Vec<_>>>()?;
        let firsts: Vec<_> = plans.iter().filter_map(|(_, route)| route.first().copied()).collect();
        let mut started = V::IS_REAL
            .then(|| self.automorphisms(a.polys(), a.bound().t, &firsts))
            .into_iter()
            .flatten();
        let complete = |(bound, route): (Bound, Vec<KeyName>)| {
            self.finish(ROTATION, bound, || {
                let first =
                    route.first().and_then(|_| started.next()).unwrap_or_else(|| a.polys().into());
                route.iter().skip(1).fold(first, |parts, &name| {
                    self.automorphisms(&parts, a.bound().t, &[name]).remove(0)
                })
            })
        };
        plans.into_iter().map(complete).collect()
    }

    /// The keys that a rotation takes, and the switches that its bound counts. Those are the long
    /// way's, so that the bound does not depend on the keys at hand.
    pub(super) fn rotation_route(&self, steps: i64) -> Result<(Vec<KeyName>, usize)> {
        let key = |steps| KeyName::rotation(steps, self.params().degree());
        let path = rotation_path(steps, self.params().slots_per_row());
        let switches = path.len();
        if switches == 0 {
            return Ok((Vec::new(), 0));
        }
        let route = if self.has(key(steps)) { vec![steps] } else { path };
        let route: Vec<_> = route.into_iter().map(key).collect();
        self.require(route.iter().copied(), KeyUse::Rotate(steps))?;
        Ok((route, switches))
    }

    pub(super) fn rotated(&self, a: &V, steps: i64) -> Result<V> {
        Ok(self.rotations(a, &[steps])?.remove(0))
    }

    /// Exchanges the two rows of slots. The result fills both.
    pub fn swap_rows(&self, a: &V) -> Result<V> {
        let (degree, operation) = (self.params().degree(), "swapping rows");
        let a = self.movable(a, operation)?;
        self.require([KeyName::swap(degree)], KeyUse::SwapRows)?;
        self.finish(operation, self.moved_bound(a.bound(), degree, 1), || {
            self.automorphisms(a.polys(), a.bound().t, &[KeyName::swap(degree)]).remove(0)
        })
    }

    /// The sum of all the values, as one value. It takes a rotation for each doubling of their count.
    ///
    /// The unused slots are left with partial sums. Later operations clear them where that matters,
    /// and re-randomising hides them. A sum that goes straight to the key holder is far cheaper as
    /// a [`total`](Evaluator::total).
    pub fn sum_slots(&self, a: &V) -> Result<V> {
        let (from, row, operation) =
            (&self.accept(a)?.content, self.params().slots_per_row(), "a sum over slots");
        from.require(&Encoding::Slots, operation)?;
        let range = from.range.as_ref().map(|range| range.times(from.count));
        let content =
            Content { count: 1, clean: from.clean && from.count == 1, range, ..from.clone() };
        content.check(a.bound().t, operation)?;
        if from.count == 1 {
            return Ok(a.clone());
        }
        let mut sum = self.wrapping(self.movable(a, operation)?.into_owned());
        for bit in 0..from.count.min(row).next_power_of_two().ilog2() {
            sum = self.add_or_sub(&sum, &self.rotated(&sum, 1 << bit)?, false)?;
        }
        if from.count > row {
            sum = self.add_or_sub(&sum, &self.swap_rows(&sum)?, false)?;
        }
        Ok(self.relabel(sum, |it| *it = content))
    }

    /// The dot product of two encrypted vectors, as one value.
    pub fn dot(&self, a: &V, b: &V) -> Result<V> {
        self.sum_slots(&self.relinearized_sum(&[(a, b)])?)
    }

    /// The dot product of an encrypted vector and a clear one, as one value.
    pub fn dot_plain(&self, a: &V, b: &Plaintext) -> Result<V> {
        self.sum_slots(&self.times_plain(a, b)?)
    }

    /// `a` in two parts, with zeros in its unused slots.
    fn movable<'a>(&self, a: &'a V, operation: &'static str) -> Result<Cow<'a, V>> {
        self.accept(a)?.content.require(&Encoding::Slots, operation)?;
        match self.padded(a, self.params().degree())? {
            Cow::Borrowed(a) => self.settle(a, a.bound().level, operation),
            Cow::Owned(a) => self.relinearize(&a).map(Cow::Owned),
        }
    }

    fn moved_bound(&self, from: &Bound, count: usize, switches: usize) -> Bound {
        let content = Content::new(Encoding::Slots, count, from.content.range_over(count));
        let added = (switches > 0).then(|| self.switch_noise(from).scaled(switches as u64));
        Bound { content, noise: added.map_or(from.noise, |it| from.noise.plus(it)), ..*from }
    }

    /// The images of a ciphertext of two parts, modulo `t`, under each of the named maps.
    pub(super) fn automorphisms(
        &self,
        parts: &[Poly],
        t: u64,
        names: &[KeyName],
    ) -> Vec<Vec<Poly>> {
        if names.is_empty() {
            return Vec::new();
        }
        let (params, gadget, level) = (self.params(), self.params().gadget(), parts[0].len());
        let keys: Vec<_> = names.iter().map(|&name| self.key(name)).collect();
        let division = gadget.rescale(params, t, level, level);
        let image = |([body, mask], name): ([Poly; 2], &KeyName)| {
            let KeyName::Automorphism(g) = *name else { unreachable!("only maps are named here") };
            let map = Automorphism::new(params.degree(), g as usize);
            let halves = [(body, Some((&parts[0][..], 1))), (mask, None)].into_iter();
            let switched = halves.map(|(raised, part)| division.apply(Some(&raised), part));
            switched.map(|part| part.into_iter().map(|row| map.apply(&row)).collect()).collect()
        };
        gadget.raise(params, t, &parts[1], &keys).into_iter().zip(names).map(image).collect()
    }
}
