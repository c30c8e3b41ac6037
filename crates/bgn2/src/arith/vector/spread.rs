//! Points with their coordinates side by side in a vector, for a chain of doublings that would
//! leave most lanes idle.
//!
//! X, Y and Z take the first three of the [`Places`]. The formulas are those of [`Points`], with up
//! to four of their products in each step. They run on an isomorphic curve whose b is so small that
//! a product by it takes no step.

use std::array::from_fn;

use ark_ec::short_weierstrass::{Affine, Projective, SWCurveConfig};
use ark_ff::Field as _;

use super::batch::Law;
use super::field::Ext;
use super::lanes::{Lanes, mask, vectorized};
use super::limbs::blend;
use super::places::{Constants, Places};
use super::points::Points;
use crate::arith::element::Parts;

/// Coordinates of degree `D`, in `V` vectors.
pub(super) struct Spread<L: Lanes, const D: usize, const V: usize> {
    points: Points<L, D>,
    pub(super) places: Places<L, D, V>,
    /// The factors that lead to the isomorphic curve, and back.
    enter: Ext<L, V>,
    leave: Ext<L, V>,
    for_sum: Constants<L>,
    for_double: Constants<L>,
}

impl<L: Lanes, const D: usize, const V: usize> Spread<L, D, V> {
    /// b times the sixth power of `unit` must have small parts.
    pub(super) fn new<P>(points: Points<L, D>, unit: P::BaseField) -> Self
    where
        P: SWCurveConfig<BaseField: Parts>,
    {
        let (places, b) = (Places(points.field), P::COEFF_B * unit.pow([6]));
        let small = |index| (-9..=9).find(|it| *b.part(index) == (*it).into()).expect("b is small");
        let (real, imaginary): (i64, i64) = (small(0), if D > 1 { small(1) } else { 0 });
        let (thrice_b, nine_b) = ((3 * real, 3 * imaginary), (9 * real, 9 * imaginary));
        let minus = |(real, imaginary): (i64, i64)| (-real, -imaginary);
        let map = |unit: P::BaseField| places.factors([unit.pow([2]), unit.pow([3])]);
        Self {
            points,
            places,
            enter: map(unit),
            leave: map(P::BaseField::ONE / unit),
            for_sum: places.constants([thrice_b, minus(thrice_b), thrice_b, (3, 0)]),
            for_double: places.constants([thrice_b, minus(nine_b), (8, 0), (2, 0)]),
        }
    }

    pub(super) fn added(&self, a: &Ext<L, V>, b: &Ext<L, V>) -> Ext<L, V> {
        vectorized!(self.points.field.lanes(), {
            let (p, zero) = (&self.places, &[self.places.0.lanes().zero(); V]);
            // (xy, yz, zx), (xx, yy, zz), and (yy + 3b zz, yy - 3b zz, 3b zx, 3 xx).
            let turned = (&p.pick(a, a, [1, 2, 0, 0]), &p.pick(b, b, [1, 2, 0, 0]));
            let (mixed, straight) = (&p.sum([(a, turned.1), (turned.0, b)]), &p.sum([(a, b)]));
            let scaled = &p.scale(&p.pick(straight, mixed, [2, 2, 6, 0]), &self.for_sum);
            let sums = &p.settle(&p.plus(scaled, &p.pick(straight, zero, [1, 1, 6, 7])));
            p.sum([
                (&p.pick(mixed, sums, [0, 5, 1, 7]), &p.pick(sums, sums, [1, 0, 0, 0])),
                (&p.pick(&p.0.neg(mixed), sums, [1, 6, 7, 7]), &p.pick(sums, mixed, [2, 3, 4, 4])),
            ])
        })
    }

    pub(super) fn doubled(&self, a: &Ext<L, V>) -> Ext<L, V> {
        vectorized!(self.points.field.lanes(), {
            let (p, zero) = (&self.places, &[self.places.0.lanes().zero(); V]);
            // (xy, yy, yz, zz), and (yy + 3b zz, yy - 9b zz, 8 yy, 2 xy) from its last terms.
            let first = &p.sum([(&p.pick(a, a, [0, 1, 1, 2]), &p.pick(a, a, [1, 1, 2, 2]))]);
            let scaled = &p.scale(&p.pick(first, first, [3, 3, 1, 0]), &self.for_double);
            let sums = &p.plus(scaled, &p.pick(first, zero, [1, 1, 6, 7]));
            let others = &p.pick(first, scaled, [0, 1, 2, 4]);
            let left = &p.settle(&p.pick(sums, sums, [3, 0, 2, 2]));
            // X, one term of Y, Z, and the other term of Y.
            let last = &p.sum([(left, &p.settle(&p.pick(sums, others, [1, 1, 6, 7])))]);
            p.settle(&p.plus(last, &p.pick(last, zero, [4, 3, 6, 7])))
        })
    }

    /// The negative of the points that `lanes` names.
    pub(super) fn negated(&self, point: &Ext<L, V>, lanes: u8) -> Ext<L, V> {
        let (f, second) =
            (&self.points.field, mask::<L>(|lane| lane / Places::<L, D, V>::SHARE == 1));
        let mut negated = f.neg(point);
        blend(f.lanes(), &mut negated, !(lanes & second), point);
        negated
    }
}

impl<P, L: Lanes, const D: usize, const V: usize> Law<Projective<P>, L, V, 1> for Spread<L, D, V>
where
    P: SWCurveConfig<BaseField: Parts>,
{
    const WIDTH: usize = Places::<L, D, V>::SHARE * V / D;

    fn load<'a>(&self, points: impl Fn(usize) -> &'a Projective<P>) -> [Ext<L, V>; 1] {
        [self.places.mul(&self.places.fill(&self.points.load(points)), &self.enter)]
    }

    fn load_entries<'a>(&self, points: impl Fn(usize) -> &'a Affine<P>) -> [Ext<L, V>; 1] {
        [self.places.mul(&self.places.fill(&self.points.load_affine(points)), &self.enter)]
    }

    fn store(&self, [point]: &[Ext<L, V>; 1], count: usize) -> Vec<Projective<P>> {
        let point = &self.places.mul(point, &self.leave);
        self.points.store(&from_fn(|place| self.places.gather(point, place)), count)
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
