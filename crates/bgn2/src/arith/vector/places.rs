//! A vector as four places, each of which holds a coordinate.
//!
//! Where a place has two lanes, they belong to two points in G1, and in G2 are a coordinate's real
//! and imaginary parts. Where it has one, those parts have a vector each.

use std::array::from_fn;

use super::field::{Ext, Field};
use super::lanes::{Lanes, each, mask, vectorized};
use super::limbs::{blend, negative, plus, shuffle, times};
use crate::arith::element::Parts;

/// For coordinates of degree `D`, in `V` vectors.
#[derive(Clone, Copy)]
pub(super) struct Places<L: Lanes, const D: usize, const V: usize>(pub(super) Field<L>);

/// A small factor for each place: its real part, and then its imaginary part with the sign that it
/// has in each vector.
pub(super) type Constants<L> = [<L as Lanes>::Word; 3];

impl<L: Lanes, const D: usize, const V: usize> Places<L, D, V> {
    /// The lanes of a place.
    pub(super) const SHARE: usize = L::COUNT / 4;

    /// From each factor's real and imaginary parts.
    pub(super) fn constants(&self, factors: [(i64, i64); 4]) -> Constants<L> {
        let (l, at) = (self.0.lanes(), |lane: usize| factors[lane / Self::SHARE]);
        let sign = |part: usize, lane: usize| [-1, 1][if V < D { lane % D } else { part }];
        let signed = |part| l.word(|lane| (at(lane).1 * sign(part, lane)) as u64);
        [l.word(|lane| at(lane).0 as u64), signed(0), signed(1)]
    }

    /// What one place holds, with a point in each lane.
    pub(super) fn gather(&self, a: &Ext<L, V>, place: usize) -> Ext<L, D> {
        let l = self.0.lanes();
        from_fn(|part| {
            let source = |lane| Self::SHARE * place + if V < D { part } else { lane % Self::SHARE };
            vectorized!(l, shuffle(l, &a[part % V], &a[part % V], source))
        })
    }

    /// The places that multiply x and y by these, and leave z.
    pub(super) fn factors<F: Parts>(&self, [x, y]: [F; 2]) -> Ext<L, V> {
        self.fill(&[x, y, F::ONE].map(|it| self.0.load(|_| &it)))
    }

    /// Fills the places from values that are the same in every place.
    pub(super) fn fill(&self, values: &[Ext<L, D>]) -> Ext<L, V> {
        let mut places = [values[0][0]; V];
        for lane in 0..Self::SHARE * values.len() {
            let first = if V < D { lane % D } else { 0 };
            blend(self.0.lanes(), &mut places, 1 << lane, &values[lane / Self::SHARE][first..]);
        }
        places
    }

    /// Places 0 to 3 are those of `a`, and 4 to 7 those of `b`.
    #[inline(always)]
    pub(super) fn pick(&self, a: &Ext<L, V>, b: &Ext<L, V>, places: [usize; 4]) -> Ext<L, V> {
        let source = |lane: usize| places[lane / Self::SHARE] * Self::SHARE + lane % Self::SHARE;
        each!(V, |i| shuffle(self.0.lanes(), &a[i], &b[i], source))
    }

    /// A sum of products, place by place.
    #[inline(always)]
    pub(super) fn sum<const K: usize>(&self, terms: [(&Ext<L, V>, &Ext<L, V>); K]) -> Ext<L, V> {
        let (f, l) = (&self.0, self.0.lanes());
        if const { V == D } {
            return f.sum(terms);
        }
        // For the complex product a b: a with its parts swapped, (re b, re b) and (-im b, im b).
        let parts = each!(K, |i| {
            let (a, b) = (&terms[i].0[0], &terms[i].1[0]);
            [
                shuffle(l, a, a, |lane| lane ^ 1),
                shuffle(l, b, b, |lane| lane & !1),
                shuffle(l, &negative(l, b, &f.0.modulus), b, |lane| {
                    (lane | 1) + lane % 2 * L::COUNT
                }),
            ]
        });
        let products = each!(K, |i| [(&terms[i].0[0], &parts[i][1]), (&parts[i][0], &parts[i][2])]);
        f.dots(&[products; V])
    }

    /// Each place times its constant, still to be settled.
    #[inline(always)]
    pub(super) fn scale(&self, a: &Ext<L, V>, constants: &Constants<L>) -> Ext<L, V> {
        let l = self.0.lanes();
        each!(V, |i| {
            let other =
                if V < D { shuffle(l, &a[0], &a[0], |lane| lane ^ 1) } else { a[V - 1 - i] };
            let straight = times(l, a[i], constants[0]);
            if D == 1 { straight } else { plus(l, straight, &times(l, other, constants[1 + i])) }
        })
    }

    #[inline(always)]
    pub(super) fn plus(&self, a: &Ext<L, V>, b: &Ext<L, V>) -> Ext<L, V> {
        each!(V, |i| plus(self.0.lanes(), a[i], &b[i]))
    }

    #[inline(always)]
    pub(super) fn settle(&self, a: &Ext<L, V>) -> Ext<L, V> {
        each!(V, |i| self.0.0.settle(a[i]))
    }

    /// The conjugate of each coordinate, times its factor.
    pub(super) fn image(&self, point: &Ext<L, V>, factors: &Ext<L, V>) -> Ext<L, V> {
        let (f, mut conjugate) = (&self.0, *point);
        if D > 1 {
            let imaginary = mask::<L>(|lane| V == D || lane % 2 == 1);
            blend(f.lanes(), &mut conjugate[V - 1..], imaginary, &f.neg(&[point[V - 1]]));
        }
        self.mul(&conjugate, factors)
    }

    pub(super) fn mul(&self, point: &Ext<L, V>, factors: &Ext<L, V>) -> Ext<L, V> {
        vectorized!(self.0.lanes(), self.sum([(point, factors)]))
    }
}
