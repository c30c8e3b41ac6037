//! Sums and multiples in any of the groups, with the terms dealt out to the lanes.

use ark_ec::ScalarMul;

use super::field::Ext;
use super::lanes::{Lanes, MOST_LANES, mask};
use super::limbs::{blend, exchange};
use crate::arith::scalar::{Digits, Split, VARIABLE_WINDOW, digits};
use crate::arith::{Entry, Kernel};

/// An element for each lane, or fewer, in `K` coordinates.
type Packed<L, const D: usize, const K: usize> = [Ext<L, D>; K];

/// The group `G`, several elements at a time.
pub(super) trait Law<G: ScalarMul, L: Lanes, const D: usize, const K: usize> {
    /// How many elements a vector holds. Lane i is given, and works on, element i modulo this.
    const WIDTH: usize = L::COUNT;

    fn load<'a>(&self, elements: impl Fn(usize) -> &'a G) -> Packed<L, D, K>;

    fn load_entries<'a>(&self, entries: impl Fn(usize) -> &'a G::MulBase) -> Packed<L, D, K>;

    /// The first `count` elements.
    fn store(&self, packed: &Packed<L, D, K>, count: usize) -> Vec<G>;

    fn add(&self, a: &Packed<L, D, K>, b: &Packed<L, D, K>) -> Packed<L, D, K>;

    fn double(&self, packed: &Packed<L, D, K>) -> Packed<L, D, K>;

    fn negate(&self, packed: &mut Packed<L, D, K>, lanes: u8);
}

pub(super) struct Batch<W, L, const D: usize, const K: usize> {
    pub(super) law: W,
    lanes: L,
}

impl<W, L: Lanes, const D: usize, const K: usize> Batch<W, L, D, K> {
    pub(super) fn new(law: W, lanes: L) -> Self {
        Self { law, lanes }
    }

    /// Adds up the first `used` elements into `count`, by their number modulo a power of two.
    fn fold<G: ScalarMul>(&self, mut sum: Packed<L, D, K>, used: usize, count: usize) -> Vec<G>
    where
        W: Law<G, L, D, K>,
    {
        for distance in [4, 2, 1].into_iter().filter(|it| (count..used).contains(it)) {
            let mut other = sum;
            exchange(self.lanes, other.as_flattened_mut(), distance);
            sum = self.law.add(&sum, &other);
        }
        self.law.store(&sum, count)
    }
}

impl<G, W, L: Lanes, const D: usize, const K: usize> Kernel<G> for Batch<W, L, D, K>
where
    G: ScalarMul,
    W: Law<G, L, D, K> + Send + Sync,
{
    fn sums(&self, lists: &[Vec<Entry<G>>]) -> Vec<G> {
        let (law, identity) = (&self.law, G::MulBase::from(G::zero()));
        let count = lists.len().next_power_of_two();
        let share = W::WIDTH / count;
        let round = |first: usize| {
            let mut entries = [(&identity, false); MOST_LANES];
            for (lane, entry) in entries.iter_mut().enumerate().take(W::WIDTH) {
                let listed = lists.get(lane % count).and_then(|it| it.get(first + lane / count));
                *entry = *listed.unwrap_or(entry);
            }
            let mut packed = law.load_entries(|lane| entries[lane % W::WIDTH].0);
            law.negate(&mut packed, mask::<L>(|lane| entries[lane % W::WIDTH].1));
            packed
        };
        // The entries lie far apart in large tables, so ask for them all before the first is needed.
        lists.iter().flatten().for_each(|entry| self.lanes.prefetch(entry.0));
        let mut sum = round(0);
        for first in (share..lists.iter().map(Vec::len).max().unwrap_or(0)).step_by(share) {
            sum = law.add(&sum, &round(first));
        }
        self.fold(sum, W::WIDTH, lists.len())
    }

    fn combine(&self, images: &[G], splits: &[Split<G::ScalarField>]) -> G {
        let (law, zero, width) = (&self.law, G::zero(), W::WIDTH);
        let identity = law.load(|_| &zero);
        let scalars = splits.iter().flat_map(|it| it.iter());
        let terms = images.iter().zip(scalars).map(|(it, k)| (it, digits(k, VARIABLE_WINDOW)));
        let terms: Vec<_> = terms.collect();
        let multiples = |terms: &[(&G, Digits)]| {
            let mut table = Vec::with_capacity(1 << (VARIABLE_WINDOW - 1));
            table.push(law.load(|lane| terms.get(lane % width).map_or(&zero, |it| it.0)));
            for index in 1..1 << (VARIABLE_WINDOW - 1) {
                table.push(match index % 2 {
                    1 => law.double(&table[index / 2]),
                    _ => law.add(&table[index - 1], &table[0]),
                });
            }
            table
        };
        let tables: Vec<_> = terms.chunks(width).map(multiples).collect();
        let places = terms.iter().map(|term| term.1.len()).max().unwrap_or(0);
        let mut sum = identity;
        for place in (0..places).rev() {
            for _ in (0..VARIABLE_WINDOW).filter(|_| place + 1 < places) {
                sum = law.double(&sum);
            }
            for (table, terms) in tables.iter().zip(terms.chunks(width)) {
                let (mut chosen, mut used, mut negative) = (identity, 0, 0);
                for (index, (_, digits)) in terms.iter().enumerate() {
                    let Some(&digit) = digits.get(place).filter(|it| **it != 0) else {
                        continue;
                    };
                    let lanes = mask::<L>(|lane| lane % width == index);
                    let multiple = &table[usize::from(digit.unsigned_abs()) - 1];
                    blend(self.lanes, chosen.as_flattened_mut(), lanes, multiple.as_flattened());
                    used |= lanes;
                    negative |= if digit < 0 { lanes } else { 0 };
                }
                if negative != 0 {
                    law.negate(&mut chosen, negative);
                }
                if used != 0 {
                    sum = law.add(&sum, &chosen);
                }
            }
        }
        self.fold(sum, terms.len().min(width), 1)[0]
    }
}
