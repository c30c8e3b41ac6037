//! Products of ciphertexts.

use std::borrow::Cow;

use quintet_traits::{Error, KeyUse, Result};

use super::{Evaluator, Operand};
use crate::keys::KeyName;
use crate::noise::Noise;
use crate::ring::{Row, modular};
use crate::rlwe::bound::{Bound, MOST_PARTS};

const PRODUCT: &str = "a product";

/// Two factors at one level. A missing second one repeats the first.
struct Factors<'a, V: Clone> {
    first: Cow<'a, V>,
    second: Option<Cow<'a, V>>,
}

impl<V: Clone> Factors<'_, V> {
    fn both(&self) -> [&V; 2] {
        [&self.first, self.second.as_ref().unwrap_or(&self.first)]
    }
}

impl<V: Operand> Evaluator<V> {
    /// `a * b` as in the paper: without relinearizing, so lengths j and k give j + k - 1 parts.
    ///
    /// It needs no key. The result can be added, multiplied, stored and decrypted as it is.
    pub fn tensor(&self, a: &V, b: &V) -> Result<V> {
        self.tensor_sum(&[(a, b)])
    }

    /// The sum of the pairs' [tensor](Self::tensor) products, with one reduction for many of them.
    pub fn tensor_sum(&self, pairs: &[(&V, &V)]) -> Result<V> {
        let factors = self.prepare(pairs)?;
        match self.joint_bound(&factors)? {
            Some(bound) => self.tensor_as(bound, &factors),
            None => {
                let product =
                    |it| self.tensor_as(self.product_bound(it)?, std::slice::from_ref(it));
                self.sum_of(factors.iter().map(product))
            }
        }
    }

    /// Adds a [`tensor_sum`](Self::tensor_sum) to `sum`, in place where their levels agree. An error
    /// leaves `sum` as it was.
    pub fn tensor_accumulate(&self, sum: &mut V, pairs: &[(&V, &V)]) -> Result<()> {
        let (so_far, factors) = (self.accept(sum)?, self.prepare(pairs)?);
        let addend = self.joint_bound(&factors)?;
        let Some(bound) = addend.map_or(Ok(None), |it| self.bound_in_place(so_far, &it))? else {
            return self.add_assign(sum, &self.tensor_sum(pairs)?);
        };
        sum.edit(bound, |parts| self.multiply_into(parts, 1, &factors));
        Ok(())
    }

    pub(super) fn relinearized_sum(&self, pairs: &[(&V, &V)]) -> Result<V> {
        self.accept_pairs(pairs)?;
        self.require([KeyName::Square], KeyUse::Multiply)?;
        self.settle_freely(&self.tensor_sum(pairs)?, PRODUCT).map(Cow::into_owned)
    }

    fn accept_pairs(&self, pairs: &[(&V, &V)]) -> Result<()> {
        Error::check_length("the list of products", pairs.len(), usize::MAX)?;
        let t = pairs[0].0.bound().t;
        let mut factors = pairs.iter().flat_map(|&(a, b)| [a, b]);
        factors.try_for_each(|it| self.accept(it)?.check_modulus(t, PRODUCT))
    }

