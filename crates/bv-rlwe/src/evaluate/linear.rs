//! Sums of ciphertexts.

use std::borrow::{Borrow, Cow};

use quintet_traits::{Error, Result};

use super::{Evaluator, Operand};
use crate::ring::modular;
use crate::rlwe::Bound;

const ADDITION: &str = "a sum";

impl<V: Operand> Evaluator<V> {
    /// Adds `b` to `sum`, in place where their levels agree. An error leaves `sum` as it was.
    pub fn add_assign(&self, sum: &mut V, b: &V) -> Result<()> {
        let Some(bound) = self.bound_in_place(self.accept(sum)?, self.accept(b)?)? else {
            *sum = self.add_or_sub(sum, b, false)?;
            return Ok(());
        };
        sum.edit(bound, |parts| {
            for (part, other) in parts.iter_mut().zip(b.polys()) {
                let rows = part.iter_mut().zip(other).zip(self.params().fields());
                rows.for_each(|((row, other), field)| field.add_assign(row, other));
            }
        });
        Ok(())
    }

    /// The sum of terms that are made one at a time.
    pub(crate) fn sum_of<T: Borrow<V>>(
        &self,
        mut terms: impl Iterator<Item = Result<T>>,
    ) -> Result<V> {
        let empty =
            Error::WrongLength { what: "the list of terms", found: 0, least: 1, most: usize::MAX };
        let mut sum = terms.next().ok_or(empty)??.borrow().clone();
        terms.try_for_each(|term| self.add_assign(&mut sum, term?.borrow()))?;
        Ok(sum)
    }

    /// The bound of the sum, if `b`'s rows can be added to `a`'s as they are.
    pub(super) fn bound_in_place(&self, a: &Bound, b: &Bound) -> Result<Option<Bound>> {
        a.check_modulus(b.t, ADDITION)?;
        let content = a.content.sum(&b.content, false, ADDITION)?;
        let is_padded = |it: &Bound| it.content.clean || it.content.count == content.count;
        if (a.level, a.factor) != (b.level, b.factor)
            || a.parts < b.parts
            || !is_padded(a)
            || !is_padded(b)
        {
            return Ok(None);
        }
        let bound = Bound { content, noise: a.noise.plus(b.noise), ..*a };
        bound.check(ADDITION)?;
        Ok(Some(bound))
    }

    pub(super) fn add_or_sub(&self, a: &V, b: &V, subtract: bool) -> Result<V> {
        let count = self.accept(a)?.content.count.max(self.accept(b)?.content.count);
        a.bound().check_modulus(b.bound().t, ADDITION)?;
        let (a, b) = (self.padded(a, count)?, self.padded(b, count)?);
        let content = a.bound().content.sum(&b.bound().content, subtract, ADDITION)?;
        content.check(a.bound().t, ADDITION)?;
        let [a, b] = self.align(&a, &b)?;
        let (noise, parts) =
            (a.bound().noise.plus(b.bound().noise), a.bound().parts.max(b.bound().parts));
        self.finish(ADDITION, Bound { content, noise, parts, ..*a.bound() }, || {
            let fields = self.params().fields();
            let part = |index: usize| match (a.polys().get(index), b.polys().get(index)) {
                (Some(a), Some(b)) => {
                    let rows = a.iter().zip(b).zip(fields);
                    rows.map(|((a, b), field)| field.add(a, b, subtract)).collect()
                }
                (None, Some(b)) if subtract => self.scale_rows(b, -1),
                (a, b) => a.or(b).cloned().unwrap_or_default(),
            };
            (0..parts).map(part).collect()
        })
    }

    /// Brings both to one level and one factor.
    ///
    /// The ratio of the factors is split into two multipliers, the pair that adds the least noise.
    /// Each is applied before any division, which then absorbs it.
    fn align<'a>(&self, a: &'a V, b: &'a V) -> Result<[Cow<'a, V>; 2]> {
        let (params, t) = (self.params(), a.bound().t);
        let level = a.bound().level.min(b.bound().level);
        let [from, to] = [a, b].map(|it| it.bound().factor_at(params, level));
        let divided = |it: &V, scale: i64| {
            let dropped = params.bits_at(it.bound().level) - params.bits_at(level);
            it.bound().noise.scaled(scale.unsigned_abs()).shifted(-dropped)
        };
        let cost = |&(x, y): &(i64, i64)| divided(a, x).plus(divided(b, y)).euclidean;
        let mut scales = (1, 1);
        if from != to {
            let ratio = modular::div(to, from, t);
            let both_signs = [(ratio, 1), (t - ratio, -1)].into_iter();
            let pairs = both_signs
                .flat_map(|(it, sign)| modular::ratios(it, t).map(move |(x, y)| (x, y * sign)));
            let units = pairs.filter(|&(x, _)| modular::is_unit(x as u64, t));
            scales = units.min_by(|x, y| cost(x).total_cmp(&cost(y))).unwrap_or((ratio as i64, 1));
        }
        Ok([self.lower(a, level, scales.0, ADDITION)?, self.lower(b, level, scales.1, ADDITION)?])
    }
}
