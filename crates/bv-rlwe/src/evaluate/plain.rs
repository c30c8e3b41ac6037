//! Operations with plaintexts and public constants.

use std::borrow::Cow;

use quintet_traits::{Interval, Result};

use super::{Evaluator, Operand};
use crate::noise::Noise;
use crate::ring::{Poly, Row, modular};
use crate::rlwe::content::{Content, Encoding};
use crate::rlwe::{Bound, Plaintext};

impl<V: Operand> Evaluator<V> {
    pub(super) fn add_or_sub_plain(&self, a: &V, b: &Plaintext, subtract: bool) -> Result<V> {
        let (params, operation) = (self.params(), "a sum with a plaintext");
        self.accept(a)?;
        b.check_origin(params)?;
        a.bound().check_modulus(b.t(), operation)?;
        let a = self.padded(a, b.content().count)?;
        let from = a.bound();
        let content = from.content.sum(b.content(), subtract, operation)?;
        let noise = from.noise.plus(b.content().message_noise(params, from.t, from.factor));
        self.finish(operation, Bound { content, noise, ..*from }, || {
            let scaled = (from.factor != 1).then(|| b.scaled_polynomial(from.factor));
            self.with_first_part(&a, |index, row| {
                let field = &params.fields()[index];
                match &scaled {
                    Some(scaled) => field.add(row, &field.lift(&[(scaled, 1)]), subtract),
                    None => field.add(row, b.row(index), subtract),
                }
            })
        })
    }

    fn with_first_part(&self, a: &V, change: impl Fn(usize, &Row) -> Row) -> Vec<Poly> {
        let first =
            a.polys()[0].iter().enumerate().map(|(index, row)| change(index, row)).collect();
        [first].into_iter().chain(a.polys()[1..].iter().cloned()).collect()
    }

    pub(super) fn times_plain(&self, a: &V, b: &Plaintext) -> Result<V> {
        let (params, operation) = (self.params(), "a product with a plaintext");
        self.accept(a)?;
        b.check_origin(params)?;
        a.bound().check_modulus(b.t(), operation)?;
        let from = a.bound();
        let content = from.content.product(b.content(), false, params.degree(), operation)?;
        let noise = from.noise.times(b.content().message_noise(params, from.t, 1));
        self.finish(operation, Bound { content, noise, ..*from }, || {
            self.times_rows(a.polys(), |it| b.row(it))
        })
    }

    /// Each part times the polynomial whose rows `factor` gives.
    pub(super) fn times_rows<'a>(
        &self,
        parts: &[Poly],
        factor: impl Fn(usize) -> &'a Row,
    ) -> Vec<Poly> {
        let fields = self.params().fields();
        let row = |(index, row): (usize, &Row)| fields[index].dot(&[(row, factor(index))]);
        parts.iter().map(|part| part.iter().enumerate().map(row).collect()).collect()
    }

    pub(super) fn plus_constant(&self, a: &V, constant: i64) -> Result<V> {
        let (params, from, operation) = (self.params(), self.accept(a)?, "a sum with a constant");
        let (t, count) = (from.t, from.content.count);
        let range = from.content.range.as_ref().map(|_| Interval::point(constant));
        let addend = Content::new(from.content.encoding.clone(), count, range);
        let is_a_scalar = match addend.encoding {
            Encoding::Binary(_) => return self.add_or_sub_plain(a, &self.binary(constant)?, false),
            // A scalar reaches every slot, and would spoil padding that is known to be zero.
            Encoding::Slots => count == params.degree() || !from.content.clean,
            Encoding::Coefficients => count == 1,
        };
        if !is_a_scalar {
            return self.add_or_sub_plain(
                a,
                &Plaintext::new(params, addend, vec![constant; count]),
                false,
            );
        }
        let scalar = modular::centre(modular::mul(modular::reduce(constant, t), from.factor, t), t);
        let content = from.content.sum(&addend, false, operation)?;
        let noise = from.noise.plus(Noise::bounded(scalar.abs() as f64, 1, params.degree()));
        self.finish(operation, Bound { content, noise, ..*from }, || {
            let fields = params.fields();
            self.with_first_part(a, |at, row| {
                fields[at].add(row, &fields[at].constant(scalar), false)
            })
        })
    }

    pub(super) fn times_constant(&self, a: &V, constant: i64) -> Result<V> {
        let (from, t) = (self.accept(a)?, a.bound().t);
        let scalar = modular::centre(modular::reduce(constant, t), t);
        let mut bound = from.with_noise(from.noise.scaled(scalar.unsigned_abs()));
        if let Encoding::Binary(integer) = &mut bound.content.encoding {
            // Digits grow by the constant's length this way, and not by its size.
            if constant.unsigned_abs() > 2 {
                return self.times_plain(a, &self.binary(constant)?);
            }
            *integer = integer.times(constant);
        }
        bound.content.range = from.content.range.as_ref().map(|range| range.times(constant));
        self.finish("a product with a constant", bound, || {
            a.polys().iter().map(|part| self.scale_rows(part, scalar)).collect()
        })
    }

    pub(super) fn scale_rows(&self, part: &Poly, scale: i64) -> Poly {
        let rows = part.iter().zip(self.params().fields());
        rows.map(|(row, field)| field.combine(&[(row, modular::reduce(scale, field.prime()))]))
            .collect()
    }

    fn binary(&self, constant: i64) -> Result<Plaintext> {
        self.scheme.encode_integer(constant, Interval::point(constant))
    }

    /// `a` with zeros in every unused slot below `count`. That takes a product where
    /// [summing slots](Self::sum_slots) has left other values there.
    pub(crate) fn padded<'a>(&self, a: &'a V, count: usize) -> Result<Cow<'a, V>> {
        let content = &a.bound().content;
        if content.clean || count <= content.count {
            return Ok(Cow::Borrowed(a));
        }
        let ones = Content::new(Encoding::Slots, content.count, Some(Interval::point(1)));
        self.times_plain(a, &Plaintext::new(self.params(), ones, vec![1; content.count]))
            .map(Cow::Owned)
    }
}