    /// Brings all the factors to the best level.
    fn prepare<'a>(&self, pairs: &[(&'a V, &'a V)]) -> Result<Vec<Factors<'a, V>>> {
        self.accept_pairs(pairs)?;
        let borrow = |&(a, b): &(&'a V, &'a V)| Factors {
            first: Cow::Borrowed(a),
            second: (!std::ptr::eq(a, b)).then_some(Cow::Borrowed(b)),
        };
        let factors: Vec<_> = pairs.iter().map(borrow).collect();
        let level = self.product_level(&factors);
        let lower = |value: Cow<'a, V>| match value.bound().level == level {
            true => Ok(value),
            false => self.lower(&value, level, 1, PRODUCT).map(|it| Cow::Owned(it.into_owned())),
        };
        let lower_both = |Factors { first, second }| {
            Ok(Factors { first: lower(first)?, second: second.map(lower).transpose()? })
        };
        factors.into_iter().map(lower_both).collect()
    }

    /// The level that leaves the product the most budget.
    ///
    /// Dropping a prime first costs its bits once, and can save up to as many on each factor.
    fn product_level(&self, factors: &[Factors<'_, V>]) -> usize {
        let params = self.params();
        let merit = |level: usize| {
            let product = |it: &Factors<'_, V>| {
                let [a, b] = it.both().map(|it| it.bound().noise_at(params, level, false));
                a.times(b)
            };
            let noise = factors.iter().map(product).reduce(Noise::plus);
            let limit = params.limit_at(level);
            noise.map(|noise| (noise.coefficient <= limit, limit - noise.euclidean))
        };
        let levels = factors.iter().flat_map(Factors::both).map(|it| it.bound().level);
        let mut level = levels.min().unwrap_or(1);
        while level > 1 && merit(level - 1) > merit(level) {
            level -= 1;
        }
        level
    }

    fn product_bound(&self, factors: &Factors<'_, V>) -> Result<Bound> {
        let ([a, b], params) = (factors.both().map(V::bound), self.params());
        let parts = a.parts + b.parts - 1;
        if parts > MOST_PARTS {
            let (needed, limit) = (parts as u64 - 1, MOST_PARTS as u64 - 1);
            let advice = "relinearize a factor first";
            return Err(Error::DegreeExceeded { operation: PRODUCT, needed, limit, advice });
        }
        Ok(Bound {
            content: a.content.product(
                &b.content,
                factors.second.is_none(),
                params.degree(),
                PRODUCT,
            )?,
            noise: a.noise.times(b.noise),
            factor: modular::mul(a.factor, b.factor, a.t),
            parts,
            ..*a
        })
    }

    /// The bound of the whole sum, if the products can be added as they are.
    fn joint_bound(&self, factors: &[Factors<'_, V>]) -> Result<Option<Bound>> {
        let mut sum = self.product_bound(&factors[0])?;
        sum.check(PRODUCT)?;
        for factors in &factors[1..] {
            match self.bound_in_place(&sum, &self.product_bound(factors)?)? {
                Some(longer) => sum = longer,
                None => return Ok(None),
            }
        }
        Ok(Some(sum))
    }

    fn tensor_as(&self, bound: Bound, factors: &[Factors<'_, V>]) -> Result<V> {
        let (level, length) = (bound.level, bound.parts);
        self.finish(PRODUCT, bound, || {
            let blank = || self.params().fields()[..level].iter().map(|it| it.scratch()).collect();
            let mut parts: Vec<_> = std::iter::repeat_with(blank).take(length).collect();
            self.multiply_into(&mut parts, 0, factors);
            parts
        })
    }

    /// Sets `parts` to `keep` times themselves plus the products, as polynomials in the secret.
    fn multiply_into(&self, parts: &mut [Vec<Row>], keep: u64, factors: &[Factors<'_, V>]) {
        // Few enough that their rows stay in cache from one part to the next.
        const BATCH: usize = 5;
        let mut products = Vec::new();
        for (index, field) in self.params().fields()[..parts[0].len()].iter().enumerate() {
            for (batch, factors) in factors.chunks(BATCH).enumerate() {
                for (power, part) in parts.iter_mut().enumerate() {
                    products.clear();
                    for [a, b] in factors.iter().map(|it| it.both().map(V::polys)) {
                        let partner = |low: usize| b.get(power.checked_sub(low)?);
                        let pairs =
                            a.iter().enumerate().filter_map(|(low, a)| Some((a, partner(low)?)));
                        products.extend(pairs.map(|(a, b)| (&a[index], &b[index])));
                    }
                    field.update(
                        &mut part[index],
                        if batch == 0 { keep } else { 1 },
                        &[],
                        &products,
                    );
                }
            }
        }
    }
}
