//! The optimal ate pairing. A product of ciphertexts takes four lanes, so a vector holds one or two.

use std::array::from_fn;

use ark_ec::AffineRepr;
use ark_ec::pairing::Pairing;
use ark_ec::short_weierstrass::{Affine, SWCurveConfig};
use ark_ff::{Field, Fp12, Fp12Config, batch_inversion};

use super::field::Ext;
use super::lanes::{Lanes, mask};
use super::limbs::{blend, exchange};
use super::points::{Point, Points};
use super::tower::{Tower, Wide};
use crate::arith::element::Words;
use crate::arith::{Factors, Family, Pairer, Prime, Quadratic, Recipe};

pub(super) struct Ate<L: Lanes> {
    pub(super) recipe: Recipe,
    pub(super) twist: Points<L, 2>,
    pub(super) tower: Tower<L>,
}

/// A pairing under way in each lane.
struct Walk<L: Lanes> {
    /// The point of G1 at which lines are evaluated.
    x: L::Fp,
    y: L::Fp,
    /// The point of G2, with z = 1, and the multiple of it that the loop has reached.
    base: Point<L, 2>,
    reached: Point<L, 2>,
    /// The lanes where either point is the identity, so that every line counts as one.
    idle: u8,
}

impl<L: Lanes> Ate<L> {
    /// `value` times the line with these coefficients of y, x and 1.
    fn apply(&self, value: &mut Wide<L>, walk: &Walk<L>, [y, x, constant]: [&Ext<L, 2>; 3]) {
        let f = &self.tower.field;
        let line = [&f.scale(y, &walk.y), &f.scale(x, &walk.x), constant];
        let powers = if self.recipe.family == Family::Bn { [0, 1, 3] } else { [3, 2, 0] };
        let product = self.tower.mul_sparse(value, line, powers);
        blend(f.lanes(), value.as_flattened_mut(), !walk.idle, product.as_flattened());
    }

    fn tangent(&self, value: &mut Wide<L>, walk: &mut Walk<L>) {
        let f = &self.tower.field;
        let xx = f.mul(&walk.reached[0], &walk.reached[0]);
        let halfway @ [yy, bzz, yz] = &self.twist.start_double(&walk.reached);
        walk.reached = self.twist.finish_double(&walk.reached, halfway);
        self.apply(value, walk, [&f.mix([(-2, yz)]), &f.mix([(3, &xx)]), &f.sub(bzz, yy)]);
    }

    /// `other` has z = 1.
    fn chord(&self, value: &mut Wide<L>, walk: &mut Walk<L>, other: &Point<L, 2>) {
        let (f, [x, y, z]) = (&self.tower.field, &walk.reached);
        let (run, fall) = (f.sub(x, &f.mul(&other[0], z)), f.sub(&f.mul(&other[1], z), y));
        let constant = f.neg(&f.sum([(&fall, &other[0]), (&run, &other[1])]));
        walk.reached = self.twist.sum(&walk.reached, other);
        self.apply(value, walk, [&run, &fall, &constant]);
    }

    /// The four loops, in the first four lanes.
    fn run(&self, walks: &mut [Walk<L>]) -> Wide<L> {
        let (tower, f) = (&self.tower, &self.tower.field);
        let negative = |[x, y, z]: &Point<L, 2>| [*x, f.neg(y), *z];
        let mut value = tower.one();
        for &step in &self.recipe.steps {
            value = tower.square(&value);
            for walk in walks.iter_mut() {
                self.tangent(&mut value, walk);
                if step != 0 {
                    let other = if step > 0 { walk.base } else { negative(&walk.base) };
                    self.chord(&mut value, walk, &other);
                }
            }
        }
        if self.recipe.family == Family::Bn {
            let twisted = |it, power: usize| f.mul(&f.conjugate(&it), &tower.roots[power]);
            let frobenius = |[x, y, z]: Point<L, 2>| [twisted(x, 2), twisted(y, 3), z];
            for walk in walks {
                let image = frobenius(walk.base);
                self.chord(&mut value, walk, &image);
                self.chord(&mut value, walk, &negative(&frobenius(image)));
            }
        } else {
            value = tower.conjugate(&value);
        }
        if L::COUNT == 4 {
            return value;
        }
        let mut upper = value;
        exchange(f.lanes(), upper.as_flattened_mut(), 4);
        tower.mul(&value, &upper)
    }

