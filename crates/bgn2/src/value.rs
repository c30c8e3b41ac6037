//! The shape that ciphertexts and their bounds share.

use std::ops::RangeInclusive;

use quintet_traits::{Error, Interval, Result};

/// Where a ciphertext lives. A product of two at level 1 takes one from G1 and one from G2.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Group {
    /// Level 1: the smallest and the quickest.
    G1,
    /// Level 1: twice the size of G1.
    G2,
    /// Level 1, in G1 and in G2, so that it can be either factor of a product.
    Both,
    /// The pairing's target group: level 2 and above.
    Gt,
}

impl Group {
    pub(crate) fn has(self, other: Self) -> bool {
        self == other || (self == Self::Both && other != Self::Gt)
    }

    /// Whether this can be the factor from G1, and `other` the one from G2.
    pub(crate) fn pairs_with(self, other: Self) -> bool {
        self.has(Self::G1) && other.has(Self::G2)
    }
}

/// An encrypted exponent or, in a rehearsal, just its [`Group`].
pub(crate) trait Payload: Clone + Send + Sync {
    /// Whether products take long enough to be worth rehearsing first.
    const IS_COSTLY: bool;

    fn group(&self) -> Group;

    /// The sum, in the groups that both are in. There must be one.
    fn add(&self, other: &Self) -> Self;

    fn scale(&self, factor: i64) -> Self;

    fn shift(self, amount: i128) -> Self;

    /// The sum of the products of each first factor in G1 and second factor in G2.
    fn products(factors: &[(&Self, &Self)]) -> Self;

    /// The same exponent in GT.
    fn lift(self) -> Self;

    /// The same exponent in one group alone.
    fn narrow(self) -> Self;
}

impl Payload for Group {
    const IS_COSTLY: bool = false;

    fn group(&self) -> Group {
        *self
    }

    fn add(&self, other: &Self) -> Self {
        if self.has(*other) { *other } else { *self }
    }

    fn scale(&self, _: i64) -> Self {
        *self
    }

    fn shift(self, _: i128) -> Self {
        self
    }

    fn products(_: &[(&Self, &Self)]) -> Self {
        Self::Gt
    }

    fn lift(self) -> Self {
        Self::Gt
    }

    fn narrow(self) -> Self {
        if self == Self::Both { Self::G1 } else { self }
    }
}

/// A clear integer, and the range that bounds take it to have.
#[derive(Clone)]
pub(crate) struct Clear {
    pub(crate) value: i64,
    pub(crate) range: Interval,
}

impl Clear {
    pub(crate) fn public(value: i64) -> Self {
        Self { value, range: Interval::point(value) }
    }
}

/// An exponent, and the public bound on it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Part<P> {
    pub(crate) range: Interval,
    pub(crate) payload: P,
}

impl<P: Payload> Part<P> {
    /// The ends of a range that has been checked.
    pub(crate) fn ends(&self) -> RangeInclusive<i64> {
        let end = |it| i64::try_from(it).expect("a checked range fits in 64 bits");
        end(self.range.start())..=end(self.range.end())
    }

    /// The sum, in GT if the two share no group.
    pub(crate) fn add(self, other: Self) -> Self {
        let (ours, theirs) = (self.payload.group(), other.payload.group());
        let (a, b) = match ours.has(theirs) || theirs.has(ours) {
            true => (self, other),
            false => (self.map(P::lift), other.map(P::lift)),
        };
        Self { range: &a.range + &b.range, payload: a.payload.add(&b.payload) }
    }

    pub(crate) fn scale(&self, factor: &Clear) -> Self {
        Self { range: &self.range * &factor.range, payload: self.payload.scale(factor.value) }
    }

    pub(crate) fn shift(self, amount: &Clear) -> Self {
        let range = &self.range + &amount.range;
        Self { range, payload: self.payload.shift(amount.value.into()) }
    }

    pub(crate) fn map(self, change: impl FnOnce(P) -> P) -> Self {
        Self { range: self.range, payload: change(self.payload) }
    }
}

/// The sum of the products of exponents at level 1, whichever factor is in which group.
pub(crate) fn products<P: Payload>(factors: &[(&P, &P)]) -> Result<P> {
    let mut ordered = factors.to_vec();
    for (a, b) in &mut ordered {
        if !a.group().pairs_with(b.group()) {
            std::mem::swap(a, b);
        }
        if !a.group().pairs_with(b.group()) {
            return Err(Error::Unsupported {
                operation: "a product",
                reason: "both factors lie in one group; encrypt one in the other, or in both",
            });
        }
    }
    Ok(P::products(&ordered))
}

/// The message is the mask, plus the head, plus the product of each pair (Catalano and Fiore).
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Value<P> {
    /// The degree, as a polynomial in the inputs.
    pub(crate) level: u8,
    /// Zero for exact integers, above level 2, and in a bound.
    pub(crate) mask: i64,
    pub(crate) head: Part<P>,
    /// Empty below level 3. Each second factor is in GT; at level 3, no first factor is.
    pub(crate) pairs: Vec<[Part<P>; 2]>,
}

impl<P: Payload> Value<P> {
    /// A value of level 1 or 2.
    pub(crate) fn simple(mask: i64, head: Part<P>) -> Self {
        let level = if head.payload.group() == Group::Gt { 2 } else { 1 };
        Self { level, mask, head, pairs: Vec::new() }
    }

    pub(crate) fn parts(&self) -> impl Iterator<Item = &Part<P>> {
        [&self.head].into_iter().chain(self.pairs.as_flattened())
    }

    pub(crate) fn map<Q>(&self, mut change: impl FnMut(&P) -> Q) -> Value<Q> {
        let mut part =
            |it: &Part<P>| Part { range: it.range.clone(), payload: change(&it.payload) };
        let head = part(&self.head);
        let pairs = self.pairs.iter().map(|pair| pair.each_ref().map(&mut part)).collect();
        Value { level: self.level, mask: self.mask, head, pairs }
    }

    /// What a rehearsal knows of this value.
    pub(crate) fn outline(&self) -> Value<Group> {
        Value { mask: 0, ..self.map(P::group) }
    }

    /// The base-2 logarithm of the widest range that decryption searches.
    pub(crate) fn search_bits(&self) -> f64 {
        let count = |part: &Part<P>| part.ends().end().abs_diff(*part.ends().start()) + 1;
        (self.parts().map(count).max().unwrap_or(1) as f64).log2()
    }
}
