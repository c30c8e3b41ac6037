//! Points with their coordinates side by side in one vector, for a chain of doublings that would
//! leave most lanes idle.
//!
//! A vector has four places of two lanes each, and a point's X, Y and Z take the first three. In G1
//! the two lanes belong to two points; in G2 they are a coordinate's real and imaginary parts. The
//! formulas are those of [`Points`], with up to four of their products in each step.

use std::arch::x86_64::*;

use ark_ec::short_weierstrass::{Affine, Projective, SWCurveConfig};
use ark_ff::{AdditiveGroup, Field as ArkField};

use super::LANES;
use super::batch::Law;
use super::field::Ext;
use super::limbs::{Fp, blend};
use super::points::{Point, Points};
use crate::arith::element::Words;

type Places<const N: usize> = Ext<N, 1>;

pub(super) struct Spread<const N: usize, const D: usize> {
    points: Points<N, D>,
    /// The constant factors in a sum, and in a double.
    for_sum: Places<N>,
    for_double: Places<N>,
}

/// Lanes 0 to 7 are those of `a`, and 8 to 15 those of `b`.
#[inline]
#[target_feature(enable = "avx512ifma")]
fn shuffle<const N: usize>(a: &Fp<N>, b: &Fp<N>, lanes: [i64; LANES]) -> Fp<N> {
    let [l0, l1, l2, l3, l4, l5, l6, l7] = lanes;
    let (lanes, mut shuffled) = (_mm512_setr_epi64(l0, l1, l2, l3, l4, l5, l6, l7), *a);
    for index in 0..N {
        shuffled[index] = _mm512_permutex2var_epi64(a[index], lanes, b[index]);
    }
    shuffled
}

/// Places 0 to 3 are those of `a`, and 4 to 7 those of `b`.
#[inline]
#[target_feature(enable = "avx512ifma")]
fn pick<const N: usize>([a]: &Places<N>, [b]: &Places<N>, [p, q, r, s]: [i64; 4]) -> Places<N> {
    [shuffle(a, b, [2 * p, 2 * p + 1, 2 * q, 2 * q + 1, 2 * r, 2 * r + 1, 2 * s, 2 * s + 1])]
}

/// Fills the places from values that are the same in every place.
#[target_feature(enable = "avx512ifma")]
fn place<const N: usize, const D: usize>(values: &[Ext<N, D>]) -> Places<N> {
    let mut places = [values[0][0]];
    for lane in 0..2 * values.len() {
        blend(&mut places, 1 << lane, &[values[lane / 2][lane % D]]);
    }
    places
}

impl<const N: usize, const D: usize> Spread<N, D> {
    #[target_feature(enable = "avx512ifma")]
    pub(super) fn new<P>(points: Points<N, D>) -> Self
    where
        P: SWCurveConfig<BaseField: ArkField<BasePrimeField: Words>>,
    {
        let (small, b) = (|it: i8| P::BaseField::from(it), P::COEFF_B.double() + P::COEFF_B);
        let load =
            |it: [P::BaseField; 4]| place::<N, D>(&it.map(|it| points.field.load([&it; LANES])));
        let for_sum = load([b, b, small(3), small(-1)]);
        Self { points, for_sum, for_double: load([b, small(-3) * b, small(8), small(2)]) }
    }

    /// For the complex product a b: a with its parts swapped, (re b, re b) and (-im b, im b).
    #[inline]
    #[target_feature(enable = "avx512ifma")]
    fn complex(&self, [a]: &Places<N>, b: &Places<N>) -> [Fp<N>; 3] {
        let ([negative], [b]) = (self.points.field.neg(b), b);
        [
            shuffle(a, a, [1, 0, 3, 2, 5, 4, 7, 6]),
            shuffle(b, b, [0, 0, 2, 2, 4, 4, 6, 6]),
            shuffle(b, &negative, [9, 1, 11, 3, 13, 5, 15, 7]),
        ]
    }

    /// a b, place by place.
    #[inline]
    #[target_feature(enable = "avx512ifma")]
    fn mul(&self, a: &Places<N>, b: &Places<N>) -> Places<N> {
        if D == 1 {
            return [self.points.field.dot(&[(&a[0], &b[0])])];
        }
        let [swapped, real, imaginary] = &self.complex(a, b);
        [self.points.field.dot(&[(&a[0], real), (swapped, imaginary)])]
    }

