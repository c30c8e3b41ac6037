//! How unlikely it is that a row equals the sum or the mean of others by chance.
//!
//! Evidence counts in bits. A match is worth the digits that had to agree, and more if the number
//! towers over the rest, so `1, 2, 3` and `10, 20, 30` weigh next to nothing.

use crate::cell::Entry;
use crate::{Number, Row};

const ENOUGH_BITS: f64 = 8.0;
/// Two numbers add up to a third more often than their digits suggest.
const TWO_TERMS_BITS: f64 = 2.5;
/// A summary may leave a column of row numbers running.
const MISMATCH_BITS: f64 = 2.0;
/// For a cell that is blank where every other row has a word.
const NO_LABEL_BITS: f64 = 6.0;

/// One column of some rows. Doubles are enough to raise a doubt.
#[derive(Clone, Copy)]
pub(super) struct Spread {
    sum: f64,
    numbers: u64,
    nonzero: u64,
    words: u64,
    /// Magnitudes, zero aside.
    least: f64,
    pub(super) largest: f64,
}

impl Spread {
    const NONE: Self =
        Self { sum: 0.0, numbers: 0, nonzero: 0, words: 0, least: f64::INFINITY, largest: 0.0 };

    #[inline(always)]
    fn add(&mut self, entry: &Entry) {
        let Some(value) = entry.number().map(Number::approximate) else {
            return self.words += u64::from(entry.form.is_word());
        };
        let size = value.abs();
        self.sum += value;
        self.numbers += 1;
        self.nonzero += u64::from(size > 0.0);
        self.least = if size > 0.0 && size < self.least { size } else { self.least };
        self.largest = if size > self.largest { size } else { self.largest };
    }

    /// Allows for `slack` halves of the figure's last decimal, and for the rounding of doubles.
    fn is_near(&self, figure: Figure, exact: f64, slack: f64) -> bool {
        let rounding = (self.numbers + 8) as f64 * f64::EPSILON * exact.abs().max(self.largest);
        (figure.value - exact).abs() <= 0.5 * slack * figure.unit + rounding
    }

    fn is_mean(&self, figure: Figure) -> bool {
        self.numbers > 0 && self.is_near(figure, self.sum / self.numbers as f64, 1.0)
    }

    /// The bits, if `figure` is the sum.
    fn sum_bits(&self, figure: Figure) -> Option<f64> {
        // The parts may each have been rounded for display.
        let slack = if figure.unit < 1.0 { (self.nonzero as f64).sqrt().max(1.0) } else { 1.0 };
        self.is_near(figure, self.sum, slack).then_some(())?;
        let (size, error) = (figure.value.abs(), (figure.value - self.sum).abs() / figure.unit);
        // Doses of 125, 250 and 375 count as 1, 2 and 3.
        let is_multiple = |it: f64| (it / self.least - (it / self.least).round()).abs() < 1e-9;
        let is_stepped = is_multiple(size) && is_multiple(self.largest);
        let digits = if is_stepped { size / self.least } else { figure.digits };
        let bits = (digits / (1.0 + 2.0 * error.round())).max(1.0).log2();
        Some(match self.nonzero {
            ..2 => 0.0,
            2 => (bits - TWO_TERMS_BITS).max(0.0),
            _ => bits + 3.0 * (size / self.largest).max(1.0).log2(),
        })
    }
}

/// A number that may be a summary.
#[derive(Clone, Copy)]
struct Figure {
    value: f64,
    /// The size of its last decimal, or 1.
    unit: f64,
    /// Its significant digits as a number.
    digits: f64,
}

impl Figure {
    fn new(number: Number) -> Self {
        let Number { digits, exponent } = number.reduced();
        let unit = Number::new(1, exponent.min(0)).approximate();
        Self { value: number.approximate(), unit, digits: digits.unsigned_abs() as f64 }
    }
}

/// Every column of some rows.
#[derive(Clone)]
pub(super) struct Pile {
    pub(super) rows: u64,
    pub(super) columns: Vec<Spread>,
}

/// How a row compares with a [`Pile`].
#[derive(Default)]
pub(super) struct Evidence {
    matches: u32,
    mismatches: u32,
    bits: f64,
}

