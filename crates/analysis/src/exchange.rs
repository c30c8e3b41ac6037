//! What goes to the sites in one round, and what comes back.

use std::ops::RangeInclusive;

use num_bigint::BigInt;

/// What one round opens to everyone: whether each cell is small, and each total.
#[derive(Clone, Debug, PartialEq)]
pub struct Question {
    /// How many sets of rows are tested.
    pub cells: usize,
    /// The range of each pooled total, from declarations alone. It holds any one site's total too.
    pub totals: Vec<RangeInclusive<BigInt>>,
    /// What the round is for, in a few words.
    pub purpose: String,
}

/// One site's answer. It must never leave the site in the clear.
#[derive(Clone, Debug, PartialEq)]
pub struct Answer {
    /// The site's rows in each cell.
    pub counts: Vec<u64>,
    /// The site's part of each total.
    pub totals: Vec<BigInt>,
}

/// What a round opened.
#[derive(Clone, Debug, PartialEq)]
pub struct Pooled {
    /// Whether each cell is small.
    pub small: Vec<bool>,
    /// The sums over sites.
    pub totals: Vec<BigInt>,
}

impl Pooled {
    /// What pooling under encryption must equal, for answers to one question.
    pub fn in_clear(answers: &[Answer], min_cell: u32) -> Self {
        let (cells, totals) =
            answers.first().map_or((0, 0), |it| (it.counts.len(), it.totals.len()));
        let is_few = |rows: u64| (1..min_cell.into()).contains(&rows);
        let is_small = |cell: usize| {
            let counts = || answers.iter().filter_map(|it| it.counts.get(cell));
            let all: u64 = counts().sum();
            is_few(all) || counts().any(|own| is_few(all - own))
        };
        let total = |at: usize| answers.iter().filter_map(|it| it.totals.get(at)).sum();
        Self { small: (0..cells).map(is_small).collect(), totals: (0..totals).map(total).collect() }
    }
}

/// The most that a study can open, known before it starts.
#[derive(Clone, Debug, PartialEq)]
pub struct Outlook {
    /// Sentences on what is opened for the study as a whole.
    pub general: Vec<String>,
    /// Each analysis's name, with sentences on what is opened for it.
    pub analyses: Vec<(String, Vec<String>)>,
    /// The most that each round can ask, for as many rounds as there can be.
    pub rounds: Vec<Load>,
}

impl Outlook {
    /// The bits of the widest range of any total.
    pub fn widest(&self) -> u64 {
        self.rounds.iter().map(|round| round.widest).max().unwrap_or(0)
    }
}

/// The size of a question. A total's bits are those of its range's end less its start.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Load {
    /// How many cells.
    pub cells: usize,
    /// How many totals.
    pub totals: usize,
    /// The bits of all totals together.
    pub bits: u64,
    /// The bits of the widest total.
    pub widest: u64,
}

impl Load {
    /// Both in one question.
    pub(crate) fn with(self, other: Self) -> Self {
        Self {
            cells: self.cells + other.cells,
            totals: self.totals + other.totals,
            bits: self.bits + other.bits,
            widest: self.widest.max(other.widest),
        }
    }
}
