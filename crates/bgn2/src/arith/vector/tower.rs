//! The field of degree 12, as six coefficients over the quadratic field, where w^6 is a non-residue.
//!
//! The even and the odd powers of w are two halves of degree 6, which are multiplied as schoolbook
//! sums: at that size, additions cost too much in a vector for Karatsuba's trade to pay.

use ark_ec::pairing::{Pairing, PairingOutput};
use ark_ff::{Field as ArkField, Fp6Config, Fp12, Fp12Config};

use super::batch::Law;
use super::field::{Ext, Field};
use super::lanes::Lanes;
use super::limbs::blend;
use crate::arith::element::Words;
use crate::arith::{Prime, Quadratic};

pub(super) type Wide<L> = [Ext<L, 2>; 6];

/// The coefficients of 1, w^2 and w^4.
type Half<'a, L> = [&'a Ext<L, 2>; 3];

fn half<T>(a: &[T; 6], parity: usize) -> [&T; 3] {
    [&a[parity], &a[parity + 2], &a[parity + 4]]
}

/// The power of w at each of arkworks' coefficients.
const POWERS: [usize; 6] = [0, 2, 4, 1, 3, 5];

/// Builds each item in its place, where `array::from_fn` would copy it there.
#[inline(always)]
fn six<T>(item: impl Fn(usize) -> T) -> [T; 6] {
    [item(0), item(1), item(2), item(3), item(4), item(5)]
}

#[derive(Clone, Copy)]
pub(super) struct Tower<L: Lanes> {
    pub(super) field: Field<L>,
    /// The real part of the non-residue, whose imaginary part is one.
    non_residue: i64,
    /// What the Frobenius map multiplies each power of w by.
    pub(super) roots: Wide<L>,
}

impl<L: Lanes> Tower<L> {
    pub(super) fn new<T: Fp12Config>(field: Field<L>) -> Self
    where
        Prime<T>: Words,
    {
        let roots = six(|power| T::FROBENIUS_COEFF_FP12_C1[1].pow([power as u64]));
        let is_non_residue = |real: &i64| {
            Quadratic::<T>::new((*real).into(), 1.into()) == <T::Fp6Config as Fp6Config>::NONRESIDUE
        };
        Self {
            field,
            non_residue: (1..16).find(is_non_residue).expect("the non-residue is small"),
            roots: six(|power| field.load(|_| &roots[power])),
        }
    }

    pub(super) fn one(&self) -> Wide<L> {
        let mut one = [self.field.zero(); 6];
        one[0] = self.field.one();
        one
    }

