//! Moves and sums that put off the division which ends a key switch (Bossuat, Mouchet,
//! Troncoso-Pastoriza and Hubaux's double hoisting).
//!
//! Values stay under the special primes too. A further move needs only the second part divided, so
//! the first is divided once, at the very end.

use quintet_traits::{KeyUse, Result};

use super::layout::Move;
use crate::evaluate::{Evaluator, Operand};
use crate::keys::KeyName;
use crate::noise::Noise;
use crate::ring::{Automorphism, Field, Poly, Row, modular};
use crate::rlwe::Bound;

/// A ciphertext times the special primes, under those and its own. In a rehearsal it has no rows.
pub(super) struct Undivided {
    /// As it would be after the division, the rounding aside.
    pub(super) noise: Noise,
    pub(super) parts: [Poly; 2],
}

/// An [`Undivided`] whose second part has been divided down to `level`, to be split into digits.
pub(super) struct Movable {
    noise: Noise,
    level: usize,
    body: Poly,
    mask: Poly,
}

/// Works on the undivided values that descend from one ciphertext.
pub(super) struct Mover<'a, V> {
    evaluator: &'a Evaluator<V>,
    origin: &'a V,
    /// For each row, its prime's index and field. A rehearsal has none.
    pub(super) fields: Vec<(usize, &'a Field)>,
}

impl<'a, V: Operand> Mover<'a, V> {
    /// `origin` has two parts.
    pub(super) fn new(evaluator: &'a Evaluator<V>, origin: &'a V) -> Self {
        let params = evaluator.params();
        let indices = (0..origin.bound().level).chain(params.gadget().special);
        let fields = indices.filter(|_| V::IS_REAL).map(|it| (it, &params.fields()[it])).collect();
        Self { evaluator, origin, fields }
    }

    fn t(&self) -> u64 {
        self.origin.bound().t
    }

    fn top(&self) -> usize {
        self.origin.bound().level
    }

    pub(super) fn origin(&self) -> Movable {
        let [body, mask] = [0, 1].map(|it| self.origin.polys().get(it).map_or(&[][..], |it| it));
        let (noise, level) = (self.origin.bound().noise, self.top());
        Movable { noise, level, body: self.undivide(body), mask: mask.into() }
    }

    /// `part` times all the primes that it lacks, under which that makes it zero.
    fn undivide(&self, part: &[Row]) -> Poly {
        let lacking = || self.fields[part.len()..].iter().map(|(_, field)| field.prime());
        let row = |&(index, field): &(usize, &Field)| {
            let term = part.get(index).map(|row| (row, modular::product(lacking(), field.prime())));
            field.combine(term.as_slice())
        };
        self.fields.iter().map(row).collect()
    }

    /// Noise that is added at `level`, on the scale of the origin's.
    fn added_at(&self, level: usize, noise: Noise) -> Noise {
        let params = self.evaluator.params();
        noise.shifted(params.bits_at(self.top()) - params.bits_at(level))
    }

    fn switch_noise(&self, level: usize) -> Noise {
        let there = Bound { level, ..self.origin.bound().clone() };
        self.added_at(level, self.evaluator.switch_noise(&there))
    }

    /// Divides the second part, down to the lowest level at which a switch adds less noise than
    /// there is already.
    pub(super) fn movable(&self, value: Undivided) -> Movable {
        let is_free = |&level: &usize| value.noise.covers(self.switch_noise(level));
        let free = (1..self.top()).rev().take_while(is_free);
        let level = free.last().unwrap_or(self.top());
        let rounding = self.added_at(level, self.evaluator.params().rounding_noise(self.t(), 2));
        self.divide_mask(Undivided { noise: value.noise.plus(rounding), ..value }, level)
    }

    fn divide_mask(&self, value: Undivided, level: usize) -> Movable {
        let (params, [body, mut mask]) = (self.evaluator.params(), value.parts);
        if V::IS_REAL {
            mask = params
                .gadget()
                .rescale(params, self.t(), self.top(), level)
                .apply(Some(&mask), None);
        }
        Movable { noise: value.noise, level, body, mask }
    }

