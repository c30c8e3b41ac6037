//! Sums and multiples in any of the groups, with the terms dealt out to the lanes.

use std::array::from_fn;

use ark_ec::ScalarMul;

use super::LANES;
use super::field::{Ext, blend, exchange, mask};
use crate::arith::scalar::{Digits, VARIABLE_WINDOW};
use crate::arith::{Entry, Kernel};

/// Eight elements of `K` coordinates each.
type Packed<const N: usize, const D: usize, const K: usize> = [Ext<N, D>; K];

/// The group `G`, eight elements at a time. Each method needs AVX-512 IFMA, and nothing else.
pub(super) trait Law<G: ScalarMul, const N: usize, const D: usize, const K: usize> {
    unsafe fn load(&self, elements: [&G; LANES]) -> Packed<N, D, K>;

    unsafe fn load_entries(&self, entries: [&G::MulBase; LANES]) -> Packed<N, D, K>;

    /// The first `count` lanes.
    unsafe fn store(&self, packed: &Packed<N, D, K>, count: usize) -> Vec<G>;

    unsafe fn add(&self, a: &Packed<N, D, K>, b: &Packed<N, D, K>) -> Packed<N, D, K>;

    unsafe fn double(&self, packed: &Packed<N, D, K>) -> Packed<N, D, K>;

    unsafe fn negate(&self, packed: &mut Packed<N, D, K>, lanes: u8);
}

pub(super) struct Batch<L, const N: usize, const D: usize, const K: usize>(pub(super) L);

impl<L, const N: usize, const D: usize, const K: usize> Batch<L, N, D, K> {
    /// Adds up the first `used` lanes into `count`, by their number modulo `count`.
    #[target_feature(enable = "avx512ifma")]
    fn fold<G: ScalarMul>(&self, mut sum: Packed<N, D, K>, used: usize, count: usize) -> Vec<G>
    where
        L: Law<G, N, D, K>,
    {
        for distance in [4, 2, 1].into_iter().filter(|it| (count..used).contains(it)) {
            let mut other = sum;
            exchange(other.as_flattened_mut(), distance);
            // SAFETY: this function has the instructions.
            sum = unsafe { self.0.add(&sum, &other) };
        }
        // SAFETY: as above.
        unsafe { self.0.store(&sum, count) }
    }

    #[target_feature(enable = "avx512ifma")]
    fn sum_lists<G: ScalarMul>(&self, lists: &[Vec<Entry<G>>]) -> Vec<G>
    where
        L: Law<G, N, D, K>,
    {
        let (law, count, identity) = (&self.0, lists.len(), G::MulBase::from(G::zero()));
        let share = LANES / count;
        let round = |first: usize| {
            let entries: [Entry<G>; LANES] = from_fn(|lane| {
                lists[lane % count].get(first + lane / count).copied().unwrap_or((&identity, false))
            });
            // SAFETY: this function has the instructions.
            unsafe {
                let mut packed = law.load_entries(entries.map(|it| it.0));
                law.negate(&mut packed, mask(|lane| entries[lane].1));
                packed
            }
        };
        let mut sum = round(0);
        for first in (share..lists.iter().map(Vec::len).max().unwrap_or(0)).step_by(share) {
            // SAFETY: as above.
            sum = unsafe { law.add(&sum, &round(first)) };
        }
        self.fold(sum, LANES, count)
    }

    #[target_feature(enable = "avx512ifma")]
    fn combine_terms<G: ScalarMul>(&self, terms: &[(G, Digits)]) -> G
    where
        L: Law<G, N, D, K>,
    {
        let (law, zero) = (&self.0, G::zero());
        // SAFETY: this function has the instructions.
        unsafe {
            let identity = law.load([&zero; LANES]);
            let multiples = |terms: &[(G, Digits)]| {
                let base = law.load(from_fn(|lane| terms.get(lane).map_or(&zero, |it| &it.0)));
                let mut table = vec![base; 1 << (VARIABLE_WINDOW - 1)];
                for index in 1..table.len() {
                    table[index] = match index % 2 {
                        1 => law.double(&table[index / 2]),
                        _ => law.add(&table[index - 1], &base),
                    };
                }
                table
            };
            let tables: Vec<_> = terms.chunks(LANES).map(multiples).collect();
            let places = terms.iter().map(|term| term.1.len()).max().unwrap_or(0);
            let mut sum = identity;
            for place in (0..places).rev() {
                for _ in (0..VARIABLE_WINDOW).filter(|_| place + 1 < places) {
                    sum = law.double(&sum);
                }
                for (table, terms) in tables.iter().zip(terms.chunks(LANES)) {
                    let digits: [i16; LANES] = from_fn(|lane| {
                        *terms.get(lane).and_then(|it| it.1.get(place)).unwrap_or(&0)
                    });
                    let mut chosen = identity;
                    for (lane, digit) in digits.into_iter().enumerate().filter(|it| it.1 != 0) {
                        let multiple = &table[usize::from(digit.unsigned_abs()) - 1];
                        blend(chosen.as_flattened_mut(), 1 << lane, multiple.as_flattened());
                    }
                    law.negate(&mut chosen, mask(|lane| digits[lane] < 0));
                    sum = law.add(&sum, &chosen);
                }
            }
            self.fold(sum, terms.len(), 1)[0]
        }
    }
}

impl<G, L, const N: usize, const D: usize, const K: usize> Kernel<G> for Batch<L, N, D, K>
where
    G: ScalarMul,
    L: Law<G, N, D, K> + Send + Sync,
{
    fn sums(&self, lists: &[Vec<Entry<G>>]) -> Vec<G> {
        // SAFETY: a law exists only where the instructions do.
        unsafe { self.sum_lists(lists) }
    }

    fn combine(&self, terms: &[(G, Digits)]) -> G {
        // SAFETY: a law exists only where the instructions do.
        unsafe { self.combine_terms(terms) }
    }
}
