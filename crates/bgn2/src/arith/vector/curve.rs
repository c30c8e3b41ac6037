//! The kernel of a curve group: sums with a point in each lane, and multiples on spread points.

use ark_ec::short_weierstrass::{Projective, SWCurveConfig};
use ark_ff::Zero;

use super::batch::{Batch, Law};
use super::field::{Ext, Field};
use super::lanes::Lanes;
use super::places::Places;
use super::points::Points;
use super::spread::Spread;
use crate::arith::chain::{Step, odd_multiples, steps};
use crate::arith::element::Parts;
use crate::arith::scalar::Split;
use crate::arith::{Entry, Kernel};

/// The bits of a digit. All tables but the first are cheap, so they can be long.
const WINDOW: usize = 5;

pub(super) struct Curve<L: Lanes, const D: usize, const V: usize> {
    points: Batch<Points<L, D>, L, D, 3>,
    spread: Batch<Spread<L, D, V>, L, V, 1>,
    endomorphism: Ext<L, V>,
}

impl<L: Lanes, const D: usize, const V: usize> Curve<L, D, V> {
    /// b times `unit`^6 has small parts. The endomorphism conjugates x and y, and then multiplies
    /// them by `factors`, whose map must commute with that of `unit`.
    pub(super) fn new<P>(field: Field<L>, unit: P::BaseField, factors: [P::BaseField; 2]) -> Self
    where
        P: SWCurveConfig<BaseField: Parts>,
    {
        let (points, lanes) = (Points::new::<P>(field), field.lanes());
        Self {
            points: Batch::new(points, lanes),
            spread: Batch::new(Spread::new::<P>(points, unit), lanes),
            endomorphism: Places::<L, D, V>(field).factors(factors),
        }
    }
}

impl<P, L: Lanes, const D: usize, const V: usize> Kernel<Projective<P>> for Curve<L, D, V>
where
    P: SWCurveConfig<BaseField: Parts>,
{
    fn sums(&self, lists: &[Vec<Entry<Projective<P>>>]) -> Vec<Projective<P>> {
        self.points.sums(lists)
    }

    fn combine(&self, images: &[Projective<P>], splits: &[Split<P::ScalarField>]) -> Projective<P> {
        if const { <Spread<L, D, V> as Law<Projective<P>, L, V, 1>>::WIDTH > 1 } {
            return self.spread.combine(images, splits);
        }
        // With one point to a vector, each addition can fall on whichever bit suits its term.
        let (spread, mut tables) = (&self.spread.law, Vec::new());
        for split in splits {
            let [base] = spread.load(|_| &images[tables.len()]);
            tables.push(odd_multiples(base, spread.doubled(&base), WINDOW, |a, b| {
                spread.added(a, b)
            }));
            for _ in 1..split.len() {
                let previous = tables[tables.len() - 1].iter();
                tables
                    .push(previous.map(|it| spread.places.image(it, &self.endomorphism)).collect());
            }
        }
        let mut sum = None;
        steps(splits.iter().flat_map(|it| it.iter()), WINDOW, |step| match step {
            Step::Double => sum.iter_mut().for_each(|sum| *sum = spread.doubled(sum)),
            Step::Add { base, index, subtract } => {
                let entry = &tables[base][index];
                let term = if subtract { &spread.negated(entry, u8::MAX) } else { entry };
                match &mut sum {
                    Some(sum) => *sum = spread.added(sum, term),
                    None => sum = Some(*term),
                }
            }
        });
        sum.map_or(Projective::zero(), |sum| spread.store(&[sum], 1)[0])
    }
}
