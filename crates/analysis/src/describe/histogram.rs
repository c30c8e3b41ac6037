//! Histograms and quartiles from counts in bins.

use std::ops::Range;

use num_bigint::BigInt;

use crate::bins::{Binning, Grid};
use crate::exact::mean;
use crate::{Bin, Design, Quantile, Summary};

pub(super) struct Histogram<'a> {
    grid: Grid,
    bins: Vec<Range<i64>>,
    /// For each group, its rows in each bin.
    counts: Vec<&'a [u64]>,
    /// Whether every value is known to be the least of its bin.
    is_exact: bool,
}

impl<'a> Histogram<'a> {
    /// Keeps the bins from the first with a row to the last. `sum` is that of all values.
    pub(super) fn new(design: &Design, binning: &'a Binning, sum: &BigInt) -> Option<Self> {
        let (grid, counts, bins) = (binning.grid, binning.counts.as_ref()?, binning.bins());
        let rows = |bin: usize| counts.iter().map(|group| group[bin]).sum::<u64>();
        let kept = (0..bins.len()).find(|&at| rows(at) > 0)?
            ..(0..bins.len()).rfind(|&at| rows(at) > 0)? + 1;
        let least: BigInt = kept.clone().map(|at| BigInt::from(bins[at].start) * rows(at)).sum();
        let mut bins = bins[kept.clone()].to_vec();
        // An outer bin that was joined would end just where its few outliers are.
        let was_joined = |bin: &&mut Range<i64>| bin.end - bin.start > grid.width;
        bins.first_mut().filter(was_joined).into_iter().for_each(|bin| bin.start = grid.min);
        bins.last_mut().filter(was_joined).into_iter().for_each(|bin| bin.end = grid.max + 1);
        let counts = counts.iter().map(|group| &group[kept.clone()]).collect();
        Some(Self { grid, bins, counts, is_exact: design.allow_small_bins && least == *sum })
    }

    /// Fills in the figures of these groups together.
    pub(super) fn fill(&self, groups: &[usize], summary: &mut Summary) {
        let counts: Vec<u64> = (0..self.bins.len())
            .map(|bin| groups.iter().map(|&at| self.counts[at][bin]).sum())
            .collect();
        let value = |units| self.grid.value(units);
        let bar = |(bin, &count): (&Range<i64>, _)| Bin {
            low: value(bin.start),
            high: value(bin.end - 1),
            end: value(bin.end),
            count,
        };
        summary.histogram = self.bins.iter().zip(&counts).map(bar).collect();
        let quartile = |quarters| self.quartile(&counts, quarters);
        summary.quartiles =
            quartile(1).zip(quartile(2)).zip(quartile(3)).map(|((a, b), c)| [a, b, c]);
    }

    /// Hyndman and Fan's type 7, which may lie between two rows, and so span two bins.
    fn quartile(&self, counts: &[u64], quarters: u64) -> Option<Quantile> {
        let place = counts.iter().sum::<u64>().checked_sub(1)? * quarters;
        let bin_of = |rank: u64| {
            let mut rows = 0;
            let holds = |count: &u64| {
                rows += count;
                rows > rank
            };
            counts.iter().position(holds).map(|at| &self.bins[at])
        };
        let (below, above) = (bin_of(place / 4)?, bin_of(place.div_ceil(4))?);
        Some(if self.is_exact {
            let sum = BigInt::from(below.start) * (4 - place % 4)
                + BigInt::from(above.start) * (place % 4);
            Quantile::Exact(mean(&sum, 4, self.grid.decimals)?)
        } else {
            Quantile::Within {
                low: self.grid.value(below.start),
                high: self.grid.value(above.end - 1),
            }
        })
    }
}
