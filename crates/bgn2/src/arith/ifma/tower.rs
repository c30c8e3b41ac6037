//! The field of degree 12, as six coefficients over the quadratic field, where w^6 is a non-residue.
//!
//! Products are schoolbook sums: in a vector, additions cost too much for Karatsuba's trade to pay.

use std::array::from_fn;

use ark_ec::pairing::{Pairing, PairingOutput};
use ark_ff::{Field as ArkField, Fp6Config, Fp12, Fp12Config};

use super::LANES;
use super::batch::Law;
use super::field::{Ext, Field};
use super::limbs::blend;
use crate::arith::Prime;
use crate::arith::element::Words;

pub(super) type Wide<const N: usize> = [Ext<N, 2>; 6];

/// The power of w at each of arkworks' coefficients.
const POWERS: [usize; 6] = [0, 2, 4, 1, 3, 5];

#[derive(Clone, Copy)]
pub(super) struct Tower<const N: usize> {
    pub(super) field: Field<N>,
    non_residue: Ext<N, 2>,
    /// What the Frobenius map multiplies each power of w by.
    pub(super) roots: Wide<N>,
}

impl<const N: usize> Tower<N> {
    #[target_feature(enable = "avx512ifma")]
    pub(super) fn new<T: Fp12Config>(field: Field<N>) -> Self
    where
        Prime<T>: Words,
    {
        let root = |power: usize| T::FROBENIUS_COEFF_FP12_C1[1].pow([power as u64]);
        Self {
            field,
            non_residue: field.load([&<T::Fp6Config as Fp6Config>::NONRESIDUE; LANES]),
            roots: from_fn(|power| field.load([&root(power); LANES])),
        }
    }

    #[target_feature(enable = "avx512ifma")]
    pub(super) fn one(&self) -> Wide<N> {
        let mut one = [self.field.zero(); 6];
        one[0] = self.field.one();
        one
    }

    #[target_feature(enable = "avx512ifma")]
    pub(super) fn load_wide<T: Fp12Config>(&self, values: [&Fp12<T>; LANES]) -> Wide<N>
    where
        Prime<T>: Words,
    {
        let parts = values.map(|Fp12 { c0, c1 }| [&c0.c0, &c1.c0, &c0.c1, &c1.c1, &c0.c2, &c1.c2]);
        from_fn(|power| self.field.load(parts.map(|it| it[power])))
    }

    #[target_feature(enable = "avx512ifma")]
    pub(super) fn store_wide<T: Fp12Config>(&self, value: &Wide<N>, count: usize) -> Vec<Fp12<T>>
    where
        Prime<T>: Words,
    {
        self.field.store(POWERS.map(|power| value[power]).as_flattened(), count)
    }

    /// `a` times the sum of each coefficient and its power of w.
    #[target_feature(enable = "avx512ifma")]
    pub(super) fn mul_sparse<const K: usize>(
        &self,
        a: &Wide<N>,
        coefficients: &[Ext<N, 2>; K],
        powers: [usize; K],
    ) -> Wide<N> {
        let mut wrapped = *coefficients;
        for (wrapped, _) in wrapped.iter_mut().zip(powers).filter(|it| it.1 > 0) {
            *wrapped = self.field.mul(wrapped, &self.non_residue);
        }
        let mut product = *a;
        for (power, product) in product.iter_mut().enumerate() {
            *product =
                self.field.sum::<2, K>(from_fn(|index| match power.checked_sub(powers[index]) {
                    Some(rest) => (&a[rest], &coefficients[index]),
                    None => (&a[power + 6 - powers[index]], &wrapped[index]),
                }));
        }
        product
    }

    #[target_feature(enable = "avx512ifma")]
    pub(super) fn mul(&self, a: &Wide<N>, b: &Wide<N>) -> Wide<N> {
        self.mul_sparse(a, b, [0, 1, 2, 3, 4, 5])
    }

    /// Granger and Scott's square, which is right in the cyclotomic subgroup only.
    #[target_feature(enable = "avx512ifma")]
    pub(super) fn cyclotomic_square(&self, a: &Wide<N>) -> Wide<N> {
        let f = &self.field;
        let mut square = *a;
        for (source, even, odd) in [(0, 0, 3), (1, 2, 5), (2, 4, 1)] {
            let (low, high) = (&a[source], &a[source + 3]);
            let wrapped = f.mul(high, &self.non_residue);
            let squares = f.sum([(low, low), (high, &wrapped)]);
            let cross = f.twice(&f.mul(low, if odd == 1 { &wrapped } else { high }));
            square[even] = f.add(&f.twice(&f.sub(&squares, &a[even])), &squares);
            square[odd] = f.add(&f.twice(&f.add(&cross, &a[odd])), &cross);
        }
        square
    }

    /// The inverse, in the cyclotomic subgroup.
    #[target_feature(enable = "avx512ifma")]
    pub(super) fn conjugate(&self, a: &Wide<N>) -> Wide<N> {
        from_fn(|power| if power % 2 == 0 { a[power] } else { self.field.neg(&a[power]) })
    }

    #[target_feature(enable = "avx512ifma")]
    pub(super) fn frobenius(&self, a: &Wide<N>) -> Wide<N> {
        from_fn(|power| self.field.mul(&self.field.conjugate(&a[power]), &self.roots[power]))
    }
}

impl<E, T, const N: usize> Law<PairingOutput<E>, N, 2, 6> for Tower<N>
where
    E: Pairing<TargetField = Fp12<T>>,
    T: Fp12Config,
    Prime<T>: Words,
{
    #[target_feature(enable = "avx512ifma")]
    unsafe fn load(&self, values: [&PairingOutput<E>; LANES]) -> Wide<N> {
        self.load_wide(values.map(|it| &it.0))
    }

    #[target_feature(enable = "avx512ifma")]
    unsafe fn load_entries(&self, values: [&PairingOutput<E>; LANES]) -> Wide<N> {
        self.load_wide(values.map(|it| &it.0))
    }

    #[target_feature(enable = "avx512ifma")]
    unsafe fn store(&self, value: &Wide<N>, count: usize) -> Vec<PairingOutput<E>> {
        self.store_wide(value, count).into_iter().map(PairingOutput).collect()
    }

    #[target_feature(enable = "avx512ifma")]
    unsafe fn add(&self, a: &Wide<N>, b: &Wide<N>) -> Wide<N> {
        self.mul(a, b)
    }

    #[target_feature(enable = "avx512ifma")]
    unsafe fn double(&self, value: &Wide<N>) -> Wide<N> {
        self.cyclotomic_square(value)
    }

    #[target_feature(enable = "avx512ifma")]
    unsafe fn negate(&self, value: &mut Wide<N>, lanes: u8) {
        let inverse = self.conjugate(value);
        blend(value.as_flattened_mut(), lanes, inverse.as_flattened());
    }
}
