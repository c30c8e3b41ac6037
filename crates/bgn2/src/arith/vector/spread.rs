//! Points with their coordinates side by side in a vector, for a chain of doublings that would
//! leave most lanes idle.
//!
//! A vector has four places, and a point's X, Y and Z take the first three. Where a place has two
//! lanes, they belong to two points in G1, and in G2 are a coordinate's real and imaginary parts.
//! Where it has one, those parts have a vector each. The formulas are those of `Points`, with up
//! to four of their products in each step. They run on an isomorphic curve whose b is so small that
//! a product by it takes no step.

use std::array::from_fn;

use ark_ec::short_weierstrass::{Affine, Projective, SWCurveConfig};
use ark_ff::Field as _;

use super::batch::Law;
use super::field::{Ext, Field};
use super::lanes::{Lanes, each, mask, vectorized};
use super::limbs::{blend, negative, plus, shuffle, times};
use super::points::{Point, Points};
use crate::arith::element::Parts;

/// Coordinates of degree `D`, in `V` vectors.
pub(super) struct Spread<L: Lanes, const D: usize, const V: usize> {
    points: Points<L, D>,
    /// The factors that lead to the isomorphic curve, and back.
    enter: Ext<L, V>,
    leave: Ext<L, V>,
    for_sum: Constants<L>,
    for_double: Constants<L>,
}

/// A small factor for each place: its real part, and then its imaginary part with the sign that it
/// has in each vector.
type Constants<L> = [<L as Lanes>::Word; 3];

impl<L: Lanes, const D: usize, const V: usize> Spread<L, D, V> {
    /// The lanes of a place.
    const SHARE: usize = L::COUNT / 4;

    /// b times the sixth power of `unit` must have small parts.
    pub(super) fn new<P>(points: Points<L, D>, unit: P::BaseField) -> Self
    where
        P: SWCurveConfig<BaseField: Parts>,
    {
        let (f, l, b) = (&points.field, points.field.lanes(), P::COEFF_B * unit.pow([6]));
        let small = |index| (-9..=9).find(|it| *b.part(index) == (*it).into()).expect("b is small");
        let (real, imaginary): (i64, i64) = (small(0), if D > 1 { small(1) } else { 0 });
        // Each factor is a multiple of b plus an integer.
        let constants = |factors: [(i64, i64); 4]| {
            let at = |lane: usize| factors[lane / Self::SHARE];
            let sign = |part: usize, lane: usize| [-1, 1][if V < D { lane % D } else { part }];
            let signed = |part| l.word(|lane| (at(lane).0 * imaginary * sign(part, lane)) as u64);
            [l.word(|lane| (at(lane).0 * real + at(lane).1) as u64), signed(0), signed(1)]
        };
        let map = |unit: P::BaseField| Self::factors(f, [unit.pow([2]), unit.pow([3])]);
        Self {
            points,
            enter: map(unit),
            leave: map(P::BaseField::ONE / unit),
            for_sum: constants([(3, 0), (-3, 0), (3, 0), (0, 3)]),
            for_double: constants([(3, 0), (-9, 0), (0, 8), (0, 2)]),
        }
    }

    /// The places that multiply x and y by these, and leave z.
    pub(super) fn factors<F: Parts>(f: &Field<L>, [x, y]: [F; 2]) -> Ext<L, V> {
        Self::place(f.lanes(), &[x, y, F::ONE].map(|it| f.load(|_| &it)))
    }

    /// Fills the places from values that are the same in every place.
    fn place(l: L, values: &[Ext<L, D>]) -> Ext<L, V> {
        let mut places = [values[0][0]; V];
        for lane in 0..Self::SHARE * values.len() {
            let first = if V < D { lane % D } else { 0 };
            blend(l, &mut places, 1 << lane, &values[lane / Self::SHARE][first..]);
        }
        places
    }

    /// Places 0 to 3 are those of `a`, and 4 to 7 those of `b`.
    #[inline(always)]
    fn pick(&self, a: &Ext<L, V>, b: &Ext<L, V>, places: [usize; 4]) -> Ext<L, V> {
        let source = |lane: usize| places[lane / Self::SHARE] * Self::SHARE + lane % Self::SHARE;
        each!(V, |i| shuffle(self.points.field.lanes(), &a[i], &b[i], source))
    }

