//! Sums and multiples in any of the groups, with the terms dealt out to the lanes.

use std::arch::x86_64::{_MM_HINT_T1, _mm_prefetch};
use std::array::from_fn;
use std::ptr::from_ref;

use ark_ec::ScalarMul;

use super::LANES;
use super::field::Ext;
use super::limbs::{blend, exchange, mask};
use crate::arith::scalar::{Digits, VARIABLE_WINDOW};
use crate::arith::{Entry, Kernel};

/// Up to eight elements, in `K` coordinates.
type Packed<const N: usize, const D: usize, const K: usize> = [Ext<N, D>; K];

/// The group `G`, several elements at a time. Each method needs AVX-512 IFMA, and nothing else.
pub(super) trait Law<G: ScalarMul, const N: usize, const D: usize, const K: usize> {
    /// How many elements a vector holds. Lane i is given, and works on, element i modulo this.
    const WIDTH: usize = LANES;

    unsafe fn load(&self, elements: [&G; LANES]) -> Packed<N, D, K>;

    unsafe fn load_entries(&self, entries: [&G::MulBase; LANES]) -> Packed<N, D, K>;

    /// The first `count` elements.
    unsafe fn store(&self, packed: &Packed<N, D, K>, count: usize) -> Vec<G>;

    unsafe fn add(&self, a: &Packed<N, D, K>, b: &Packed<N, D, K>) -> Packed<N, D, K>;

    unsafe fn double(&self, packed: &Packed<N, D, K>) -> Packed<N, D, K>;

    unsafe fn negate(&self, packed: &mut Packed<N, D, K>, lanes: u8);
}

pub(super) struct Batch<L, const N: usize, const D: usize, const K: usize>(pub(super) L);

/// One kernel for sums, and another for multiples.
pub(super) struct Mixed<S, M>(pub(super) S, pub(super) M);

impl<L, const N: usize, const D: usize, const K: usize> Batch<L, N, D, K> {
    /// Adds up the first `used` elements into `count`, by their number modulo a power of two.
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
        let (law, identity) = (&self.0, G::MulBase::from(G::zero()));
        let count = lists.len().next_power_of_two();
        let share = L::WIDTH / count;
        let round = |first: usize| {
            let entries: [Entry<G>; LANES] = from_fn(|lane| {
                let entry =
                    lists.get(lane % count).and_then(|it| it.get(first + lane % L::WIDTH / count));
                entry.copied().unwrap_or((&identity, false))
            });
            // SAFETY: this function has the instructions.
            unsafe {
                let mut packed = law.load_entries(entries.map(|it| it.0));
                law.negate(&mut packed, mask(|lane| entries[lane].1));
                packed
            }
        };
        // The entries lie far apart in large tables, so ask for them all before the first is needed.
        for (entry, _) in lists.iter().flatten() {
            for offset in (0..size_of::<G::MulBase>()).step_by(64) {
                let address = from_ref(*entry).cast::<i8>().wrapping_add(offset);
                // SAFETY: a prefetch reads nothing, and every x86-64 processor has it.
                #[allow(unused_unsafe, reason = "Rust 1.92 needs the block")]
                unsafe {
                    _mm_prefetch::<_MM_HINT_T1>(address);
                }
            }
        }
        let mut sum = round(0);
        for first in (share..lists.iter().map(Vec::len).max().unwrap_or(0)).step_by(share) {
            // SAFETY: as above.
            sum = unsafe { law.add(&sum, &round(first)) };
        }
        self.fold(sum, L::WIDTH, lists.len())
    }

    #[target_feature(enable = "avx512ifma")]
    fn combine_terms<G: ScalarMul>(&self, terms: &[(G, Digits)]) -> G
    where
        L: Law<G, N, D, K>,
    {
        let (law, zero, width) = (&self.0, G::zero(), L::WIDTH);
        // SAFETY: this function has the instructions.
        unsafe {
            let identity = law.load([&zero; LANES]);
            let multiples = |terms: &[(G, Digits)]| {
                let base = from_fn(|lane| terms.get(lane % width).map_or(&zero, |it| &it.0));
                let mut table = vec![law.load(base); 1 << (VARIABLE_WINDOW - 1)];
                for index in 1..table.len() {
                    table[index] = match index % 2 {
                        1 => law.double(&table[index / 2]),
                        _ => law.add(&table[index - 1], &table[0]),
                    };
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
                        let lanes = mask(|lane| lane % width == index);
                        let multiple = &table[usize::from(digit.unsigned_abs()) - 1];
                        blend(chosen.as_flattened_mut(), lanes, multiple.as_flattened());
                        used |= lanes;
                        negative |= if digit < 0 { lanes } else { 0 };
                    }
                    if used != 0 {
                        law.negate(&mut chosen, negative);
                        sum = law.add(&sum, &chosen);
                    }
                }
            }
            self.fold(sum, terms.len().min(width), 1)[0]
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

impl<G: ScalarMul, S: Kernel<G>, M: Kernel<G>> Kernel<G> for Mixed<S, M> {
    fn sums(&self, lists: &[Vec<Entry<G>>]) -> Vec<G> {
        self.0.sums(lists)
    }

    fn combine(&self, terms: &[(G, Digits)]) -> G {
        self.1.combine(terms)
    }
}
