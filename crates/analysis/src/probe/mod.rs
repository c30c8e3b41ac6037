//! Probes: the integer totals that analyses ask of each site's rows.

mod census;
mod rows;
mod sums;
mod timed;

use std::collections::VecDeque;
use std::ops::RangeInclusive;

use num_bigint::BigInt;
use num_traits::{FromPrimitive, ToPrimitive};

pub(crate) use census::{Axis, Census, Filter};
pub(crate) use rows::{CHUNK, RowSet, Rows};
pub(crate) use sums::Sums;
pub(crate) use timed::Slot;

use crate::{Error, Load};

/// Some totals over a site's rows.
pub(crate) trait Probe: Send + Sync {
    /// One for each run of totals.
    fn bounds(&self) -> Vec<Bound>;
    /// The sums of no rows.
    fn start(&self) -> Sums;
    /// The sums must not depend on the order of the rows, or on how they come in batches.
    fn add(&self, sums: &mut Sums, rows: &Rows);
    /// The site's totals.
    fn finish(&self, sums: Sums) -> Vec<BigInt> {
        sums.into_totals()
    }
}

/// The most that one row can take from, or add to, each of `totals` totals.
#[derive(Clone)]
pub(crate) struct Bound {
    low: BigInt,
    high: BigInt,
    totals: usize,
}

impl Bound {
    pub(crate) fn counts(totals: usize) -> Self {
        Self::between(0, 1).times(totals)
    }

    pub(crate) fn between(low: i128, high: i128) -> Self {
        Self { low: low.min(0).into(), high: high.max(0).into(), totals: 1 }
    }

    pub(crate) fn within(size: i128) -> Self {
        Self::between(-size, size)
    }

    /// For the product of two values, each in its range.
    pub(crate) fn product(a: (i64, i64), b: (i64, i64)) -> Self {
        let corners = [(a.0, b.0), (a.0, b.1), (a.1, b.0), (a.1, b.1)];
        let corners = corners.map(|(a, b)| i128::from(a) * i128::from(b));
        Self::between(
            corners.into_iter().fold(0, i128::min),
            corners.into_iter().fold(0, i128::max),
        )
    }

    pub(crate) fn square(range: (i64, i64)) -> Self {
        Self { low: BigInt::ZERO, ..Self::product(range, range) }
    }

    /// In units of `2^-bits`.
    pub(crate) fn fixed(self, bits: i32) -> Self {
        Self { low: self.low << bits, high: self.high << bits, ..self }
    }

    pub(crate) fn times(self, totals: usize) -> Self {
        Self { totals, ..self }
    }
}

/// A site's figure in units of `2^-bits`.
pub(crate) fn to_fixed(value: f64, bits: i32) -> BigInt {
    BigInt::from_f64(libm::rint(libm::scalbn(value, bits))).unwrap_or_default()
}

pub(crate) fn from_fixed(total: &BigInt, bits: i32) -> f64 {
    libm::scalbn(total.to_f64().unwrap_or(f64::NAN), -bits)
}

/// A total that its range has shown to be a count.
pub(crate) fn to_count(total: &BigInt) -> u64 {
    total.to_u64().unwrap_or(0)
}

pub(crate) fn size(probe: &dyn Probe) -> usize {
    probe.bounds().iter().map(|bound| bound.totals).sum()
}

/// One analysis's part of a question.
#[derive(Default)]
pub(crate) struct Asking {
    /// Counts of which only whether they are small is opened.
    pub(crate) tests: Vec<Box<dyn Probe>>,
    /// Totals that are opened.
    pub(crate) totals: Vec<Box<dyn Probe>>,
}

impl Asking {
    pub(crate) fn test(&mut self, probe: impl Probe + 'static) {
        self.tests.push(Box::new(probe));
    }

    pub(crate) fn open(&mut self, probe: impl Probe + 'static) {
        self.totals.push(Box::new(probe));
    }

    pub(crate) fn probes(&self) -> impl Iterator<Item = &dyn Probe> {
        self.tests.iter().chain(&self.totals).map(|probe| &**probe)
    }

    pub(crate) fn cells(&self) -> usize {
        self.tests.iter().map(|probe| size(&**probe)).sum()
    }

    pub(crate) fn ranges(&self, rows: u64) -> impl Iterator<Item = RangeInclusive<BigInt>> {
        let bounds = self.totals.iter().flat_map(|probe| probe.bounds());
        bounds.flat_map(move |it| std::iter::repeat_n(it.low * rows..=it.high * rows, it.totals))
    }

    pub(crate) fn load(&self, rows: u64) -> Load {
        let load = |bound: Bound| {
            let widest = ((bound.high - bound.low) * rows).bits();
            Load { cells: 0, totals: bound.totals, bits: widest * bound.totals as u64, widest }
        };
        let bounds = self.totals.iter().flat_map(|probe| probe.bounds());
        bounds.map(load).fold(Load { cells: self.cells(), ..Load::default() }, Load::with)
    }

    /// Takes this part's share from the front of what was opened, which must be long enough.
    pub(crate) fn replies<'a>(
        &self,
        small: &mut &'a [bool],
        totals: &mut &'a [BigInt],
    ) -> Replies<'a> {
        fn split<'a, T>(probes: &[Box<dyn Probe>], all: &mut &'a [T]) -> VecDeque<&'a [T]> {
            probes.iter().filter_map(|probe| all.split_off(..size(&**probe))).collect()
        }
        Replies { small: split(&self.tests, small), totals: split(&self.totals, totals) }
    }
}

/// What was opened for each probe of an [`Asking`], in order.
pub(crate) struct Replies<'a> {
    small: VecDeque<&'a [bool]>,
    totals: VecDeque<&'a [BigInt]>,
}

impl<'a> Replies<'a> {
    pub(crate) fn small(&mut self) -> Result<&'a [bool], Error> {
        self.small.pop_front().ok_or(Error::WrongQuestion)
    }

    pub(crate) fn totals(&mut self) -> Result<&'a [BigInt], Error> {
        self.totals.pop_front().ok_or(Error::WrongQuestion)
    }

    pub(crate) fn counts(&mut self) -> Result<Vec<u64>, Error> {
        Ok(self.totals()?.iter().map(to_count).collect())
    }
}

impl Load {
    /// That of opening one probe's totals.
    pub(crate) fn of(probe: impl Probe + 'static, rows: u64) -> Self {
        Asking { tests: Vec::new(), totals: vec![Box::new(probe)] }.load(rows)
    }
}