    /// A sum of products, place by place.
    #[inline(always)]
    fn sum<const K: usize>(&self, terms: [(&Ext<L, V>, &Ext<L, V>); K]) -> Ext<L, V> {
        let (f, l) = (&self.points.field, self.points.field.lanes());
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
    fn scale(&self, a: &Ext<L, V>, constants: &Constants<L>) -> Ext<L, V> {
        let l = self.points.field.lanes();
        each!(V, |i| {
            let other =
                if V < D { shuffle(l, &a[0], &a[0], |lane| lane ^ 1) } else { a[V - 1 - i] };
            let straight = times(l, a[i], constants[0]);
            if D == 1 { straight } else { plus(l, straight, &times(l, other, constants[1 + i])) }
        })
    }

    #[inline(always)]
    fn plus(&self, a: &Ext<L, V>, b: &Ext<L, V>) -> Ext<L, V> {
        each!(V, |i| plus(self.points.field.lanes(), a[i], &b[i]))
    }

    #[inline(always)]
    fn settle(&self, a: &Ext<L, V>) -> Ext<L, V> {
        each!(V, |i| self.points.field.0.settle(a[i]))
    }

    pub(super) fn added(&self, a: &Ext<L, V>, b: &Ext<L, V>) -> Ext<L, V> {
        vectorized!(self.points.field.lanes(), {
            let (f, zero) = (&self.points.field, &[self.points.field.lanes().zero(); V]);
            // (xy, yz, zx), (xx, yy, zz), and (yy + 3b zz, yy - 3b zz, 3b zx, 3 xx).
            let turned = (&self.pick(a, a, [1, 2, 0, 0]), &self.pick(b, b, [1, 2, 0, 0]));
            let (mixed, straight) =
                (&self.sum([(a, turned.1), (turned.0, b)]), &self.sum([(a, b)]));
            let scaled = &self.scale(&self.pick(straight, mixed, [2, 2, 6, 0]), &self.for_sum);
            let sums = &self.settle(&self.plus(scaled, &self.pick(straight, zero, [1, 1, 6, 7])));
            self.sum([
                (&self.pick(mixed, sums, [0, 5, 1, 7]), &self.pick(sums, sums, [1, 0, 0, 0])),
                (
                    &self.pick(&f.neg(mixed), sums, [1, 6, 7, 7]),
                    &self.pick(sums, mixed, [2, 3, 4, 4]),
                ),
            ])
        })
    }

    pub(super) fn doubled(&self, a: &Ext<L, V>) -> Ext<L, V> {
        vectorized!(self.points.field.lanes(), {
            let zero = &[self.points.field.lanes().zero(); V];
            // (xy, yy, yz, zz), and (yy + 3b zz, yy - 9b zz, 8 yy, 2 xy) from its last terms.
            let first =
                &self.sum([(&self.pick(a, a, [0, 1, 1, 2]), &self.pick(a, a, [1, 1, 2, 2]))]);
            let scaled = &self.scale(&self.pick(first, first, [3, 3, 1, 0]), &self.for_double);
            let sums = &self.plus(scaled, &self.pick(first, zero, [1, 1, 6, 7]));
            let others = &self.pick(first, scaled, [0, 1, 2, 4]);
            let left = &self.settle(&self.pick(sums, sums, [3, 0, 2, 2]));
            // X, one term of Y, Z, and the other term of Y.
            let last = &self.sum([(left, &self.settle(&self.pick(sums, others, [1, 1, 6, 7])))]);
            self.settle(&self.plus(last, &self.pick(last, zero, [4, 3, 6, 7])))
        })
    }

    /// The negative of the points that `lanes` names.
    pub(super) fn negated(&self, point: &Ext<L, V>, lanes: u8) -> Ext<L, V> {
        let (f, second) = (&self.points.field, mask::<L>(|lane| lane / Self::SHARE == 1));
        let mut negated = f.neg(point);
        blend(f.lanes(), &mut negated, !(lanes & second), point);
        negated
    }

    /// The conjugate of each coordinate, times its factor.
    pub(super) fn image(&self, point: &Ext<L, V>, factors: &Ext<L, V>) -> Ext<L, V> {
        let (f, mut conjugate) = (&self.points.field, *point);
        if D > 1 {
            let imaginary = mask::<L>(|lane| V == D || lane % 2 == 1);
            blend(f.lanes(), &mut conjugate[V - 1..], imaginary, &f.neg(&[point[V - 1]]));
        }
        self.map(&conjugate, factors)
    }

    fn map(&self, point: &Ext<L, V>, factors: &Ext<L, V>) -> Ext<L, V> {
        vectorized!(self.points.field.lanes(), self.sum([(point, factors)]))
    }
}

impl<P, L: Lanes, const D: usize, const V: usize> Law<Projective<P>, L, V, 1> for Spread<L, D, V>
where
    P: SWCurveConfig<BaseField: Parts>,
{
    const WIDTH: usize = Self::SHARE * V / D;

    fn load<'a>(&self, points: impl Fn(usize) -> &'a Projective<P>) -> [Ext<L, V>; 1] {
        [self.map(&Self::place(self.points.field.lanes(), &self.points.load(points)), &self.enter)]
    }

    fn load_entries<'a>(&self, points: impl Fn(usize) -> &'a Affine<P>) -> [Ext<L, V>; 1] {
        [self.map(
            &Self::place(self.points.field.lanes(), &self.points.load_affine(points)),
            &self.enter,
        )]
    }

    fn store(&self, [point]: &[Ext<L, V>; 1], count: usize) -> Vec<Projective<P>> {
        let (l, point) = (self.points.field.lanes(), &self.map(point, &self.leave));
        let gather = |place: usize, part: usize| {
            let source = |lane| Self::SHARE * place + if V < D { part } else { lane % Self::SHARE };
            vectorized!(l, shuffle(l, &point[part % V], &point[part % V], source))
        };
        let gathered: Point<L, D> = from_fn(|place| from_fn(|part| gather(place, part)));
        self.points.store(&gathered, count)
    }

    fn add(&self, [a]: &[Ext<L, V>; 1], [b]: &[Ext<L, V>; 1]) -> [Ext<L, V>; 1] {
        [self.added(a, b)]
    }

    fn double(&self, [a]: &[Ext<L, V>; 1]) -> [Ext<L, V>; 1] {
        [self.doubled(a)]
    }

    fn negate(&self, [point]: &mut [Ext<L, V>; 1], lanes: u8) {
        *point = self.negated(point, lanes);
    }
}
