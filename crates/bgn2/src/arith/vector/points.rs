//! Points of y^2 = x^3 + b in homogeneous coordinates.
//!
//! The formulas are the complete ones of Renes, Costello and Batina, so no lane needs a branch.

use ark_ec::AffineRepr;
use ark_ec::short_weierstrass::{Affine, Projective, SWCurveConfig};
use ark_ff::{AdditiveGroup, Zero};

use super::batch::Law;
use super::field::{Ext, Field};
use super::lanes::{Lanes, mask};
use super::limbs::blend;
use crate::arith::element::Parts;

pub(super) type Point<L, const D: usize> = [Ext<L, D>; 3];

#[derive(Clone, Copy)]
pub(super) struct Points<L: Lanes, const D: usize> {
    pub(super) field: Field<L>,
    thrice_b: Ext<L, D>,
    /// The same, where it is a small integer.
    small_thrice_b: Option<i64>,
}

impl<L: Lanes, const D: usize> Points<L, D> {
    pub(super) fn new<P>(field: Field<L>) -> Self
    where
        P: SWCurveConfig<BaseField: Parts>,
    {
        let thrice_b = P::COEFF_B.double() + P::COEFF_B;
        let small_thrice_b = (1..=12).find(|it| P::BaseField::from(*it) == thrice_b);
        Self { field, thrice_b: field.load(|_| &thrice_b), small_thrice_b }
    }

    fn times_thrice_b(&self, a: &Ext<L, D>) -> Ext<L, D> {
        match self.small_thrice_b {
            Some(factor) => self.field.mix([(factor, a)]),
            None => self.field.mul(a, &self.thrice_b),
        }
    }

    fn set_identity(&self, point: &mut Point<L, D>, lanes: u8) {
        if lanes != 0 {
            let identity = [self.field.zero::<D>(), self.field.one(), self.field.zero()];
            blend(self.field.lanes(), point.as_flattened_mut(), lanes, identity.as_flattened());
        }
    }

    pub(super) fn load_affine<'a, P>(&self, points: impl Fn(usize) -> &'a Affine<P>) -> Point<L, D>
    where
        P: SWCurveConfig<BaseField: Parts>,
    {
        let f = &self.field;
        let mut loaded = [f.load(|lane| &points(lane).x), f.load(|lane| &points(lane).y), f.one()];
        self.set_identity(&mut loaded, mask::<L>(|lane| points(lane).is_zero()));
        loaded
    }

    pub(super) fn sum(
        &self,
        [x1, y1, z1]: &Point<L, D>,
        [x2, y2, z2]: &Point<L, D>,
    ) -> Point<L, D> {
        let f = &self.field;
        let (xx, yy) = (&f.mix([(3, &f.mul(x1, x2))]), &f.mul(y1, y2));
        let bzz = &self.times_thrice_b(&f.mul(z1, z2));
        let bxz = &self.times_thrice_b(&f.sum([(x1, z2), (x2, z1)]));
        let (xy, yz) = (&f.sum([(x1, y2), (x2, y1)]), &f.sum([(y1, z2), (y2, z1)]));
        let (above, below) = (&f.add(yy, bzz), &f.sub(yy, bzz));
        [
            f.sum([(xy, below), (&f.neg(yz), bxz)]),
            f.sum([(above, below), (xx, bxz)]),
            f.sum([(yz, above), (xx, xy)]),
        ]
    }

    /// y^2, 3b z^2 and y z, which the tangent needs too.
    pub(super) fn start_double(&self, [_, y, z]: &Point<L, D>) -> [Ext<L, D>; 3] {
        let f = &self.field;
        [f.mul(y, y), self.times_thrice_b(&f.mul(z, z)), f.mul(y, z)]
    }

    pub(super) fn finish_double(
        &self,
        [x, y, _]: &Point<L, D>,
        [yy, bzz, yz]: &[Ext<L, D>; 3],
    ) -> Point<L, D> {
        let f = &self.field;
        let (above, below) = (&f.add(yy, bzz), &f.mix([(1, yy), (-3, bzz)]));
        let (twice_xy, eight_yy) = (&f.mul(&f.add(x, x), y), &f.mix([(8, yy)]));
        [f.mul(twice_xy, below), f.sum([(above, below), (eight_yy, bzz)]), f.mul(eight_yy, yz)]
    }
}

impl<P, L: Lanes, const D: usize> Law<Projective<P>, L, D, 3> for Points<L, D>
where
    P: SWCurveConfig<BaseField: Parts>,
{
    /// arkworks' coordinates are Jacobian.
    fn load<'a>(&self, points: impl Fn(usize) -> &'a Projective<P>) -> Point<L, D> {
        let f = &self.field;
        let [x, y] = [f.load(|lane| &points(lane).x), f.load(|lane| &points(lane).y)];
        let z = f.load(|lane| &points(lane).z);
        let mut loaded = [f.mul(&x, &z), y, f.mul(&f.mul(&z, &z), &z)];
        self.set_identity(&mut loaded, mask::<L>(|lane| points(lane).is_zero()));
        loaded
    }

    fn load_entries<'a>(&self, points: impl Fn(usize) -> &'a Affine<P>) -> Point<L, D> {
        self.load_affine(points)
    }

    fn store(&self, [x, y, z]: &Point<L, D>, count: usize) -> Vec<Projective<P>> {
        let f = &self.field;
        let (x, y) = (f.store(&f.mul(x, z), count), f.store(&f.mul(y, &f.mul(z, z)), count));
        let z = f.store(z, count);
        (0..count).map(|lane| Projective::new_unchecked(x[lane], y[lane], z[lane])).collect()
    }

    fn add(&self, a: &Point<L, D>, b: &Point<L, D>) -> Point<L, D> {
        self.sum(a, b)
    }

    fn double(&self, point: &Point<L, D>) -> Point<L, D> {
        self.finish_double(point, &self.start_double(point))
    }

    fn negate(&self, point: &mut Point<L, D>, lanes: u8) {
        let negative = self.field.neg(&point[1]);
        blend(self.field.lanes(), &mut point[1], lanes, &negative);
    }
}
