//! The words with which people label a summary.

use std::cmp::Reverse;

use crate::Row;
use crate::cell::Form;

/// How much a label says without arithmetic to back it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Strength {
    /// Nothing: `Average` is also a rating, and `total hip` an operation.
    Hint,
    /// Enough near the table's end, unless it recurs as a category does.
    AtEnd,
    /// Enough anywhere, unless it recurs.
    Anywhere,
    /// Enough however often it occurs.
    Always,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Label {
    pub(super) column: usize,
    word: &'static str,
    pub(super) strength: Strength,
    /// Whether the row holds means or the like, and so no sums.
    pub(super) is_mean: bool,
}

const TOTALS: [&str; 16] = [
    "total",
    "totals",
    "totale",
    "totaal",
    "totalt",
    "totaux",
    "gesamt",
    "gesamtsumme",
    "gesamtergebnis",
    "insgesamt",
    "razem",
    "toplam",
    "Итого",
    "Всего",
    "合計",
    "合计",
];
const SUBTOTALS: [&str; 6] =
    ["subtotal", "subtotals", "sub-total", "grand total", "sous-total", "zwischensumme"];
const SUMS: [&str; 5] = ["sum", "summe", "somme", "suma", "overall"];
/// `Max`, `SD` and `N` are left out, since they are also a name, a place and an answer.
const STATISTICS: [&str; 15] = [
    "mean",
    "avg",
    "median",
    "mittelwert",
    "moyenne",
    "count",
    "min",
    "minimum",
    "maximum",
    "variance",
    "std",
    "stdev",
    "std dev",
    "std. dev.",
    "standard deviation",
];

impl Label {
    /// The first of the row's strongest labels.
    #[inline]
    pub(super) fn of(row: Row) -> Option<Self> {
        let words = row.cells().enumerate().filter(|(_, cell)| cell.entry.form == Form::Word);
        let labels = words.filter_map(|(column, cell)| Self::read(cell.spelling(), column));
        labels.min_by_key(|label| Reverse(label.strength))
    }

    fn read(text: &[u8], column: usize) -> Option<Self> {
        // What follows a colon or a bracket, as in `Total (kg)`, does not change the sense.
        let text = text.split(|byte| b":(".contains(byte)).next()?.trim_ascii();
        Self::word(text, column).or_else(|| {
            let mut words = text.split(|&byte| byte == b' ');
            let ends = [words.next()?, words.next_back()?];
            let label = ends.into_iter().find_map(|word| Self::word(word, column))?;
            Some(Self { strength: Strength::Hint, ..label })
        })
    }

    fn word(text: &[u8], column: usize) -> Option<Self> {
        let kinds: [(&[&'static str], _, _); 6] = [
            (&TOTALS, Strength::Anywhere, false),
            (&SUBTOTALS, Strength::Always, false),
            (&SUMS, Strength::AtEnd, false),
            (&STATISTICS, Strength::AtEnd, true),
            (&["average"], Strength::Hint, true),
            (&["all"], Strength::Hint, false),
        ];
        (3..=18).contains(&text.len()).then_some(())?;
        kinds.into_iter().find_map(|(words, strength, is_mean)| {
            let word = words.iter().find(|word| text.eq_ignore_ascii_case(word.as_bytes()))?;
            Some(Self { column, word, strength, is_mean })
        })
    }
}
