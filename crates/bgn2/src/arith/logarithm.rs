//! Logarithms within a known range, by baby steps and giant steps.

use std::collections::HashMap;
use std::ops::RangeInclusive;
use std::sync::OnceLock;

use super::element::Element;

/// Each table's baby steps, and the widest range that it serves.
const TIERS: [(i64, u64); 3] = [(1 << 10, 1 << 15), (1 << 16, 1 << 34), (1 << 20, u64::MAX)];

/// The most steps that share an inversion.
const BATCH: i64 = 512;

struct BabySteps<G: Element> {
    /// From the fingerprint of j times the generator to j.
    exponents: HashMap<u64, u32>,
    /// A giant step, which spans the baby steps of both signs.
    giant: G::MulBase,
}

/// The tables of one group, each built when it is first needed.
pub(super) struct Logarithms<G: Element>([OnceLock<BabySteps<G>>; TIERS.len()]);

impl<G: Element> Logarithms<G> {
    pub(super) fn new() -> Self {
        Self(Default::default())
    }

    /// The x in `range` with `multiple(x) == target`. The search spreads from the values nearest
    /// zero, where results tend to lie, and ends with the range.
    pub(super) fn find(
        &self,
        target: G,
        range: RangeInclusive<i64>,
        multiple: impl Fn(i64) -> G,
    ) -> Option<i64> {
        let (start, end) = (*range.start(), *range.end());
        let tier = TIERS.iter().position(|&(_, widest)| end.abs_diff(start) <= widest)?;
        let reach = TIERS[tier].0;
        let table = self.0[tier].get_or_init(|| BabySteps::new(reach, &multiple));
        let stride = 2 * reach + 1;

        // Tries `count` centres, from `first` on in the direction `sign`.
        let search = |first: i64, sign: i64, count: i64| {
            let step = if sign > 0 { -table.giant } else { table.giant };
            let prints = (target - multiple(first)).fingerprints(step, count as usize);
            prints.iter().zip(0..).find_map(|(print, index)| {
                let offset = i64::from(*table.exponents.get(print)?);
                let centre = first + sign * index * stride;
                let mut candidates = [centre + offset, centre - offset].into_iter();
                candidates.find(|x| range.contains(x) && multiple(*x) == target)
            })
        };

        let pivot = 0.max(start + reach).min(end - reach);
        let steps_to = |distance: i64| (distance + reach).max(0) / stride;
        let sides =
            [(pivot, 1, steps_to(end - pivot) + 1), (pivot - stride, -1, steps_to(pivot - start))];
        let mut done = 0;
        while sides.iter().any(|&(_, _, steps)| done < steps) {
            let batch = done.clamp(4, BATCH);
            for (first, sign, steps) in sides.into_iter().filter(|side| done < side.2) {
                let found = search(first + sign * done * stride, sign, batch.min(steps - done));
                if found.is_some() {
                    return found;
                }
            }
            done += batch;
        }
        None
    }
}

impl<G: Element> BabySteps<G> {
    fn new(reach: i64, multiple: impl Fn(i64) -> G) -> Self {
        let steps = G::batch_convert_to_mul_base(&[multiple(1), multiple(2 * reach + 1)]);
        let mut exponents = HashMap::with_capacity(reach as usize + 1);
        for first in (0..=reach).step_by(BATCH as usize) {
            let count = BATCH.min(reach + 1 - first) as usize;
            let prints = multiple(first).fingerprints(steps[0], count);
            exponents.extend(prints.into_iter().zip(first as u32..));
        }
        debug_assert_eq!(exponents.len() as i64, reach + 1, "two baby steps share a fingerprint");
        Self { exponents, giant: steps[1] }
    }
}
