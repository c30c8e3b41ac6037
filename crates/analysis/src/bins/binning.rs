use std::collections::HashMap;
use std::ops::Range;

use super::Grid;
use crate::probe::{Asking, Axis, Census, Replies};
use crate::{Design, Error, Load};

/// A bin that is small in each test grows to at least this many steps. A test does not tell an
/// empty neighbour from a full one, so a lone row could otherwise take a round for every step.
const GROWTH: [usize; 6] = [2, 3, 5, 8, 16, usize::MAX];

/// Counts of rows by group and bin, opened once no bin is small.
pub(crate) struct Binning {
    pub(crate) grid: Grid,
    /// The rows that must not be few in any bin, by group.
    cells: Census,
    /// The rows that are counted in each bin.
    counted: Census,
    bins: Vec<Span>,
    tests: usize,
    /// Whether these bins, and all earlier ones of the variable, are final.
    is_ready: bool,
    /// The step towards which small bins grow.
    pub(crate) centre: usize,
    /// For each cell of `counted`, its rows in each bin.
    pub(crate) counts: Option<Vec<Vec<u64>>>,
}

struct Span {
    steps: Range<usize>,
    state: State,
}

#[derive(Clone, Copy, PartialEq)]
enum State {
    Passed,
    Untested,
    Small,
}

impl Binning {
    /// The groups of `cells` must pass their own test first: one bin over all steps has no other.
    pub(crate) fn new(design: &Design, grid: Grid, cells: Census, counted: Census) -> Self {
        let is_ready = design.allow_small_bins || design.min_cell == 1;
        let mut binning = Self {
            grid,
            cells,
            counted,
            bins: Vec::new(),
            tests: 0,
            is_ready,
            centre: 0,
            counts: None,
        };
        if !design.allow_small_bins {
            let state = if is_ready { State::Passed } else { State::Untested };
            binning.bins = (0..grid.steps()).map(|at| Span { steps: at..at + 1, state }).collect();
            // A last step that holds only `max` is no bin of its own.
            if let last @ 1.. = grid.steps() - 1
                && grid.width > 1
                && grid.start(last) == grid.max
            {
                binning.unite(last - 1);
            }
        }
        binning
    }

    /// The least value of each bin, and the least past it. Bins that may be small are the steps.
    pub(crate) fn bins(&self) -> Vec<Range<i64>> {
        let units = |steps: Range<usize>| self.grid.start(steps.start)..self.grid.start(steps.end);
        match self.bins.is_empty() {
            true => (0..self.grid.steps()).map(|at| units(at..at + 1)).collect(),
            false => self.bins.iter().map(|bin| units(bin.steps.clone())).collect(),
        }
    }

    fn axis(&self, state: State) -> Axis {
        let Grid { variable, min: origin, width, .. } = self.grid;
        let mut axis = Axis { variable, len: self.grid.steps(), origin, width, places: None };
        if !self.bins.is_empty() {
            let mut places = vec![None; axis.len];
            axis.len = 0;
            for bin in self.bins.iter().filter(|bin| bin.state == state) {
                places[bin.steps.clone()].fill(Some(axis.len));
                axis.len += 1;
            }
            axis.places = Some(places);
        }
        axis
    }

    fn has_untested(&self) -> bool {
        self.bins.iter().any(|bin| bin.state == State::Untested)
    }

    pub(crate) fn ask(&self, asking: &mut Asking) {
        if self.has_untested() {
            asking.test(self.cells.clone().along(self.axis(State::Untested)));
        } else if self.is_ready && self.counts.is_none() {
            asking.open(self.counted.clone().along(self.axis(State::Passed)));
        }
    }

    pub(crate) fn accept(&mut self, replies: &mut Replies) -> Result<(), Error> {
        if self.has_untested() {
            let (small, tested) = (replies.small()?, self.axis(State::Untested).len);
            for (at, bin) in
                self.bins.iter_mut().filter(|it| it.state == State::Untested).enumerate()
            {
                let is_small = small.chunks(tested).any(|group| group[at]);
                bin.state = if is_small { State::Small } else { State::Passed };
            }
            self.tests += 1;
        } else if self.is_ready && self.counts.is_none() {
            let bins = self.axis(State::Passed).len;
            self.counts = Some(replies.counts()?.chunks(bins).map(<[_]>::to_vec).collect());
        }
        Ok(())
    }

    pub(crate) fn forecast(&self, rows: u64) -> Vec<Load> {
        let (mut tests, mut totals) = (Asking::default(), Asking::default());
        let all = self.axis(if self.is_ready { State::Passed } else { State::Untested });
        tests.test(self.cells.clone().along(all.clone()));
        totals.open(self.counted.clone().along(all));
        let (tests, totals) = (tests.load(rows), totals.load(rows));
        match self.is_ready {
            true => vec![totals],
            false => {
                [vec![tests], vec![tests.with(totals); GROWTH.len() - 1], vec![totals]].concat()
            }
        }
    }

    /// Makes one bin of the one at `at` and the next. Two that passed make one that would.
    fn unite(&mut self, at: usize) {
        let next = self.bins.remove(at + 1);
        let bin = &mut self.bins[at];
        bin.steps.end = next.steps.end;
        if (bin.state, next.state) != (State::Passed, State::Passed) {
            bin.state = State::Untested;
        }
    }

    /// Joins each small bin to a small neighbour if it has one, and otherwise towards the centre.
    fn grow(&mut self) {
        let least = self.tests.checked_sub(1).map_or(1, |test| GROWTH[test.min(GROWTH.len() - 1)]);
        let must_grow = |bin: &Span| {
            bin.state == State::Small || (bin.state == State::Untested && bin.steps.len() < least)
        };
        while self.bins.len() > 1
            && let Some(at) = self.bins.iter().position(must_grow)
        {
            let steps = &self.bins[at].steps;
            let is_below = steps.start + steps.end <= 2 * self.centre;
            let takes_next =
                self.bins.get(at + 1).is_some_and(|next| at == 0 || must_grow(next) || is_below);
            self.unite(if takes_next { at } else { at - 1 });
        }
        if let [only] = &mut self.bins[..] {
            only.state = State::Passed;
        }
    }
}

/// Joins small bins. Those of each table are made of whole bins of every earlier table of its
/// variable: with edges that crossed, one table less another would give a bin that was too small.
pub(crate) fn join<'a>(binnings: impl Iterator<Item = &'a mut Binning>) {
    let mut latest = HashMap::<usize, &Binning>::new();
    for binning in binnings.filter(|it| !it.bins.is_empty()) {
        let earlier = latest.get(&binning.grid.variable).copied();
        for at in (1..binning.bins.len()).rev() {
            let start = binning.bins[at].steps.start;
            if earlier.is_some_and(|it| it.bins.iter().all(|bin| bin.steps.start != start)) {
                binning.unite(at - 1);
            }
        }
        binning.grow();
        binning.is_ready = !binning.has_untested() && earlier.is_none_or(|it| it.is_ready);
        latest.insert(binning.grid.variable, binning);
    }
}
