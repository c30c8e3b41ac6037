//! Arithmetic in the three groups, all written additively, and the pairing.
//!
//! It sits behind trait objects, so that it is compiled and optimised here, once for each curve,
//! whatever the settings of the crate that uses it.

mod chain;
mod element;
mod logarithm;
mod plain;
pub(crate) mod scalar;
#[cfg(test)]
mod scalar_tests;
#[cfg(test)]
mod tests;
mod tools;
#[cfg(target_arch = "x86_64")]
mod vector;

use ark_ec::pairing::{Pairing, PairingOutput};
use ark_ec::scalar_mul::glv::GLVConfig;
use ark_ec::short_weierstrass::{Affine, Projective, SWCurveConfig};
use ark_ec::{CurveGroup, PrimeGroup, ScalarMul};
use ark_ff::{Field, Fp2, Fp6Config, Fp12, Fp12Config};
use quintet_traits::internal::Kernels as Cap;
use rayon::prelude::*;

use element::Words;
use plain::Plain;
use scalar::Lattice;
use tools::Tools;
pub(crate) use tools::{Arithmetic, Table};

/// How many products share one Miller loop, and so one task.
const PRODUCTS_PER_TASK: usize = 32;

type Quadratic<T> = Fp2<<<T as Fp12Config>::Fp6Config as Fp6Config>::Fp2Config>;
type Prime<T> = <Quadratic<T> as Field>::BasePrimeField;

/// Two points of each curve group, whose product is four pairings.
type Factors<E> = ([<E as Pairing>::G1Affine; 2], [<E as Pairing>::G2Affine; 2]);

/// A table's entry, and whether to subtract it.
type Entry<'a, G> = (&'a <G as ScalarMul>::MulBase, bool);

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Family {
    /// A positive seed, and a twist that divides.
    Bn,
    /// A negative seed, and a twist that multiplies.
    Bls,
}

/// What sets a curve's pairing apart.
#[derive(Clone)]
#[cfg_attr(not(target_arch = "x86_64"), allow(dead_code, reason = "the vector kernel reads it"))]
pub(crate) struct Recipe {
    pub(crate) family: Family,
    /// The magnitude of the integer that selects the curve from its family.
    pub(crate) seed: u64,
    /// The Miller loop's signed bits, from the second highest down.
    pub(crate) steps: Vec<i8>,
}

/// The inner loops of one group.
trait Kernel<G: ScalarMul>: Send + Sync {
    /// The sum of each of up to four lists.
    fn sums(&self, lists: &[Vec<Entry<G>>]) -> Vec<G>;

    /// The sum of each image times its part of a split scalar.
    fn combine(&self, images: &[G], splits: &[scalar::Split<G::ScalarField>]) -> G;
}

/// The inner loops of the pairing.
trait Pairer<E: Pairing>: Send + Sync {
    /// The four Miller loops of a sum of products.
    fn miller(&self, products: &[Factors<E>]) -> [E::TargetField; 4];

    /// The final exponentiations.
    fn finish(&self, loops: [E::TargetField; 4]) -> [E::TargetField; 4];
}

struct Kernels<E: Pairing> {
    g1: Box<dyn Kernel<E::G1>>,
    g2: Box<dyn Kernel<E::G2>>,
    gt: Box<dyn Kernel<PairingOutput<E>>>,
    pairer: Box<dyn Pairer<E>>,
}

/// Two elements of G1 and two of G2.
pub(crate) type Product<'a, E> = (&'a [<E as Pairing>::G1], &'a [<E as Pairing>::G2]);

/// The pairing, applied to ciphertexts.
pub(crate) trait Tensor<E: Pairing>: Send + Sync {
    /// The sum of (e(S, S'), e(S, T'), e(T, S'), e(T, T')) over every ((S, T), (S', T')).
    fn sum(&self, products: &[Product<E>]) -> Vec<PairingOutput<E>>;
}