impl Pile {
    pub(super) fn new(columns: usize) -> Self {
        Self { rows: 0, columns: vec![Spread::NONE; columns] }
    }

    #[inline]
    pub(super) fn add(&mut self, row: Row) {
        self.rows += 1;
        self.columns.iter_mut().zip(row.entries).for_each(|(spread, entry)| spread.add(entry));
    }

    pub(super) fn merge(&mut self, other: &Self) {
        self.rows += other.rows;
        for (own, other) in self.columns.iter_mut().zip(&other.columns) {
            *own = Spread {
                sum: own.sum + other.sum,
                numbers: own.numbers + other.numbers,
                nonzero: own.nonzero + other.nonzero,
                words: own.words + other.words,
                least: own.least.min(other.least),
                largest: own.largest.max(other.largest),
            };
        }
    }

    /// Whether some number of `row` is close enough to its column's sum to be weighed.
    pub(super) fn may_sum_to(&self, row: &[Entry]) -> bool {
        self.columns.iter().zip(row).any(|(spread, entry)| {
            let error = |number: Number| (number.approximate() - spread.sum).abs();
            entry.number().is_some_and(|it| error(it) <= 0.5 + 0.01 * spread.sum.abs())
        })
    }

    /// Takes `row` for these rows' sums. A mean in some column does not count against that.
    pub(super) fn as_sums(&self, row: &[Entry]) -> Evidence {
        let (mut evidence, mut towers) = (self.no_label(row), false);
        for (spread, figure) in self.figures(row) {
            match spread.sum_bits(figure) {
                Some(_) if figure.value == 0.0 => {}
                Some(bits) => {
                    evidence.count(bits);
                    towers |= figure.value.abs() > spread.largest;
                }
                None => evidence.mismatches += u32::from(!spread.is_mean(figure)),
            }
        }
        // A sum of mixed signs wanders, and is met by chance the more often the longer it runs.
        evidence.bits -= if towers { 0.0 } else { 2.0 * (self.rows as f64 + 1.0).log2() };
        evidence
    }

    /// Takes `row` for these rows' means. An ordinary row is often near them, so this counts less.
    pub(super) fn as_means(&self, row: &[Entry]) -> Evidence {
        let mut evidence = self.no_label(row);
        evidence.bits -= ENOUGH_BITS;
        for (spread, figure) in self.figures(row) {
            let steps = (spread.largest - spread.least) / figure.value.abs() * figure.digits;
            match spread.is_mean(figure) {
                true if spread.numbers > 2 && steps > 1.0 => evidence.count(steps.log2()),
                true => evidence.count(0.0),
                false => evidence.mismatches += 1,
            }
        }
        evidence
    }

    fn figures(&self, row: &[Entry]) -> impl Iterator<Item = (&Spread, Figure)> {
        let pairs = self.columns.iter().zip(row).filter(|(spread, _)| spread.numbers > 0);
        pairs.filter_map(|(spread, entry)| Some((spread, Figure::new(entry.number()?))))
    }

    fn no_label(&self, row: &[Entry]) -> Evidence {
        let is_blank = |at: usize| row.get(at).is_none_or(|entry| entry.start == entry.end);
        let lacks =
            self.columns.iter().enumerate().any(|(at, it)| it.words == self.rows && is_blank(at));
        Evidence { bits: if lacks { NO_LABEL_BITS } else { 0.0 }, ..Evidence::default() }
    }
}

impl Evidence {
    fn count(&mut self, bits: f64) {
        self.matches += 1;
        self.bits += bits;
    }

    /// Whether it settles the matter with no label, given `extra` bits from the row's place.
    pub(super) fn is_enough(&self, extra: f64) -> bool {
        self.matches > 0
            && self.bits + extra - MISMATCH_BITS * f64::from(self.mismatches) >= ENOUGH_BITS
    }

    /// Whether it backs a label.
    pub(super) fn mostly_matches(&self) -> bool {
        self.matches >= self.mismatches.max(1)
    }

    /// Whether it matches in `least` columns, and fails in none.
    pub(super) fn always_matches(&self, least: u32) -> bool {
        self.matches >= least && self.mismatches == 0
    }
}
