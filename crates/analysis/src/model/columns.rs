//! A formula's terms as columns of integers, with R's treatment coding.

use crate::probe::Rows;
use crate::{Design, Term};

/// The product of some numbers, in the rows that have some levels, and 0 in the others.
#[derive(Clone)]
pub(crate) struct Column {
    pub(crate) name: String,
    /// The place of its term in the formula.
    pub(crate) term: usize,
    pub(crate) decimals: u32,
    pub(crate) range: (i64, i64),
    numbers: Vec<usize>,
    levels: Vec<(usize, i64)>,
}

impl Column {
    pub(crate) fn ones() -> Self {
        Self {
            name: String::new(),
            term: 0,
            decimals: 0,
            range: (1, 1),
            numbers: Vec::new(),
            levels: Vec::new(),
        }
    }

    /// The product of these variables' integers.
    pub(crate) fn product(design: &Design, variables: impl IntoIterator<Item = usize>) -> Self {
        variables.into_iter().fold(Self::ones(), |column, variable| column.times(design, variable))
    }

    fn named(mut self, name: &str) -> Self {
        self.name += if self.numbers.is_empty() && self.levels.is_empty() { "" } else { ":" };
        self.name += name;
        self
    }

    fn times(self, design: &Design, variable: usize) -> Self {
        let mut column = self.named(design.name(variable));
        let ((a, b), (c, d)) = (column.range, design.range(variable));
        let corners = [a * c, a * d, b * c, b * d];
        column.range = (
            corners.into_iter().fold(i64::MAX, i64::min),
            corners.into_iter().fold(i64::MIN, i64::max),
        );
        column.decimals += design.decimals(variable);
        column.numbers.push(variable);
        column
    }

    fn within(self, design: &Design, variable: usize, level: usize) -> Self {
        let mut column =
            self.named(&format!("{}[{}]", design.name(variable), design.levels(variable)[level]));
        column.range = (column.range.0.min(0), column.range.1.max(0));
        column.levels.push((variable, level as i64));
        column
    }

    pub(crate) fn is_indicator(&self) -> bool {
        self.range == (0, 1)
    }

    pub(crate) fn has_levels(&self) -> bool {
        !self.levels.is_empty()
    }

    /// The most that a value can be from `centre`.
    pub(crate) fn reach(&self, centre: i64) -> i64 {
        (self.range.1 - centre).max(centre - self.range.0)
    }

    /// The values in these rows, less `centre`.
    pub(crate) fn values(&self, rows: &Rows, places: &[usize], centre: i64) -> Vec<i64> {
        let mut values = vec![1; places.len()];
        for column in self.numbers.iter().map(|&it| rows.column(it)) {
            values.iter_mut().zip(places).for_each(|(value, &row)| *value *= column[row]);
        }
        for (column, level) in self.levels.iter().map(|&(it, level)| (rows.column(it), level)) {
            values
                .iter_mut()
                .zip(places)
                .for_each(|(value, &row)| *value *= i64::from(column[row] == level));
        }
        values.iter_mut().for_each(|value| *value -= centre);
        values
    }
}

/// R's rule: a variable drops its reference level in a term if an earlier term covers the rest.
pub(crate) fn has_contrasts(terms: &[Term], place: usize, variable: usize) -> bool {
    let covers = |other: &Term| terms[place].iter().all(|it| *it == variable || other.contains(it));
    terms[place].len() == 1 || terms[..place].iter().any(covers)
}

/// The columns of all terms. `levels` gives those of a variable that are in use. A variable with
/// just one keeps it, and so is found to be constant.
pub(super) fn columns(
    design: &Design,
    terms: &[Term],
    levels: impl Fn(usize) -> Vec<usize>,
) -> Vec<Column> {
    let mut all = Vec::new();
    for (place, term) in terms.iter().enumerate() {
        let mut columns = vec![Column { term: place, ..Column::ones() }];
        for &variable in term {
            columns = if design.levels(variable).is_empty() {
                columns.into_iter().map(|it| it.times(design, variable)).collect()
            } else {
                let levels = levels(variable);
                let kept = &levels
                    [usize::from(levels.len() > 1 && has_contrasts(terms, place, variable))..];
                let within = |&level| {
                    columns.iter().map(move |it| it.clone().within(design, variable, level))
                };
                kept.iter().flat_map(within).collect()
            };
        }
        // Columns for every combination of levels add up to the intercept. R leaves the last out.
        let is_whole =
            |&it: &usize| !design.levels(it).is_empty() && !has_contrasts(terms, place, it);
        if columns.len() > 1 && term.iter().all(is_whole) {
            columns.pop();
        }
        all.extend(columns);
    }
    all
}