impl<E: Pairing> Tensor<E> for Box<dyn Pairer<E>> {
    fn sum(&self, products: &[Product<E>]) -> Vec<PairingOutput<E>> {
        let miller = |products: &[Product<E>]| {
            let left: Vec<_> = products.iter().flat_map(|it| it.0).copied().collect();
            let right: Vec<_> = products.iter().flat_map(|it| it.1).copied().collect();
            let (left, right) = (E::G1::normalize_batch(&left), E::G2::normalize_batch(&right));
            let factors = left.as_chunks().0.iter().zip(right.as_chunks().0);
            self.miller(&factors.map(|(left, right)| (*left, *right)).collect::<Vec<_>>())
        };
        let loops = products.par_chunks(PRODUCTS_PER_TASK).map(miller);
        let loops = loops.reduce_with(|a, b| std::array::from_fn(|index| a[index] * b[index]));
        self.finish(loops.unwrap_or([E::TargetField::ONE; 4])).map(PairingOutput).into()
    }
}

/// Everything that computes on one curve.
pub struct Engine<E: Pairing> {
    pub(crate) g1: Box<dyn Arithmetic<E::G1>>,
    pub(crate) g2: Box<dyn Arithmetic<E::G2>>,
    pub(crate) gt: Box<dyn Arithmetic<PairingOutput<E>>>,
    pub(crate) tensor: Box<dyn Tensor<E>>,
}

impl<E: Pairing> Engine<E> {
    /// On the widest kernels that `cap` and the processor allow. The field's prime takes `N` limbs
    /// on IFMA and `M` on AVX2, with six bits to spare. The twist's b times `unit`^6 has small parts.
    pub(crate) fn new<A, B, T, const N: usize, const M: usize>(
        recipe: Recipe,
        unit: Quadratic<T>,
        cap: Cap,
    ) -> Self
    where
        E: Pairing<G1 = Projective<A>, G1Affine = Affine<A>, TargetField = Fp12<T>>,
        E: Pairing<G2 = Projective<B>, G2Affine = Affine<B>>,
        A: GLVConfig<BaseField = Prime<T>, ScalarField = E::ScalarField>,
        B: SWCurveConfig<BaseField = Quadratic<T>, ScalarField = E::ScalarField>,
        T: Fp12Config,
        Prime<T>: Words,
    {
        // The Frobenius map, carried to the twist and back.
        let root = T::FROBENIUS_COEFF_FP12_C1[1];
        let root = if recipe.family == Family::Bn { root } else { Quadratic::<T>::ONE / root };
        let factors = [root.square(), root.square() * root];

        #[cfg(target_arch = "x86_64")]
        let vectors = vector::kernels::<E, A, B, T, N, M>(cap, &recipe, unit, factors);
        #[cfg(not(target_arch = "x86_64"))]
        let (vectors, _) = (None, (unit, cap));
        let kernels = vectors.unwrap_or_else(|| Kernels {
            g1: Box::new(Plain),
            g2: Box::new(Plain),
            gt: Box::new(Plain),
            pairer: Box::new(Plain),
        });

        let on_twist = move |point: &Projective<B>| {
            let [x, y, z] = [point.x, point.y, point.z].map(|it| it.frobenius_map(1));
            Projective::new_unchecked(x * factors[0], y * factors[1], z)
        };
        let on_target = |it: &PairingOutput<E>| PairingOutput(it.0.frobenius_map(1));
        let frobenius = || Lattice::of_frobenius(&recipe);
        let target = E::pairing(A::GENERATOR, B::GENERATOR);
        let cube_root = Lattice::of_cube_root::<A>();
        Self {
            g1: Tools::boxed(E::G1::generator(), kernels.g1, cube_root, A::endomorphism),
            g2: Tools::boxed(E::G2::generator(), kernels.g2, frobenius(), on_twist),
            gt: Tools::boxed(target, kernels.gt, frobenius(), on_target),
            tensor: Box::new(kernels.pairer),
        }
    }
}
