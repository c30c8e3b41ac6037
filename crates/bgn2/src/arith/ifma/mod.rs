//! The inner loops on AVX-512 IFMA: eight field operations at once, one in each lane.
//!
//! Every type here is made from a [`Field`], and [`kernels`] makes one only after it has seen the
//! instructions. So holding any of them shows that they may be used.

mod batch;
mod field;
mod limbs;
mod pairing;
mod points;
mod spread;
mod tower;

use ark_ec::pairing::Pairing;
use ark_ec::short_weierstrass::{Affine, Projective, SWCurveConfig};
use ark_ff::{Fp12, Fp12Config};

use super::element::Words;
use super::{Kernels, Prime, Quadratic, Recipe};
use batch::{Batch, Mixed};
use field::Field;
use pairing::Ate;
use points::Points;
use spread::Spread;
use tower::Tower;

const LANES: usize = 8;

/// `None` if the processor lacks the instructions, or the environment turns the kernels off.
pub(super) fn kernels<E, A, B, T, const N: usize>(recipe: &Recipe) -> Option<Kernels<E>>
where
    E: Pairing<G1 = Projective<A>, G1Affine = Affine<A>, TargetField = Fp12<T>>,
    E: Pairing<G2 = Projective<B>, G2Affine = Affine<B>>,
    A: SWCurveConfig<BaseField = Prime<T>>,
    B: SWCurveConfig<BaseField = Quadratic<T>>,
    T: Fp12Config,
    Prime<T>: Words,
{
    let is_able = is_x86_feature_detected!("avx512f") && is_x86_feature_detected!("avx512ifma");
    if !is_able || !quintet_traits::internal::Kernels::Avx512.is_allowed() {
        return None;
    }
    // SAFETY: the instructions were just detected.
    unsafe {
        let field = Field::<N>::new::<Prime<T>>();
        let (curve, twist) = (Points::<N, 1>::new::<A>(field), Points::<N, 2>::new::<B>(field));
        let tower = Tower::new::<T>(field);
        Some(Kernels {
            g1: Box::new(Mixed(Batch(curve), Batch(Spread::new::<A>(curve)))),
            g2: Box::new(Mixed(Batch(twist), Batch(Spread::new::<B>(twist)))),
            gt: Box::new(Batch(tower)),
            pairer: Box::new(Ate { recipe: recipe.clone(), twist, tower }),
        })
    }
}