    /// a b + c d, place by place.
    #[inline]
    #[target_feature(enable = "avx512ifma")]
    fn mul_add(&self, [a, b, c, d]: [&Places<N>; 4]) -> Places<N> {
        if D == 1 {
            return [self.points.field.dot(&[(&a[0], &b[0]), (&c[0], &d[0])])];
        }
        let (ab, cd) = (&self.complex(a, b), &self.complex(c, d));
        let terms = [(&a[0], &ab[1]), (&ab[0], &ab[2]), (&c[0], &cd[1]), (&cd[0], &cd[2])];
        [self.points.field.dot(&terms)]
    }
}

impl<P, const N: usize, const D: usize> Law<Projective<P>, N, 1, 1> for Spread<N, D>
where
    P: SWCurveConfig<BaseField: ArkField<BasePrimeField: Words>>,
{
    const WIDTH: usize = 2 / D;

    #[target_feature(enable = "avx512ifma")]
    unsafe fn load(&self, points: [&Projective<P>; LANES]) -> [Places<N>; 1] {
        // SAFETY: this function has the instructions.
        [place(&unsafe { self.points.load(points) })]
    }

    #[target_feature(enable = "avx512ifma")]
    unsafe fn load_entries(&self, points: [&Affine<P>; LANES]) -> [Places<N>; 1] {
        [place(&self.points.load_affine(points))]
    }

    #[target_feature(enable = "avx512ifma")]
    unsafe fn store(&self, [[point]]: &[Places<N>; 1], count: usize) -> Vec<Projective<P>> {
        let mut gathered: Point<N, D> = [[*point; D]; 3];
        for (index, part) in gathered.as_flattened_mut().iter_mut().enumerate() {
            let lane = (2 * (index / D) + index % D) as i64;
            *part = shuffle(point, point, [lane, lane + 1, 0, 0, 0, 0, 0, 0]);
        }
        // SAFETY: this function has the instructions.
        unsafe { self.points.store(&gathered, count) }
    }

    #[target_feature(enable = "avx512ifma")]
    unsafe fn add(&self, [a]: &[Places<N>; 1], [b]: &[Places<N>; 1]) -> [Places<N>; 1] {
        let f = &self.points.field;
        // (xy, yz, zx), (xx, yy, zz), and (3b zz, 3b zx, 3 xx, -yz).
        let mixed = self.mul_add([a, &pick(b, b, [1, 2, 0, 0]), &pick(a, a, [1, 2, 0, 0]), b]);
        let straight = self.mul(a, b);
        let scaled = self.mul(&pick(&straight, &mixed, [2, 6, 0, 5]), &self.for_sum);
        let (yy, bzz) = (pick(&straight, &straight, [1; 4]), pick(&scaled, &scaled, [0; 4]));
        let (above, below) = (f.add(&yy, &bzz), f.sub(&yy, &bzz));
        [self.mul_add([
            &pick(&mixed, &above, [0, 4, 1, 1]),
            &pick(&below, &above, [0, 0, 4, 4]),
            &pick(&scaled, &scaled, [3, 2, 2, 2]),
            &pick(&scaled, &mixed, [1, 1, 4, 4]),
        ])]
    }

    #[target_feature(enable = "avx512ifma")]
    unsafe fn double(&self, [a]: &[Places<N>; 1]) -> [Places<N>; 1] {
        let (f, zero) = (&self.points.field, &self.points.field.zero());
        // (xy, yy, yz, zz), (3b zz, -9b zz, 8 yy, 2 xy), and (yy + 3b zz, yy - 9b zz).
        let first = self.mul(&pick(a, a, [0, 1, 1, 2]), &pick(a, a, [1, 1, 2, 2]));
        let scaled = self.mul(&pick(&first, &first, [3, 3, 1, 0]), &self.for_double);
        let sums = f.add(&pick(&first, &first, [1; 4]), &scaled);
        let right = pick(&sums, &pick(&first, &scaled, [2, 4, 2, 4]), [1, 1, 4, 5]);
        // X, one term of Y, Z, and the other term of Y.
        let last = self.mul(&pick(&scaled, &sums, [3, 4, 2, 2]), &right);
        [f.add(&last, &pick(&last, zero, [4, 3, 4, 4]))]
    }

    #[target_feature(enable = "avx512ifma")]
    unsafe fn negate(&self, [point]: &mut [Places<N>; 1], lanes: u8) {
        let negative = self.points.field.neg(point);
        blend(point, lanes & 0b1100, &negative);
    }
}
