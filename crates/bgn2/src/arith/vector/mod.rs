//! The inner loops on vectors: four or eight field operations at once, one in each lane.
//!
//! All is written once, over [`Lanes`], which `avx2` and `ifma` implement.

#[allow(unsafe_code, reason = "vector intrinsics")]
mod avx2;
mod batch;
mod field;
#[allow(unsafe_code, reason = "vector intrinsics")]
mod ifma;
mod lanes;
mod limbs;
mod pairing;
mod points;
mod prime;
mod spread;
#[cfg(test)]
mod tests;
mod tower;

use ark_ec::pairing::Pairing;
use ark_ec::short_weierstrass::{Affine, Projective, SWCurveConfig};
use ark_ff::{Field as _, Fp12, Fp12Config};

use super::element::Words;
use super::{Kernels, Prime, Quadratic, Recipe};
pub(super) use avx2::Avx2;
use batch::{Batch, Mixed};
use field::Field;
pub(super) use ifma::Ifma;
use lanes::Lanes;
use pairing::Ate;
use points::Points;
use spread::Spread;
use tower::Tower;

/// A point of G2 is spread over `V` vectors. The twist's b times `unit`^6 has small parts.
pub(super) fn kernels<E, A, B, T, L, const V: usize>(
    lanes: L,
    recipe: &Recipe,
    unit: Quadratic<T>,
) -> Kernels<E>
where
    E: Pairing<G1 = Projective<A>, G1Affine = Affine<A>, TargetField = Fp12<T>>,
    E: Pairing<G2 = Projective<B>, G2Affine = Affine<B>>,
    A: SWCurveConfig<BaseField = Prime<T>>,
    B: SWCurveConfig<BaseField = Quadratic<T>>,
    T: Fp12Config,
    Prime<T>: Words,
    L: Lanes,
{
    let field = Field::new::<Prime<T>>(lanes);
    let (curve, twist) = (Points::<L, 1>::new::<A>(field), Points::<L, 2>::new::<B>(field));
    let tower = Tower::new::<T>(field);
    Kernels {
        g1: Box::new(Mixed(
            Batch::new(curve, lanes),
            Batch::new(Spread::<L, 1, 1>::new::<A>(curve, Prime::<T>::ONE), lanes),
        )),
        g2: Box::new(Mixed(
            Batch::new(twist, lanes),
            Batch::new(Spread::<L, 2, V>::new::<B>(twist, unit), lanes),
        )),
        gt: Box::new(Batch::new(tower, lanes)),
        pairer: Box::new(Ate { recipe: recipe.clone(), twist, tower }),
    }
}