    pub(super) fn load_wide<'a, T: Fp12Config>(
        &self,
        values: impl Fn(usize) -> &'a Fp12<T>,
    ) -> Wide<L>
    where
        Prime<T>: Words,
    {
        let parts = |Fp12 { c0, c1 }: &'a Fp12<T>| [&c0.c0, &c1.c0, &c0.c1, &c1.c1, &c0.c2, &c1.c2];
        six(|power| self.field.load(|lane| parts(values(lane))[power]))
    }

    pub(super) fn store_wide<T: Fp12Config>(&self, value: &Wide<L>, count: usize) -> Vec<Fp12<T>>
    where
        Prime<T>: Words,
    {
        self.field.store(POWERS.map(|power| value[power]).as_flattened(), count)
    }

    /// `a` times w^6.
    fn wrap(&self, a: &Ext<L, 2>) -> Ext<L, 2> {
        self.field.turn(a, self.non_residue)
    }

    fn add_halves(&self, a: Half<L>, b: Half<L>) -> [Ext<L, 2>; 3] {
        [self.field.add(a[0], b[0]), self.field.add(a[1], b[1]), self.field.add(a[2], b[2])]
    }

    fn mul_halves(&self, [a0, a1, a2]: Half<L>, [b0, b1, b2]: Half<L>) -> [Ext<L, 2>; 3] {
        let (f, wrapped1, wrapped2) = (&self.field, &self.wrap(b1), &self.wrap(b2));
        [
            f.sum([(a0, b0), (a1, wrapped2), (a2, wrapped1)]),
            f.sum([(a0, b1), (a1, b0), (a2, wrapped2)]),
            f.sum([(a0, b2), (a1, b1), (a2, b0)]),
        ]
    }

    /// `a` times the sum of each coefficient and its power of w.
    pub(super) fn mul_sparse(
        &self,
        a: &Wide<L>,
        b: [&Ext<L, 2>; 3],
        powers: [usize; 3],
    ) -> Wide<L> {
        let wrapped = [&self.wrap(b[0]), &self.wrap(b[1]), &self.wrap(b[2])];
        six(|power| {
            self.field.sum([0, 1, 2].map(|index| match power.checked_sub(powers[index]) {
                Some(rest) => (&a[rest], b[index]),
                None => (&a[power + 6 - powers[index]], wrapped[index]),
            }))
        })
    }

    pub(super) fn mul(&self, a: &Wide<L>, b: &Wide<L>) -> Wide<L> {
        let folded = |it| self.add_halves(half(it, 0), half(it, 1));
        let all = &self.mul_halves(folded(a).each_ref(), folded(b).each_ref());
        let even = &self.mul_halves(half(a, 0), half(b, 0));
        let odd = &self.mul_halves(half(a, 1), half(b, 1));
        let raised = [&self.wrap(&odd[2]), &odd[0], &odd[1]];
        six(|power| match (power / 2, power % 2) {
            (i, 0) => self.field.add(&even[i], raised[i]),
            (i, _) => self.field.mix([(1, &all[i]), (-1, &even[i]), (-1, &odd[i])]),
        })
    }

    /// With halves e and o, from e o and (e + o) (e + o w^2).
    pub(super) fn square(&self, a: &Wide<L>) -> Wide<L> {
        let (even, odd) = (half(a, 0), half(a, 1));
        let shifted = &self.add_halves(even, [&self.wrap(odd[2]), odd[0], odd[1]]);
        let all = &self.mul_halves(self.add_halves(even, odd).each_ref(), shifted.each_ref());
        let cross = &self.mul_halves(even, odd);
        let raised = [&self.wrap(&cross[2]), &cross[0], &cross[1]];
        six(|power| match (power / 2, power % 2) {
            (i, 0) => self.field.mix([(1, &all[i]), (-1, &cross[i]), (-1, raised[i])]),
            (i, _) => self.field.add(&cross[i], &cross[i]),
        })
    }

    /// Granger and Scott's square, which is right in the cyclotomic subgroup only.
    pub(super) fn cyclotomic_square(&self, a: &Wide<L>) -> Wide<L> {
        let (f, wrapped) = (&self.field, [&self.wrap(&a[3]), &self.wrap(&a[4]), &self.wrap(&a[5])]);
        // Each coefficient comes from one half of the square of low + high w^3.
        six(|power| {
            let source = [0, 2, 1][power % 3];
            let (low, high, wrapped) = (&a[source], &a[source + 3], wrapped[source]);
            match power {
                0 | 2 | 4 => f.mix([(3, &f.sum([(low, low), (high, wrapped)])), (-2, &a[power])]),
                1 => f.mix([(6, &f.mul(low, wrapped)), (2, &a[power])]),
                _ => f.mix([(6, &f.mul(low, high)), (2, &a[power])]),
            }
        })
    }

    /// The inverse, in the cyclotomic subgroup.
    pub(super) fn conjugate(&self, a: &Wide<L>) -> Wide<L> {
        six(|power| if power % 2 == 0 { a[power] } else { self.field.neg(&a[power]) })
    }

    pub(super) fn frobenius(&self, a: &Wide<L>) -> Wide<L> {
        six(|power| self.field.mul(&self.field.conjugate(&a[power]), &self.roots[power]))
    }
}

impl<E, T, L: Lanes> Law<PairingOutput<E>, L, 2, 6> for Tower<L>
where
    E: Pairing<TargetField = Fp12<T>>,
    T: Fp12Config,
    Prime<T>: Words,
{
    fn load<'a>(&self, values: impl Fn(usize) -> &'a PairingOutput<E>) -> Wide<L> {
        self.load_wide(|lane| &values(lane).0)
    }

    fn load_entries<'a>(&self, values: impl Fn(usize) -> &'a PairingOutput<E>) -> Wide<L> {
        self.load_wide(|lane| &values(lane).0)
    }

    fn store(&self, value: &Wide<L>, count: usize) -> Vec<PairingOutput<E>> {
        self.store_wide(value, count).into_iter().map(PairingOutput).collect()
    }

    fn add(&self, a: &Wide<L>, b: &Wide<L>) -> Wide<L> {
        self.mul(a, b)
    }

    fn double(&self, value: &Wide<L>) -> Wide<L> {
        self.cyclotomic_square(value)
    }

    fn negate(&self, value: &mut Wide<L>, lanes: u8) {
        for odd in value.iter_mut().skip(1).step_by(2) {
            let negative = self.field.neg(odd);
            blend(self.field.lanes(), odd, lanes, &negative);
        }
    }
}
