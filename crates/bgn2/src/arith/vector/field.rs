//! The prime field and its quadratic extension, under one set of operations.

use std::array::from_fn;

use ark_ff::Field as ArkField;

use super::lanes::{ComplexTerm, Lanes, MOST_LANES, Term, each, vectorized};
use super::limbs::{minus, negative, pack, plus, times, unpack};
use super::prime::{REACH, Residues};
use crate::arith::element::{Parts, Words};

/// An element in each lane: of the prime field if `D` is 1, or of its extension by a root of -1 if
/// it is 2.
pub(super) type Ext<L, const D: usize> = [<L as Lanes>::Fp; D];

#[derive(Clone, Copy)]
pub(super) struct Field<L: Lanes>(pub(super) Residues<L>);

impl<L: Lanes> Field<L> {
    pub(super) fn new<F: Words>(lanes: L) -> Self {
        Self(Residues::new::<F>(lanes))
    }

    pub(super) fn lanes(&self) -> L {
        self.0.lanes
    }

    /// `D` is the degree of `F` over the prime field.
    pub(super) fn load<'a, F: Parts, const D: usize>(
        &self,
        value: impl Fn(usize) -> &'a F,
    ) -> Ext<L, D> {
        self.load_lanes(&from_fn(|lane| value(lane % L::COUNT)))
    }

    fn load_lanes<F: Parts, const D: usize>(&self, values: &[&F; MOST_LANES]) -> Ext<L, D> {
        // Where the two radices are close, a shift does in place of a product.
        let gap = || L::LIMB_BITS * L::LIMBS - 64 * F::BasePrimeField::WORDS;
        let (l, is_close) = (self.lanes(), || 1 << gap() < REACH);
        let loaded = vectorized!(
            l,
            each!(D, |i| {
                let word = |lane: usize, index: usize| values[lane].part(i).words()[index];
                let packed =
                    pack(l, F::BasePrimeField::WORDS, if is_close() { gap() } else { 0 }, word);
                if is_close() { self.0.settle(packed) } else { packed }
            })
        );
        if is_close() { loaded } else { self.scale(&loaded, &self.0.enter) }
    }

    /// The first `count` lanes.
    pub(super) fn store<F>(&self, parts: &[L::Fp], count: usize) -> Vec<F>
    where
        F: ArkField<BasePrimeField: Words>,
    {
        let l = self.lanes();
        let words = |part| {
            vectorized!(l, unpack(l, &self.scale(std::array::from_ref(part), &self.0.leave)[0]))
        };
        let parts: Vec<_> = parts.iter().map(words).collect();
        let element = |lane: usize| {
            let residues = parts.iter().map(|words| {
                Words::from_words(|index| bytemuck::cast_slice(words)[L::COUNT * index + lane])
            });
            F::from_base_prime_field_elems(residues).expect("one residue for each degree")
        };
        (0..count).map(element).collect()
    }

    pub(super) fn zero<const D: usize>(&self) -> Ext<L, D> {
        [self.lanes().zero(); D]
    }

    pub(super) fn one<const D: usize>(&self) -> Ext<L, D> {
        let mut one = self.zero();
        one[0] = self.0.one;
        one
    }

    pub(super) fn add<const D: usize>(&self, a: &Ext<L, D>, b: &Ext<L, D>) -> Ext<L, D> {
        vectorized!(self.lanes(), each!(D, |i| self.0.settle(plus(self.lanes(), a[i], &b[i]))))
    }

    pub(super) fn sub<const D: usize>(&self, a: &Ext<L, D>, b: &Ext<L, D>) -> Ext<L, D> {
        vectorized!(self.lanes(), each!(D, |i| self.0.settle(minus(self.lanes(), a[i], &b[i]))))
    }

    pub(super) fn neg<const D: usize>(&self, a: &Ext<L, D>) -> Ext<L, D> {
        vectorized!(self.lanes(), each!(D, |i| negative(self.lanes(), &a[i], &self.0.modulus)))
    }

    pub(super) fn conjugate(&self, a: &Ext<L, 2>) -> Ext<L, 2> {
        [a[0], self.neg(&[a[1]])[0]]
    }

    /// A sum of small multiples.
    pub(super) fn mix<const D: usize, const K: usize>(
        &self,
        terms: [(i64, &Ext<L, D>); K],
    ) -> Ext<L, D> {
        let l = self.lanes();
        vectorized!(
            l,
            each!(D, |i| {
                let mut sum = l.zero();
                for (factor, value) in &terms {
                    sum = plus(l, sum, &times(l, value[i], l.splat(*factor as u64)));
                }
                self.0.settle(sum)
            })
        )
    }

    /// `a` times the sum of a small `real` and the root of -1.
    pub(super) fn turn(&self, [a, b]: &Ext<L, 2>, real: i64) -> Ext<L, 2> {
        let l = self.lanes();
        vectorized!(l, {
            let (real_a, real_b) =
                (times(l, *a, l.splat(real as u64)), times(l, *b, l.splat(real as u64)));
            [self.0.settle(minus(l, real_a, b)), self.0.settle(plus(l, real_b, a))]
        })
    }

    /// Each part as a sum of products of residues.
    #[inline(never)]
    pub(super) fn dots<const D: usize, const P: usize, const K: usize>(
        &self,
        terms: &[[[Term<L>; P]; K]; D],
    ) -> Ext<L, D> {
        let l = self.lanes();
        vectorized!(l, each!(D, |i| l.dot({ terms[i] }.as_flattened(), &self.0.modulus)))
    }

    #[inline(never)]
    fn complex_dot<const D: usize, const K: usize>(
        &self,
        terms: &[ComplexTerm<L>; K],
    ) -> Ext<L, D> {
        let l = self.lanes();
        vectorized!(l, {
            let parts = l.complex_dot(&{ *terms }, &self.0.modulus);
            each!(D, |i| parts[i])
        })
    }

    /// `a` times an element of the prime field.
    pub(super) fn scale<const D: usize>(&self, a: &Ext<L, D>, factor: &L::Fp) -> Ext<L, D> {
        self.dots(&a.each_ref().map(|part| [[(part, factor)]]))
    }

    #[inline(always)]
    pub(super) fn mul<const D: usize>(&self, a: &Ext<L, D>, b: &Ext<L, D>) -> Ext<L, D> {
        self.sum([(a, b)])
    }

    /// A sum of up to three products.
    #[inline(always)]
    pub(super) fn sum<'a, const D: usize, const K: usize>(
        &self,
        terms: [(&'a Ext<L, D>, &'a Ext<L, D>); K],
    ) -> Ext<L, D> {
        if const { D == 1 } {
            return self.dots(&[terms.map(|(a, b)| [(&a[0], &b[0])]); D]);
        }
        let both = |(a, b): (&'a Ext<L, D>, &'a Ext<L, D>)| a.first_chunk().zip(b.first_chunk());
        self.complex_dot(&terms.map(|term| both(term).expect("the degree is two")))
    }
}
