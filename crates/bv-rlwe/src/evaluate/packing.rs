//! Packing single values into one polynomial (section 4.2), and the unpacking that the paper left open.

use std::cell::LazyCell;

use quintet_traits::{BigInt, Error, KeyUse, Result};

use super::{Evaluator, Operand};
use crate::keys::KeyName;
use crate::ring::{Field, Poly, modular};
use crate::rlwe::Bound;
use crate::rlwe::content::{Content, Encoding};

const PACKING: &str = "packing";
const UNPACKING: &str = "unpacking";

impl<V: Operand> Evaluator<V> {
    /// Joins ciphertexts of [coefficients](crate::BvRlwe::encode_coefficients) into one that holds
    /// all their values in order, up to n of them. It needs no key.
    pub fn pack(&self, values: &[V]) -> Result<V> {
        let mut contents = Vec::new();
        for value in values {
            contents.push(&self.accept(value)?.content);
            value.bound().content.require(&Encoding::Coefficients, PACKING)?;
        }
        let count = contents.iter().map(|content| content.count).sum();
        Error::check_length("what is packed", count, self.params().degree())?;
        let range = contents.iter().filter_map(|it| it.range.clone()).reduce(|a, b| a.hull(&b));
        let content = Content::new(Encoding::Coefficients, count, range);
        content.check(values[0].bound().t, PACKING)?;

        // Horner's rule, so that values of one length all use the same monomial.
        let whole = Content { range: None, ..content.clone() };
        let step = LazyCell::new(|| self.monomial(contents[0].count));
        let (last, rest) = (values.len() - 1, values.iter().zip(&contents).rev().skip(1));
        let mut packed = self.relabel(values[last].clone(), |it| *it = whole.clone());
        for (value, own) in rest {
            let mut shifted = self.finish(PACKING, packed.bound().clone(), || {
                let other = (own.count != contents[0].count).then(|| self.monomial(own.count));
                self.times_rows(packed.polys(), |index| {
                    &other.as_ref().unwrap_or_else(|| &step)[index]
                })
            })?;
            self.add_assign(&mut shifted, value)?;
            packed = shifted;
        }
        Ok(self.relabel(packed, |it| *it = content))
    }

    /// Reads [coefficients](crate::BvRlwe::encode_coefficients) as the binary digits of one
    /// [integer](crate::BvRlwe::encode_integer), so that packed bits become a number.
    pub fn as_integer(&self, digits: &V) -> Result<V> {
        let from = &self.accept(digits)?.content;
        from.require(&Encoding::Coefficients, "reading digits")?;
        let range = from.range.clone().unwrap_or_else(|| (0..=digits.bound().t - 1).into());
        let integer = range.times((BigInt::from(1) << from.count) - 1);
        let content = Content::new(Encoding::Binary(integer), from.count, Some(range));
        Ok(self.relabel(digits.clone(), |it| *it = content))
    }

    /// Splits a ciphertext of k [coefficients](crate::BvRlwe::encode_coefficients) into k
    /// ciphertexts of one value each, with about k key switches.
    pub fn unpack(&self, packed: &V) -> Result<Vec<V>> {
        let from = &self.accept(packed)?.content;
        from.require(&Encoding::Coefficients, UNPACKING)?;
        let names: Vec<_> = KeyName::unpacking(from.count, self.params().degree()).collect();
        self.require(names.iter().copied(), KeyUse::Unpack(from.count))?;
        let packed = self.settle(packed, packed.bound().level, UNPACKING)?;
        let mut bound = self.unpacked_bound(packed.bound(), from.count)?;
        bound.content.count = 1;
        let mut pieces = V::IS_REAL
            .then(|| self.split(packed.polys(), bound.t, &names, from.count))
            .into_iter()
            .flatten();
        (0..from.count)
            .map(|_| self.finish(UNPACKING, bound.clone(), || pieces.next().unwrap_or_default()))
            .collect()
    }

    /// Picking out coefficients raises no norm, but each round doubles the earlier switches' noise.
    pub(crate) fn unpacked_bound(&self, from: &Bound, count: usize) -> Result<Bound> {
        Error::check_length("what is unpacked", count, self.params().degree())?;
        let switches = self.switch_noise(from).scaled(count.next_power_of_two() as u64 - 1);
        let bound = from.with_noise(if count > 1 { from.noise.plus(switches) } else { from.noise });
        bound.check(UNPACKING)?;
        Ok(bound)
    }

    /// In round j, `x -> x^(n / 2^j + 1)` negates every other multiple of `x^(2^j)`. The sum with that
    /// image keeps the even ones and the difference the odd ones, both doubled.
    fn split(&self, parts: &[Poly], t: u64, names: &[KeyName], count: usize) -> Vec<Vec<Poly>> {
        let (fields, degree) = (self.params().fields(), self.params().degree());
        // Halving modulo q beforehand cancels the doublings, even where t is even.
        let halve = |(row, field): (_, &Field)| {
            field.combine(&[(row, modular::inverse(1 << names.len(), field.prime()))])
        };
        let mut pieces = vec![
            parts
                .iter()
                .map(|it| it.iter().zip(fields).map(halve).collect())
                .collect::<Vec<Poly>>(),
        ];
        for &name in names {
            let width = pieces.len();
            let back = self.monomial(2 * degree - width);
            for index in 0..width {
                let image = self.automorphisms(&pieces[index], t, &[name]).remove(0);
                if index + width < count {
                    pieces.push(
                        self.times_rows(&self.add_parts(&pieces[index], &image, true), |at| {
                            &back[at]
                        }),
                    );
                }
                pieces[index] = self.add_parts(&pieces[index], &image, false);
            }
        }
        pieces
    }

    pub(super) fn add_parts(&self, a: &[Poly], b: &[Poly], subtract: bool) -> Vec<Poly> {
        let part = |(a, b): (&Poly, &Poly)| {
            let rows = a.iter().zip(b).zip(self.params().fields());
            rows.map(|((a, b), field)| field.add(a, b, subtract)).collect()
        };
        a.iter().zip(b).map(part).collect()
    }

    pub(super) fn monomial(&self, exponent: usize) -> Poly {
        let fields = &self.params().fields()[..self.params().levels()];
        fields.iter().map(|field| field.monomial(exponent)).collect()
    }
}
