//! Points of y^2 = x^3 + b in homogeneous coordinates.
//!
//! The formulas are the complete ones of Renes, Costello and Batina, so no lane needs a branch.

use ark_ec::AffineRepr;
use ark_ec::short_weierstrass::{Affine, Projective, SWCurveConfig};
use ark_ff::{AdditiveGroup, Field as ArkField, Zero};

use super::LANES;
use super::batch::Law;
use super::field::{Ext, Field};
use super::limbs::{blend, mask};
use crate::arith::element::Words;

pub(super) type Point<const N: usize, const D: usize> = [Ext<N, D>; 3];

#[derive(Clone, Copy)]
pub(super) struct Points<const N: usize, const D: usize> {
    pub(super) field: Field<N>,
    pub(super) thrice_b: Ext<N, D>,
}

impl<const N: usize, const D: usize> Points<N, D> {
    #[target_feature(enable = "avx512ifma")]
    pub(super) fn new<P>(field: Field<N>) -> Self
    where
        P: SWCurveConfig<BaseField: ArkField<BasePrimeField: Words>>,
    {
        Self { field, thrice_b: field.load([&(P::COEFF_B.double() + P::COEFF_B); LANES]) }
    }

    #[target_feature(enable = "avx512ifma")]
    fn with_identity(&self, mut point: Point<N, D>, lanes: u8) -> Point<N, D> {
        let identity = [self.field.zero::<D>(), self.field.one(), self.field.zero()];
        blend(point.as_flattened_mut(), lanes, identity.as_flattened());
        point
    }

    #[target_feature(enable = "avx512ifma")]
    pub(super) fn load_affine<P>(&self, points: [&Affine<P>; LANES]) -> Point<N, D>
    where
        P: SWCurveConfig<BaseField: ArkField<BasePrimeField: Words>>,
    {
        let f = &self.field;
        let loaded = [f.load(points.map(|it| &it.x)), f.load(points.map(|it| &it.y)), f.one()];
        self.with_identity(loaded, mask(|lane| points[lane].is_zero()))
    }

    #[target_feature(enable = "avx512ifma")]
    pub(super) fn sum(
        &self,
        [x1, y1, z1]: &Point<N, D>,
        [x2, y2, z2]: &Point<N, D>,
    ) -> Point<N, D> {
        let f = &self.field;
        let (zz, xz) = (f.mul(z1, z2), f.sum([(x1, z2), (x2, z1)]));
        let (xx, yy) = (f.mul(x1, x2), f.mul(y1, y2));
        let (bzz, bxz) = (f.mul(&zz, &self.thrice_b), f.mul(&xz, &self.thrice_b));
        let (xy, yz) = (f.sum([(x1, y2), (x2, y1)]), f.sum([(y1, z2), (y2, z1)]));
        let (above, below, xx) = (f.add(&yy, &bzz), f.sub(&yy, &bzz), f.thrice(&xx));
        [
            f.sum([(&xy, &below), (&f.neg(&yz), &bxz)]),
            f.sum([(&above, &below), (&xx, &bxz)]),
            f.sum([(&yz, &above), (&xx, &xy)]),
        ]
    }

    /// The double, and on the way y^2, 3b z^2 and y z, which the tangent needs too.
    #[inline]
    #[target_feature(enable = "avx512ifma")]
    pub(super) fn doubled(&self, [x, y, z]: &Point<N, D>) -> (Point<N, D>, [Ext<N, D>; 3]) {
        let f = &self.field;
        let (zz, yy) = (f.mul(z, z), f.mul(y, y));
        let (bzz, xy, yz) = (f.mul(&zz, &self.thrice_b), f.mul(x, y), f.mul(y, z));
        let (above, below) = (f.add(&yy, &bzz), f.sub(&yy, &f.thrice(&bzz)));
        let eight_yy = f.twice(&f.twice(&f.twice(&yy)));
        let z = f.mul(&eight_yy, &yz);
        let y = f.sum([(&above, &below), (&eight_yy, &bzz)]);
        ([f.mul(&f.twice(&xy), &below), y, z], [yy, bzz, yz])
    }
}

impl<P, const N: usize, const D: usize> Law<Projective<P>, N, D, 3> for Points<N, D>
where
    P: SWCurveConfig<BaseField: ArkField<BasePrimeField: Words>>,
{
    /// arkworks' coordinates are Jacobian.
    #[target_feature(enable = "avx512ifma")]
    unsafe fn load(&self, points: [&Projective<P>; LANES]) -> Point<N, D> {
        let f = &self.field;
        let [x, y] = [f.load(points.map(|it| &it.x)), f.load(points.map(|it| &it.y))];
        let z = f.load(points.map(|it| &it.z));
        let loaded = [f.mul(&x, &z), y, f.mul(&f.mul(&z, &z), &z)];
        self.with_identity(loaded, mask(|lane| points[lane].is_zero()))
    }

    #[target_feature(enable = "avx512ifma")]
    unsafe fn load_entries(&self, points: [&Affine<P>; LANES]) -> Point<N, D> {
        self.load_affine(points)
    }

    #[target_feature(enable = "avx512ifma")]
    unsafe fn store(&self, [x, y, z]: &Point<N, D>, count: usize) -> Vec<Projective<P>> {
        let f = &self.field;
        let (x, y) = (f.store(&f.mul(x, z), count), f.store(&f.mul(y, &f.mul(z, z)), count));
        let z = f.store(z, count);
        (0..count).map(|lane| Projective::new_unchecked(x[lane], y[lane], z[lane])).collect()
    }

    #[target_feature(enable = "avx512ifma")]
    unsafe fn add(&self, a: &Point<N, D>, b: &Point<N, D>) -> Point<N, D> {
        self.sum(a, b)
    }

    #[target_feature(enable = "avx512ifma")]
    unsafe fn double(&self, point: &Point<N, D>) -> Point<N, D> {
        self.doubled(point).0
    }

    #[target_feature(enable = "avx512ifma")]
    unsafe fn negate(&self, point: &mut Point<N, D>, lanes: u8) {
        let negative = self.field.neg(&point[1]);
        blend(&mut point[1], lanes, &negative);
    }
}