    /// To the power of the curve's seed x, sign included.
    fn to_the_seed(&self, base: &Wide<L>) -> Wide<L> {
        let mut power = *base;
        for bit in (0..self.recipe.seed.ilog2()).rev() {
            power = self.tower.cyclotomic_square(&power);
            if self.recipe.seed >> bit & 1 == 1 {
                power = self.tower.mul(&power, base);
            }
        }
        if self.recipe.family == Family::Bn { power } else { self.tower.conjugate(&power) }
    }

    /// To the power (p^2 + 1) times the multiple of (p^4 - p^2 + 1) / r that arkworks takes.
    fn exponentiate(&self, unitary: &Wide<L>) -> Wide<L> {
        let t = &self.tower;
        let over = |a: &Wide<L>, b: &Wide<L>| t.mul(a, &t.conjugate(b));
        let cube = |a: &Wide<L>| t.mul(&t.cyclotomic_square(a), a);
        let base = t.mul(&t.frobenius(&t.frobenius(unitary)), unitary);
        if self.recipe.family == Family::Bn {
            // Fuentes-Castañeda, Knapp and Rodríguez-Henríquez: a polynomial in p, by Horner's rule.
            let two_x = t.cyclotomic_square(&self.to_the_seed(&base));
            let six_x = cube(&two_x);
            let six_xx = self.to_the_seed(&six_x);
            let twelve_xxx = self.to_the_seed(&t.cyclotomic_square(&six_xx));
            let second = t.mul(&t.mul(&six_x, &six_xx), &twelve_xxx);
            let first = over(&second, &two_x);
            let lower = [second, first, t.mul(&t.mul(&second, &six_xx), &base)];
            lower.iter().fold(over(&first, &base), |sum, it| t.mul(&t.frobenius(&sum), it))
        } else {
            // Hayashida, Hayasaka and Teruya: (x - 1)^2 (x + p) (x^2 + p^2 - 1) + 3.
            let once = over(&self.to_the_seed(&base), &base);
            let twice = over(&self.to_the_seed(&once), &once);
            let rest = t.mul(&self.to_the_seed(&twice), &t.frobenius(&twice));
            let by_xx = self.to_the_seed(&self.to_the_seed(&rest));
            let by_pp = t.frobenius(&t.frobenius(&rest));
            t.mul(&over(&t.mul(&by_xx, &by_pp), &rest), &cube(&base))
        }
    }
}

impl<E, A, B, T, L: Lanes> Pairer<E> for Ate<L>
where
    E: Pairing<G1Affine = Affine<A>, G2Affine = Affine<B>, TargetField = Fp12<T>>,
    A: SWCurveConfig<BaseField = Prime<T>>,
    B: SWCurveConfig<BaseField = Quadratic<T>>,
    T: Fp12Config,
    Prime<T>: Words,
{
    fn miller(&self, products: &[Factors<E>]) -> [Fp12<T>; 4] {
        let absent = ([Affine::identity(); 2], [Affine::identity(); 2]);
        let start = |group: &[Factors<E>]| {
            let factors = |lane: usize| group.get(lane / 4).unwrap_or(&absent);
            let left = |lane: usize| &factors(lane).0[lane / 2 % 2];
            let right = |lane: usize| &factors(lane).1[lane % 2];
            let f = &self.tower.field;
            let ([x], [y]) = (f.load(|lane| &left(lane).x), f.load(|lane| &left(lane).y));
            let base = self.twist.load_affine(right);
            let idle = mask::<L>(|lane| left(lane).is_zero() || right(lane).is_zero());
            Walk { x, y, base, reached: base, idle }
        };
        let mut walks: Vec<_> = products.chunks(L::COUNT / 4).map(start).collect();
        let loops = self.tower.store_wide(&self.run(&mut walks), 4);
        from_fn(|index| loops[index])
    }

    fn finish(&self, loops: [Fp12<T>; 4]) -> [Fp12<T>; 4] {
        // To the power p^6 - 1: the conjugate's square over the norm.
        let mut norms = loops.map(|it| it.norm());
        batch_inversion(&mut norms);
        let unitary: [_; 4] = from_fn(|index| {
            let square = Fp12::<T>::new(loops[index].c0, -loops[index].c1).square();
            Fp12::<T>::new(square.c0 * norms[index], square.c1 * norms[index])
        });
        let packed = self.tower.load_wide(|lane| &unitary[lane % 4]);
        let results = self.tower.store_wide(&self.exponentiate(&packed), 4);
        from_fn(|index| results[index])
    }
}
