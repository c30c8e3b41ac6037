//! The inner loops on vectors: four or eight field operations at once, one in each lane.
//!
//! All is written once, over [`lanes::Lanes`], which `avx2` and `ifma` implement.

#[allow(unsafe_code, reason = "vector intrinsics")]
mod avx2;
mod batch;
mod curve;
mod field;
#[allow(unsafe_code, reason = "vector intrinsics")]
mod ifma;
mod lanes;
mod limbs;
mod pairing;
mod places;
mod points;
mod prime;
mod spread;
#[cfg(test)]
mod tests;
mod tower;

use ark_ec::pairing::Pairing;
use ark_ec::scalar_mul::glv::GLVConfig;
use ark_ec::short_weierstrass::{Affine, Projective, SWCurveConfig};
use ark_ff::{Field as _, Fp12, Fp12Config};
use quintet_traits::internal::Kernels as Cap;

use super::element::Words;
use super::{Kernels, Prime, Quadratic, Recipe};
use avx2::Avx2;
use batch::Batch;
use curve::Curve;
use field::Field;
use ifma::Ifma;
use pairing::Ate;
use points::Points;
use tower::Tower;

/// On the widest lanes that `cap` and the processor allow. The twist's b times `unit`^6 has small
/// parts, and its Frobenius map multiplies x and y by `frobenius`.
pub(super) fn kernels<E, A, B, T, const N: usize, const M: usize>(
    cap: Cap,
    recipe: &Recipe,
    unit: Quadratic<T>,
    frobenius: [Quadratic<T>; 2],
) -> Option<Kernels<E>>
where
    E: Pairing<G1 = Projective<A>, G1Affine = Affine<A>, TargetField = Fp12<T>>,
    E: Pairing<G2 = Projective<B>, G2Affine = Affine<B>>,
    A: GLVConfig<BaseField = Prime<T>>,
    B: SWCurveConfig<BaseField = Quadratic<T>>,
    T: Fp12Config,
    Prime<T>: Words,
{
    // A point of G2 is spread over this many vectors.
    macro_rules! on {
        ($vectors:literal) => {
            |lanes| {
                let (field, one) = (Field::new::<Prime<T>>(lanes), Prime::<T>::ONE);
                let (twist, tower) = (Points::new::<B>(field), Tower::new::<T>(field));
                Kernels {
                    g1: Box::new(Curve::<_, 1, 1>::new::<A>(field, one, [A::ENDO_COEFFS[0], one])),
                    g2: Box::new(Curve::<_, 2, $vectors>::new::<B>(field, unit, frobenius)),
                    gt: Box::new(Batch::new(tower, lanes)),
                    pairer: Box::new(Ate { recipe: recipe.clone(), twist, tower }),
                }
            }
        };
    }
    Ifma::<N>::detect(cap).map(on!(1)).or_else(|| Avx2::<M>::detect(cap).map(on!(2)))
}
