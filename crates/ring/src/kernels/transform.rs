//! The transforms on vectors of any width, with Harvey's lazy butterflies.
//!
//! A pass takes two layers, until blocks are two vectors long. Those are interleaved after each
//! layer: that pairs them up again, and makes the twiddles a repeating pattern that one load gives.
//! All of it is inlined into a function that enables the processor's feature, so it has no closures.

use super::Twiddles;

/// A block of this many words stays in the first-level cache through all its layers.
const CACHED: usize = 4096;

/// The operations on lanes of 32 bits. A value of this type proves that the processor has them.
pub(super) trait Vectors: Copy {
    type Vector: bytemuck::Pod;
    const LANES: usize;

    /// The first `count` words, repeated to fill a vector. `count` is a power of two.
    fn repeat(self, words: &[u32], count: usize) -> Self::Vector;
    fn plus(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn minus(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn least(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn low_product(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// The factors for the odd lanes are in the even lanes of `odd`.
    fn high_product(self, a: Self::Vector, even: Self::Vector, odd: Self::Vector) -> Self::Vector;
    /// The lanes of both in turn.
    fn zip(self, pair: [Self::Vector; 2]) -> [Self::Vector; 2];
    fn unzip(self, pair: [Self::Vector; 2]) -> [Self::Vector; 2];
}

/// Implements the methods of [`Vectors`] that are one instruction each.
macro_rules! lane_by_lane {
    ($($name:ident: $instruction:ident),*) => {$(
        #[inline(always)]
        fn $name(self, a: Self::Vector, b: Self::Vector) -> Self::Vector {
            // SAFETY: `self` proves the feature.
            unsafe { $instruction(a, b) }
        }
    )*};
}

pub(super) use lane_by_lane;

type Pair<V> = [<V as Vectors>::Vector; 2];
/// The factors, their quotients, and the quotients from one lane on.
type Twiddle<V> = [<V as Vectors>::Vector; 3];

/// Words stay below four times the prime on the way forward, and below twice on the way back.
#[derive(Clone, Copy)]
pub(super) struct Butterflies<'a, V: Vectors, const FORWARD: bool> {
    vectors: V,
    prime: V::Vector,
    twice: V::Vector,
    factors: &'a [u32],
    quotients: &'a [u32],
}

impl<'a, V: Vectors, const FORWARD: bool> Butterflies<'a, V, FORWARD> {
    /// Two vectors, within which the last layers stay.
    const LEAF: usize = 2 * V::LANES;

    #[inline(always)]
    pub(super) fn new(vectors: V, twiddles: &'a Twiddles<u32>) -> Self {
        let prime = vectors.repeat(&[twiddles.prime], 1);
        let Twiddles { factors, quotients, .. } = twiddles;
        Self { vectors, prime, twice: vectors.plus(prime, prime), factors, quotients }
    }

    #[inline(always)]
    fn twiddle(self, node: usize) -> Twiddle<V> {
        let quotient = self.vectors.repeat(&self.quotients[node..], 1);
        [self.vectors.repeat(&self.factors[node..], 1), quotient, quotient]
    }

    #[inline(always)]
    fn fold(self, x: V::Vector, modulus: V::Vector) -> V::Vector {
        self.vectors.least(x, self.vectors.minus(x, modulus))
    }

    #[inline(always)]
    fn times(self, x: V::Vector, [factor, even, odd]: Twiddle<V>) -> V::Vector {
        let v = self.vectors;
        v.minus(v.low_product(x, factor), v.low_product(v.high_product(x, even, odd), self.prime))
    }

    #[inline(always)]
    fn one(self, [x, y]: Pair<V>, twiddle: Twiddle<V>) -> Pair<V> {
        let v = self.vectors;
        if FORWARD {
            let (x, y) = (self.fold(x, self.twice), self.times(y, twiddle));
            return [v.plus(x, y), v.minus(v.plus(x, self.twice), y)];
        }
        let difference = v.minus(v.plus(x, self.twice), y);
        [self.fold(v.plus(x, y), self.twice), self.times(difference, twiddle)]
    }

    #[inline(always)]
    fn four(
        self,
        [[a, b], [c, d]]: [Pair<V>; 2],
        [whole, low, high]: [Twiddle<V>; 3],
    ) -> [Pair<V>; 2] {
        if FORWARD {
            let ([a, c], [b, d]) = (self.one([a, c], whole), self.one([b, d], whole));
            return [self.one([a, b], low), self.one([c, d], high)];
        }
        let ([a, b], [c, d]) = (self.one([a, b], low), self.one([c, d], high));
        let ([a, c], [b, d]) = (self.one([a, c], whole), self.one([b, d], whole));
        [[a, b], [c, d]]
    }

    #[inline(always)]
    fn load(self, a: &[u32], b: &[u32]) -> Pair<V> {
        [self.vectors.repeat(a, V::LANES), self.vectors.repeat(b, V::LANES)]
    }

    /// The last layer's results are reduced in full.
    #[inline(always)]
    fn store(self, a: &mut [u32], b: &mut [u32], [mut x, mut y]: Pair<V>, is_last: bool) {
        if is_last && FORWARD {
            (x, y) = (self.fold(x, self.twice), self.fold(y, self.twice));
        }
        if is_last {
            (x, y) = (self.fold(x, self.prime), self.fold(y, self.prime));
        }
        a[..V::LANES].copy_from_slice(bytemuck::cast_slice(&[x]));
        b[..V::LANES].copy_from_slice(bytemuck::cast_slice(&[y]));
    }

    /// The layer that halves the whole row.
    #[inline(always)]
    fn halves(self, row: &mut [u32]) {
        let (twiddle, (low, high)) = (self.twiddle(1), row.split_at_mut(row.len() / 2));
        for (a, b) in low.chunks_exact_mut(V::LANES).zip(high.chunks_exact_mut(V::LANES)) {
            let pair = self.one(self.load(a, b), twiddle);
            self.store(a, b, pair, !FORWARD);
        }
    }

    /// Two layers on each block of `length` words. The first block is `node`.
    #[inline(always)]
    fn quarters(self, words: &mut [u32], length: usize, node: usize) {
        for (block, node) in words.chunks_exact_mut(length).zip(node..) {
            let twiddles = [self.twiddle(node), self.twiddle(2 * node), self.twiddle(2 * node + 1)];
            let (low, high) = block.split_at_mut(length / 2);
            let ((a, b), (c, d)) = (low.split_at_mut(length / 4), high.split_at_mut(length / 4));
            let low = a.chunks_exact_mut(V::LANES).zip(b.chunks_exact_mut(V::LANES));
            let high = c.chunks_exact_mut(V::LANES).zip(d.chunks_exact_mut(V::LANES));
            for ((a, b), (c, d)) in low.zip(high) {
                let [low, high] = self.four([self.load(a, b), self.load(c, d)], twiddles);
                self.store(a, b, low, !FORWARD && node == 1);
                self.store(c, d, high, !FORWARD && node == 1);
            }
        }
    }

    /// The layer that has `count` nodes in each leaf. The first leaf is `node`.
    #[inline(always)]
    fn within_leaves(self, words: &mut [u32], node: usize, count: usize) {
        if count > V::LANES {
            return;
        }
        let nodes = node * count..(node + words.len() / Self::LEAF) * count;
        let factors = self.factors[nodes.clone()].chunks_exact(count);
        let quotients = self.quotients[nodes.clone()].chunks_exact(count);
        let odd = self.quotients[usize::from(count > 1)..][nodes].chunks_exact(count);
        let (v, twiddles) = (self.vectors, factors.zip(quotients).zip(odd));
        for (leaf, ((factors, even), odd)) in words.chunks_exact_mut(Self::LEAF).zip(twiddles) {
            let twiddle = [v.repeat(factors, count), v.repeat(even, count), v.repeat(odd, count)];
            let (a, b) = leaf.split_at_mut(V::LANES);
            let pair = match FORWARD {
                true => v.zip(self.one(self.load(a, b), twiddle)),
                false => self.one(v.unzip(self.load(a, b)), twiddle),
            };
            self.store(a, b, pair, FORWARD && count == V::LANES);
        }
    }

    /// One layer at a time. Keeping a leaf in registers is slower, since each step awaits the last.
    #[inline(always)]
    fn leaves(self, words: &mut [u32], node: usize) {
        let counts = if FORWARD { [1, 2, 4, 8, 16] } else { [16, 8, 4, 2, 1] };
        self.within_leaves(words, node, counts[0]);
        self.within_leaves(words, node, counts[1]);
        self.within_leaves(words, node, counts[2]);
        self.within_leaves(words, node, counts[3]);
        self.within_leaves(words, node, counts[4]);
    }

    /// The passes on `words`, which are `node`, for blocks of at most `most` words and over `least`.
    #[inline(always)]
    fn passes(self, words: &mut [u32], node: usize, most: usize, least: usize) {
        let count = (most / least).ilog2() / 2;
        for pass in 0..count {
            let length = most >> (2 * if FORWARD { pass } else { count - 1 - pass });
            self.quarters(words, length, node * (words.len() / length));
        }
    }

    /// Transforms a row of at least four vectors.
    #[inline(always)]
    pub(super) fn run(self, row: &mut [u32]) {
        let (degree, is_odd) = (row.len(), (row.len() / Self::LEAF).ilog2() % 2 == 1);
        let top = degree >> u32::from(is_odd);
        let cached = top.min(Self::LEAF << ((CACHED / Self::LEAF).ilog2() / 2 * 2));
        if FORWARD {
            if is_odd {
                self.halves(row);
            }
            self.passes(row, 1, top, cached);
        }
        for (block, node) in row.chunks_exact_mut(cached).zip(degree / cached..) {
            if FORWARD {
                self.passes(block, node, cached, Self::LEAF);
            }
            self.leaves(block, node * (cached / Self::LEAF));
            if !FORWARD {
                self.passes(block, node, cached, Self::LEAF);
            }
        }
        if !FORWARD {
            self.passes(row, 1, top, cached);
            if is_odd {
                self.halves(row);
            }
        }
    }
}