    /// The value's image under each move. They share its digits.
    pub(super) fn images(&self, value: &Movable, moves: &[Move]) -> Result<Vec<Undivided>> {
        let routes = moves.iter().map(|&it| self.route(it)).collect::<Result<Vec<_>>>()?;
        let firsts: Vec<_> = routes.iter().filter_map(|(keys, _)| keys.first().copied()).collect();
        let mut started = self.switched(value, &firsts).into_iter();
        let switch = self.switch_noise(value.level);
        let image = |(keys, switches): (Vec<KeyName>, u64)| {
            if keys.is_empty() {
                let parts = [value.body.clone(), self.undivide(&value.mask)];
                return Undivided { noise: value.noise, parts };
            }
            let noise = value.noise.plus(switch.scaled(switches));
            let further = |parts, &key| {
                let halfway = self.divide_mask(Undivided { noise, parts }, value.level);
                self.switched(&halfway, &[key]).pop().unwrap_or_default()
            };
            let first = started.next().unwrap_or_default();
            Undivided { noise, parts: keys[1..].iter().fold(first, further) }
        };
        Ok(routes.into_iter().map(image).collect())
    }

    /// The sum of the value's [images](Self::images) under one or more moves.
    pub(super) fn sum(&self, value: &Movable, moves: &[Move]) -> Result<Undivided> {
        let mut images = self.images(value, moves)?;
        let mut sum = images.remove(0);
        for image in images {
            sum.noise = sum.noise.plus(image.noise);
            for (part, other) in sum.parts.iter_mut().zip(&image.parts) {
                let rows = part.iter_mut().zip(other).zip(&self.fields);
                rows.for_each(|((row, other), (_, field))| field.add_assign(row, other));
            }
        }
        Ok(sum)
    }

    /// The keys of a move, and how many switches its bound counts.
    fn route(&self, Move { steps, swap }: Move) -> Result<(Vec<KeyName>, u64)> {
        let (mut keys, switches) = self.evaluator.rotation_route(steps)?;
        if swap {
            let key = KeyName::swap(self.evaluator.params().degree());
            self.evaluator.require([key], KeyUse::SwapRows)?;
            keys.push(key);
        }
        Ok((keys, switches as u64 + u64::from(swap)))
    }

    /// The parts of the value's image under each key's map.
    fn switched(&self, value: &Movable, names: &[KeyName]) -> Vec<[Poly; 2]> {
        if !V::IS_REAL || names.is_empty() {
            return Vec::new();
        }
        let params = self.evaluator.params();
        let keys: Vec<_> = names.iter().map(|&name| self.evaluator.key(name)).collect();
        let dropped = value.level..self.top();
        let image = |([bodies, masks], name): ([Poly; 2], &KeyName)| {
            let KeyName::Automorphism(g) = *name else { unreachable!("only maps are named here") };
            let map = Automorphism::new(params.degree(), g as usize);
            let mut raised = bodies.into_iter().zip(masks);
            let rows = |(&(index, field), own): (&(usize, &Field), &Row)| {
                // The switch's result joins times the dropped primes, so under them it is zero.
                let next = if dropped.contains(&index) { None } else { raised.next() };
                let Some((mut body, mut mask)) = next else {
                    return (map.apply(own), field.combine(&[]));
                };
                if dropped.is_empty() {
                    field.add_assign(&mut body, own);
                } else {
                    let primes = params.primes()[dropped.clone()].iter().copied();
                    let weight = modular::product(primes, field.prime());
                    field.update(&mut body, weight, &[(own, 1)], &[]);
                    field.update(&mut mask, weight, &[], &[]);
                }
                (map.apply(&body), map.apply(&mask))
            };
            self.fields.iter().zip(&value.body).map(rows).unzip::<_, _, Poly, Poly>().into()
        };
        params
            .gadget()
            .raise(params, self.t(), &value.mask, &keys)
            .into_iter()
            .zip(names)
            .map(image)
            .collect()
    }
}
